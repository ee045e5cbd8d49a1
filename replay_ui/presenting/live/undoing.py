"""The moves and corrections that a table's page may undo."""

from itertools import islice
from typing import Any, Final, TypedDict

from engine import facts
from engine.model.terms import Phase, Player
from engine.queries.turns import Turn
from recorder.live.correcting.undoing import Undoable, undoables
from recorder.live.lines import as_shown_to
from recorder.log.actors import Actor
from recorder.log.current import LiveMatch
from schemas.log.entries import Entry

_MOST_UNDONE_OFFLINE: Final = 8


class RestoredTurn(TypedDict):
    mover: Player
    phase: Phase
    asalto: int
    underWay: bool


class UndoableMove(TypedDict):
    """A move, or a correction with no `line`, with what a page needs to undo it with no network."""

    entry: int
    restores: RestoredTurn
    line: str
    # The id of the card that it stood on the Tablero.
    leaves: int | None


def undoable_moves(live: LiveMatch, reader: Actor) -> list[UndoableMove]:
    """What the reader's next few undos would take back, in turn."""
    moves: list[UndoableMove] = []
    bookmarks = live.bookmarks
    for each in reversed([*islice(undoables(live, reader), _MOST_UNDONE_OFFLINE)]):
        moves.append(_undoable(live, reader, each, _turn_before(each.line, each.kept, bookmarks)))
        # The next scene goes on from the earliest.
        bookmarks = {"turn": bookmarks["turn"]}
    return moves[::-1]


def _undoable(live: LiveMatch, reader: Actor, undoable: Undoable, before: Turn) -> UndoableMove:
    entry = undoable.entry
    happened = [] if undoable.is_correction else entry.facts
    turn = before.after(happened[: entry.implied])
    return {
        "entry": entry.seq,
        "restores": {"mover": turn.mover, "phase": turn.phase, "asalto": turn.asalto, "underWay": turn.under_way},
        "line": "" if undoable.is_correction else as_shown_to(reader, entry.line, live.cards),
        "leaves": next((each.card for each in happened[entry.implied :] if isinstance(each, facts.Placed)), None),
    }


def _turn_before(line: list[Entry], index: int, bookmarks: dict[object, Any]) -> Turn:
    """The turn before an entry of the line. It goes on from a bookmark, so it costs no more late in a match."""
    done, last, earlier = bookmarks.get("turn") or (0, None, Turn())
    if not 0 < done <= index or line[done - 1] is not last:
        done, earlier = 0, Turn()
    turn: Turn = earlier.after(fact for entry in line[done:index] for fact in entry.facts)
    bookmarks["turn"] = (index, line[index - 1], turn)
    return turn
