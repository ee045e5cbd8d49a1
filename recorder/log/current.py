"""Live matches kept in memory by their last entry's hash, so that appending never replays one."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from threading import Lock, RLock
from typing import Any, Final

from engine.game import Game
from engine.model.setup import Setup
from recorder.errors import StoreError
from recorder.log.entries import line_of_play, line_to, read_entries
from recorder.log.matches import Match, is_recorded_live, match_of, played_with
from recorder.log.summaries import Tally, find_match
from recorder.store.database import Store, marks
from schemas.cards.card_files import CardSet
from schemas.log.entries import Entry
from schemas.words.phrases import phrase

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
    # Work that later versions of the match can go on from. Each of its users checks that it still fits.
    bookmarks: dict[object, Any] = field(default_factory=dict)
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
        return match_of(store, self.log, self.cards, self.setup, self.line)

    def detached(self) -> "LiveMatch":
        """A copy that needs no lock. Make it while holding one."""
        return LiveMatch(self.log, self.line, self.cards, self.setup, self.game.copy(), self.bookmarks)

    def before(self, entry: int) -> "LiveMatch":
        return self.at(next(each.seq for each in reversed(self.line) if each.seq < entry))

    def at(self, position: int) -> "LiveMatch":
        """A copy at any position, even one that has left the line of play."""
        line = line_to(self.log, position)
        return LiveMatch(self.log, line, self.cards, self.setup, game_after(self.setup, unsettled(line)))

    def goes_straight_on(self, entries: list[Entry]) -> bool:
        """Whether they are moves, each after the one before."""
        position = self.position
        for entry in entries:
            if entry.kind != "move" or entry.after != position:
                return False
            position = entry.seq
        return True


class Slot:
    """One match's place in memory. Use it only while holding `lock`."""

    def __init__(self, match: str) -> None:
        self.match = match
        self.lock = RLock()
        self.live: LiveMatch | None = None
        self.revision = 0
        # The entry that answered each client id.
        self.answers: dict[str, Entry] = {}
        # What the list of matches was last told, if that is known.
        self.tally: Tally | None = None

    def keep(self, live: LiveMatch, new: list[Entry]) -> None:
        self.live = live
        for entry in new:
            if entry.client_id:
                self.answers[entry.client_id] = entry

    def up_to_date(self, store: Store) -> LiveMatch:
        """Another process may have appended, or changed a name."""
        row = store.row("SELECT last_hash, revision, successor FROM matches WHERE id = ?", self.match)
        if row and row["successor"]:
            raise StoreError(phrase("store.table_changed"))
        if row is None or row["revision"] != self.revision or row["successor"] is not None:
            self.live, self.revision = None, row["revision"] if row else 0
        if self.live and row and self.live.log[-1].hash != row["last_hash"]:
            self._catch_up(store, self.live)
        return self.live or self._load(store)

    def _catch_up(self, store: Store, live: LiveMatch) -> None:
        new = read_entries(store, self.match, since=len(live.log))
        self.live = self.tally = None
        if new and new[0].previous == live.log[-1].hash and live.goes_straight_on(new) and live.is_recorded_live:
            live.game.follow([fact for entry in new for fact in entry.facts])
            self.keep(
                LiveMatch(live.log + new, live.line + new, live.cards, live.setup, live.game, live.bookmarks), new
            )

    def _load(self, store: Store) -> LiveMatch:
        log = read_entries(store, find_match(store, self.match).id)
        line, (cards, setup) = line_of_play(log), played_with(store, log)
        self.answers, self.tally = {}, None
        self.keep(live := LiveMatch(log, line, cards, setup, game_after(setup, unsettled(line))), log)
        return live


_slots: Final[OrderedDict[tuple[str, str], Slot]] = OrderedDict()
_slots_lock: Final = Lock()


def slot_of(store: Store, match: str) -> Slot:
    key = (store.location, match)
    with _slots_lock:
        if slot := _slots.get(key):
            _slots.move_to_end(key)
            return slot
        slot = _slots[key] = Slot(match)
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
    """For slow work, which must not keep a table waiting. It is as it stands, or as it was before an entry."""
    with current(store, match) as live:
        if not before:
            return live.detached()
    return live.before(before)


def last_hashes(store: Store, matches: list[str]) -> dict[str, str]:
    rows = store.rows(f"SELECT id, last_hash FROM matches WHERE id IN ({marks(matches)})", *matches)
    return {row["id"]: row["last_hash"] for row in rows}
