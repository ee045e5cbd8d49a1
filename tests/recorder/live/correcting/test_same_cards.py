"""After a correction, later moves are about the cards that they were about, and a preview says what else changes."""

from random import Random

import pytest

from recorder.log.summaries import find_match
from recorder.replaying.driver import replay_record
from recorder.replaying.importing import import_replay
from tests.support.corrections import insert, preview, remove, replace
from tests.support.random_play import random_partida

TWO_RATAS = [
    "Asalto 1: empieza A",
    'A baja "Rata" en agresor',  # 2
    "A termina",
    'B baja "Monje" en agresor',  # 4
    "B termina",
    'A baja "Rata" en defensor',  # 6
    "A termina",
]
FIRST, SECOND = (f'B agrede con "Monje" a "Rata" ({nth})' for nth in (1, 2))
NOVICIO = replace(2, 'A baja "Novicio" en agresor')


@pytest.fixture
def match(paper):
    return paper()


def dead(program):
    return [(card["name"], card["area"]) for card in program.state["players"]["A"]["tablero"] if card["cadaver"]]


def test_an_agresion_on_a_card_that_is_corrected_away_is_broken_and_never_falls_on_its_namesake(table):
    table.play(*TWO_RATAS, FIRST)
    [problem] = preview(table, NOVICIO)["problems"]
    assert (problem["entry"], problem["kind"]) == (8, "impossible")
    assert problem["meanings"] == ['B agrede con "Monje" a "Novicio"', FIRST]
    assert table.send("corrections", changes=[NOVICIO]).status_code == 409
    table.send("corrections", changes=[NOVICIO, replace(8, problem["meanings"][0])])
    table.play("B termina")
    assert dead(table) == [("Novicio", "agresor")]


def test_a_ruling_that_would_move_an_agresion_to_a_namesake_is_refused_and_says_where(table, judge):
    table.play(*TWO_RATAS, FIRST)
    dispute = judge.post("disputes", noticed=2).json["id"]
    refusal = judge.post(f"disputes/{dispute}/ruling", reason="Era otra.", remedies={"correction": [NOVICIO]})
    assert f"Move 8, {FIRST}. The card “Rata”" in refusal.json["error"]["message"]


@pytest.mark.parametrize("by_ruling", [False, True])
def test_a_line_is_renumbered_to_stay_on_its_card_and_keeps_its_dispute(table, judge, by_ruling):
    table.play(*TWO_RATAS, SECOND, "B termina")
    dispute = judge.post("disputes", noticed=8).json["id"]
    assert (
        'Move 8 keeps its cards, and is now written: B agrede con "Monje" a "Rata"'
        in preview(table, NOVICIO)["outcomes"]
    )
    if by_ruling:
        judge.post(f"disputes/{dispute}/ruling", reason="Era otra.", remedies={"correction": [NOVICIO]})
    else:
        table.send("corrections", changes=[NOVICIO])
    attack = table.get("moves").json["moves"][-2]
    assert (attack["line"], dead(table)) == ('B agrede con "Monje" a "Rata"', [("Rata", "defensor")])
    assert judge.get("disputes").json["disputes"][0]["noticed"] == attack["entry"]


@pytest.mark.parametrize(
    "line",
    [
        'B agrede con "Monje" a "Rata"{}',
        'B activa "Rayo" sobre "Rata"{}',
        'B aplica: Inflige 1 de daño a "Rata"{}',
        'B aplica: Inflige 1 de daño a "Monje". Inflige 1 de daño a "Rata" de A{}',
        'A tiene daño 1 en "Rata"{}',
    ],
)
def test_a_namesake_that_is_recorded_earlier_does_not_take_a_later_move(table, line):
    table.play("Asalto 1: empieza A", *TWO_RATAS[2:], line.format(""), "B termina")
    table.send("corrections", changes=[insert(2, 'A baja "Rata" en defensor')])
    assert table.lines[-2] == line.format(" (2)")
    assert [card["cadaver"] for card in table.state["players"]["A"]["tablero"]] == [False, True]


def test_a_dismissal_follows_a_renumbered_line(table, judge):
    table.play(*TWO_RATAS, 'A agrede con "Rata" (2) a B')
    for finding in judge.get("state").json["findings"]:
        judge.send("findings/dismiss", entry=8, player="A", rule=finding["rule"], reason="Se permitió.")
    before = len(judge.get("state").json["dismissed"])
    table.send("corrections", changes=[NOVICIO])
    assert table.lines[-1] == 'A agrede con "Rata" a B'
    assert len(judge.get("state").json["dismissed"]) == before > 0


def test_a_preview_says_which_moves_fall_in_the_other_turn(table):
    table.play(*TWO_RATAS[:5])
    assert "Moves 4, 5 now fall in Ana's turn." in preview(table, remove(3))["outcomes"]


def test_a_preview_says_which_deaths_and_cards_change(table):
    table.play(*TWO_RATAS, FIRST)
    outcomes = preview(table, replace(8, SECOND))["outcomes"]
    assert outcomes[:2] == ["Ana's Rata no longer dies.", "Ana's Rata now dies."]
    assert "Ana's Rata. Before: Área Agresor, Cadáver. Now: Área Agresor, stats 2/0/1." in outcomes


def test_a_preview_says_which_results_change(table):
    table.play("Asalto 2: hueco; Marcador: 1-0; Turno: 3; Vida B: 4", 'A baja "Monje" en agresor')
    table.play('A agrede con "Monje" a B')
    assert preview(table, replace(1, "Asalto 2: hueco; Marcador: 1-0; Turno: 3; Vida B: 5"))["outcomes"] == [
        "The Partida's result. Before: Ana wins. Now: undecided.",
        "The result of Asalto 2. Before: Ana wins. Now: undecided.",
        "Beto's VIDA. Before: 0. Now: 1.",
    ]


def test_a_preview_draws_the_corrected_board_before_a_later_move(table):
    table.play(*TWO_RATAS, FIRST)
    assert preview(table, NOVICIO, before=8)["drawing"]["seen"] == {"A": ["Rata", "Novicio"], "B": ["Monje"]}
    assert table.post("corrections/preview", after=8, changes=[NOVICIO], before=99).status_code == 409


@pytest.mark.parametrize("seed", [2, 7, 9, 51])
def test_giving_a_move_of_a_random_partida_again_changes_nothing(site, seed):
    match = find_match(site.store, import_replay(site.store, replay_record(random_partida(seed, 80), lenient=True)))
    judge = site.program(match)
    judge.play("A tiene fe 1")
    move, before = Random(seed).choice(judge.get("moves").json["moves"][:9]), (judge.lines, judge.state)
    change = replace(move["entry"], move["line"])
    assert preview(judge, change) == preview(site.program(match, "table"), change) == {"problems": [], "outcomes": []}
    assert judge.send("corrections", changes=[change]).status_code == 200
    assert (judge.lines, judge.state) == before
