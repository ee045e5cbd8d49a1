"""Moving cards between zones, and the triggers that this fires (10.8, 12.6)."""

from typing import Literal

from engine import facts
from engine.model import chance
from engine.model.state import NAMELESS, UNKNOWN, Card, State
from engine.model.terms import ON_TABLERO, Area, Player, Zone
from engine.script.listeners import fire, igniciones, notify_listeners
from engine.script.pasivos import refresh_for_arrival
from engine.script.phrases.events import Occurrence
from engine.script.restrictions import EntersWith, is_forbidden, is_replaced, rules_of


def show(state: State, card: Card) -> Card:
    """Gives a card an id if it has none, and returns the one that has it.

    One of the Mazo Tangible must be moved at once.
    """
    if card.id > 0:
        return card
    number, name, was_unknown = state.last_card + 1, card.spec.name, card.id == UNKNOWN
    if card.zone == "tangible":
        state.emit(facts.Unearthed(facts.AS_SEEN, number, name, card.owner, was_unknown, card.arrival))
    else:
        state.emit(facts.Shown(facts.AS_SEEN, number, name, card.owner, card.zone, was_unknown))
    return state.cards[number]


def _leave(state: State, card: Card, why: str = "4.4:book", stays_on_tablero: bool = False) -> None:
    state.scratch.pasivos_stale = True
    if state.listens and card.zone in ON_TABLERO and not stays_on_tablero:
        notify_listeners(state, Occurrence("leaves", card.controller, card))
    for joined in card.joined:
        if joined.zone == "joined":
            bury(state, joined, why, card.id)
        # A replacement that has left it where it was cannot keep it on a card that goes.
        if joined.zone == "joined":
            _bury(state, joined, why, card.id)


def bury(state: State, card: Card, why: str, source: int | None = None, by: Player | None = None) -> bool:
    """Moves a card to the Sepultura, by an ability of the player `by` if any. False if it was replaced."""
    if card.alterations and is_replaced(state, Occurrence("buried", card.controller, card, by_ability=by), source):
        return False
    _bury(state, card, why, source, by)
    return True


def _bury(state: State, card: Card, why: str, source: int | None, by: Player | None = None) -> None:
    own = igniciones(card, "sepultarse")
    event = Occurrence("buried", card.controller, card, zone=card.zone, by_ability=by)
    notify_listeners(state, event)
    if card.zone == "mano":
        notify_listeners(state, Occurrence("discarded", card.owner, card, by_ability=by))
    _leave(state, card)
    state.emit(facts.Moved(why, card.id, "sepultura", source))
    fire(state, own, "sepultarse", event)


def give_back(state: State, card: Card, why: str, source: int | None) -> None:
    _leave(state, card)
    zone: Zone = card.spec.home
    state.emit(facts.Moved(why if zone == "mano" else "4.4:ours", card.id, zone, source))


def take_out(state: State, card: Card, why: str, source: int | None) -> None:
    _leave(state, card)
    state.emit(facts.Moved(why, card.id, "retirada", source))


def stow(state: State, card: Card, to: Literal["top", "bottom", "mano"], why: str, source: int | None) -> None:
    """Puts a card on top of or under the Mazo Tangible, or takes one from it to the Mano.

    One with no id stays unseen.
    """
    name = None if card.spec is NAMELESS else card.spec.name
    if card.id > 0:
        _leave(state, card)
        state.emit(facts.Stowed(why, card.owner, card.id, name, card.zone, to, source))
        return
    state.scratch.pasivos_stale = True
    if name and card.id == UNKNOWN:
        state.emit(facts.Learned(facts.AS_SEEN, card.owner, card.zone, [name], card.arrival))
    state.emit(facts.Stowed(why, card.owner, None, name, card.zone, to, source, card.arrival))


def _counters_on_entering(state: State, card: Card) -> list[facts.Counted]:
    """They are worked out while the card is still off the Tablero."""
    found = rules_of(state, card, EntersWith) if card.spec.continuous else ()
    return [facts.Counted("12.29:ours", card.id, rule.kind, it.amount, card.id) for rule, it, _ in found if it.amount]


