"""The vocabulary that card text is parsed into."""

from dataclasses import dataclass, field
from typing import Literal

from engine.model.terms import HIDDEN_ZONES, KINDS, Kind, Phase, Player, Recursos, Stat, Zone

Level = Literal["automatic", "framed", "manual"]
Origin = Literal["entidad", "cadaver", "unida", "mano", "sepultura", "intangible"]
Event = Literal["bajar", "colocarse", "sepultarse", "revivir", "morir", "agredir", "inicio", "final"]
# "played" is the headerless text of a Milagro or Maldición; "manual" has no header that is understood.
Header = Literal["keyword", "ignicion", "basico", "pasivo", "respuesta", "sepultar", "inmediato", "played", "manual"]
Operation = Literal[
    "draw",
    "generate",
    "vida",
    "hit_opponent",
    "damage",
    "heal",
    "kill",
    "bury",
    "revive",
    "infect",
    "give_back",
    "place",
    "join",
    "switch",
    "search",
    "negate_agresion",
    "negate_activation",
    "modify",
    "by_hand",
]
Test = Literal[
    "controls",
    "opponent_controls",
    "vida_at_most",
    "encarnada",
    "maldita",
    "infectada",
    "died_by_agresion",
    "answers_attack",
    "answers_bajada",
    "answers_milagro",
    "answers_ability",
]


@dataclass(frozen=True, slots=True)
class Ref:
    """A card as a move names it. `nth` counts from the oldest in `zone`, by default among standing cards."""

    name: str
    owner: Player | None = None
    nth: int | None = None
    zone: Zone | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Selector:
    """‹cartas›. Compared by identity, since two equal phrases in one text are two choices."""

    which: Literal["this", "host", "attacker", "target", "chosen", "each", "named"]
    count: int = 1
    kinds: frozenset[Kind] = frozenset(KINDS)
    cadaver: bool | None = None
    traits: frozenset[str] = frozenset()
    whose: Literal["own", "enemy"] | None = None
    zone: Zone = "standing"
    refs: tuple[Ref, ...] = ()


@dataclass(frozen=True, slots=True)
class Condition:
    test: Test
    amount: int = 0
    cards: Selector | None = None


@dataclass(frozen=True, slots=True)
class Cost:
    recursos: Recursos = field(default_factory=dict)
    vida: int = 0
    burials: tuple[Selector, ...] = ()

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(add_recursos(self.recursos, other.recursos), self.vida + other.vida, self.burials + other.burials)


def add_recursos(first: Recursos, second: Recursos) -> Recursos:
    return first | {kind: first.get(kind, 0) + amount for kind, amount in second.items()}


@dataclass(frozen=True, slots=True)
class Effect:
    operation: Operation
    cards: Selector | None = None
    amount: int = 0
    host: Selector | None = None
    recursos: Recursos = field(default_factory=dict)
    stat: Stat = "agresor"
    for_the_turn: bool = False
    as_cadaver: bool = False
    as_recipiente: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    """Cards that a move must name, and what they are named for."""

    selector: Selector
    purpose: Operation | Literal["cost", "host"]


@dataclass(slots=True, eq=False)
class Ability:
    number: int
    text: str
    header: Header
    level: Level = "automatic"
    origin: Origin | None = None
    phase: Phase | None = None
    event: Event | None = None
    keyword: Stat | None = None
    conditions: tuple[Condition, ...] = ()
    cost: Cost = field(default_factory=Cost)
    effects: tuple[Effect, ...] = ()
    optional: bool = False
    # The words from where the phrasebook stopped, when the level is not automatic.
    unread: str = ""
    # The wording that a card file gave in place of `text`, which is the printed one.
    guion: str = ""
    # What is played, in the fixed form. Printed text that edition 1 read has none.
    fixed: str = ""
    choices: tuple[Choice, ...] = field(init=False)
    places: bool = field(init=False)

    def __post_init__(self) -> None:
        mentioned = [Choice(selector, "cost") for selector in self.cost.burials]
        for effect in self.effects:
            if effect.cards:
                mentioned.append(Choice(effect.cards, effect.operation))
            if effect.host:
                mentioned.append(Choice(effect.host, "host"))
        self.choices = tuple(each for each in mentioned if each.selector.which in ("chosen", "named"))
        self.places = any(effect.operation == "place" for effect in self.effects)

    @property
    def needs_choice(self) -> bool:
        return bool(self.choices) or self.places

    @property
    def reads_hidden_cards(self) -> bool:
        """Whether it could be usable or not by cards that the opponent cannot see."""
        selectors = [each.selector for each in self.choices] + [each.cards for each in self.conditions if each.cards]
        return any(each.zone in HIDDEN_ZONES for each in selectors)

    @property
    def buries_itself(self) -> bool:
        return self.header in ("sepultar", "inmediato") or any(each.which == "this" for each in self.cost.burials)
