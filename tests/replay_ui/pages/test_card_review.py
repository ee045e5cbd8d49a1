import html
import json
import re
from io import BytesIO

import pytest

from replay_ui.pages.organising.review import MOST_REVIEWED_UNASKED, PAGE_SIZE
from replay_ui.presenting.card_review import card_anchor, marked_pieces
from tests.support.organiser import Organiser
from tests.support.reviews import BREATH, CARDS, DRAWS, MISSPELT, READINGS, card, fake_reviews


@pytest.fixture
def reviewed(monkeypatch):
    return fake_reviews(monkeypatch)


@pytest.fixture
def copa(site, reviewed):
    copa = Organiser(site)
    copa.cards(CARDS)
    copa.url, copa.olga = f"/tournaments/{copa.id}/cards", site.visitor("Olga")
    return copa


def names_in(page):
    return re.findall(r"<h2>(.*?) <small>", page.text)


def said_in(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", "", page.text)).split())


def reword(copa, guion, version=1, ability=1, query="", card="Escriba"):
    return copa.olga.submit(f"{copa.url}/reword{query}", card=card, ability=ability, guion=guion, version=version)


def guiones(copa):
    [escriba] = copa.send("GET", "cards", q="Escriba")["cards"]
    return [each["guion"] for each in escriba["abilities"]]


def test_unread_cards_come_first_and_those_in_most_lists_before_the_others(copa):
    copa.lists("Jugador: Ana\n3 Sastre\n3 Mudo\n1 Escriba\nJugador: Beto\n1 Mudo\nApoyo\n1 Sastre")
    page = copa.olga.get(copa.url)
    assert names_in(page) == ["Sastre", "Escriba", "Partera", "Mudo", "Peón"]
    assert re.findall(r"in (\d) lists?<", page.text) == ["2", "1", "0", "2", "0"]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("by_hand=1", ["Partera", "Escriba", "Sastre"]),
        ("show=automatic", ["Peón"]),
        ("show=guion", []),
        ("q=peon&page=9&order=9", ["Peón"]),
    ],
)
def test_the_cards_can_be_narrowed(copa, query, names):
    assert names_in(copa.olga.get(f"{copa.url}?{query}")) == names


def test_each_obstacle_and_each_kind_of_rewording_is_explained(copa):
    page = copa.olga.get(copa.url)
    assert "Su <mark>llegada</mark> te devuelve <mark>el aliento</mark>" in page.text
    assert "<b>con" not in page.text
    assert "Gana <strong>2</strong> de VIDA." in page.text
    for said in (
        "Abilities understood: 1 of 6 (16%). Unread: 5.",
        "Commonest unread words: aliento (1), donaire (1), rooba (1), zurce (1)",
        "can be read in more than one way",
        "acta cannot play what they say",
        f"{READINGS[1]} Reading 2 of 2.",
        "puts the spelling right: “Rooba”",
        "This would not be played: “<b>con donaire</b> y zurce”",
        "the table enters the rest by hand",
    ):
        assert said in said_in(page)


def test_marks_may_overlap_or_be_empty_and_no_text_is_lost():
    pieces = [*marked_pieces("uno dos tres", [(4, 7), (0, 0), (5, 9), (5, 6), (11, 99)])]
    assert "".join(piece for piece, _ in pieces) == "uno dos tres"
    assert [piece for piece, is_marked in pieces if is_marked] == ["dos", " t", "s"]


def test_a_rewording_is_taken_once_keeps_its_cards_place_and_can_be_undone(copa):
    reword(copa, READINGS[0], ability=2)
    first, again = (reword(copa, DRAWS, query="?order=1&show=by_hand") for _ in range(2))
    assert first.location == again.location == f"{copa.url}?show=by_hand&order=1#{card_anchor('Escriba')}"
    assert (guiones(copa), copa.send("GET", "cards")["version"]) == ([DRAWS, READINGS[0]], 3)
    page = copa.olga.get(first.location)
    assert (names_in(page), page.text.count(">Undo<")) == (["Partera", "Escriba", "Sastre"], 2)
    assert names_in(copa.olga.get(copa.url))[:2] == ["Partera", "Sastre"]
    reword(copa, "", version=3)
    assert guiones(copa) == ["", READINGS[0]]


