"""10.3: what an ability or an effect may depend on."""

from typing import Literal

from engine.model.abilities import Condition
from engine.model.nodes import node
from engine.model.state import NAMELESS
from engine.model.terms import Phase
from engine.script.phrases.filters import COMPARISONS, Comparison
from engine.script.phrases.selectors import Cards, Filter
from engine.script.scope import Number, Scope, Who


@node
class Controls(Condition):
    """The player controls at least so many. In an ability's condition, an unknown card of one's own may be anything."""

    who: Who
    count: int
    cards: Cards

    def holds(self, scope: Scope) -> bool:
        players = scope.players(self.who)
        for place in self.cards.places if self.cards.is_filtered else ():
            for player, zone in place.piles(scope):
                scope.learn(player, zone)
        cards = [card for card in self.cards.pool(scope, self.count) if scope.controller(card) in players]
        return sum(card.spec is not NAMELESS or card.owner == scope.player for card in cards) >= self.count


@node
class Compares(Condition):
    left: Number
    comparison: Comparison
    right: Number

    def holds(self, scope: Scope) -> bool:
        return COMPARISONS[self.comparison](scope.number(self.left), scope.number(self.right))


@node
class CardIs(Condition):
    """There is at least one such card, and all of them pass the filter."""

    cards: Cards
    filter: Filter

    def holds(self, scope: Scope) -> bool:
        cards = self.cards.known(scope)
        return bool(cards) and all(self.filter.passes(card, scope) for card in cards)


@node
class DiedByAgresion(Condition):
    def holds(self, scope: Scope) -> bool:
        return scope.died_by_agresion


@node
class IsTurnOf(Condition):
    who: Who

    def holds(self, scope: Scope) -> bool:
        return scope.state.active in scope.players(self.who)


@node
class IsPhase(Condition):
    phase: Phase

    def holds(self, scope: Scope) -> bool:
        return scope.state.phase == self.phase


@node
class CameUp(Condition):
    side: Literal["cara", "cruz"]

    def holds(self, scope: Scope) -> bool:
        return scope.values.get("coin") == self.side


@node
class WasDone(Condition):
    """The effect before was done ("si lo haces"), or was not. `is_about_being_able` is "si no puedes" (12.4)."""

    done: bool = True
    is_about_being_able: bool = False
    # Only how it is spelled: "si lo hace".
    is_of_another: bool = False

    def holds(self, scope: Scope) -> bool:
        return bool(scope.values.get("done", True)) == self.done


@node
class Not(Condition):
    condition: Condition

    def holds(self, scope: Scope) -> bool:
        return not self.condition.holds(scope)


@node
class AllOf(Condition):
    conditions: tuple[Condition, ...]

    def holds(self, scope: Scope) -> bool:
        return all(each.holds(scope) for each in self.conditions)


@node
class AnyOf(Condition):
    conditions: tuple[Condition, ...]

    def holds(self, scope: Scope) -> bool:
        return any(each.holds(scope) for each in self.conditions)
