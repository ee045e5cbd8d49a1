"""Following a record's moves under other readings. Nothing is stored, and nobody is said to win."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from engine import facts
from engine.facts import Fact
from engine.game import foresee
from engine.lines.implied import catch_up
from engine.model.copying import copy_of
from engine.model.moves import CLOSINGS, Move
from engine.model.rulebook import READINGS
from engine.model.state import State
from engine.queries.views import position_view
from recorder.errors import IllegalLineError
from recorder.replaying.driver import Played, Replay
from schemas.notation.explanations import explain_breach
from schemas.words.errors import InputError
from schemas.words.phrases import Phrase

Changes = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Divergence:
    number: int
    what: Literal["legality", "result"]


@dataclass(frozen=True, slots=True)
class Stop:
    """The first recorded move that could not have followed."""

    number: int
    move: Move
    kind: Literal["illegal", "impossible", "unclear"]
    reason: Phrase
    rule: str | None = None


@dataclass(frozen=True, slots=True)
class Mark:
    """A step that a reading decided. Following the other value from move `start` shows how."""

    number: int
    reading: str
    value: str
    start: int


def other_value(reading: str, value: str) -> str:
    return next(each for each in READINGS[reading] if each != value)


def _read_otherwise(replay: Replay, changes: Changes) -> Replay:
    """Changes the readings under which its next moves are played."""
    for name, value in changes.items():
        replay.game.state.emit(facts.ReadingChanged("11.5:ours", name, value))
    return replay


def _overridden(move: Move, changes: Changes) -> bool:
    return move.reading is not None and move.reading[0] in changes


def _position(state: State) -> object:
    return position_view(foresee(state) if state.window or state.triggers else state)


class _Lockstep:
    """Plays the moves once under the other readings. The record's own side is only folded, and only when they part."""

    def __init__(self, replay: Replay, index: int, changes: Changes) -> None:
        self.recorded = replay.facts_before(index)
        self._state, self._folded = State(replay.record.setup), 0
        self.other = _read_otherwise(replay.before(index), changes)
        # Whether their facts have differed, even with nothing to show for it yet.
        self.has_drifted = False

    @property
    def state(self) -> State:
        for fact in self.recorded[self._folded :]:
            fact.apply(self._state)
        self._folded = len(self.recorded)
        return self._state

    def rejoin(self, changes: Changes) -> None:
        self.other.game.state, self.has_drifted = copy_of(self.state), False
        self.other.game.state.scratch.facts = list(self.recorded)
        _read_otherwise(self.other, changes)

    def _differs(self, recorded: list[Fact], since: int) -> bool:
        self.recorded += recorded
        if recorded == self.other.game.facts[since:]:
            return False
        self.has_drifted = True
        return _position(self.state) != _position(self.other.game.state)

    def play(self, played: Played) -> Literal["before", "legality", "result"] | None:
        """Plays a move, and says what differs. "before" is what went without saying, and is the last move's."""
        count = len(self.other.game.facts)
        missed = catch_up(self.other.game.state, played.move)
        if self._differs(played.facts[: played.implied], count):
            self.recorded += played.facts[played.implied :]
            return "before"
        count = len(self.other.game.facts)
        try:
            broken = {
                each.rule for each in (*missed, *self.other.play(played.number, played.move, lenient=True).violations)
            }
        except InputError:
            self.recorded += played.facts[played.implied :]
            return "legality"
        differs = self._differs(played.facts[played.implied :], count)
        return "legality" if broken != played.broken else "result" if differs else None

    def ends_otherwise(self) -> bool:
        pending = self.other.game.state.window or self.other.game.state.triggers
        return bool(pending or self.has_drifted) and _position(self.state) != _position(self.other.game.state)


def _first_of_its_chain(replay: Replay, index: int, changes: Changes) -> int:
    """The move that began a chain. A pass that lets a different result through is not the move that differs."""
    while index > 0 and replay.moves[index].move.verb in (*CLOSINGS, "sigue", "resuelve", "omite", "responde"):
        state, other = replay.before(index).game.state, _read_otherwise(replay.before(index), changes).game.state
        if replay.moves[index].move.verb not in CLOSINGS and _position(state) == _position(other):
            break
        index -= 1
    return index


def first_divergence(replay: Replay, changes: Changes) -> Divergence | None:
    """The first move whose legality or result changes. It costs at most one replay."""
    is_as_played = all(getattr(replay.record.setup.readings, name) == value for name, value in changes.items())
    if not replay.moves or (is_as_played and not any(_overridden(each.move, changes) for each in replay.moves)):
        return None
    both, index = _Lockstep(replay, 0, changes), len(replay.moves)
    for at, played in enumerate(replay.moves):
        if _overridden(played.move, changes):
            both.recorded += played.facts
        elif what := both.play(played):
            if what == "legality":
                return Divergence(played.number, what)
            index = at + (what == "result")
            break
    else:
        if not both.ends_otherwise():
            return None
    return Divergence(replay.moves[_first_of_its_chain(replay, max(0, index - 1), changes)].number, "result")


def _marks_of(replay: Replay, index: int, reading: str) -> Iterator[Mark]:
    both = _Lockstep(replay, index, {})

    def flipped() -> dict[str, str]:
        return {reading: other_value(reading, getattr(both.state.readings, reading))}

    _read_otherwise(both.other, changes := flipped())
    previous = start = replay.moves[index - 1].number if index else 0
    for played in replay.moves[index:]:
        start = start if both.has_drifted else played.number
        what = both.play(played)
        if what and not _overridden(played.move, changes):
            number = previous if what == "before" else played.number
            yield Mark(number, reading, changes[reading], min(start, number))
        if what or played.move.reading or (both.has_drifted and played.move.verb == "termina"):
            both.rejoin(changes := flipped())
        previous = played.number
    if both.ends_otherwise():
        yield Mark(previous, reading, changes[reading], previous)


def decided_steps(replay: Replay, first: int = 0) -> list[Mark]:
    """Each step, from move `first` on, that would have gone otherwise with one reading's other value."""
    marks = {
        (mark.number, reading): mark
        for reading in READINGS
        for mark in _marks_of(replay, replay.index_of(first), reading)
    }
    return [marks[key] for key in sorted(marks)]


def _play_unless_it_stops(other: Replay, recorded: Played) -> Stop | None:
    number, move = recorded.number, recorded.move
    try:
        played = other.play(number, move, lenient=True)
        violation = next((each for each in played.violations if each.rule not in recorded.broken), None)
    except IllegalLineError as error:
        violation = error.violations[0]
    except InputError as error:
        return Stop(number, move, "unclear", error.reason)
    if violation is None:
        return None
    return Stop(
        number, move, "impossible" if violation.impossible else "illegal", explain_breach(violation), violation.rule
    )


def follow(replay: Replay, changes: Changes, start: int = 0) -> tuple[Replay, Stop | None]:
    """The record as it would be with these readings from move `start` on, as far as its moves stay legal."""
    kept, stop = replay.index_of(start), None
    other = _read_otherwise(replay.before(kept), changes)
    for recorded in (each for each in replay.moves[kept:] if not _overridden(each.move, changes)):
        if stop := _play_unless_it_stops(other, recorded):
            break
        kept += 1
    return _read_otherwise(other.before(kept), changes), stop
