"""12.5: numbers that a text reads off the match."""

from collections import Counter
from functools import lru_cache
from typing import Final, Literal

from engine.model.abilities import Ability
from engine.model.nodes import node, within
from engine.model.state import Card
from engine.model.terms import HIDDEN_ZONES, PLAYERS, Player, Recurso, Zone
from engine.script.phrases.filters import Measured, measure
from engine.script.phrases.selectors import Cards, Place
from engine.script.scope import Amount, Number, Scope, Who

_IN_LAST_VALUES: Final = ("agresor", "defensor", "vitalidad", "damage")


def _read_from(cards: Cards, scope: Scope) -> list[Card]:
    """The cards that an amount is read from. One that was chosen and has left still counts, by its last values."""
    if cards.is_of_a_class:
        return cards.known(scope)
    return [*cards.pointed_at(scope), *(scope.bound.get("lost", ()) if cards.which == "it" else ())]


@node
class X(Amount):
    def value(self, scope: Scope) -> int:
        return scope.x


@node
class HowMany(Amount):
    cards: Cards

    def value(self, scope: Scope) -> int:
        return self.cards.counted(scope)


@node
class MostAlike(Amount):
    """The size of the largest group of these cards that share a trait."""

    cards: Cards
    what: Literal["nombre", "especie", "bandera"]

    def value(self, scope: Scope) -> int:
        traits = (trait.partition(":") for card in self.cards.known(scope) for trait in card.traits())
        return max(Counter(value for kind, _, value in traits if kind == self.what and value).values(), default=0)


@node
class MeasureOf(Amount):
    """A stat, the cost or the damage of a card, summed if there are several."""

    what: Measured
    cards: Cards

    def _of(self, card: Card, scope: Scope) -> int:
        if card.last and not card.living and self.what in _IN_LAST_VALUES:
            return card.last[_IN_LAST_VALUES.index(self.what)]
        return measure(card, self.what, scope) or 0

    def value(self, scope: Scope) -> int:
        cards = _read_from(self.cards, scope)
        return sum(self._of(card, scope) for card in cards)


@node
class CountersOn(Amount):
    cards: Cards
    kind: str = ""

    def value(self, scope: Scope) -> int:
        cards = _read_from(self.cards, scope)
        has_stopped = (card for card in cards if not (self.cards.is_of_a_class or card.living or card.zone == "joined"))
        lost = [each for card in has_stopped if not card.counters for each in card.last_counters]
        held = [each for card in cards for each in card.counters]
        return sum(count for kind, count in (*held, *lost) if self.kind in ("", kind))


@node
class VidaOf(Amount):
    who: Who

    def value(self, scope: Scope) -> int:
        return sum(scope.state.sides[player].vida for player in scope.players(self.who))


@node
class RecursosOf(Amount):
    who: Who
    recurso: Recurso | None = None

    def value(self, scope: Scope) -> int:
        pools = (scope.state.sides[player].recursos for player in scope.players(self.who))
        return sum(amount for pool in pools for kind, amount in pool.items() if self.recurso in (None, kind))


@node
class Agresiones(Amount):
    """The number of this turn's agresiones by, or `against`, these cards."""

    cards: Cards
    against: bool = False

    def value(self, scope: Scope) -> int:
        fighters = (each[self.against] for each in scope.state.agresiones)
        return sum(self.cards.admits(scope.state.cards[card], scope) for card in fighters if card)


@node
class Noted(Amount):
    """A die's "result", how many cards the last effect "affected", or the "amount" of the event."""

    what: Literal["result", "affected", "amount"]

    def value(self, scope: Scope) -> int:
        return int(scope.values.get(self.what, 0))

    @property
    def comes_of_an_effect(self) -> bool:
        return self.what != "amount"


@node
class Arithmetic(Amount):
    left: Number
    sign: Literal["+", "-", "*", "/", "at_most"]
    right: Number

    def value(self, scope: Scope) -> int:
        left, right = scope.number(self.left), scope.number(self.right)
        if self.sign == "at_most":
            return min(left, right)
        return {"+": left + right, "-": left - right, "*": left * right, "/": left // right if right else 0}[self.sign]


@lru_cache(maxsize=4096)
def _counted_places(ability: Ability) -> list[Place]:
    return [place for each in within(ability, HowMany) for place in each.cards.places if place.zone in HIDDEN_ZONES]


def unknown_size(ability: Ability, scope: Scope) -> tuple[Player, Zone] | None:
    """A zone that the text counts, and whose size a paper record does not know."""
    for place in _counted_places(ability):
        for player in PLAYERS if place.whose == "actor" else scope.players(place.whose):
            for _, zone in place.piles(scope)[:1]:
                if scope.state.sides[player].size(zone) is None:
                    return player, zone
    return None
