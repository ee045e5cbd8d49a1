"""Facts about the triggers of cards in a Mano, which wait whether or not the card is there (12.16)."""

from dataclasses import dataclass, replace
from typing import Any

from engine.facts.waiting import context_of
from engine.model.state import NAMELESS, UNKNOWN, Card, Fact, State, Trigger
from engine.model.terms import Player


@dataclass(slots=True)
class Offered(Fact):
    """The player may announce a trigger of the card `name`, if their Mano has one. A viewer's copy has no name."""

    trigger: int
    player: Player
    name: str
    ability: int
    died_by_agresion: bool
    bound: dict[str, list[int]]
    values: dict[str, Any]
    # The event's own card, which was not in the Mano to hear of it.
    barred: list[int]

    def apply(self, state: State) -> None:
        card = Card(UNKNOWN, state.setup.cards[self.name] if self.name else NAMELESS, self.player, "mano")
        context = context_of(state, "", self.bound, self.values)
        what = (self.ability, None, self.died_by_agresion, self.player, context, tuple(self.barred))
        state.triggers.append(Trigger(self.trigger, card, *what))
        state.last_trigger = self.trigger


@dataclass(slots=True)
class OfferTaken(Fact):
    """This card takes up what was `Offered`, as its own trigger `fired`. It stays open to other copies."""

    trigger: int
    card: int
    fired: int

    def apply(self, state: State) -> None:
        offer = next(each for each in state.triggers if each.id == self.trigger)
        offer.barred += (self.card,)
        state.triggers.append(replace(offer, id=self.fired, card=state.cards[self.card], barred=()))
        state.last_trigger = self.fired


@dataclass(slots=True)
class OffersEnded(Fact):
    """What was `Offered` with these ids stops waiting. It is `unasked` when no line of the record said so."""

    player: Player
    triggers: list[int]
    unasked: bool

    def apply(self, state: State) -> None:
        state.triggers = [each for each in state.triggers if each.id not in self.triggers]
