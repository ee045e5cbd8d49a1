"""12.20: keeping count of what has happened this turn, and the amounts that read it."""

from typing import Literal

from engine import facts
from engine.model.nodes import node
from engine.model.state import Card, State
from engine.model.terms import Player, Tallies
from engine.script.phrases.selectors import Cards
from engine.script.scope import Amount, Scope, Who


def tally(state: State, what: Tallies, player: Player, number: int) -> None:
    if what in state.setup.memory:
        state.emit(facts.Tallied("12.20:ours", what, player, number))


@node
class CardsThisTurn(Amount):
    """How many of these cards have died, been bajadas or been played. Each is taken as it is printed."""

    what: Literal["dies", "bajada", "played"]
    cards: Cards

    @property
    def memory(self) -> str:
        return self.what

    def value(self, scope: Scope) -> int:
        state = scope.state
        found = [(player, card) for what, player, card in state.tally if what == self.what]
        # A text that is its card's play counts the same as it resolves as when its cards were chosen.
        for link in state.chain if self.what == "played" and scope.card else ():
            is_its_play = link.action in ("milagro", "join") and link.ability and link.card is scope.card
            if is_its_play and (link.player, link.card.id) in found:
                found.remove((link.player, link.card.id))
        as_printed = (Card(card, state.cards[card].spec, player, "sepultura") for player, card in found)
        return sum(self.cards.admits(card, scope) for card in as_printed)


@node
class DamageThisTurn(Amount):
    """The damage that a player has been dealt."""

    who: Who

    @property
    def memory(self) -> str:
        return "damaged"

    def value(self, scope: Scope) -> int:
        players = scope.players(self.who)
        return sum(damage for what, player, damage in scope.state.tally if what == "damaged" and player in players)
