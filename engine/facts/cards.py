"""Facts about one card."""

from dataclasses import dataclass

from engine.model.state import Card, Fact, Modifier, State
from engine.model.terms import ON_TABLERO, Area, Duration, Mark, Player, Stat, Zone


def _lose_modifiers(state: State, card: Card) -> None:
    if card.living:
        card.last = (card.agresor or 0, card.defensor, card.vitalidad, card.damage)
    if card.modifiers or card.alterations or card.counters:
        card.last_counters = card.counters
        card.alterations = card.counters = ()
        card.set_modifiers(())
        state.granted = {key: modifier for key, modifier in state.granted.items() if key[3] != card.id}


def arrive(state: State, card: Card) -> None:
    """Lists a card in its zone, and under its id."""
    state.cards[card.id] = card
    state.sides[card.owner].shown[card.zone].append(card)


def relocate(state: State, card_id: int, zone: Zone) -> Card:
    """Moves a card to a zone as a new `Card` with the same id, and marks the old one "gone"."""
    old = state.cards[card_id]
    state.sides[old.controller].shown[old.zone].remove(old)
    state.clock += 1
    new = Card(card_id, old.spec, old.owner, zone, state.clock)
    if old.zone in ON_TABLERO:
        state.in_play.remove(old)
        if old.spec.casts_doubt:
            state.unread_left += (old.spec.name,)
        _lose_modifiers(state, old)
        new.last, new.last_counters, new.last_held_by = old.last, old.last_counters, old.held_by
        new.was = "joined" if old.zone == "joined" else "cadaver" if old.cadaver else ""
        if old.host:
            old.host.joined = tuple(each for each in old.host.joined if each is not old)
        if zone == "sepultura":
            # Its triggers are ordered by when it reached the Tablero, and may ask how it died.
            new.arrival, new.died_by_agresion = old.arrival, old.died_by_agresion
            new.marks = old.marks
    old.zone, old.living, old.cadaver = "gone", False, False
    arrive(state, new)
    if zone in ON_TABLERO:
        state.in_play.append(new)
    return new


@dataclass(slots=True)
class Shown(Fact):
    """A card gets its id. It stays in its zone; `was_unknown` says that the record did not know it."""

    card: int
    name: str
    owner: Player
    zone: Zone
    was_unknown: bool

    def apply(self, state: State) -> None:
        side = state.sides[self.owner]
        if self.zone in side.piles:
            side.piles[self.zone].take(None if self.was_unknown else self.name)
        if self.was_unknown:
            side.copies[self.name] = side.copies.get(self.name, 0) + 1
        state.last_card = self.card
        state.clock += 1
        arrive(state, Card(self.card, state.setup.cards[self.name], self.owner, self.zone, state.clock))


@dataclass(slots=True)
class Moved(Fact):
    """A card goes to a zone off the Tablero."""

    card: int
    zone: Zone
    source: int | None = None

    def apply(self, state: State) -> None:
        relocate(state, self.card, self.zone)


@dataclass(slots=True)
class Placed(Fact):
    """A card comes to stand in an Área, living or as a Cadáver."""

    card: int
    area: Area
    as_cadaver: bool
    turn: int
    source: int | None = None

    def apply(self, state: State) -> None:
        card = relocate(state, self.card, "standing")
        card.area, card.placed_on, card.vitalidad = self.area, self.turn, card.spec.vitalidad or 0
        card.cadaver, card.living = self.as_cadaver, not self.as_cadaver


@dataclass(slots=True)
class Joined(Fact):
    """A card is joined to `host`."""

    card: int
    host: int
    as_recipiente: bool
    source: int | None = None

    def apply(self, state: State) -> None:
        before = state.cards[self.card]
        # Going from one host to another is no change of zone.
        uses = before.used_on if before.zone == "joined" else None
        card = relocate(state, self.card, "joined")
        card.used_on = uses
        card.is_recipiente = self.as_recipiente
        card.host = state.cards[self.host]
        card.host.joined += (card,)


