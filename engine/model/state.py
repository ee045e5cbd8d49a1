"""A match at one moment. Only facts change it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Final

from engine.model.abilities import Ability
from engine.model.cards import CardSpec
from engine.model.setup import DeckList, Setup
from engine.model.terms import (
    CARD_ZONES,
    PLAYERS,
    STARTING_VIDA,
    Action,
    Area,
    Closing,
    Duration,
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

# A card gets its id when it is shown. Until then, one that a move names has one of these.
UNSHOWN: Final = 0
UNKNOWN: Final = -1


@dataclass(slots=True)
class Modifier:
    stat: Stat
    amount: int
    duration: Duration
    source: int | None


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

    def bonus(self, stat: Stat) -> int:
        total = 0
        for modifier in self.modifiers:
            if modifier.stat == stat:
                total += modifier.amount
        return total

    def has(self, keyword: Stat) -> bool:
        return keyword in self.spec.keywords or self.bonus(keyword) > 0

    def set_modifiers(self, modifiers: tuple[Modifier, ...]) -> None:
        self.modifiers = modifiers
        self.vitalidad = max(0, (self.spec.vitalidad or 0) + self.bonus("vitalidad"))

    @property
    def agresor(self) -> int | None:
        printed = self.spec.agresor
        return None if printed is None else max(0, printed + self.bonus("agresor"))

    @property
    def defensor(self) -> int:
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
    # The Mazo Tangible's order, with its top card last.
    order: list[str | None] = field(default_factory=list)
    # Cards with an id, oldest first.
    shown: dict[Zone, list[Card]] = field(default_factory=lambda: {zone: [] for zone in (*CARD_ZONES, "tangible")})
    # How many copies of each name the record has accounted for (1.7).
    copies: dict[str, int] = field(default_factory=dict)
    shuffles: int = 0
    failed_to_draw: bool = False
    bajada_on: int = 0
    bajada_by_joining: bool = False
    switched_on: int = 0

    def size(self, zone: Zone) -> int | None:
        pile = self.piles[zone]
        return None if pile.endless else pile.unknown + sum(pile.known.values()) + len(self.shown[zone])


@dataclass(slots=True)
class Deck:
    """A player's registered list, with the swaps recorded so far."""

    cards: DeckList
    swapped_after: int = 0
    unrecorded_swaps: bool = False


@dataclass(slots=True, eq=False)
class Trigger:
    id: int
    card: Card
    ability: int
    host: Card | None
    died_by_agresion: bool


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
    fired: list[tuple[Card, Ability, Card | None, bool]] = field(default_factory=list)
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

    def emit(self, fact: "Fact") -> None:
        fact.apply(self)
        self.scratch.facts.append(fact)
