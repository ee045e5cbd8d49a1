"""A card in a match, for as long as it stays in one zone, and what lasts on it."""

from dataclasses import dataclass, field
from typing import Final, Literal

from engine.model.cards import CardSpec
from engine.model.terms import (
    Alters,
    Area,
    Duration,
    Kind,
    Mark,
    Player,
    Stat,
    Zone,
)

# A card gets its id when it is shown. Until then, one that a move names has one of these.
UNSHOWN: Final = 0


UNKNOWN: Final = -1


# Stands for a card of a hidden zone whose name the record does not know.
NAMELESS: Final = CardSpec("", "entidad")


_COUNTER_BONUS: Final = {"+1/+1": 1, "-1/-1": -1}


@dataclass(slots=True)
class Modifier:
    """An amount that is added to a card's stat for a time, or a keyword that it has gained."""

    stat: Stat
    amount: int
    duration: Duration
    source: int | None
    # The newest alteration when it began, which orders the two kinds (12.7).
    after: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Alteration:
    """A lasting change to a card or a player, other than adding to a stat. `by` controls the text that made it."""

    number: int
    what: Alters
    # A stat, a keyword, a player, a type or a trait; or an ability or a rule, encoded.
    value: str
    amount: int
    duration: Duration
    source: int | None
    by: Player
    # The line, the change and the step (12.7) of the source's continuous PASIVO, when that is what gives it.
    pasivo: tuple[int, ...] = ()


