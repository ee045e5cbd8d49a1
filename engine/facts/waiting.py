"""Facts about what a text knows as it resolves, and about its waiting for an answer (12.4)."""

from dataclasses import dataclass, replace
from typing import Any

from engine.model.cards import CardSpec
from engine.model.state import UNSHOWN, Card, ChainLink, Context, Fact, State, Wait
from engine.model.terms import Area, Asks, Player

# Stands for the source of effects that belong to no card.
NO_CARD = CardSpec("aplica", "milagro")


def context_of(state: State, script: str, cards: dict[str, list[int]], values: dict[str, Any]) -> Context:
    """A `Context` from the card ids and values that a fact stores."""
    return Context(script, {role: [state.cards[card] for card in ids] for role, ids in cards.items()}, values)


def _resolving(state: State, is_aside: bool) -> ChainLink:
    return state.asides[0] if is_aside else state.chain[-1]


@dataclass(slots=True)
class Declared(Fact):
    """The options of the action just announced, and what it names, as a trait and as its player said it."""

    player: Player
    options: list[int]
    named: str
    named_as: str

    def apply(self, state: State) -> None:
        link = state.chain[-1]
        link.options = tuple(self.options)
        link.context = replace(link.context, values=link.context.values | {"named": self.named})


@dataclass(slots=True)
class Bound(Fact):
    """What the newest trigger knows of its event, or with no `trigger` what the action just announced knows."""

    trigger: int | None
    player: Player
    script: str
    bound: dict[str, list[int]]
    values: dict[str, Any]

    def apply(self, state: State) -> None:
        bound = state.triggers[-1] if self.trigger else state.chain[-1]
        bound.player, bound.context = self.player, context_of(state, self.script, self.bound, self.values)


@dataclass(slots=True)
class SetAside(Fact):
    """A text that is not on the chain has to wait. It goes on before anything else does, and opens no window."""

    player: Player
    card: int | None
    host: int | None
    script: str
    area: Area | None
    bound: dict[str, list[int]]
    values: dict[str, Any]
    steps: list[Any]

    def apply(self, state: State) -> None:
        card = state.cards[self.card] if self.card else Card(UNSHOWN, NO_CARD, self.player, "gone")
        link = ChainLink("aside", self.player, card, 0, state.cards[self.host] if self.host else None, area=self.area)
        link.context, link.steps = context_of(state, self.script, self.bound, self.values), tuple(self.steps)
        state.asides.append(link)


@dataclass(slots=True)
class AsideEnded(Fact):
    """The oldest text that was set aside has resolved."""

    def apply(self, state: State) -> None:
        state.asides.pop(0)


@dataclass(slots=True)
class Suspended(Fact):
    """A resolving text stops to wait. `steps` are what its finished steps came to."""

    is_aside: bool
    bound: dict[str, list[int]]
    values: dict[str, Any]
    steps: list[Any]

    def apply(self, state: State) -> None:
        link = _resolving(state, self.is_aside)
        if len(self.steps) > len(link.steps):
            link.answers = ()
        link.context, link.steps = context_of(state, link.context.script, self.bound, self.values), tuple(self.steps)


@dataclass(slots=True)
class Asked(Fact):
    """Resolution waits for this player to give from `least` to `most` answers, or a die's number up to `most`."""

    player: Player
    asks: Asks
    purpose: str
    least: int
    most: int
    source: int | None
    is_aside: bool

    def apply(self, state: State) -> None:
        state.wait = Wait(self.player, self.asks, self.purpose, self.least, self.most, self.source, self.is_aside)


@dataclass(slots=True)
class Answered(Fact):
    """A player answers what was `Asked`, with card ids, hidden cards' names, options or words.

    With no `answer`, the record never said.
    """

    player: Player
    asks: Asks
    question: int
    answer: list[Any] | None
    source: int | None
    unasked: bool = False

    def apply(self, state: State) -> None:
        if state.wait:
            _resolving(state, state.wait.is_aside).answers += ((self.question, self.answer),)
        state.wait = None
