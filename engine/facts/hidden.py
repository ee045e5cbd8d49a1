"""Facts about the cards of a Mano or a Mazo that have no id, and about chance."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from engine.facts.cards import arrive, relocate
from engine.model.state import Card, Fact, Side, State
from engine.model.terms import Player, Zone


def _topmost(side: Side, name: str | None, below: int) -> int | None:
    """The index in `side.order` of the topmost card of this name, leaving out the top `below` cards."""
    return next((at for at in range(len(side.order) - 1 - below, -1, -1) if side.order[at] == name), None)


def _take_topmost(side: Side, name: str | None, below: int) -> None:
    if (at := _topmost(side, name, below)) is not None:
        del side.order[at]
    side.piles["tangible"].take(name)


@dataclass(slots=True)
class Learned(Fact):
    """A paper record learns what some unknown cards are. In a Mazo they are the topmost unknown ones, top first."""

    player: Player
    zone: Zone
    names: list[str]
    below: int = 0

    def apply(self, state: State) -> None:
        side = state.sides[self.player]
        for name in self.names:
            side.piles[self.zone].take(None)
            side.piles[self.zone].add(name)
            side.copies[name] = side.copies.get(name, 0) + 1
            if self.zone == "tangible" and (at := _topmost(side, None, self.below)) is not None:
                side.order[at] = name
            elif self.zone == "tangible":
                side.order.insert(0, name)


@dataclass(slots=True)
class Looked(Fact):
    """`viewer`, or with null everybody, sees these cards of a hidden zone, top first. A null name is unknown."""

    viewer: Player | None
    player: Player
    zone: Zone
    names: list[str | None]
    source: int | None = None
    # Those among them that have an id, which `names` leaves out.
    shown: list[int] = field(default_factory=list)

    def apply(self, state: State) -> None:
        # Only the viewer's own copy of the facts has anything to learn.
        if self.zone != "tangible":
            pile = state.sides[self.player].piles[self.zone]
            for name in (Counter(filter(None, self.names)) - Counter(pile.known)).elements():
                pile.take(None)
                pile.add(name)


@dataclass(slots=True)
class Unearthed(Fact):
    """The topmost such card of the Mazo Tangible gets its id, on its way out of it."""

    card: int
    name: str
    owner: Player
    was_unknown: bool
    below: int = 0

    def apply(self, state: State) -> None:
        side = state.sides[self.owner]
        _take_topmost(side, None if self.was_unknown else self.name, self.below)
        if self.was_unknown:
            side.copies[self.name] = side.copies.get(self.name, 0) + 1
        state.last_card = self.card
        state.clock += 1
        arrive(state, Card(self.card, state.setup.cards[self.name], self.owner, "tangible", state.clock))


@dataclass(slots=True)
class Stowed(Fact):
    """A card goes to the top or bottom of the Mazo Tangible, or unseen from it to the Mano. It gives up any id.

    One with no `card` comes from the hidden `zone`, or `was_held` out of the shuffle just before. In a viewer's copy
    `is_traced` is false, and the Mazo stays unknown; `blurs` makes that viewer unsure of the rest of a Mano that they
    had looked at.
    """

    player: Player
    card: int | None
    name: str | None
    zone: Zone
    to: Literal["top", "bottom", "mano"]
    source: int | None = None
    below: int = 0
    is_traced: bool = True
    blurs: bool = False
    was_held: bool = False

    def apply(self, state: State) -> None:
        side = state.sides[self.player]
        in_mazo = self.name if self.is_traced else None
        if self.card:
            card = relocate(state, self.card, "tangible")
            side.shown["tangible"].remove(card)
            card.zone = "gone"
        elif self.was_held:
            side.copies.update({in_mazo: side.copies.get(in_mazo, 0) + 1} if in_mazo else {})
        elif self.zone == "tangible":
            _take_topmost(side, in_mazo, self.below)
        else:
            pile = side.piles[self.zone]
            if self.blurs:
                pile.known, pile.unknown = {}, pile.unknown + sum(pile.known.values())
            pile.take(self.name)
        if self.to == "mano":
            side.piles["mano"].add(self.name)
        elif self.to == "top" or not side.piles["tangible"].endless:
            if in_mazo or not side.piles["tangible"].endless:
                side.piles["tangible"].add(in_mazo)
            side.order.insert(len(side.order) if self.to == "top" else 0, in_mazo)
        elif self.name:
            side.copies[self.name] = side.copies.get(self.name, 1) - 1


@dataclass(slots=True)
class Rolled(Fact):
    """A coin (1 is cara, 2 is cruz), a die, or the place of a random card among `faces`, counted from 1."""

    player: Player
    what: Literal["coin", "die", "card"]
    faces: int
    result: int
    source: int | None = None

    def apply(self, state: State) -> None:
        state.rolls += 1
