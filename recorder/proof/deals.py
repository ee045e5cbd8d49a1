"""A seeded match's deal, worked out again from its seed."""

from dataclasses import dataclass

from engine import facts
from engine.model import chance
from engine.model.state import State
from engine.model.terms import Player
from recorder.visibility.matches import Seen


@dataclass(frozen=True, slots=True)
class Shuffle:
    """`cards` are from the top, as the seed gives them. It `holds` if the match was played with that order."""

    asalto: int
    player: Player
    earlier: int
    cards: list[str]
    holds: bool


@dataclass(frozen=True, slots=True)
class Deal:
    coin: Player
    coin_holds: bool
    shuffles: list[Shuffle]

    @property
    def holds(self) -> bool:
        return self.coin_holds and all(each.holds for each in self.shuffles)


def deal_of(whole: Seen, seed: str) -> Deal:
    """Takes the judge's copy, the only one that has each Mazo's order."""
    state, shuffles = State(whole.setup), []
    for fact in (fact for step in whole.steps for fact in step.facts):
        # After a gap, a Mazo may hold cards that nobody knows.
        if isinstance(fact, facts.Shuffled) and fact.cards and all(fact.cards):
            earlier = state.sides[fact.player].shuffles
            cards = chance.shuffled(filter(None, fact.cards), seed, state.asalto, fact.player, earlier)
            shuffles.append(Shuffle(state.asalto, fact.player, earlier, cards, cards == fact.cards))
        fact.apply(state)
    coin = chance.coin_winner(seed)
    return Deal(coin, coin == state.coin, shuffles)
