"""The moves that a table's page may undo."""

from itertools import islice
from typing import Any, Final, TypedDict

from engine import facts
from engine.model.terms import Phase, Player
from engine.queries.turns import Turn
from recorder.live.corrections import is_a_judges
from recorder.live.lines import as_shown_to
from recorder.log.actors import Actor
from recorder.log.current import LiveMatch
from recorder.log.entries import unsettled
from schemas.log.entries import Entry

_MOST_UNDONE_OFFLINE: Final = 8


class RestoredTurn(TypedDict):
    mover: Player
    phase: Phase
    asalto: int
    underWay: bool


class UndoableMove(TypedDict):
    """A move, with what a page needs to undo it with no network."""

    entry: int
    restores: RestoredTurn
    line: str
    # The id of the card that it stood on the Tablero.
    leaves: int | None


def undoable_moves(live: LiveMatch, reader: Actor) -> list[UndoableMove]:
    """The last few moves since a judge's that the reader may not undo, the latest first."""
    moves: list[UndoableMove] = []
    line = unsettled(live.line)
    latest = islice((at for at in range(len(line) - 1, 0, -1) if line[at].line), _MOST_UNDONE_OFFLINE)
    first = min(latest, default=len(line))
    turn = _turn_before(line, first, live.bookmarks)
    locked = max(
        (each.seq for each in line[first:] if not reader.is_judge and is_a_judges(each, live.cards)), default=0
    )
    for entry in line[first:]:
        if entry.line and entry.seq > locked:
            moves.append(_undoable(live, reader, entry, turn))
        turn = turn.after(entry.facts)
    return moves[::-1]


def _undoable(live: LiveMatch, reader: Actor, entry: Entry, before: Turn) -> UndoableMove:
    implied = entry.implied
    turn = before.after(entry.facts[:implied])
    return {
        "entry": entry.seq,
        "restores": {"mover": turn.mover, "phase": turn.phase, "asalto": turn.asalto, "underWay": turn.under_way},
        "line": as_shown_to(reader, entry.line, live.cards),
        "leaves": next((each.card for each in entry.facts[implied:] if isinstance(each, facts.Placed)), None),
    }


def _turn_before(line: list[Entry], index: int, bookmarks: dict[object, Any]) -> Turn:
    """The turn before an entry of the line. It goes on from a bookmark, so it costs no more late in a match."""
    done, last, earlier = bookmarks.get("turn") or (0, None, Turn())
    if not 0 < done <= index or line[done - 1] is not last:
        done, earlier = 0, Turn()
    turn: Turn = earlier.after(fact for entry in line[done:index] for fact in entry.facts)
    bookmarks["turn"] = (index, line[index - 1], turn)
    return turn
