"""The moves that a table's page may undo."""

from itertools import islice
from typing import Any, Final

from engine import facts
from engine.facts import Fact
from recorder.live.corrections import is_a_judges
from recorder.live.lines import as_shown_to
from recorder.log.actors import Actor
from recorder.log.current import LiveMatch, unsettled
from schemas.log.entries import Entry

_MOST_UNDONE_OFFLINE: Final = 8
_BEFORE_PLAY: Final = {"mover": "A", "phase": "nucleo_1", "asalto": 0, "underWay": False}


def undoable_moves(live: LiveMatch, reader: Actor) -> list[dict[str, Any]]:
    """The latest first, each with how the turn stood before it, so that a page can undo with no network."""
    moves: list[dict[str, Any]] = []
    line = unsettled(live.line)
    latest = islice((at for at in range(len(line) - 1, 0, -1) if line[at].kind == "move"), _MOST_UNDONE_OFFLINE)
    first = min(latest, default=len(line))
    turn = _turn_before(line, first, live.bookmarks)
    for entry in line[first:]:
        implied = entry.body.get("implied", 0)
        turn = _turn_after(turn, entry.facts[:implied])
        if entry.kind == "move":
            moves.append({"entry": entry.seq, "restores": turn})
        turn = _turn_after(turn, entry.facts[implied:])
    recent = moves[::-1]
    locked = max(
        (each.seq for each in line[first:] if not reader.is_judge and is_a_judges(each, live.cards)), default=0
    )
    for move in recent:
        body = live.log[move["entry"]].body
        move["line"] = as_shown_to(reader, body["line"], live.cards)
        placed = (
            each.card for each in live.log[move["entry"]].facts[body["implied"] :] if isinstance(each, facts.Placed)
        )
        move["leaves"] = next(placed, None)
    return [move for move in recent if move["entry"] > locked]


def _turn_before(line: list[Entry], index: int, bookmarks: dict[object, Any]) -> dict[str, Any]:
    done, last, turn = bookmarks.get("turn") or (0, None, _BEFORE_PLAY)
    if not 0 < done <= index or line[done - 1] is not last:
        done, turn = 0, _BEFORE_PLAY
    turn = _turn_after(turn, [fact for entry in line[done:index] for fact in entry.facts])
    bookmarks["turn"] = (index, line[index - 1], turn)
    return turn


def _turn_after(turn: dict[str, Any], happened: list[Fact]) -> dict[str, Any]:
    for fact in happened:
        turn = turn | _change_of_turn(fact)
    return turn


def _change_of_turn(fact: Fact) -> dict[str, Any]:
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
