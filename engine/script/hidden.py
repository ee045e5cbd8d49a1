"""The cards of a zone as far as the record knows them. One that has not been shown is a stand-in with no id."""

from engine.model.state import NAMELESS, UNKNOWN, UNSHOWN, Card, State
from engine.model.terms import Player, Zone


def known_cards(state: State, player: Player, zone: Zone) -> list[Card]:
    """A zone's cards as far as the record knows them, shown or not."""
    side = state.sides[player]
    cards = list(side.shown[zone])
    if pile := side.piles.get(zone):
        for name, count in sorted(pile.known.items()):
            cards += [Card(UNSHOWN, state.setup.cards[name], player, zone) for _ in range(count)]
    return cards


def unknown_count(state: State, player: Player, zone: Zone, enough: int) -> int:
    """How many unknown cards a zone holds. A Mazo of unknown size holds `enough`."""
    pile = state.sides[player].piles.get(zone)
    return 0 if pile is None else enough if pile.endless else pile.unknown


def nameless_cards(state: State, player: Player, zone: Zone, enough: int) -> list[Card]:
    """A stand-in for each unknown card of a zone."""
    return [Card(UNKNOWN, NAMELESS, player, zone) for _ in range(unknown_count(state, player, zone, enough))]


def top_cards(state: State, player: Player, count: int, below: int = 0) -> list[Card]:
    """The top cards of the Mazo Tangible, top first, under `below` others.

    A stand-in keeps `below` as its `arrival`.
    """
    side = state.sides[player]
    names = side.order[::-1][below : below + count]
    if side.piles["tangible"].endless:
        names += [None] * (count - len(names))
    return [
        Card(UNSHOWN, state.setup.cards[name], player, "tangible", below)
        if name
        else Card(UNKNOWN, NAMELESS, player, "tangible", below)
        for name in names
    ]
