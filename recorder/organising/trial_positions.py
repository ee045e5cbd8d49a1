"""A position in which one card can be played, among other cards of its set that its text could be about."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from typing import Final

from engine.model.cards import CardSpec
from engine.model.nodes import within
from engine.model.setup import JoinedCard, Position, SidePosition, StandingCard
from engine.model.terms import (
    PLAYERS,
    RECURSOS,
    STANDING_KINDS,
    TABLERO_SPACES,
    TANGIBLE_ENTIDADES,
    Area,
    Player,
)
from engine.script.effects.standing import TakeCounters
from engine.script.phrases import filters
from engine.script.phrases.amounts import VidaOf
from engine.script.phrases.conditions import Compares, Controls
from engine.script.phrases.selectors import NOUNS, Cards, Filter
from schemas.cards.card_files import CardSet

_TURN: Final = 3
_VIDA: Final = 20
_RECURSOS: Final = 6
_MAZO: Final = 15
_IN_A_ZONE: Final = 3
_MOST_WANTED: Final = 30
# Room is left for the card itself, and for one that it places.
_MOST_STANDING: Final = TABLERO_SPACES - 2


def _passes(spec: CardSpec, test: Filter) -> bool | None:
    """Whether a card as printed passes a filter, or None if that depends on the game."""
    match test:
        case filters.HasTrait():
            return test.trait in spec.traits
        case filters.NameHas():
            return test.is_in(spec.traits)
        case filters.HasKeyword():
            return test.keyword in spec.keywords
        case filters.IsA():
            return any(spec.kind in NOUNS[noun] for noun in test.nouns)
        case filters.HasStatus(status="tangible" | "intangible"):
            return (spec.home == "mano") == (test.status == "tangible")
        case filters.Measures(number=int(number)) if test.what != "damage":
            value = sum(spec.costo.values()) if test.what == "cost" else getattr(spec, test.what)
            return value is not None and filters.COMPARISONS[test.comparison](value, number)
        case filters.IsNot():
            return None if (inner := _passes(spec, test.filter)) is None else not inner
        case filters.IsEither():
            return any(_passes(spec, each) is not False for each in test.filters)
    return None


def _fits(spec: CardSpec, wanted: Cards) -> bool:
    is_of_a_noun = any(spec.kind in NOUNS[noun] for noun in wanted.nouns)
    return is_of_a_noun and all(_passes(spec, each) is not False for each in wanted.filters)


def _can_stand(spec: CardSpec) -> bool:
    return spec.kind in STANDING_KINDS and bool(spec.vitalidad)


def _noise(spec: CardSpec) -> tuple[int, int]:
    """How much it does by itself, which would be mistaken for the doing of the card that is tried."""
    return len(spec.continuous) + len(spec.triggered) + spec.casts_doubt, len(spec.abilities)


@dataclass(slots=True)
class _Side:
    """One player's cards, as they are gathered. `others` are the set's, the quietest first."""

    player: Player
    others: list[CardSpec]
    standing: list[StandingCard] = field(default_factory=list)
    # They wait until there is a card to join them to.
    joining: list[CardSpec] = field(default_factory=list)
    zones: dict[str, list[str]] = field(
        default_factory=lambda: {"mano": [], "tangible": [], "intangible": [], "sepultura": []}
    )

    def join(self, spec: CardSpec) -> None:
        for at, host in enumerate(self.standing):
            if not host.cadaver:
                self.standing[at] = replace(host, joined=(*host.joined, JoinedCard(spec.name, self.player)))
                return

    def _unused_first(self, specs: list[CardSpec]) -> list[CardSpec]:
        # Namesakes are harder to tell apart, but a quiet one is better than a card that acts by itself.
        used = {each.name for each in self.standing}.union(*self.zones.values())
        return sorted(specs, key=lambda spec: (_noise(spec)[0], spec.name in used))

    def supply(self, wanted: Cards, area: Area = "agresor") -> None:
        """Adds a card that fits, in each place where the phrase looks."""
        fitting = [spec for spec in self.others if _fits(spec, wanted)]
        for place in wanted.where:
            zone = "tangible" if place.zone == "viewed" else place.zone
            if zone in self.zones:
                home = {"sepultura": None, "intangible": "intangible"}.get(zone, "mano")
                at_home = self._unused_first([spec for spec in fitting if home in (None, spec.home)])
                self.zones[zone] += [spec.name for spec in at_home[:1]]
            elif zone != "retirada":
                self._put_on_tablero(wanted, self._unused_first(fitting), area, zone == "joined")

    def _put_on_tablero(self, wanted: Cards, fitting: list[CardSpec], area: Area, is_joined: bool) -> None:
        if is_joined or wanted.nouns == ("maldicion",):
            self.joining += [spec for spec in fitting if spec.kind in ("herramienta", "maldicion")][:1]
        elif len(self.standing) < _MOST_STANDING and (spec := next(filter(_can_stand, fitting), None)):
            area = next((each.area for each in wanted.filters if isinstance(each, filters.InArea)), area)
            statuses, is_mortal = (
                {getattr(each, "status", "") for each in wanted.filters},
                spec.kind in TANGIBLE_ENTIDADES,
            )
            is_cadaver, is_infected = is_mortal and wanted.nouns[0] == "cadaver", is_mortal and "infectada" in statuses
            # The first is damaged, so that there is something to heal.
            damage = int(not self.standing and not is_cadaver and spec.vitalidad != 1)
            self.standing.append(StandingCard(spec.name, self.player, area, damage, is_cadaver, is_infected))

    def _fill(self, zone: str, home: str, size: int) -> tuple[str, ...]:
        spare = self._unused_first([spec for spec in self.others if spec.home == home])[:size]
        self.zones[zone] += [spec.name for spec in islice(cycle(spare), max(0, size - len(self.zones[zone])))]
        return tuple(self.zones[zone])

    def position(self, vida: int, recursos: int) -> SidePosition:
        return SidePosition(
            vida,
            dict.fromkeys(RECURSOS, recursos),
            mano=self._fill("mano", "mano", _IN_A_ZONE),
            intangible=self._fill("intangible", "intangible", _IN_A_ZONE),
            sepultura=self._fill("sepultura", "mano", _IN_A_ZONE),
            # An empty Mazo would lose the Asalto.
            tangible=self._fill("tangible", "mano", _MAZO) or (None,) * _MAZO,
        )


def _wanted_by(spec: CardSpec) -> Iterator[Cards]:
    """A phrase for each card that its text may need. What is chosen comes first, since a Tablero soon fills."""
    phrases = [each for each in within(spec.abilities, Cards) if each.is_of_a_class]
    phrases.sort(key=lambda each: each.which != "chosen")
    yield from phrases
    counted = {each.cards: each.count for each in within(spec.abilities, Controls)}
    for each in phrases:
        count = counted.get(each, each.count)
        yield from [each] * min(count - 1 if isinstance(count, int) else 0, _MOST_STANDING)


def _vida(spec: CardSpec, player: Player) -> int:
    """The usual VIDA, or the nearest to it that meets a condition of the card."""
    for each in within(spec.abilities, Compares):
        if (
            isinstance(each.left, VidaOf)
            and (each.left.who == "you") == (player == "A")
            and isinstance(each.right, int)
        ):
            near, holds = (_VIDA, each.right, each.right - 1, each.right + 1), filters.COMPARISONS[each.comparison]
            return next((vida for vida in near if vida > 0 and holds(vida, each.right)), _VIDA)
    return _VIDA


def _counters_to_pay(spec: CardSpec) -> tuple[tuple[str, int], ...]:
    taken = within(tuple(each.costs for each in spec.parts), TakeCounters)
    return tuple({each.kind: each.amount if isinstance(each.amount, int) else 2 for each in taken}.items())


def _put_the_card(side: _Side, spec: CardSpec) -> None:
    """A copy where it is played from, and one in each other place where an ability of it is used."""
    side.zones[spec.home].insert(0, spec.name)
    origins = {each.origin for each in spec.parts if each.header != "pasivo" or each.origin != "entidad"}
    events = {event for each in spec.parts for event in each.events}
    if "sepultura" in origins:
        side.zones["sepultura"].insert(0, spec.name)
    if "unida" in origins and spec.kind != "maldicion":
        side.join(spec)
    is_used_standing = "entidad" in origins or any(each.origin is None for each in spec.activated)
    if _can_stand(spec) and (spec.kind == "jefe" or is_used_standing or events & {"morir", "agredir"}):
        side.standing.append(StandingCard(spec.name, side.player, "agresor", counters=_counters_to_pay(spec)))
    if spec.kind in TANGIBLE_ENTIDADES and ("cadaver" in origins or "revivir" in events):
        side.standing.append(StandingCard(spec.name, side.player, "defensor", cadaver=True))


def trial_position(cards: CardSet, name: str) -> Position:
    """A's Núcleo 1, with the card. The same cards always give the same position."""
    spec = cards.specs[name]
    others = sorted((each for each in cards.specs.values() if each is not spec), key=_noise)
    sides = {player: _Side(player, others) for player in PLAYERS}
    wanted = list(islice(_wanted_by(spec), _MOST_WANTED))
    for side in sides.values():
        for phrase in wanted:
            side.supply(phrase)
        if not any(each.area == "agresor" and not each.cadaver for each in side.standing):
            side.supply(Cards("each", nouns=("entidad_basica",)))
        side.supply(Cards("each", nouns=("entidad_basica",)), "defensor")
        if not any(each.cadaver for each in side.standing):
            side.supply(Cards("each", nouns=("cadaver",)), "defensor")
        for joined in dict.fromkeys(side.joining):
            side.join(joined)
    _put_the_card(sides["A"], spec)
    costs = [spec.costo, *(each.cost.recursos for each in spec.parts)]
    recursos = max(_RECURSOS, sum(sum(cost.values()) for cost in costs))
    standing = tuple(card for side in sides.values() for card in side.standing)
    placed = {player: side.position(_vida(spec, player), recursos) for player, side in sides.items()}
    return Position(_TURN, "A", "nucleo_1", placed, standing)


def where_it_is(position: Position, name: str) -> list[str]:
    """The zones in which A has the card, with "tablero" for standing and joined."""
    side, own = position.sides["A"], [each for each in position.standing if each.owner == "A"]
    on_tablero = [each.name for each in own] + [joined.name for each in own for joined in each.joined]
    zones = {"mano": side.mano, "intangible": side.intangible, "tablero": on_tablero, "sepultura": side.sepultura}
    return [zone for zone, names in zones.items() if name in (names or ())]
