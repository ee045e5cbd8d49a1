"""What the last line of a scene breaks, or leaves unclear: the clause, the code, and what fills in the message."""

import pytest

from engine import IllegalMoveError, UnclearMoveError, check
from engine.facts import RuleBroken
from engine.model.moves import OBSERVATIONS
from engine.rules.decks import list_violations
from schemas import write_move
from schemas.notation.lines.names import write_ref
from tests.engine.scenes import for_each_scene


def told(violation):
    """A detail may be a card's whole text, so only its first three words are kept."""
    details = [f"<{' '.join(each.split()[:3])}>" for each in violation.details]
    breaks = [f"breaks {violation.rule}"] if not violation.clause.startswith(f"{violation.rule}:") else []
    number = [repr(violation.number)] if violation.number != 0 else []
    return " ".join([violation.clause, violation.code, *violation.names, *number, *details, *breaks])


@for_each_scene("violations.txt")
def test_the_rules_that_a_move_breaks(scene):
    game, move = scene.game_after(-1), scene.record.lines[-1].move
    broken = check(game.state, move)
    assert ([told(each) for each in broken] or ["legal"]) == scene.expected
    if broken and move.verb not in OBSERVATIONS:
        with pytest.raises(IllegalMoveError) as refusal:
            game.play(move)
        assert set(broken) <= set(refusal.value.violations)
    if any(each.impossible for each in broken):
        with pytest.raises(IllegalMoveError) as refusal:
            game.play(move, lenient=True)
        assert refusal.value.violations[0].rule == "4.3"
    else:
        findings = [each for each in game.play(move, lenient=True).facts if isinstance(each, RuleBroken)]
        assert [(each.player, told(each.violation)) for each in findings] == [(move.player, told(v)) for v in broken]


@for_each_scene("lists.txt")
def test_the_rules_that_a_list_breaks(scene):
    setup = scene.record.setup
    assert [told(each) for each in list_violations(setup.lists["A"], setup.cards)] == scene.expected


@for_each_scene("unclear.txt")
def test_what_a_move_leaves_unclear(scene):
    game, move = scene.game_after(-1), scene.record.lines[-1].move
    for attempt in (lambda: check(game.state, move), lambda: game.play(move)):
        with pytest.raises(UnclearMoveError) as refusal:
            attempt()
        error = refusal.value
        found = [" ".join(str(each) for each in (error.code, error.name, error.number) if each not in ("", 0))]
        found += [f"card {write_ref(ref)}" for ref, _ in error.cards]
        assert found + [write_move(each) for each in error.meanings] == scene.expected
