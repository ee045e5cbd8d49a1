"""Live matches kept in memory by their last entry's hash, so that appending never replays one."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from threading import Lock, RLock
from typing import Final

from engine.game import Game
from engine.setup import Setup
from recorder.log import line_of_play, line_to, read_entries
from recorder.matches import Match, is_recorded_live, match_of, played_with
from recorder.store.database import Store
from recorder.summaries import find_match
from schemas.card_files import CardSet
from schemas.entries import Entry

MOST_KEPT: Final = 256


def unsettled(line: list[Entry]) -> list[Entry]:
    """What went without saying at the end of a record is only provisional: the next move may still speak up."""
    return line[:-1] if line[-1].kind == "settle" else line


def game_after(setup: Setup, line: list[Entry]) -> Game:
    # Whatever is played live in a seeded match is played from its seats.
    return Game(replace(setup, seated=setup.seed is not None), [fact for entry in line for fact in entry.facts])


@dataclass(slots=True)
class LiveMatch:
    """Only `game` is changed in place, and only under the match's lock."""

    log: list[Entry]
    line: list[Entry]
    cards: CardSet
    setup: Setup
    game: Game
    # Answers that hold for as long as the log does not grow.
    memo: dict[object, tuple[str, str]] = field(default_factory=dict)

    @property
    def position(self) -> int:
        return self.line[-1].seq

    @property
    def last_move(self) -> int:
        """Its entry, or 0."""
        return next(entry.seq for entry in reversed(self.line) if entry.kind in ("start", "move"))

    @property
    def lines(self) -> dict[int, str]:
        """The moves of the line of play, by their entries."""
        return {entry.seq: entry.body["line"] for entry in self.line if entry.kind == "move"}

    @property
    def has_seats(self) -> bool:
        return self.setup.seed is not None

    @property
    def is_recorded_live(self) -> bool:
        return is_recorded_live(self.log)

    def as_match(self, store: Store) -> Match:
        return replace(match_of(store, self.log, self.cards, self.setup), entries=self.line)

    def detached(self, before: int = 0) -> "LiveMatch":
        """A copy that needs no lock, as the match is or as it was before an entry."""
        return self.at(next(entry.seq for entry in reversed(self.line) if entry.seq < before or not before))

    def at(self, position: int) -> "LiveMatch":
        """The same for any position, even one that has left the line of play."""
        line = line_to(self.log, position)
        return LiveMatch(self.log, line, self.cards, self.setup, game_after(self.setup, unsettled(line)))


class Slot:
    """One match's place in memory. Use it only while holding `lock`."""

    def __init__(self, match: str) -> None:
        self.match = match
        self.lock = RLock()
        self.live: LiveMatch | None = None

    def up_to_date(self, store: Store) -> LiveMatch:
        """Another process may have appended."""
        last = store.row("SELECT hash FROM entries WHERE match = ? ORDER BY seq DESC LIMIT 1", self.match)
        if self.live is None or last is None or self.live.log[-1].hash != last["hash"]:
            log = read_entries(store, find_match(store, self.match).id)
            line, (cards, setup) = line_of_play(log), played_with(store, log)
            self.live = LiveMatch(log, line, cards, setup, game_after(setup, unsettled(line)))
        return self.live


_slots: Final[OrderedDict[tuple[object, str], Slot]] = OrderedDict()
_slots_lock: Final = Lock()


def slot_of(store: Store, match: str) -> Slot:
    with _slots_lock:
        slot = _slots.setdefault((store.path, match), Slot(match))
        _slots.move_to_end((store.path, match))
        if len(_slots) > MOST_KEPT:
            _slots.popitem(last=False)
    return slot


@contextmanager
def current(store: Store, match: str) -> Iterator[LiveMatch]:
    """The match as it stands, for reading."""
    slot = slot_of(store, match)
    with slot.lock:
        yield slot.up_to_date(store)


def snapshot(store: Store, match: str, before: int = 0) -> LiveMatch:
    """For slow work, which must not keep a table waiting."""
    with current(store, match) as live:
        pass
    return live.detached(before)
