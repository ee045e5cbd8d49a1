"""Facts about what a text leaves behind: alterations, counters, control, and effects that are put off."""

from dataclasses import dataclass
from typing import Any

from engine.facts.waiting import context_of
from engine.model.abilities import Limit
from engine.model.state import Alteration, Delayed, Fact, State, Use
from engine.model.terms import Alters, Duration, Player


@dataclass(slots=True)
class Altered(Fact):
    """A lasting change to a card, or with none to `player`. `by` controls the text that makes it."""

    number: int
    card: int | None
    player: Player
    what: Alters
    value: str
    amount: int
    duration: Duration
    source: int | None
    by: Player
    pasivo: list[int]

    def _after(self, before: tuple[Alteration, ...]) -> tuple[Alteration, ...]:
        values = (self.what, self.value, self.amount, self.duration, self.source, self.by, tuple(self.pasivo))
        return (*before, Alteration(self.number, *values))

    def apply(self, state: State) -> None:
        state.last_alteration = max(state.last_alteration, self.number)
        state.has_lasting = True
        state.listens |= self.what == "gain"
        if self.card is None:
            side = state.sides[self.player]
            side.alterations = self._after(side.alterations)
        else:
            card = state.cards[self.card]
            card.alterations = self._after(card.alterations)
            card.set_modifiers(card.modifiers)


@dataclass(slots=True)
class AlterationEnded(Altered):
    """What the `Altered` with this `number` gave ends."""

    def _after(self, before: tuple[Alteration, ...]) -> tuple[Alteration, ...]:
        return tuple(each for each in before if each.number != self.number)


@dataclass(slots=True)
class ControlChanged(Fact):
    """A card goes to this player's Tablero. It is `for_good` if it is placed there, with no other to go back to."""

    card: int
    player: Player
    for_good: bool
    source: int | None = None

    def apply(self, state: State) -> None:
        card = state.cards[self.card]
        state.sides[card.controller].shown["standing"].remove(card)
        card.held_by = None if self.player == card.owner else self.player
        if self.for_good:
            card.placed_for = card.held_by
        tablero = state.sides[self.player].shown["standing"]
        tablero.insert(sum(each.arrival < card.arrival for each in tablero), card)


@dataclass(slots=True)
class Counted(Fact):
    """Counters are put on a card, or taken from it. `kind` is "" for those with no name."""

    card: int
    kind: str
    amount: int
    source: int | None = None

    def apply(self, state: State) -> None:
        card = state.cards[self.card]
        counters = dict(card.counters)
        counters[self.kind] = counters.get(self.kind, 0) + self.amount
        card.counters = tuple(sorted((kind, count) for kind, count in counters.items() if count))
        card.set_modifiers(card.modifiers)


@dataclass(slots=True)
class Prevented(Fact):
    """This much damage to a card, or with none to `player`, is not dealt because of an alteration of `source`."""

    card: int | None
    player: Player
    amount: int
    alteration: int
    source: int | None

    def apply(self, state: State) -> None:
        state.spent = state.spent | {self.alteration: state.spent.get(self.alteration, 0) + self.amount}


@dataclass(slots=True)
class Replaced(Fact):
    """The `event` does not happen to a card, or with none to `player`. The facts that follow happen in its place."""

    card: int | None
    player: Player
    event: str
    alteration: int
    source: int | None

    def apply(self, state: State) -> None:
        state.spent = state.spent | {self.alteration: state.spent.get(self.alteration, 0) + 1}


@dataclass(slots=True)
class PutOff(Fact):
    """An effect is put off: the trigger `script` waits for its moment, under the name of `card`."""

    number: int
    card: int
    ability: int
    player: Player
    script: str
    bound: dict[str, list[int]]
    values: dict[str, Any]
    duration: Duration
    repeats: bool

    def apply(self, state: State) -> None:
        context = context_of(state, self.script, self.bound, self.values)
        state.last_alteration = self.number
        state.listens = state.has_lasting = True
        card = state.cards[self.card]
        state.delayed += (Delayed(self.number, card, self.ability, self.player, context, self.duration, self.repeats),)


@dataclass(slots=True)
class DelayEnded(Fact):
    """An effect that was put off has fired, or has run out of time."""

    number: int
    card: int
    fired: bool

    def apply(self, state: State) -> None:
        state.delayed = tuple(each for each in state.delayed if each.number != self.number)


@dataclass(slots=True)
class LimitUsed(Fact):
    """A player has used an ability whose limit outlasts the turn, or is shared by the cards of its name."""

    card: int
    ability: int
    player: Player
    limit: Limit

    def apply(self, state: State) -> None:
        state.uses += (Use(self.card, self.ability, self.player, self.limit, state.turn),)
