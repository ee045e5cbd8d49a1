"""A match at one moment. Only facts change it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Final

from engine.model.cards import CardSpec
from engine.model.setup import DeckList, Setup
from engine.model.terms import (
    CARD_ZONES,
    PLAYERS,
    STARTING_VIDA,
    Action,
    Alters,
    Area,
    Asks,
    Closing,
    Duration,
    Kind,
    Phase,
    Player,
    Reason,
    Recursos,
    Stage,
    Stat,
    Winner,
    Zone,
)

if TYPE_CHECKING:
    from engine.facts.base import Fact
    from engine.script.listening import Fired, Listener

# A card gets its id when it is shown. Until then, one that a move names has one of these.
UNSHOWN: Final = 0
UNKNOWN: Final = -1
# Stands for a card of a hidden zone whose name the record does not know.
NAMELESS: Final = CardSpec("", "entidad")
_COUNTER_BONUS: Final = {"+1/+1": 1, "-1/-1": -1}


@dataclass(slots=True)
class Modifier:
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
    """A card's stay in one zone.

    When the card changes zone this object's zone becomes "gone", and a new one takes its id. That is how it
    forgets its past (4.4), and how whatever had chosen it loses track of it (10.11).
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
    # Its Poder Agresor, Poder Defensor and Vitalidad when it last lived (12.5).
    last: tuple[int, int, int] | None = None

    @property
    def controller(self) -> Player:
        return self.held_by or self.owner

    def altered(self, what: Alters, by_pasivos: bool = True) -> list[Alteration]:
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
        """The newest alteration that took this keyword or all of its abilities, or 0."""
        if not self.alterations:
            return 0
        return max((each.number for each in self.altered("lose", by_pasivos) if each.value in (what, "all")), default=0)

    def stat(self, stat: str, by_pasivos: bool = True) -> int | None:
        """12.7. None is a card with no Poder Agresor."""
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
        return max(0, value)

    def bonus(self, stat: Stat) -> int:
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
        self.vitalidad = self.stat("vitalidad") or 0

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


@dataclass(slots=True)
class Pile:
    """The cards of a hidden zone that have not been shown. A Mazo with no list is `endless`."""

    known: dict[str, int] = field(default_factory=dict)
    unknown: int = 0
    endless: bool = False

    def add(self, name: str | None) -> None:
        if name is None:
            self.unknown += 1
        else:
            self.known[name] = self.known.get(name, 0) + 1

    def take(self, name: str | None) -> None:
        if name is None:
            if not self.endless:
                self.unknown -= 1
        elif self.known[name] > 1:
            self.known[name] -= 1
        else:
            del self.known[name]


@dataclass(slots=True)
class Side:
    """One player's part of an Asalto."""

    vida: int = STARTING_VIDA
    recursos: Recursos = field(default_factory=dict)
    piles: dict[Zone, Pile] = field(default_factory=lambda: {"mano": Pile(), "tangible": Pile(), "intangible": Pile()})
    # The Mazo Tangible's order, with its top card last. Of a Mazo of unknown size it holds only the top.
    order: list[str | None] = field(default_factory=list)
    # Cards with an id, oldest first.
    # Standing ones are listed by who controls them.
    shown: dict[Zone, list[Card]] = field(
        default_factory=lambda: {zone: [] for zone in (*CARD_ZONES, "tangible", "retirada")}
    )
    # How many copies of each name the record has accounted for (1.7).
    copies: dict[str, int] = field(default_factory=dict)
    shuffles: int = 0
    failed_to_draw: bool = False
    bajada_on: int = 0
    bajada_by_joining: bool = False
    switched_on: int = 0
    bajadas: int = 0
    alterations: tuple[Alteration, ...] = ()

    def size(self, zone: Zone) -> int | None:
        pile = self.piles[zone]
        return None if pile.endless else pile.unknown + sum(pile.known.values()) + len(self.shown[zone])


@dataclass(slots=True)
class Deck:
    """A player's registered list, with the swaps recorded so far."""

    cards: DeckList
    swapped_after: int = 0
    unrecorded_swaps: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Context:
    """What a text knows besides its own card: the cards that words like "esa carta" mean, and plain values.

    `script` is the ability, encoded, when it is not one that is printed on the card.
    """

    script: str = ""
    cards: dict[str, list[Card]] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)


NO_CONTEXT: Final = Context()


@dataclass(slots=True, eq=False)
class Trigger:
    id: int
    card: Card
    ability: int
    host: Card | None
    died_by_agresion: bool
    player: Player
    context: Context = NO_CONTEXT


