"""What a judge reports or sets is never told as a play, or as a decision that nobody made."""

import pytest

from recorder import replay
from replay_ui.story.transcript import transcript
from tests.support.organiser import Organiser
from tests.support.site import said_in


@pytest.fixture
def told(site, paper):
    return lambda *lines: said_in(site.visitor().get(f"{site.link(paper(*lines), 'spectator')}?lang=es").text)


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("Juez fija fe 1 a A", "Fe de Ana pasa de 3 a 1"),
        ("Juez fija alma 2 a A", "Alma de Ana pasa de 0 a 2"),
        ("Juez fija vida 25 a B", "VIDA de Beto pasa de 30 a 25"),
        ("! A tiene fe 0", "Fe de Ana pasa de 3 a 0"),
        ('! A tiene daño 2 en "Monje"', "Daño de Monje pasa de 0 a 2"),
    ],
)
def test_a_number_that_is_set_goes_from_one_value_to_another(told, line, sentence):
    assert told("Turno: 3", "Recursos A: 3 fe", 'Agresor A: "Monje"', line)[-1] == sentence


def test_a_card_that_is_marked_neither_dies_nor_is_revived(told):
    lines = ["Turno: 3", 'Agresor A: "Monje"', 'Juez marca "Monje" de A como cadáver']
    assert told(*lines)[-1] == "Monje pasa a constar como Cadáver"
    assert told(*lines, 'Juez marca "Monje" de A como viva')[-1] == "Monje pasa a constar como viva"


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("A gana la partida por ausencia (2-0)", "Ana gana la Partida"),
        ("B gana la partida sin acta (1-2)", "Beto gana la Partida"),
        ("Empate de la partida sin acta (1-1)", "La Partida queda en empate"),
        ("A gana la partida por decisión (2-0)", "Ana gana la Partida por decisión de un juez"),
    ],
)
def test_only_a_decision_is_told_as_one(told, line, sentence):
    assert told(line)[-1] == sentence


def test_a_bye_has_no_opponent_and_no_decision_on_any_page(site):
    copa = Organiser(site)
    copa.cards()
    copa.pair("8 Ciro vs BYE")
    judge, match = site.visitor("Olga"), copa.tables["8"]["id"]
    link = copa.send("POST", f"matches/{match}/links", view="spectator")["path"]
    parts = ("", "/links", "/proof", "/result", "/disputes", "/table", "/offline?view=spectator")
    for path in (link, f"{link}/share", *(f"/matches/{match}{part}" for part in parts)):
        page = judge.get(path).text
        assert ("Ciro has a bye" in page, "Ciro v B" in page) == (True, False), path
    assert said_in(judge.get(link).text)[-2:] == ["A bye: 2–0", "Ciro wins the Partida"]


def test_nor_in_a_terminal(write_acta):
    played = replay(write_acta("A: Ciro", "A gana la partida por descanso (2-0)"))
    assert [*transcript(played, "es")][-1] == "Descansa Ciro"
