"""The moves that a table's page may undo."""

from typing import Any, Final

from engine import facts
from engine.facts import Fact
from recorder.live.actors import Actor
from recorder.live.corrections import is_a_judges
from recorder.live.current import LiveMatch, unsettled
from recorder.live.lines import as_shown_to

_MOST_UNDONE_OFFLINE: Final = 8


def undoable_moves(live: LiveMatch, reader: Actor) -> list[dict[str, Any]]:
    """The latest first, each with how the turn stood before it, so that a page can undo with no network."""
    moves: list[dict[str, Any]] = []
    turn: dict[str, Any] = {"mover": "A", "phase": "nucleo_1", "asalto": 0, "underWay": False}
    line = unsettled(live.line)
    for entry in line:
        for index, fact in enumerate(entry.facts):
            if entry.kind == "move" and index == entry.body["implied"]:
                moves.append({"entry": entry.seq, "restores": dict(turn)})
            turn |= _turn_after(fact)
        if entry.kind == "move" and len(entry.facts) == entry.body["implied"]:
            moves.append({"entry": entry.seq, "restores": dict(turn)})
    recent = moves[: -_MOST_UNDONE_OFFLINE - 1 : -1]
    since = (each for each in line if recent and each.seq >= recent[-1]["entry"])
    locked = max((each.seq for each in since if not reader.is_judge and is_a_judges(each, live.cards)), default=0)
    for move in recent:
        body = live.log[move["entry"]].body
        move["line"] = as_shown_to(reader, body["line"], live.cards)
        placed = (
            each.card for each in live.log[move["entry"]].facts[body["implied"] :] if isinstance(each, facts.Placed)
        )
        move["leaves"] = next(placed, None)
    return [move for move in recent if move["entry"] > locked]


def _turn_after(fact: Fact) -> dict[str, Any]:
    match fact:
        case facts.TurnStarted():
            return {"mover": fact.player, "phase": "nucleo_1"}
        case facts.PhaseEntered():
            return {"phase": fact.phase}
        case facts.AsaltoStarted():
            return {"asalto": fact.number, "underWay": True}
        case facts.Gap():
            return {"asalto": fact.asalto, "underWay": True}
        case facts.AsaltoEnded() | facts.AsaltoReopened():
            return {"underWay": isinstance(fact, facts.AsaltoReopened)}
    return {}
