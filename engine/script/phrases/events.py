"""Things that happen, and the words with which a text waits for one, answers it or replaces it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final, Literal

from engine.model.abilities import Condition
from engine.model.nodes import Node, node
from engine.model.state import Card, ChainLink, State
from engine.model.terms import ON_TABLERO, Action, Player, Zone
from engine.script.phrases.selectors import Cards
from engine.script.scope import Scope, Who

Happening = Literal[
    # A move, which also opens a window.
    "attacks", "attacked", "bajada", "played", "milagro", "ability", "chosen",
    # To a card.
    "placed", "joined", "enters", "switches", "dies", "buried", "discarded", "leaves", "revives", "infected",
    # To a card or a player.
    "deals", "damaged",
    # To a player.
    "draws", "gains_vida", "loses_vida", "generates", "inicio", "nucleo_1", "agresion", "nucleo_2", "final",
]  # fmt: skip
OPENS_A_WINDOW: Final = ("attacks", "attacked", "bajada", "played", "milagro", "ability", "switches")
_OF_AN_ACTION: Final[dict[Action, tuple[Happening, ...]]] = {
    "bajada": ("bajada", "played"),
    "join": ("played",),
    "place": ("played",),
    "switch": ("switches",),
    "milagro": ("milagro", "played"),
}


@dataclass(slots=True)
class Occurrence:
    """An event that happens to `card`, which `player` controls, or with no card to `player`.

    `other` is the card that it is done to or by, and `victim` the player that it is done to. `by_ability` is the player
    whose ability does it.
    """

    what: Happening
    player: Player
    card: Card | None = None
    other: Card | None = None
    victim: Player | None = None
    amount: int = 0
    by_agresion: bool = False
    zone: Zone | None = None
    by_ability: Player | None = None

    def cards(self, is_about_the_other: bool = False) -> dict[str, list[int]]:
        roles = (("that", self.other if is_about_the_other else self.card), ("cause", self.other))
        return {role: [card.id] for role, card in roles if card and card.id > 0}

    def values(self) -> dict[str, Any]:
        return {"player": self.victim or self.player, "amount": self.amount}


@node
class When(Node):
    """A pattern of events. Each field that is given must match."""

    what: Happening
    cards: Cards | None = None
    who: Who | None = None
    other: Cards | None = None
    victim: Who | None = None
    by_agresion: bool = False
    from_tablero: bool = False
    at_least: int = 0
    # Whether it is about a player, where a card could be meant too.
    is_of_player: bool = False
    # Whose ability must have done it.
    by_ability: Who | None = None
    from_mazo: bool = False

    @property
    def memory(self) -> str:
        return "by_ability" if self.by_ability else ""

    @property
    def is_about_the_other(self) -> bool:
        """Whether "aquella carta" is its `other`, as in "cuando esta carta inflige daño a 1 Entidad"."""
        return self.other is not None and self.other.is_of_a_class and not (self.cards and self.cards.is_of_a_class)

    def matches(self, event: Occurrence, scope: Scope) -> bool:
        if event.what != self.what or event.amount < self.at_least or self.by_agresion > event.by_agresion:
            return False
        if (self.is_of_player and event.card) or (self.from_tablero and event.zone not in ("standing", "joined")):
            return False
        if self.from_mazo and event.zone != "tangible":
            return False
        for who, player in ((self.who, event.player), (self.victim, event.victim), (self.by_ability, event.by_ability)):
            if who and player not in scope.players(who):
                return False
        pairs = ((self.cards, event.card), (self.other, event.other))
        return all(cards is None or (card is not None and cards.admits(card, scope)) for cards, card in pairs)


def of_link(state: State, link: ChainLink) -> Iterator[Occurrence]:
    """The events that an action on the chain amounts to."""
    card, agresion = state.cards[link.card.id], state.agresion
    if link.action == "attack" and agresion:
        target = agresion.target
        yield Occurrence("attacks", link.player, card, target, None if target else agresion.defender)
        yield Occurrence("attacked", agresion.defender, target, card)
    elif link.action in ("ability", "trigger") and card.spec.kind != "milagro":
        yield Occurrence("ability", link.player, card)
    yield from (Occurrence(what, link.player, card) for what in _OF_AN_ACTION.get(link.action, ()))
    for chosen in (each for cards in link.picks for each in cards if each.zone in ON_TABLERO):
        yield Occurrence("chosen", chosen.controller, chosen, card, by_ability=link.player)


@node
class Answers(Condition):
    """The "Cuando…" of a RESPUESTA: the action whose window is open is one of these."""

    when: tuple[When, ...]

    def answered(self, scope: Scope) -> tuple[When, Occurrence] | None:
        state = scope.state
        if state.window != scope.player:
            return None
        events = of_link(state, state.chain[-1])
        return next(((each, event) for event in events for each in self.when if each.matches(event, scope)), None)

    def holds(self, scope: Scope) -> bool:
        return self.answered(scope) is not None
