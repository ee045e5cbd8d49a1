"""12.26: marking what has happened to a card, and the filters that ask for it."""

from typing import Final, Literal

from engine import facts
from engine.model.nodes import node
from engine.model.state import Card, State
from engine.model.terms import Mark
from engine.script.phrases.selectors import Cards, Filter
from engine.script.scope import Scope

_MEMORY: Final = "marks"


def mark(state: State, card: Card | None, what: Mark, other: Card | None = None) -> None:
    if _MEMORY in state.setup.memory and card and card.id > 0:
        state.emit(facts.Marked("12.26:ours", card.id, what, other.id if other else 0))


def past_of(state: State, card: Card) -> tuple[object, ...]:
    """All that these filters could tell the card apart by."""
    if _MEMORY not in state.setup.memory:
        return ()
    return (card.was, *sorted({each for each in card.marks if each[1] == state.turn}))


class OfThePast(Filter):
    @property
    def memory(self) -> str:
        return _MEMORY


@node
class DamagedBy(OfThePast):
    """One of these cards, which the text points to, has damaged it this turn."""

    cards: Cards

    def passes(self, card: Card, scope: Scope) -> bool:
        return any(("hurt", scope.state.turn, each.id) in card.marks for each in self.cards.pointed_at(scope))


@node
class ThisTurn(OfThePast):
    """It has died this turn, or has killed a card."""

    what: Literal["died", "killed"]

    def passes(self, card: Card, scope: Scope) -> bool:
        return (self.what, scope.state.turn, 0) in card.marks


@node
class Was(OfThePast):
    """It was joined, or a Cadáver, just before it came to the zone where it is."""

    what: Literal["joined", "cadaver"]

    def passes(self, card: Card, scope: Scope) -> bool:
        return card.was == self.what
