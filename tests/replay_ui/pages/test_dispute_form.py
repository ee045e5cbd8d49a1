"""A dispute's one form: no button loses anything, and no judge overwrites another."""

import json
import re

import pytest

from recorder.judging.hearings import open_dispute
from recorder.log.disputes import disputes_in
from tests.support.forms import address_of, fields_beside, press

SAVE, HERE, RULE, APPEAL = "Save", "It happened here", "Record the ruling", "Decide the appeal"
LINES = [
    "Asalto 1: empieza A",
    'A baja "Monje" en agresor',
    '! A baja "Rata" en agresor',  # 3
    "A termina",
    'B baja "Lobo" en agresor',
    'B agrede con "Lobo" a "Monje"',  # 6
    "A pasa",
]
CHOICES = {
    "reason": "Se retrocede.",
    "note": "Privada",
    "infraction_A": "Jugada ilegal",
    "level_A": "warning",
    "back": "6",
    "minutes": "5",
    "reading": "dano=se_cura",
    "rule": "2.9",
    "result": "asalto B",
}


@pytest.fixture
def match(paper):
    return paper("Torneo: Copa", *LINES)


@pytest.fixture
def url(site, match):
    return f"/matches/{match.id}/disputes/{open_dispute(site.store, match.id, 'test', 7, happened=6)}"


@pytest.fixture
def olga(site):
    return site.visitor("Olga")


@pytest.fixture
def julia(site, match):
    site.add_staff("Julia", match.tournament, "judge")
    return site.visitor("Julia")


@pytest.fixture
def stored(site, match):
    return lambda: disputes_in(site.store, match.id)[0]


@pytest.mark.parametrize(("button", "happened"), [(SAVE, 6), (HERE, 3)])
def test_saving_keeps_the_rulings_choices_on_the_page_and_unrecorded(olga, url, stored, button, happened):
    typed = CHOICES | {"account_a": "No lo vi", "dispute_note": "Dudoso", "line": 'B agrede con "Lobo" a A'}
    page = press(olga, olga.get(url), button, **typed)
    kept = fields_beside(page, RULE)
    assert ({name: kept[name] for name in typed}, kept["entry"]) == (typed, "6")
    assert "The ruling is not recorded yet" in page.text
    dispute = stored()
    assert (dispute.accounts["A"], dispute.note, dispute.happened) == ("No lo vi", "Dudoso", happened)
    assert dispute.rulings == []


def test_an_untouched_line_and_untouched_rules_follow_the_disputed_move(olga, url, stored):
    page = press(olga, olga.get(url), HERE)
    assert fields_beside(page, RULE)["line"] == 'A baja "Rata" en agresor'
    press(olga, page, RULE, reason="Se sigue.")
    assert (stored().rulings[0].remedies, len(stored().rules)) == ({}, 1)


def test_an_appeal_has_no_default_and_keeps_its_outcome_through_a_save(olga, url, stored):
    press(olga, olga.get(url), RULE, reason="Se sigue.")
    refused = press(olga, olga.get(url), APPEAL, reason="Mal fallado.")
    assert (refused.status_code, len(stored().rulings)) == (400, 1)
    saved = press(olga, refused, SAVE, outcome="overturned", account_b="Apelo")
    assert press(olga, saved, APPEAL).status_code == 303
    assert (stored().rulings[1].outcome, stored().rulings[1].reason) == ("overturned", "Mal fallado.")


def test_a_ruling_saves_the_accounts_even_if_it_is_refused(olga, url, stored):
    refused = press(olga, olga.get(url), RULE, reason="  ", minutes="3", account_a="No lo vi")
    assert (refused.status_code, stored().accounts["A"]) == (400, "No lo vi")
    assert "Blank or too long" in refused.text
    press(olga, refused, RULE, reason="Se sigue.", account_a="", account_b="Yo sí")
    assert (stored().accounts, stored().minutes, stored().note) == ({"A": "", "B": "Yo sí"}, 3, "")


def test_an_account_that_is_too_long_comes_back(olga, url):
    refused = press(olga, olga.get(url), SAVE, account_a="a" * 2001)
    assert (refused.status_code, fields_beside(refused, SAVE)["account_a"]) == (400, "a" * 2001)


def test_two_judges_who_write_different_things_both_keep_them(olga, julia, url, stored):
    late = julia.get(url)
    press(olga, olga.get(url), HERE, account_a="No lo vi")
    page = press(julia, late, SAVE, account_b="Yo sí")
    assert (stored().accounts, stored().happened) == ({"A": "No lo vi", "B": "Yo sí"}, 3)
    assert fields_beside(page, SAVE)["account_a"] == "No lo vi"


