"""What the other packages ask of the engine, besides playing."""

from dataclasses import replace

import pytest

from engine import Game, IllegalMoveError, check, facts, judge_view, options
from engine.game import at_the_end, foresee
from engine.lines.verbs import judge
from engine.model.rulebook import Readings, Violation, basis_of
from engine.queries.positions import position_of
from engine.queries.views import position_view
from engine.rules.combat import damage_from
from engine.rules.triggers import trigger_move
from schemas import read_move, write_move
from schemas.notation.positions import write_position
from tests.engine.scenes import Scene, for_each_scene


def scene_of(*lines):
    return Scene("", [each for line in lines for each in line.split(" / ")], [])


@for_each_scene("positions.txt")
def test_a_state_as_a_position(scene):
    position = position_of(at_the_end(scene.game_after().state))
    assert position == scene_of(*scene.expected).record.setup.position, write_position(position)


def test_a_mazo_of_unknown_size_stays_so_in_a_position():
    side = position_of(scene_of("Asalto 1: empieza A").game_after().state).sides["A"]
    assert (side.mano, side.tangible, side.intangible) == ((None,) * 5, None, None)


def test_a_game_goes_on_from_its_facts():
    scene = scene_of('Mano A: "Heraldo" / A baja "Heraldo" en agresor / A termina')
    resumed = Game(scene.record.setup, list(scene.game_after(1).facts))
    resumed.play(scene.record.lines[1].move)
    assert resumed.facts == scene.game_after().facts


def test_an_outcome_tells_what_went_without_saying_and_the_cards_named():
    scene = scene_of(
        'Agresor A: "Oso" / Agresor B: "Paje" / Intangible A: "Dardo", "Rastreo" / A cambia "Oso"',
        'A activa "Dardo" sobre "Paje" / A aplica: Mata a "Oso" / A activa "Rastreo" sobre "Oso"',
    )
    game = scene.game_after(1)
    start = len(game.facts)
    outcomes = [game.play(line.move) for line in scene.record.lines[1:]]
    implied = outcomes[0].facts[: outcomes[0].implied]
    assert [type(fact) for fact in implied] == [facts.WindowClosed, facts.Resolved]
    assert [each.cards for each in outcomes] == [[3, 2], [1], [4]]
    closing = game.finish()
    assert [fact for each in outcomes for fact in each.facts] + closing == game.facts[start:]


def test_a_refusal_undoes_a_single_implied_fact():
    scene = scene_of('Agresor A: "Oso" / A agrede con "Oso" a A')
    game = scene.game_after(0)
    with pytest.raises(IllegalMoveError, match=r"^7\.4$"):
        game.play(scene.record.lines[0].move)
    assert judge_view(game.state)["phase"] == "nucleo_1"


def test_a_refusal_names_every_rule():
    scene = scene_of('Turno: 1 / Defensor A: "Oso" / A agrede con "Oso" a B')
    with pytest.raises(IllegalMoveError, match=r"^7\.1, 7\.2$"):
        scene.game_after()


def test_check_takes_a_missed_trigger_with_the_moves_own_faults():
    scene = scene_of('Mano A: "Hondero", "Oso" / Agresor B: "Oso" / A baja "Hondero" en agresor')
    move = read_move('A baja "Oso" en agresor', scene.record.cards)
    assert [each.rule for each in check(scene.game_after().state, move)] == ["6.1", "10.10"]


def test_foreseeing_stops_at_effects_by_hand_and_changes_nothing():
    state = scene_of('Agresor A: "Poeta" / A activa "Poeta"').game_after().state
    ahead = foresee(state)
    assert [type(fact) for fact in ahead.scratch.facts] == [facts.WindowClosed, facts.Paused]
    assert [judge_view(each)["waiting"] for each in (state, ahead, at_the_end(state))] == ["window", "effects", "play"]
    assert judge_view(state)["windows"] == []


def test_a_reopened_window_is_not_foreseen_to_close():
    state = scene_of('Agresor A: "Oso" / A cambia "Oso" / Juez reabre la ventana de B').game_after().state
    assert judge_view(foresee(state))["waiting"] == "window"
    assert at_the_end(state).scratch.facts == []


def test_a_position_view_leaves_out_only_the_windows_and_the_wait():
    state = scene_of('Agresor A: "Oso" / A cambia "Oso"').game_after().state
    assert position_view(state) | {"windows": [], "waiting": "window"} == judge_view(state)
    assert not position_view(state).keys() & {"windows", "waiting"}


@pytest.mark.parametrize(
    ("fact", "cards"),
    [
        (facts.Chose("10.4:ours", [[4, 2], [7]], [], [], None), [4, 2, 7]),
        (facts.Joined("6.7:ours", 1, 2, True, 3), [1, 3, 2]),
        (facts.AgresionDeclared("7.7:book", 1, 2, "B"), [1, 2]),
        (facts.Revived("8.4:ours", 5, 5), [5]),
        (facts.Resolved("9.3:respuestas"), []),
    ],
)
def test_the_cards_that_a_fact_concerns(fact, cards):
    assert facts.cards_concerned(fact) == cards


def test_a_finding_gives_back_its_violation():
    violation = Violation("5.3:incoloro", "incoloro_only", ("Ofrenda",), 2, ("2 incoloro", "2 fe"), breaks="5.2")
    assert facts.RuleBroken.of(violation, "A").violation == violation
    assert basis_of(violation.clause) == "incoloro"


def test_only_changed_readings_are_listed():
    assert replace(Readings(), dano="se_cura").not_default() == {"dano": "se_cura"}


@pytest.mark.parametrize(
    ("lines", "waiting"),
    [("B concede", "asalto"), ('Mano A: "Curioso" / A baja "Curioso" en agresor / B pasa', "trigger")],
)
def test_what_the_game_waits_for(lines, waiting):
    assert judge_view(scene_of(lines).game_after().state)["waiting"] == waiting


def test_the_loser_chooses_who_starts_even_after_a_draw():
    scene = scene_of("Asalto 1: empieza A / B concede / Asalto 2: empieza A / Empate del asalto por decisión")
    assert [scene.game_after(moves).state.chooser for moves in (0, 2, 4)] == [None, "B", "B"]


def test_a_triggers_line_has_a_number_only_if_its_card_has_several():
    cards = scene_of('Agresor A: "Heraldo", "Curioso"').game_after().state.in_play
    lines = [write_move(trigger_move("omite", card, 1)) for card in cards]
    assert lines == ['A omite "Heraldo" habilidad 1', 'A omite "Curioso"']


def test_the_damage_that_a_blow_would_deal():
    state = scene_of('Agresor A: "Oso", "Sabio" / Defensor B: "Tortuga"').game_after().state
    oso, sabio, tortuga = state.in_play
    assert (damage_from(state, oso, tortuga), damage_from(state, oso, tortuga, is_counterblow=True)) == (0, 4)
    assert damage_from(state, sabio, oso, is_counterblow=True) == 0


def test_a_play_of_the_next_phase_needs_the_phase_to_advance():
    scene = scene_of('Fase: agresion / Defensor A: "Oso" / A cambia "Oso"')
    state, move = scene.game_after(0).state, scene.record.lines[0].move
    assert judge(state, move).violations == [Violation("3.4:book", "not_your_nucleo")]
    assert move in options(state, "A")
    assert move not in options(state, "A", next_phase_too=False)
