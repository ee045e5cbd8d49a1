"""Moving cards between zones, and the igniciones that a move fires (10.8)."""

from engine import facts
from engine.model import chance
from engine.model.abilities import Event
from engine.model.state import UNKNOWN, Card, State
from engine.model.terms import Area, Player, Zone

_FIRED_BY = {"inicio": "10.7:ours", "final": "10.7:ours", "colocarse": "10.8:ours", "sepultarse": "10.8:ours"}


def fire(state: State, card: Card, event: Event, host: Card | None = None) -> None:
    for ability in card.spec.triggers.get(event, ()):
        state.scratch.fired.append((card, ability, host, card.died_by_agresion))


def queue_fired(state: State) -> None:
    """Ends one play, effect or round of deaths: what it fired waits in order of arrival (10.9)."""
    fired = state.scratch.fired
    if not fired:
        return
    fired.sort(key=lambda each: (each[0].arrival, each[1].number))
    for card, ability, host, died_by_agresion in fired:
        why = _FIRED_BY.get(ability.event or "", "10.8:book")
        host_id = host.id if host and host.zone != "gone" else None
        state.emit(facts.TriggerFired(why, state.last_trigger + 1, card.id, ability.number, host_id, died_by_agresion))
    fired.clear()


def show(state: State, card: Card) -> Card:
    """The same card, with an id."""
    if card.id > 0:
        return card
    state.emit(
        facts.Shown(facts.AS_SEEN, state.last_card + 1, card.spec.name, card.owner, card.zone, card.id == UNKNOWN)
    )
    return state.cards[state.last_card]


def _leave(state: State, card: Card, why: str = "4.4:book") -> None:
    state.scratch.pasivos_stale = True
    for joined in card.joined:
        bury(state, joined, why, card.id)


def bury(state: State, card: Card, why: str, source: int | None = None) -> None:
    _leave(state, card)
    state.emit(facts.Moved(why, card.id, "sepultura", source))
    fire(state, state.cards[card.id], "sepultarse", card.host)


def give_back(state: State, card: Card, why: str, source: int | None) -> None:
    _leave(state, card)
    zone: Zone = card.spec.home
    state.emit(facts.Moved(why if zone == "mano" else "4.4:ours", card.id, zone, source))


def place(state: State, card: Card, area: Area, why: str, source: int | None = None, as_cadaver: bool = False) -> Card:
    _leave(state, card)
    state.emit(facts.Placed(why, card.id, area, as_cadaver, state.turn, source))
    placed = state.cards[card.id]
    fire(state, placed, "colocarse")
    return placed


def join(state: State, card: Card, host: Card, why: str, source: int | None = None, recipiente: bool = False) -> None:
    _leave(state, card, "6.7:ours" if recipiente else "4.4:book")
    state.emit(facts.Joined(why, card.id, host.id, recipiente, source))


def draw(state: State, player: Player, count: int, why: str, source: int | None = None) -> None:
    side = state.sides[player]
    for _ in range(count):
        if side.order:
            state.emit(facts.Drew(why, player, side.order[-1], source))
        elif side.piles["tangible"].endless:
            state.emit(facts.Drew(why, player, None, source))
        else:
            state.emit(facts.DrawFailed("2.3:sin_mazo", player))
            return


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