@dataclass(slots=True, eq=False)
class Card:
    """A card in a match, for as long as it stays in one zone.

    When the card changes zone this object's zone becomes "gone", and a new one takes its id. That is how it forgets its
    past (4.4), and how whatever had chosen it loses track of it (10.11).
    """

    id: int
    spec: CardSpec
    owner: Player
    zone: Zone
    arrival: int = 0
    area: Area = "agresor"
    living: bool = False
    cadaver: bool = False
    infected: bool = False
    died_by_agresion: bool = False
    damage: int = 0
    host: "Card | None" = None
    is_recipiente: bool = False
    joined: tuple["Card", ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    # Kept up to date because every check for deaths reads it.
    vitalidad: int = 0
    # The turn in which each thing last happened to it.
    placed_on: int = 0
    attacked_on: int = 0
    switched_on: int = 0
    revived_on: int = 0
    negated_on: int = 0
    used_on: dict[int, int] | None = None
    alterations: tuple[Alteration, ...] = ()
    counters: tuple[tuple[str, int], ...] = ()
    # Who controls it if not its owner, and who would with no alteration (12.12).
    held_by: Player | None = None
    placed_for: Player | None = None
    # Its Poder Agresor, Poder Defensor, Vitalidad and damage when it last lived (12.5).
    last: tuple[int, int, int, int] | None = None
    # The card that last damaged it, if the record says.
    hurt_by: int | None = None
    last_counters: tuple[tuple[str, int], ...] = ()
    last_held_by: Player | None = None
    # Each with its turn and the other card's id or 0, if a card of the match asks for them (12.26).
    marks: tuple[tuple[Mark, int, int], ...] = ()
    # What it was on the Tablero, if that is where it has come from.
    was: Literal["", "joined", "cadaver"] = ""

    @property
    def controller(self) -> Player:
        return self.held_by or self.owner

    @property
    def last_controller(self) -> Player:
        return self.controller if self.zone in ("standing", "joined") else self.last_held_by or self.controller

    def altered(self, what: Alters, by_pasivos: bool = True) -> list[Alteration]:
        """Its alterations of one kind. With `by_pasivos` false, here and below, those of PASIVOs are left out."""
        return [each for each in self.alterations if each.what == what and (by_pasivos or not each.pasivo)]

    def is_a(self, kinds: frozenset[Kind], by_pasivos: bool = True) -> bool:
        if self.spec.kind in kinds:
            return True
        return bool(self.alterations) and any(each.value in kinds for each in self.altered("kind", by_pasivos))

    def traits(self, by_pasivos: bool = True) -> frozenset[str]:
        traits = self.spec.traits
        for each in self.alterations:
            if each.what in ("especie", "bandera", "also") and (by_pasivos or not each.pasivo):
                traits = frozenset(old for old in traits if not old.startswith(f"{each.what}:")) | {each.value}
        return traits

    def lost_since(self, what: str = "all", by_pasivos: bool = True) -> int:
        """The number of the newest alteration that took this keyword or all of its abilities, or 0."""
        if not self.alterations:
            return 0
        return max((each.number for each in self.altered("lose", by_pasivos) if each.value in (what, "all")), default=0)

    def stat(self, stat: str, by_pasivos: bool = True) -> int | None:
        """A stat's value with everything that changes it (12.7). None is a card with no Poder Agresor."""
        if self.alterations and (swaps := self.altered("swap", by_pasivos)):
            stat = self._swapped_with(stat, swaps, by_pasivos)
        return self._unswapped(stat, by_pasivos)

    def _swapped_with(self, stat: str, swaps: list[Alteration], by_pasivos: bool) -> str:
        """The stat whose value this one has. Neither one that the card lacks nor one kept as printed is swapped."""
        fixed = {each.value for each in self.altered("freeze", by_pasivos)}
        if self._unswapped("agresor", by_pasivos) is None:
            fixed.add("agresor")
        for each in reversed(swaps):
            pair = each.value.split(":")
            if stat in pair and fixed.isdisjoint(pair):
                stat = pair[stat == pair[0]]
        return stat

    def _unswapped(self, stat: str, by_pasivos: bool) -> int | None:
        value: int | None = getattr(self.spec, stat)
        changes = [each for each in self.alterations if each.value == stat and (by_pasivos or not each.pasivo)]
        if any(each.what == "freeze" for each in changes):
            return value
        value = next((each.amount for each in reversed(changes) if each.what == "set"), value)
        if value is None and stat == "agresor":
            return None
        value = (value or 0) + sum(
            each.amount for each in self.modifiers if each.stat == stat and (by_pasivos or each.duration != "pasivo")
        )
        if stat != "defensor":
            value += sum(_COUNTER_BONUS.get(kind, 0) * count for kind, count in self.counters)
        for each in changes:
            value = value * 2 if each.what == "double" else value // 2 if each.what == "halve" else value
        return min(max(0, value), 999_999) if changes else max(0, value)

    def bonus(self, stat: Stat) -> int:
        """What its modifiers add to a stat."""
        total = 0
        for modifier in self.modifiers:
            if modifier.stat == stat:
                total += modifier.amount
        return total

    def has(self, keyword: Stat) -> bool:
        if lost := keyword != "no_agresion" and self.lost_since(keyword):
            return any(each.stat == keyword and each.after >= lost for each in self.modifiers)
        return keyword in self.spec.keywords or self.bonus(keyword) > 0

    def set_modifiers(self, modifiers: tuple[Modifier, ...]) -> None:
        self.modifiers = modifiers
        if self.alterations or self.counters:
            self.vitalidad = self.stat("vitalidad") or 0
        else:
            self.vitalidad = max(0, (self.spec.vitalidad or 0) + self.bonus("vitalidad"))

    @property
    def agresor(self) -> int | None:
        if self.alterations or self.counters:
            return self.stat("agresor")
        printed = self.spec.agresor
        return None if printed is None else max(0, printed + self.bonus("agresor"))

    @property
    def defensor(self) -> int:
        if self.alterations:
            return self.stat("defensor") or 0
        return max(0, (self.spec.defensor or 0) + self.bonus("defensor"))

    @property
    def recipiente(self) -> "Card | None":
        return next((each for each in self.joined if each.is_recipiente), None)

    @property
    def is_bare_intangible(self) -> bool:
        return self.spec.kind == "intangible" and self.recipiente is None