@dataclass(slots=True)
class Switched(Fact):
    """A card changes Área. Only a player's own move `counts` toward 6.8."""

    card: int
    area: Area
    counts: bool
    source: int | None = None

    def apply(self, state: State) -> None:
        card = state.cards[self.card]
        card.area = self.area
        if self.counts:
            card.switched_on = state.sides[card.controller].switched_on = state.turn


@dataclass(slots=True)
class DamageChanged(Fact):
    """A card takes damage. A negative amount heals."""

    card: int
    amount: int
    source: int | None = None

    def apply(self, state: State) -> None:
        card = state.cards[self.card]
        card.damage += self.amount
        if self.amount > 0:
            card.hurt_by = self.source


@dataclass(slots=True)
class Marked(Fact):
    """Something that a text may ask of a card this turn. `other` is the other card of a damage, or 0."""

    card: int
    what: Mark
    other: int

    def apply(self, state: State) -> None:
        card = state.cards[self.card]
        card.marks = (*(each for each in card.marks if each[1] == state.turn), (self.what, state.turn, self.other))


@dataclass(slots=True)
class Shielded(Fact):
    """A card's Poder Defensor stopped this much damage."""

    card: int
    amount: int
    source: int


@dataclass(slots=True)
class Infected(Fact):
    card: int
    source: int | None = None

    def apply(self, state: State) -> None:
        state.cards[self.card].infected = True


@dataclass(slots=True)
class Died(Fact):
    """A card dies, and loses its damage, modifiers, alterations and counters."""

    card: int
    by_agresion: bool
    leaves_cadaver: bool
    source: int | None = None

    def apply(self, state: State) -> None:
        card = state.cards[self.card]
        _lose_modifiers(state, card)
        card.living, card.cadaver, card.died_by_agresion = False, self.leaves_cadaver, self.by_agresion
        card.damage, card.placed_for = 0, card.held_by


@dataclass(slots=True)
class Revived(Fact):
    """A Cadáver lives again."""

    card: int
    source: int | None = None

    def apply(self, state: State) -> None:
        card = state.cards[self.card]
        card.living, card.cadaver, card.died_by_agresion = True, False, False
        card.revived_on, card.last_counters = state.turn, ()


@dataclass(slots=True)
class Modified(Fact):
    """A card gains or loses some of a stat, or gains a keyword.

    `pasivo` is the line and effect of the source's continuous PASIVO, when that is what gives it.
    """

    card: int
    stat: Stat
    amount: int
    duration: Duration
    source: int | None = None
    pasivo: list[int] | None = None

    def apply(self, state: State) -> None:
        card = state.cards[self.card]
        modifier = Modifier(self.stat, self.amount, self.duration, self.source, state.last_alteration)
        state.has_lasting |= self.duration not in ("life", "turn", "pasivo")
        card.set_modifiers((*card.modifiers, modifier))
        if self.pasivo and self.source:
            state.granted[self.source, self.pasivo[0], self.pasivo[1], self.card] = modifier


@dataclass(slots=True)
class ModifierEnded(Modified):
    """What a `Modified` with these values gave ends."""

    def apply(self, state: State) -> None:
        card = state.cards[self.card]
        modifiers = list(card.modifiers)
        modifiers.remove(Modifier(self.stat, self.amount, self.duration, self.source))
        card.set_modifiers(tuple(modifiers))
        if self.pasivo and self.source:
            del state.granted[self.source, self.pasivo[0], self.pasivo[1], self.card]


@dataclass(slots=True)
class AbilityUsed(Fact):
    """A card has used, this turn, an ability that it may use only once in each."""

    card: int
    ability: int

    def apply(self, state: State) -> None:
        card = state.cards[self.card]
        card.used_on = (card.used_on or {}) | {self.ability: state.turn}