def place(
    state: State,
    card: Card,
    area: Area,
    why: str,
    source: int | None = None,
    as_cadaver: bool = False,
    for_player: Player | None = None,
    by: Player | None = None,
) -> Card:
    enters = card.zone not in ON_TABLERO
    counters = _counters_on_entering(state, card)
    _leave(state, card, stays_on_tablero=True)
    state.emit(facts.Placed(why, card.id, area, as_cadaver, state.turn, source))
    for fact in counters:
        state.emit(fact)
    placed = state.cards[card.id]
    if for_player and for_player != card.owner:
        state.emit(facts.ControlChanged("12.12:ours", card.id, for_player, True, source))
    refresh_for_arrival(state)
    event = Occurrence("placed", placed.controller, placed, by_ability=by)
    fire(state, igniciones(placed, "colocarse"), "colocarse", event)
    notify_listeners(state, event)
    if enters and state.listens:
        notify_listeners(state, Occurrence("enters", placed.controller, placed))
    return placed


def join(state: State, card: Card, host: Card, why: str, source: int | None = None, recipiente: bool = False) -> None:
    enters = card.zone not in ON_TABLERO
    counters = [] if recipiente else _counters_on_entering(state, card)
    _leave(state, card, "6.7:ours" if recipiente else "4.4:book", stays_on_tablero=True)
    state.emit(facts.Joined(why, card.id, host.id, recipiente, source))
    for fact in counters:
        state.emit(fact)
    for what in ("joined", "enters") if enters else ("joined",):
        notify_listeners(state, Occurrence(what, card.owner, state.cards[card.id], host))


def draw(state: State, player: Player, count: int, why: str, source: int | None = None) -> int:
    """Draws up to so many cards, and returns how many were drawn."""
    side = state.sides[player]
    drawn = 0
    for _ in range(count):
        if side.alterations:
            if is_forbidden(state, side, "draw"):
                state.emit(facts.Skipped("12.10:ours", None, source))
                break
            if is_replaced(state, Occurrence("draws", player, amount=1), source):
                continue
        if side.order:
            state.emit(facts.Drew(why, player, side.order[-1], source))
        elif side.piles["tangible"].endless:
            state.emit(facts.Drew(why, player, None, source))
        else:
            state.emit(facts.DrawFailed("2.3:sin_mazo", player))
            break
        drawn += 1
        if state.listens:
            notify_listeners(state, Occurrence("draws", player, amount=1))
    return drawn


def shuffle(state: State, player: Player, mazo: list[str | None] | None, why: str) -> None:
    """Makes these cards the Mazo Tangible. On paper, nobody knows it afterwards."""
    seed = state.setup.seed
    names = [name for name in mazo or () if name is not None]
    order: list[str | None] | None = None
    if mazo is not None and seed is not None and len(names) == len(mazo):
        order = [*chance.shuffled(names, seed, state.asalto, player, state.sides[player].shuffles)]
    elif mazo is not None:
        order = [None] * len(mazo)
    state.emit(facts.Shuffled(why, player, "tangible", order))


def reshuffle(state: State, player: Player, why: str) -> None:
    side = state.sides[player]
    shuffle(state, player, None if side.piles["tangible"].endless else side.order, why)


def shuffle_around(state: State, player: Player, found: list[Card], to: Literal["top", "bottom"], why: str) -> None:
    """Shuffles the Mazo Tangible without the cards that were found in it, which go on top or under it, top first."""
    side = state.sides[player]
    rest = None if side.piles["tangible"].endless else side.order.copy()
    for card in found:
        if rest:
            rest.remove(None if card.id == UNKNOWN else card.spec.name)
    shuffle(state, player, rest, why)
    for card in found[::-1] if to == "top" else found:
        state.emit(facts.Stowed(why, player, None, card.spec.name or None, "tangible", to, was_held=True))
