"""The facts of a scene's moves, or of its position if it has none: their clauses, cards and sources.

Only the kinds of fact that a scene names are compared, and all of those. `no Kind` expects none. Cards go by name.
"""

from dataclasses import fields

from engine import Game, facts
from tests.engine.scenes import for_each_scene

_HOLD_CARDS = ("card", "source", "target", "host", "picks", "misfits")


def _written(value, names=None):
    if isinstance(value, list):
        return f"[{' '.join(_written(each, names) for each in value)}]"
    return "-" if value is None else names[value] if names else str(value)


def told(fact, names):
    values = [_written(getattr(fact, f.name), names if f.name in _HOLD_CARDS else None) for f in fields(fact)]
    return " ".join([type(fact).__name__, *values]).rstrip(" -")


@for_each_scene("facts.txt")
def test_the_facts_of_a_scene(scene):
    game = scene.game_after()
    game.finish()
    start = len(Game(scene.record.setup).facts) if scene.record.lines else 0
    names = {fact.card: fact.name for fact in game.facts if isinstance(fact, facts.Shown)}
    kinds = {getattr(facts, line.removeprefix("no ").split()[0]) for line in scene.expected}
    found = [told(fact, names) for fact in game.facts[start:] if type(fact) in kinds]
    assert found == [line for line in scene.expected if not line.startswith("no ")]