@dataclass(frozen=True, slots=True, eq=False)
class Delayed:
    """An effect that is put off (12.8), under the name of `card`."""

    number: int
    card: Card
    ability: int
    player: Player
    context: Context
    duration: Duration
    repeats: bool


@dataclass(frozen=True, slots=True)
class Wait:
    """Resolution waits for this player's answer. `is_aside` tells which text asked: see `State.asides`."""

    player: Player
    asks: Asks
    purpose: str
    least: int
    most: int
    source: int | None
    is_aside: bool


@dataclass(slots=True, eq=False)
class Link:
    """An action on the chain. `picks` holds the cards of each of its ability's choices."""

    action: Action
    player: Player
    card: Card
    ability: int = 0
    host: Card | None = None
    picks: list[list[Card]] = field(default_factory=list)
    # Cards chosen against 10.4 or 8.4. The table went ahead with them, so the engine does too.
    misfits: list[int] = field(default_factory=list)
    sought: list[str] = field(default_factory=list)
    area: Area | None = None
    negated: bool = False
    next_effect: int = 0
    options: tuple[int, ...] = ()
    context: Context = NO_CONTEXT
    # Once it has waited: what each finished step came to, and the answers given to the step under way.
    steps: tuple[Any, ...] = ()
    answers: tuple[tuple[int, Any], ...] = ()


@dataclass(slots=True, eq=False)
class Agresion:
    attacker: Card
    target: Card | None
    defender: Player
    declared_from: Area
    stage: Stage = "waiting"
    fallen: bool = False


@dataclass(slots=True, eq=False)
class Scratch:
    """What the engine keeps while it plays a move. It is no part of the position."""

    facts: list["Fact"] = field(default_factory=list)
    fired: list["Fired"] = field(default_factory=list)
    # Those who were listening before the first of several deaths or departures (12.6).
    witnesses: list["Listener"] | None = None
    # The replacements that are being applied, which do not replace what they themselves do (12.9).
    replacing: tuple[int, ...] = ()
    # Whether a PASIVO may have started or stopped since they were last worked out.
    pasivos_stale: bool = True


class State:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.readings = setup.readings
        self.decks: dict[Player, Deck] = {player: Deck(cards) for player, cards in setup.lists.items()}
        self.score: dict[Player, int] = dict.fromkeys(PLAYERS, 0)
        self.partida_winner: Winner | None = None
        self.coin: Player | None = None
        self.chooser: Player | None = None
        self.last_card = 0
        self.last_trigger = 0
        self.clock = 0
        self.last_alteration = 0
        # Whether anything could be listening to events, which plain cards do not pay for.
        self.listens = setup.has_listeners
        self.scratch = Scratch()
        self.clear_table(0)

    def clear_table(self, asalto: int) -> None:
        self.asalto = asalto
        self.under_way = asalto > 0
        self.turn = 0
        self.active: Player = "A"
        self.phase: Phase = "inicio"
        self.ending_turn = False
        self.turn_cleared = False
        self.winner: Winner | None = None
        self.reason: Reason | None = None
        self.sides: dict[Player, Side] = {player: Side() for player in PLAYERS}
        self.cards: dict[int, Card] = {}
        # Both Tableros, with joined cards, oldest first.
        self.in_play: list[Card] = []
        # What continuous PASIVOs are giving, by source, ability, effect and receiving card.
        self.granted: dict[tuple[int, int, int, int], Modifier] = {}
        self.windows: list[tuple[Player, Closing]] = []
        self.trigger_streak = 0
        self.delayed: tuple[Delayed, ...] = ()
        self.rolls = 0
        # Whether anything lasts by other than edition 1's rules.
        self.has_lasting = False
        # This turn's: each agresión's attacker and target, and how much each replacement and prevention has done.
        self.agresiones: tuple[tuple[int, int | None], ...] = ()
        self.spent: dict[int, int] = {}
        # Names of cards with unread text: those played or activated this turn, those whose unread ability has
        # resolved this turn, and those that the move being played took off the Tablero.
        self.unread_played: tuple[str, ...] = ()
        self.unread_resolved: tuple[str, ...] = ()
        self.unread_left: tuple[str, ...] = ()
        self.clear_pending()

    def clear_pending(self) -> None:
        self.chain: list[Link] = []
        self.window: Player | None = None
        self.reopened = False
        self.paused = False
        self.triggers: list[Trigger] = []
        self.agresion: Agresion | None = None
        # Texts that are not on the chain and have had to wait: a cost, a replacement, or effects entered by hand.
        self.asides: list[Link] = []
        self.wait: Wait | None = None

    def emit(self, fact: "Fact") -> None:
        fact.apply(self)
        self.scratch.facts.append(fact)
