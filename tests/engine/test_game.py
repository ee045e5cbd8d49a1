"""The engine as a library. The rules themselves are tested by the `.acta` cases."""

import ast
import sys

import pytest

from engine import Game, IllegalMoveError, UnclearMoveError, check, judge_view, options
from engine.lines.implied import catch_up
from engine.lines.naming import likeness
from engine.lines.verbs import judge
from engine.model.copying import copy_of
from engine.queries.options import responses
from schemas import read_acta, read_move, write_move
from tests.support.paths import ROOT, WHOLE_MATCHES
from tests.support.random_play import snapshot


@pytest.fixture
def table(write_acta):
    """A game after these lines, with nothing left implied, and a reader of further moves."""

    def lay(*lines):
        record = read_acta(write_acta(*lines))
        game = Game(record.setup)
        for line in record.lines:
            game.play(line.move)
        return game, lambda text: read_move(text, record.cards)

    return lay


def listed(game, player):
    return {write_move(move) for move in options(game.state, player)} - {
        f"{player} concede",
        f"{player} concede la partida",
    }


def test_check_gives_every_broken_rule_and_changes_nothing(table):
    game, move = table(
        "Turno: 1", 'Mano A: "Escriba"', 'Defensor A: "Monje"', 'Defensor B: "Muro"', 'A baja "Escriba" en agresor'
    )
    before = snapshot(game.state)
    assert [each.rule for each in check(game.state, move('A agrede con "Monje" a B'))] == ["7.1", "7.2", "7.5"]
    assert snapshot(game.state) == before


@pytest.mark.parametrize(
    ("line", "error"),
    [('A baja "Monje" en agresor', IllegalMoveError), ('A coloca "Serafín" en agresor', UnclearMoveError)],
)
def test_a_refused_move_undoes_what_went_without_saying(table, line, error):
    game, move = table(
        "Turno: 3",
        'Mano A: "Escriba", "Monje"',
        'Intangible A: "Serafín"',
        "Recursos A: 3 fe",
        'A baja "Escriba" en agresor',
    )
    before = snapshot(game.state), list(game.facts)
    with pytest.raises(error):
        game.play(move(line))
    assert (snapshot(game.state), game.facts) == before
    game.play(move("B pasa"))
    assert judge_view(game.state)["windows"] == [{"player": "B", "closed": "pass"}]


def test_options_spell_out_every_choice_and_payment(table):
    game, _ = table(
        "Turno: 3",
        'Intangible A: "Rayo", "Cadenas"',
        "Recursos A: 1 fe, 1 alma",
        'Agresor A: "Lobo"',
        'Defensor B: "Lobo" (daño 1), "Lobo", "Lobo"',
    )
    assert listed(game, "A") == {
        'A une "Cadenas" a "Lobo" de A pagando 1 fe',
        'A une "Cadenas" a "Lobo" de A pagando 1 alma',
        'A activa "Rayo" sobre "Lobo" de A',
        'A activa "Rayo" sobre "Lobo" de B (1)',
        'A activa "Rayo" sobre "Lobo" de B (2)',
        'A cambia "Lobo"',
        'A agrede con "Lobo" a "Lobo" (1)',
        'A agrede con "Lobo" a "Lobo" (2)',
        "A avanza",
        "A termina",
    }
    assert listed(game, "B") == set()


def test_options_in_a_window_and_at_a_trigger(table):
    game, move = table("Turno: 3", 'Mano A: "Mercader"', 'Agresor B: "Centinela"', 'A baja "Mercader" en agresor')
    assert listed(game, "B") == {"B pasa", 'B responde "Centinela"'}
    game.play(move("B pasa"))
    assert listed(game, "A") == {'A resuelve "Mercader"', 'A omite "Mercader"'}


def test_responses_tell_a_card_that_is_known_from_one_that_may_be_there(table):
    game, _ = table(
        "Turno: 3",
        'Agresor A: "Lobo"',
        'Intangible B: "Alto"',
        "Mano B: 1 oculta",
        "Recursos B: 1 fe",
        'A agrede con "Lobo" a B',
    )
    assert responses(game.state) == {"Alto": True, "Escolta": False}


def meaning(state, move):
    play = judge(state, move).play
    return move.verb, move.area, play and sorted(repr(likeness(state, card)) for card in play.named())


@pytest.mark.parametrize("match", WHOLE_MATCHES[::4], ids=lambda path: path.stem)
def test_every_move_of_a_recorded_match_is_among_the_options(match):
    record = read_acta(match)
    game = Game(record.setup)
    for line in record.lines[:150]:
        state, move = copy_of(game.state), line.move
        catch_up(state, move)
        if move.verb != "apoyo":
            same_verb = [each for each in options(state, move.player, next_phase_too=False) if each.verb == move.verb]
            assert meaning(state, move) in [meaning(state, each) for each in same_verb], line.number
        game.play(move)


def test_the_engine_imports_only_the_standard_library_and_nothing_that_varies():
    imported = set()
    for file in (ROOT / "engine").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            names = (
                [each.name for each in node.names] if isinstance(node, ast.Import) else [getattr(node, "module", None)]
            )
            imported |= {name.split(".")[0] for name in names if name}
    assert imported - {"engine"} <= sys.stdlib_module_names - {
        "random",
        "secrets",
        "time",
        "datetime",
        "os",
        "io",
        "pathlib",
    }
