"""An erased name is nowhere that the public reads, and erasing says so when the files still hold it."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from recorder.log.tournaments import players_of
from recorder.organising.setup.roster import set_player_name
from recorder.proof.names import Name
from recorder.store import sqlite
from tests.recorder.proof.test_moving_and_erasing import stored_bytes
from tests.support.eventful import SECRET
from tests.support.site import said_in

on_sqlite = pytest.mark.parametrize("back_end", ["sqlite"])


@pytest.mark.parametrize(
    ("text", "is_about_them", "left"),
    [
        ("Alma de la Peña ataca.", False, "[…] ataca."),
        ("ALMA DE LA PENA, y pen\u0303a otra vez", True, "[…], y […] otra vez"),
        ("Peña, Alma: caso Peña-Ruiz", False, "[…], […]: caso […]-Ruiz"),
        ("alma pena paga 1 alma de la reserva", False, "[…] paga 1 alma de la reserva"),
        ("Alma baja Alma Errante ante Luis Peña", True, "[…] baja Alma Errante ante Luis Peña"),
        ("Almanaque […] […] Peñasco", True, "Almanaque […] […] Peñasco"),
    ],
)
def test_a_name_is_told_from_other_words_players_and_cards(text, is_about_them, left):
    assert Name(["Alma de la Peña"], ["Luis Peña", "Alma Errante"]).taken_out_of(text, is_about_them) == left


@pytest.mark.parametrize(
    ("name", "left"),
    [("Li", "[…] y Ana Lobo a Lobo"), ("A", "Li y Ana Lobo a Lobo"), ("Ana", "Li y Ana Lobo a Lobo")],
)
def test_a_short_name(name, left):
    assert Name([name], ["Ana Lobo", "Lobo"]).taken_out_of("Li y Ana Lobo a Lobo") == left


def rule_and_publish(site, match, reason, title):
    judge = site.program(match)
    dispute = judge.post("disputes", noticed=1).json["id"]
    penalty = {"player": "A", "infraction": "Jugada ilegal", "level": "warning"}
    assert judge.post(f"disputes/{dispute}/ruling", reason=reason, penalties=[penalty]).status_code < 300
    assert judge.post(f"disputes/{dispute}/precedent", title=title).status_code == 201


def test_a_name_goes_from_precedents_rulings_and_penalties(acta, site, write_acta, database, back_end):
    own, other = (
        site.add_match(write_acta("Torneo: Copa", f"A: {a}", f"B: {b}", "Asalto 1: empieza A"))
        for a, b in (("Inés Quiroga", "Beto"), ("Cris", "Dani"))
    )
    rule_and_publish(site, own, "ines robó de más ante Beto.", "Caso Inés Quiroga")
    rule_and_publish(site, other, "Como con Quiroga, se sigue.", "Otro caso")
    set_player_name(site.store, own.tournament, players_of(site.store, own.id)["A"], "Inés Q.")
    assert acta("erase", "player", "Inés Q.").stdout == "The name was erased.\n"

    reasons, path = {"[…] robó de más ante Beto.", "Como con […], se sigue."}, f"tournaments/{own.tournament}"
    published = site.program(token="none").get(f"{path}/precedents").json["precedents"]
    assert {each[part] for each in published for part in ("title", "text")} == {"Caso […]", "Otro caso", *reasons}
    assert {each["reason"] for each in site.program().get(f"{path}/penalties").json["penalties"]} == reasons
    said = [text for match in (own, other) for text in said_in(site.visitor().get(site.link(match, "spectator")).text)]
    assert {f"A judge's ruling: {each}" for each in reasons} <= set(said)
    assert acta("verify").exit_code == 0
    assert back_end != "sqlite" or b"quiroga" not in stored_bytes(database).lower()

    acta("erase", "note", own.id, 3)
    assert (
        "robó"
        not in site.visitor().get(site.link(own, "spectator")).text + site.visitor().get(f"/{path}/precedents").text
    )


@pytest.fixture
def database(database, monkeypatch):
    monkeypatch.setattr(sqlite, "SECONDS_TO_WAIT_FOR_A_LOCK", 0.1)
    return database


@contextmanager
def being_read(database):
    with closing(sqlite3.connect(database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        yield


@on_sqlite
@pytest.mark.parametrize("again", [("finish",), ("player", "Beto")])
def test_the_command_says_what_a_reader_keeps_in_the_file_and_then_finishes(acta, match, database, again):
    with being_read(database):
        results = [acta("erase", *each) for each in (("player", "Beto"), ("player", "Ana"), again)]
    assert [(each.exit_code, each.stdout, "acta erase finish" in each.stderr) for each in results] == [
        (2, "", True)
    ] * 3
    finished = acta("erase", *again).stdout
    assert "gone from the file" in finished and SECRET in finished
    assert b"Beto" not in stored_bytes(database)


@on_sqlite
def test_the_api_finishes_when_it_is_asked_again(site, match, entries, database):
    program, players = site.program(), players_of(site.store, match.id)
    ruling = next(each["seq"] for each in entries if each["kind"] == "ruling")
    paths = [f"tournaments/{match.tournament}/players/{players['A']}/name", f"matches/{match.id}/notes/{ruling}"]
    answers = []
    for path in (f"{program.root}/{each}" for each in paths):
        with being_read(database):
            refused = program.client.delete(path)
        assert (refused.status_code, refused.json["error"]["kind"]) == (503, "unfinished")
        answers.append(program.client.delete(path))
        assert program.client.delete(path).status_code == 404
    assert ([each["text"] for each in answers[0].json["notes"]], answers[1].status_code) == ([SECRET], 204)
    assert b"Se sigue." not in stored_bytes(database)


@on_sqlite
def test_the_page_says_that_it_is_unfinished_until_it_is(site, match, database):
    head, url = site.visitor("Olga"), f"/matches/{match.id}/erase"
    with being_read(database):
        for fields in ({"seat": "B"}, {"finish": "1"}):
            assert "Finish erasing" in head.get(head.submit(url, **fields).location).text
    assert "Finish erasing" not in head.get(head.submit(url, finish="1").location).text
    assert b"Beto" not in stored_bytes(database)


@on_sqlite
def test_the_command_names_the_copies_that_upgrades_left(acta, store, match, database):
    store.copy_to_file(copy := database.with_name("acta.db.before-upgrade-2026.db"))
    assert str(copy) in acta("erase", "player", "Beto").stdout