def test_a_guion_that_was_typed_is_not_one_tap_from_being_lost(copa):
    copa.send("PUT", "cards/guion", card="Escriba", guion=[READINGS[0], ""])
    assert ">Undo<" not in copa.olga.get(copa.url).text


@pytest.mark.parametrize("mine", [DRAWS, ""])
def test_somebody_elses_guion_is_shown_and_not_overwritten(copa, mine):
    copa.send("PUT", "cards/guion", card="Escriba", guion=[READINGS[0], ""])
    refused = reword(copa, mine)
    assert (refused.status_code, guiones(copa)) == (409, [READINGS[0], ""])
    assert re.search(f"Somebody has changed that ability .* automatic ?{READINGS[0]}", said_in(refused))


def test_a_rewording_of_a_text_that_has_since_been_replaced_is_refused(copa):
    copa.cards(json.dumps([card("Escriba", BREATH)]))
    assert [reword(copa, DRAWS, ability=each).status_code for each in (1, 2, 0)] == [409] * 3
    gone = reword(copa, DRAWS, card="Partera")
    assert (gone.status_code, 'role="alert"' in gone.text, guiones(copa)) == (422, True, [""])


@pytest.mark.parametrize("sent", [{"guion": BREATH}, {"guion": "a mano | a mano"}, {"guion": DRAWS, "version": 7}])
def test_what_cannot_be_a_guion_is_not_saved(copa, sent):
    assert (reword(copa, **sent).status_code in (404, 422), guiones(copa)) == (True, ["", ""])


def test_only_managers_and_only_the_newest_version_have_buttons(site, copa):
    site.add_staff("Julia", copa.id, "judge")
    reword(copa, DRAWS)
    for page in (site.visitor("Julia").get(copa.url), copa.olga.get(f"{copa.url}?version=1")):
        assert (READINGS[0] in said_in(page), "/reword" in page.text, "/try" in page.text) == (True, False, False)


def test_a_large_set_is_reviewed_a_page_at_a_time_and_its_words_counted_when_asked(copa, reviewed):
    names = [f"Carta {number}" for number in range(MOST_REVIEWED_UNASKED + 1)]
    file = json.dumps([card(name, BREATH) for name in names])
    copa.olga.submit(copa.url, file=(BytesIO(file.encode()), "cartas.json"))
    assert len(reviewed[5:]) == PAGE_SIZE
    copa.cards(file)
    reviewed.clear()
    page = copa.olga.get(f"{copa.url}?page=2")
    assert names_in(page) == reviewed == names[PAGE_SIZE : 2 * PAGE_SIZE]
    counting = html.unescape(re.search(r'href="([^"]+)">Count the unread words', page.text)[1])
    assert f"aliento ({len(names)})" in said_in(copa.olga.get(counting))


def test_a_typed_guion_gets_its_marks_and_rewordings(copa):
    page = copa.olga.submit(f"{copa.url}/guion?card=Partera", guion=MISSPELT, **{"try": "1"})
    assert ("<mark>Rooba</mark>" in page.text, f'data-fills="{DRAWS}"' in page.text) == (True, True)


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_the_linked_download_has_the_guiones_and_uploads_as_itself(copa, form):
    reword(copa, READINGS[1], ability=2)
    reword(copa, "IGN AL MORIR: a mano", card="Sastre")
    data = copa.olga.get(re.search(rf'href="([^"]+/cards\.{form}[^"]*)"', copa.olga.get(copa.url).text)[1]).data
    assert "They are the same" in copa.olga.submit(copa.url, file=(BytesIO(data), f"cartas.{form}")).text
    copa.cards(CARDS)
    copa.olga.submit(copa.url, file=(BytesIO(data), f"cartas.{form}"), save="1")
    assert guiones(copa) == ["", READINGS[1]]
