"""Playing a log's moves again, with today's engine or other cards, against the facts that were stored."""

from dataclasses import dataclass, field, replace
from itertools import takewhile, zip_longest

from engine.facts import Fact, RuleBroken
from engine.game import Game, at_the_end, foresee
from engine.model.moves import IllegalMoveError, UnclearMoveError
from engine.model.setup import Setup
from recorder.log.entries import line_of_play, line_to
from recorder.log.matches import setup_of, with_added
from recorder.replaying.driver import replay_by_move
from schemas.cards.card_files import CardSet
from schemas.log.entries import Entry
from schemas.notation.explanations import explain_breach, explain_unclear
from schemas.notation.lines.moves import read_move
from schemas.notation.record import Record
from schemas.words.errors import UnreadableError
from schemas.words.phrases import Phrase


@dataclass(frozen=True, slots=True)
class Difference:
    """At `entry`, today's facts are not the stored ones, or there are none, for the reason `refusal`."""

    entry: Entry
    before: list[Fact]
    today: list[Fact] = field(default_factory=list)
    refusal: Phrase | None = None
    # What today's facts were played with.
    setup: Setup | None = None

    @property
    def index(self) -> int:
        """Of the first fact that differs."""
        pairs = enumerate(zip_longest(self.entry.facts, self.today))
        return next((at for at, (stored, today) in pairs if stored != today), 0)


def _facts_before(log: list[Entry], entry: Entry) -> list[Fact]:
    return [] if entry.after is None else [fact for each in line_to(log, entry.after) for fact in each.facts]


def _opening(start: Entry, setup: Setup, cards: CardSet) -> list[Fact]:
    for name in (name for deck in start.body["lists"].values() for mazo in deck.values() for name in mazo):
        cards.name(name)
    # The findings of two lists are in the order of their headers.
    offenders = [fact.player for fact in start.facts if isinstance(fact, RuleBroken)]
    lines = {player: (at, True) for at, player in enumerate(dict.fromkeys([*offenders, *setup.lists]))}
    return next(replay_by_move(Record(setup, cards, list_lines=lines))).opening_facts


class _Replayer:
    def __init__(self, log: list[Entry], pinned: CardSet) -> None:
        self.log, self.pinned = log, pinned
        self.cards = pinned
        self.seated = log[0].body.get("seated", False)
        self.game: Game | None = None
        self.position: int | None = None

    def _setup(self, entry: Entry) -> Setup:
        """An import gives its added cards just after the start, which may already name them."""
        at_first = sum(1 for _ in takewhile(lambda each: each.kind == "card", self.log[1:]))
        self.cards = with_added(self.pinned, self.log[: max(entry.seq, at_first + 1)])
        return replace(setup_of(self.log, self.cards), seated=self.seated)

    def facts_of(self, entry: Entry) -> list[Fact]:
        if entry.kind == "start":
            return _opening(entry, self._setup(entry), self.cards)
        if self.game is None or entry.after != self.position:
            self.game = Game(self._setup(entry), _facts_before(self.log, entry))
        if entry.kind == "settle":
            self.position = entry.after
            ahead = foresee(self.game.state).scratch.facts
            return ahead if ahead == entry.facts else at_the_end(self.game.state).scratch.facts
        self.position = entry.seq
        return self.game.play(read_move(entry.body["line"], self.cards), lenient=True).facts

    def difference(self, entry: Entry) -> Difference | None:
        today: list[Fact] = []
        refusal = None
        try:
            today = self.facts_of(entry)
        except IllegalMoveError as error:
            refusal = explain_breach(error.violations[0])
        except UnclearMoveError as error:
            refusal = explain_unclear(error)
        except UnreadableError as error:
            refusal = error.reason
        if today == entry.facts and not refusal:
            return None
        if not self.seated and self.log[0].body["seed"] is not None and any(e.client_id for e in self.log[entry.seq :]):
            # A seeded record that was imported goes on from its seats, and nothing marks the first such move.
            self.seated, self.game = True, None
            if not self.difference(entry):
                return None
        return Difference(
            entry, _facts_before(self.log, entry), today, refusal, self.game.state.setup if self.game else None
        )


def first_difference(log: list[Entry], cards: CardSet, struck_too: bool = True) -> Difference | None:
    """`cards` stand for those that the match pinned."""
    replayer = _Replayer(log, cards)
    played = log if struck_too else line_of_play(log)
    wanted = {entry.seq for entry in played if entry.kind in ("start", "move", "settle")}
    for entry in log:
        if entry.kind == "card":
            replayer.game = None
        elif entry.seq in wanted and (found := replayer.difference(entry)):
            return found
    return None
