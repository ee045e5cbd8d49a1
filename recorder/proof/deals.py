"""A seeded match's deal, worked out again from its seed."""

from dataclasses import dataclass

from engine import facts
from engine.model import chance
from engine.model.state import State
from engine.model.terms import Player
from recorder.log.matches import Match
from schemas.log.entries import facts_in


@dataclass(frozen=True, slots=True)
class DealtShuffle:
    """One shuffle: `cards` are from the top, as the seed gives them. It `holds` if the match had that order."""

    asalto: int
    player: Player
    earlier: int
    cards: list[str]
    holds: bool


@dataclass(frozen=True, slots=True)
class Deal:
    coin: Player
    coin_holds: bool
    shuffles: list[DealtShuffle]

    @property
    def holds(self) -> bool:
        return self.coin_holds and all(each.holds for each in self.shuffles)


def deal_of(match: Match, seed: str) -> Deal:
    """The coin and the shuffles that a seed gives, held to those that the match was played with."""
    state, shuffles = State(match.setup), []
    for fact in facts_in(match.line):
        # After a gap, a Mazo may hold cards that nobody knows.
        if isinstance(fact, facts.Shuffled) and fact.cards and all(fact.cards):
            earlier = state.sides[fact.player].shuffles
            cards = chance.shuffled(filter(None, fact.cards), seed, state.asalto, fact.player, earlier)
            shuffles.append(DealtShuffle(state.asalto, fact.player, earlier, cards, cards == fact.cards))
        fact.apply(state)
    coin = chance.coin_winner(seed)
    return Deal(coin, coin == state.coin, shuffles)
