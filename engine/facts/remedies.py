"""Facts that a judge's remedies bring. Of them, card text can also cause `Cured`."""

from dataclasses import dataclass, replace
from typing import Any

from engine.facts.cards import relocate
from engine.model.state import Fact, State
from engine.model.terms import Player


@dataclass(slots=True)
class ReadingChanged(Fact):
    """A reading has this value from here on."""

    name: str
    value: str

    def apply(self, state: State) -> None:
        chosen: dict[str, Any] = {self.name: self.value}
        state.readings = replace(state.readings, **chosen)


@dataclass(slots=True)
class Fixed(Fact):
    """The facts that follow are an arreglo of `what`: a card, the Bajada, VIDA, a Recurso or a zone."""

    player: Player
    what: str
    card: int | None = None


@dataclass(slots=True)
class Cured(Fact):
    """A card is no longer infected."""

    card: int

    def apply(self, state: State) -> None:
        state.cards[self.card].infected = False


@dataclass(slots=True)
class Refreshed(Fact):
    """The card counts as having done nothing this turn. With no card, the player's Bajada is unused."""

    player: Player
    card: int | None

    def apply(self, state: State) -> None:
        if self.card is None:
            state.sides[self.player].bajada_on = 0
            return
        card = state.cards[self.card]
        card.placed_on = card.attacked_on = card.switched_on = 0
        card.used_on = None
        state.uses = tuple(each for each in state.uses if (each.card, each.turn) != (self.card, state.turn))
        state.agresiones = tuple(each for each in state.agresiones if each[0] != self.card)


@dataclass(slots=True)
class PutBack(Fact):
    """A card goes into the Mazo Tangible, and gives up its id. The fact that follows counts it there."""

    card: int

    def apply(self, state: State) -> None:
        card = relocate(state, self.card, "tangible")
        side = state.sides[card.owner]
        side.shown["tangible"].remove(card)
        side.copies[card.spec.name] = side.copies.get(card.spec.name, 1) - 1
        card.zone = "gone"
