"""Following a record's moves under other readings. Nothing is stored, and nobody is said to win."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from engine import facts
from engine.facts import Fact
from engine.game import Game, foresee
from engine.lines.implied import catch_up
from engine.model.copying import copy_of
from engine.model.moves import CLOSINGS, IllegalMoveError, Move, UnclearMoveError
from engine.model.rulebook import READINGS, Violation
from engine.model.setup import Setup
from engine.model.state import State
from engine.queries.views import position_view
from recorder.log.matches import Match
from recorder.replaying.driver import Replay
from recorder.replaying.steps import Step, steps_of
from schemas.notation.explanations import explain_breach, explain_unclear
from schemas.notation.lines.moves import read_move
from schemas.words.phrases import Phrase

Changes = Mapping[str, str]


@dataclass(slots=True)
class Played:
    """A move as the record has it. `number` is its line of a file, or its entry."""

    number: int
    move: Move
    facts: list[Fact]
    implied: int

    @property
    def broken(self) -> set[str]:
        return {fact.rule for fact in self.facts if type(fact) is facts.RuleBroken}


@dataclass(frozen=True, slots=True)
class Script:
    """`closing` is what goes without saying at its end, or None if that is still to be worked out."""

    setup: Setup
    opening: list[Fact]
    moves: list[Played]
    closing: list[Fact] | None = None

    def facts_before(self, index: int) -> list[Fact]:
        return [*self.opening, *(fact for each in self.moves[:index] for fact in each.facts)]

    def index_of(self, number: int) -> int:
        return sum(each.number < number for each in self.moves)

    def steps(self) -> list[Step]:
        closing = self.closing
        if closing is None:
            closing = foresee(facts.fold(self.setup, self.facts_before(len(self.moves)))).scratch.facts
        moves = [(each.number, each.facts, each.implied) for each in self.moves]
        return steps_of([(0, self.opening, 0), *moves, (0, closing, len(closing))])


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
    """The reading decided step `number`. Following the other value from move `start` shows how."""

    number: int
    reading: str
    value: str
    start: int


def script_of_replay(replay: Replay) -> Script:
    played = zip(replay.record.lines, replay.outcomes, strict=True)
    moves = [Played(line.number, line.move, outcome.facts, outcome.implied) for line, outcome in played]
    return Script(replay.record.setup, replay.opening_facts, moves, replay.closing_facts)


def other_value(reading: str, value: str) -> str:
    return next(each for each in READINGS[reading] if each != value)


def _read_otherwise(game: Game, changes: Changes) -> Game:
    for name, value in changes.items():
        game.state.emit(facts.ReadingChanged("11.5:ours", name, value))
    return game


def _overridden(move: Move, changes: Changes) -> bool:
    return move.reading is not None and move.reading[0] in changes


def _position(state: State) -> object:
    return position_view(foresee(state) if state.window or state.triggers else state)


class _Lockstep:
    """Plays the moves once under the other readings. The record's own side is only folded, and only when they part."""

    def __init__(self, script: Script, index: int, changes: Changes) -> None:
        self.recorded = script.facts_before(index)
        self._state, self._folded = State(script.setup), 0
        self.other = _read_otherwise(Game(script.setup, list(self.recorded)), changes)
        # Whether their facts have differed, even with nothing to show for it yet.
        self.has_drifted = False

    @property
    def state(self) -> State:
        for fact in self.recorded[self._folded :]:
            fact.apply(self._state)
        self._folded = len(self.recorded)
        return self._state

    def rejoin(self, changes: Changes) -> None:
        self.other.state, self.has_drifted = copy_of(self.state), False
        self.other.state.scratch.facts = list(self.recorded)
        _read_otherwise(self.other, changes)

    def _differs(self, recorded: list[Fact], since: int) -> bool:
        self.recorded += recorded
        if recorded == self.other.facts[since:]:
            return False
        self.has_drifted = True
        return _position(self.state) != _position(self.other.state)

    def play(self, played: Played) -> Literal["before", "legality", "result"] | None:
        """What differs. "before" is what went without saying before the move, which belongs to the one before."""
        count = len(self.other.facts)
        missed = catch_up(self.other.state, played.move)
        if self._differs(played.facts[: played.implied], count):
            self.recorded += played.facts[played.implied :]
            return "before"
        count = len(self.other.facts)
        try:
            broken = {each.rule for each in (*missed, *self.other.play(played.move, lenient=True).findings)}
        except (IllegalMoveError, UnclearMoveError):
            self.recorded += played.facts[played.implied :]
            return "legality"
        differs = self._differs(played.facts[played.implied :], count)
        return "legality" if broken != played.broken else "result" if differs else None

    def ends_otherwise(self) -> bool:
        pending = self.other.state.window or self.other.state.triggers
        return bool(pending or self.has_drifted) and _position(self.state) != _position(self.other.state)