@pytest.mark.parametrize("button", [SAVE, RULE])
def test_a_judge_who_changes_the_same_thing_is_shown_both(olga, julia, url, stored, button):
    late = julia.get(url)
    press(olga, olga.get(url), SAVE, account_a="No lo vi")
    told = press(julia, late, button, account_a="Lo vi", reason="Se sigue.")
    assert (told.status_code, stored().accounts["A"], stored().rulings) == (422, "No lo vi", [])
    assert "Another judge put: No lo vi" in told.text
    press(julia, told, button)
    assert stored().accounts["A"] == "Lo vi"


@pytest.mark.parametrize("button", [SAVE, RULE])
def test_a_ruling_that_came_second_is_shown_and_never_becomes_an_appeal(olga, julia, url, button):
    late = olga.get(url)
    press(julia, julia.get(url), RULE, reason="Se sigue.")
    told = press(olga, late, button, **CHOICES)
    appeal = fields_beside(told, APPEAL)
    assert (appeal["reason"], appeal["level_A"], appeal["minutes"]) == ("", "", "")
    assert "<q>Se retrocede.</q>" in told.text


def test_an_edited_line_is_a_correction(olga, url, judge):
    page, line = olga.get(url), 'B agrede con "Lobo" a "Rata"'
    assert press(olga, page, RULE, reason="Mal anotado.", line=line, correction="remove").status_code == 422
    assert press(olga, page, RULE, reason="Mal anotado.", line=line).status_code == 303
    assert judge.lines[-2] == line


def test_a_ruling_and_an_appeal_sent_twice_are_each_made_once_on_any_server(site, olga, url, stored):
    for button, more in ((RULE, {}), (APPEAL, {"outcome": "amended"})):
        page = olga.get(url)
        for _ in range(2):
            sent = press(olga, page, button, reason="Más tiempo.", minutes="2", account_a=button, **more)
            assert (sent.status_code, sent.location) == (303, url)
            site.forget_answers()
    assert stored().minutes == 4


def test_a_refused_ruling_changes_language_with_all_that_was_typed(olga, url):
    refused = press(olga, olga.get(url), RULE, reason="Aviso.", infraction_A="Jugada ilegal")
    spanish = olga.get(address_of(refused, "ES"))
    assert "hay una fila a medias" in spanish.text and "agrede con Lobo" in spanish.text
    assert fields_beside(spanish, "Registrar el fallo")["reason"] == "Aviso."


def tried(site, match, visitor, url, *lines):
    page = visitor.get(address_of(visitor.get(url), "Try moves"))
    assert address_of(page, "Back to the dispute") == url
    start = json.loads(re.search(r'id="play-data">(.*?)</script>', page.text)[1])["scratch"]
    return site.program(match).post("scratch", lines=lines, **start).json


@pytest.mark.parametrize("happened", [6, 7])
def test_trying_starts_before_the_disputed_move_and_the_pass_that_answered_it(site, match, olga, happened):
    url = f"/matches/{match.id}/disputes/{open_dispute(site.store, match.id, 'test', happened)}"
    assert tried(site, match, olga, url, LINES[5])["verdicts"][0]["broken"] == []


def test_comparing_leads_back_to_the_dispute(olga, url):
    page = olga.get(address_of(olga.get(url), "Compare readings"))
    again = olga.get(page.request.path, query_string={**fields_beside(page, "Compare"), "reading": "dano=se_cura"})
    assert f'href="{url}" aria-label="Back to the dispute"' in again.text


def test_a_position_typed_with_the_ruling_is_tried_from_and_becomes_a_test(site, paper, olga, acta, tmp_path):
    match = paper("Torneo: Copa")
    url = f"/matches/{match.id}/disputes/{open_dispute(site.store, match.id, 'test', 0)}"
    refused = press(olga, olga.get(url), RULE, position="Turno: 5\r\nVidda A: 12", reason="Se cura.")
    assert "Vidda" in fields_beside(refused, RULE)["position"]
    position = 'Turno: 5\r\nVida A: 12\r\nAgresor A: "Monje"'
    assert press(olga, refused, RULE, position=position, reading="dano=se_cura").status_code == 303
    assert tried(site, match, olga, url)["state"]["players"]["A"]["vida"] == 12
    case = olga.get(f"/matches/{match.id}/test", query_string=fields_beside(olga.get(url), "Regression test"))
    assert '"Monje"' in case.text
    (tmp_path / "caso.acta").write_text(case.text, "utf-8")
    assert acta("test", tmp_path / "caso.acta").exit_code == 0
