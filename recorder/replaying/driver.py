"""Playing a record through the engine. No database is involved."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike

from engine.facts import Fact, Permitted, RuleBroken
from engine.game import Game, Outcome
from engine.model.moves import IllegalMoveError, UnclearMoveError
from engine.model.rulebook import Violation, one_per_rule
from engine.model.terms import Player
from engine.rules.decks import list_violations
from engine.rules.unread import doubtful
from recorder.errors import IllegalLineError
from recorder.replaying.steps import Step, steps_of
from schemas.notation.explanations import explain_unclear
from schemas.notation.headers import Folder
from schemas.notation.lines.dismissals import write_dismissal
from schemas.notation.reader import UnreadableMoveError, parse_acta, read_acta
from schemas.notation.record import Dismissal, Record
from schemas.words.errors import UnreadableError, excerpt
from schemas.words.phrases import phrase


@dataclass(frozen=True, slots=True)
class Finding:
    line: int
    player: Player
    violation: Violation
    # The cards whose unread text makes it a question.
    doubtful: Sequence[str] = ()
    dismissal: Dismissal | None = None

    @property
    def rule(self) -> str:
        return self.violation.rule


@dataclass(frozen=True, slots=True)
class Permission:
    """A line would have broken `rule`, and says that `card` allows it."""

    line: int
    rule: str
    card: str


@dataclass(slots=True)
class Replay:
    """A record played to its end, or so far. `outcomes` pair with its lines."""

    record: Record
    game: Game
    # The engine's own, before the first move.
    first_facts: list[Fact]
    list_findings: list[Finding]
    outcomes: list[Outcome] = field(default_factory=list)
    closing_facts: list[Fact] = field(default_factory=list)

    @property
    def findings(self) -> list[Finding]:
        lines = zip(self.record.lines, self.outcomes, strict=False)
        of_moves = [
            Finding(
                line.number,
                line.move.player,
                each,
                outcome.doubtful,
                self.record.dismissal(moves, line.move.player, each.rule),
            )
            for moves, (line, outcome) in enumerate(lines, 1)
            for each in outcome.findings
        ]
        return self.list_findings + of_moves

    @property
    def permitted(self) -> list[Permission]:
        return [
            Permission(line.number, fact.rule, fact.name)
            for line, outcome in zip(self.record.lines, self.outcomes, strict=False)
            for fact in outcome.facts
            if type(fact) is Permitted
        ]

    def steps(self) -> list[Step]:
        """Each step's `seq` is its line of the file, and 0 for the start."""
        lines = zip(self.record.lines, self.outcomes, strict=False)
        moves = [(line.number, outcome.facts, outcome.implied) for line, outcome in lines]
        return steps_of([(0, self.opening_facts, 0), *moves, (0, self.closing_facts, len(self.closing_facts))])

    @property
    def opening_facts(self) -> list[Fact]:
        return [*self.first_facts, *(RuleBroken.of(each.violation, each.player) for each in self.list_findings)]


def _check_lists(record: Record, lenient: bool, doubt: list[str]) -> list[Finding]:
    findings = []
    for player, (line, forced) in sorted(record.list_lines.items(), key=lambda item: item[1]):
        broken = one_per_rule(list(list_violations(record.setup.lists[player], record.setup.cards)))
        if broken and not (lenient or forced):
            raise IllegalLineError(broken, line, record.file, "list")
        findings += [Finding(line, player, each, doubt, record.dismissal(0, player, each.rule)) for each in broken]
    return findings


def _warn_of_idle_dismissals(replay: Replay) -> None:
    record, used = replay.record, {id(each.dismissal) for each in replay.findings}
    for idle in (each for said in record.dismissals.values() for each in said if id(each) not in used):
        warning = phrase("warning.dismisses_nothing", line=excerpt(write_dismissal(idle)))
        if warning not in record.warnings:
            record.warnings.append(warning)


def replay_by_move(record: Record, lenient: bool = False) -> Iterator[Replay]:
    """One replay, before its first move and again after each."""
    game = Game(record.setup)
    result = Replay(record, game, list(game.facts), _check_lists(record, lenient, doubtful(game.state)))
    play, outcomes = result.game.play, result.outcomes
    yield result
    for line in record.lines:
        try:
            outcomes.append(play(line.move, lenient or line.forced))
        except IllegalMoveError as error:
            raise IllegalLineError(error.violations, line.number, record.file) from None
        except UnclearMoveError as error:
            raise UnreadableError(explain_unclear(error), line.number, record.file) from None
        yield result
    result.closing_facts = result.game.finish()
    if record.dismissals:
        _warn_of_idle_dismissals(result)


def replay_record(record: Record, lenient: bool = False) -> Replay:
    *_, result = replay_by_move(record, lenient)
    return result


def replay(path: str | PathLike[str], lenient: bool = False) -> Replay:
    """Plays a `.acta` file. Raises UnreadableError or IllegalLineError for its first line that is either."""
    return _replay_what_is_read(lambda: read_acta(path), lenient)


def replay_source(source: str, folder: Folder, lenient: bool = False) -> Replay:
    return _replay_what_is_read(lambda: parse_acta(source, folder), lenient)


def _replay_what_is_read(read: Callable[[], Record], lenient: bool) -> Replay:
    try:
        record = read()
    except UnreadableMoveError as error:
        replay_record(error.read_so_far, lenient)
        raise
    return replay_record(record, lenient)