def _first_of_its_chain(script: Script, index: int, changes: Changes) -> int:
    """A pass that lets a different result through is not the move whose result differs."""
    while index > 0 and script.moves[index].move.verb in (*CLOSINGS, "sigue", "resuelve", "omite", "responde"):
        recorded = script.facts_before(index)
        state = facts.fold(script.setup, recorded)
        other = _read_otherwise(Game(script.setup, recorded), changes).state
        if script.moves[index].move.verb not in CLOSINGS and _position(state) == _position(other):
            break
        index -= 1
    return index


def first_divergence(script: Script, changes: Changes) -> Divergence | None:
    """The first move whose legality or result changes. It costs at most one replay."""
    is_as_played = all(getattr(script.setup.readings, name) == value for name, value in changes.items())
    if not script.moves or (is_as_played and not any(_overridden(each.move, changes) for each in script.moves)):
        return None
    both, index = _Lockstep(script, 0, changes), len(script.moves)
    for at, played in enumerate(script.moves):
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
    return Divergence(script.moves[_first_of_its_chain(script, max(0, index - 1), changes)].number, "result")


def _marks_of(script: Script, index: int, reading: str) -> Iterator[Mark]:
    both = _Lockstep(script, index, {})

    def flipped() -> dict[str, str]:
        return {reading: other_value(reading, getattr(both.state.readings, reading))}

    _read_otherwise(both.other, changes := flipped())
    previous = start = script.moves[index - 1].number if index else 0
    for played in script.moves[index:]:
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


def decided_steps(script: Script, first: int = 0) -> list[Mark]:
    """Each step, from move `first` on, that would have gone otherwise with one reading's other value."""
    marks = {
        (mark.number, reading): mark
        for reading in READINGS
        for mark in _marks_of(script, script.index_of(first), reading)
    }
    return [marks[key] for key in sorted(marks)]


def _stop(played: Played, violation: Violation) -> Stop:
    reason = explain_breach(violation)
    return Stop(played.number, played.move, "impossible" if violation.impossible else "illegal", reason, violation.rule)


def follow(script: Script, changes: Changes, start: int = 0) -> tuple[Script, Stop | None]:
    """The record as it would be with these readings from move `start` on, as far as its moves stay legal."""
    index = script.index_of(start)
    game, moves, stop = _read_otherwise(Game(script.setup, script.facts_before(index)), changes), [], None
    for played in (each for each in script.moves[index:] if not _overridden(each.move, changes)):
        try:
            outcome = game.play(played.move, lenient=True)
            stop = next((_stop(played, each) for each in outcome.findings if each.rule not in played.broken), None)
        except IllegalMoveError as error:
            stop = _stop(played, error.violations[0])
        except UnclearMoveError as error:
            stop = Stop(played.number, played.move, "unclear", explain_unclear(error))
        if stop:
            break
        moves.append(Played(played.number, played.move, outcome.facts, outcome.implied))
    other = replace(script, moves=script.moves[:index] + moves)
    last = _read_otherwise(Game(script.setup, other.facts_before(len(other.moves))), changes)
    return replace(other, closing=foresee(last.state).scratch.facts), stop


def script_of(match: Match) -> Script:
    moves = [
        Played(entry.seq, read_move(entry.body["line"], match.cards), entry.facts, entry.body["implied"])
        for entry in match.entries
        if entry.kind == "move"
    ]
    last = match.entries[-1]
    closing = last.facts if last.kind == "settle" else [] if match.setup.seated else None
    return Script(match.setup, match.entries[0].facts, moves, closing)
