"""A move that breaks a rule, near a card whose unread text may allow it."""

import pytest

from tests.support.unread import UNREAD

HIDDEN = ("Mano A: 5 ocultas", "Mano B: 5 ocultas", "Intangible A: 5 ocultas")
BOARD = (*UNREAD, *HIDDEN, "Turno: 3", 'Agresor A: "Monje", "Halcón"', 'Defensor B: "Muro"', 'Agresor B: "Mellizos"')
PAST_THE_GUARD = 'A agrede con "Halcón" a B'


def questions(program):
    return program.get("scene").json["questions"]


def rules_broken(judge):
    return [each["rule"] for each in judge.get("state").json["findings"]]


@pytest.fixture
def match(paper):
    return paper(*BOARD)


def test_the_table_is_asked_and_the_card_that_it_names_ends_the_finding(site, match, table, judge):
    entry = table.play(PAST_THE_GUARD + " # volando")
    table.play("A termina", "B termina")
    [question] = questions(table)
    assert (question["entry"], question["line"], question["cards"]) == (entry, PAST_THE_GUARD, ["Halcón", "Mellizos"])
    assert "Muro" in question["why"]
    before = judge.state["players"]
    assert table.send("permissions", entry=entry, card="halcon").status_code == 200
    assert table.lines == [f'{PAST_THE_GUARD} por "Halcón"', "A termina", "B termina"]
    assert (questions(table), rules_broken(judge), judge.state["players"]) == ([], [], before)
    assert f"~ corregida: {PAST_THE_GUARD}" in site.exported(match) and "# volando" in site.exported(match)


def test_a_question_keeps_its_number_when_an_earlier_one_is_answered(table, judge):
    first, second = table.play(PAST_THE_GUARD), table.play('A agrede con "Monje" a B')
    table.send("permissions", entry=first, card="Halcón")
    assert [each["entry"] for each in questions(table)] == [second]
    table.send("permissions", entry=second, card="Mellizos")
    assert rules_broken(judge) == []


def test_the_cards_offered_are_those_of_the_moment_of_the_move(table):
    table.play('A activa "Prisa"', 'A baja "Lobo" en agresor', 'A baja "Ariete" en agresor')
    table.play("A termina", 'B baja "Estandarte" en defensor')
    assert questions(table)[0]["cards"] == ["Prisa", "Halcón", "Mellizos"]


def test_only_a_card_that_was_offered_can_be_named_and_only_once(table):
    legal, entry = table.play('A baja "Lobo" en agresor'), table.play(PAST_THE_GUARD)
    refused = [(entry, "Monje"), (entry, "Prisa"), (legal, "Halcón"), (0, "Halcón"), (99, "Halcón")]
    assert {table.send("permissions", entry=at, card=card).status_code for at, card in refused} == {409}
    assert [table.send("permissions", entry=entry, card="Halcón").status_code for _ in range(2)] == [200, 409]


def test_nothing_is_asked_when_no_card_could_allow_it(site, paper):
    table = site.program(paper(*UNREAD, "Turno: 3", 'Agresor A: "Monje"', 'Defensor B: "Muro"'), "table")
    table.play('A agrede con "Monje" a B')
    assert questions(table) == []


def test_a_table_is_not_asked_what_would_tell_of_a_list(site, paper):
    match = paper(*UNREAD, "Mazo A: norte.txt", "Asalto 1: empieza A")
    table, judge = site.program(match, "table"), site.program(match)
    table.play('A baja "Halcón" en agresor', "A termina", "B termina", 'A baja "Mellizos" en agresor')
    assert (questions(table), len(questions(judge))) == ([], 2)


def test_a_table_is_not_asked_about_what_it_can_no_longer_correct(table, judge):
    table.play(PAST_THE_GUARD)
    judge.play("A gana el asalto por decisión")
    assert (questions(table), len(questions(judge))) == ([], 1)


def test_a_judge_is_not_asked_about_a_finding_that_was_dismissed(table, judge):
    judge.post("findings/dismiss", entry=table.play(PAST_THE_GUARD), rule="7.5", reason="Vuela.")
    assert (len(questions(table)), questions(judge)) == (1, [])


def test_a_table_with_no_lists_is_asked_about_a_turns_first_move(site, paper):
    table = site.program(paper(*UNREAD), "table")
    table.play("Asalto 1: empieza A", 'A baja "Halcón" en agresor', "A termina", 'B baja "Muro" en defensor')
    table.play("B termina", PAST_THE_GUARD)
    assert [each["line"] for each in questions(table)] == [PAST_THE_GUARD]
