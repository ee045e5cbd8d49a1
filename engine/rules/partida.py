"""Section 2: setting a match up, starting each Asalto, and conceding."""

from collections.abc import Iterator

from engine import facts
from engine.facts import AS_SEEN
from engine.model import chance
from engine.model.moves import Move, UnclearMoveError
from engine.model.rulebook import Violation
from engine.model.setup import Position, StandingCard
from engine.model.state import UNKNOWN, Card, State
from engine.model.terms import OPPONENT, PLAYERS, STARTING_MANO, STARTING_VIDA, Player
from engine.rules.turn import start_turn
from engine.script import zones
from engine.script.outcomes import end_asalto
from engine.script.pasivos import refresh_pasivos


def set_up(state: State) -> None:
    """Emits the facts that come before the first move: the coin, and the position or the Mazos' sizes."""
    setup = state.setup
    if setup.seed is not None:
        state.emit(facts.CoinTossed("2.6:book", chance.coin_winner(setup.seed)))
    if setup.position:
        state.emit(facts.AsaltoStarted(AS_SEEN, 1))
        lay_out(state, setup.position)
        return
    for player in PLAYERS:
        deck = setup.lists.get(player)
        state.emit(facts.PileSet(AS_SEEN, player, "tangible", [None] * len(deck.tangible) if deck else None))
        state.emit(facts.PileSet(AS_SEEN, player, "intangible", [None] * len(deck.intangible) if deck else None))


def lay_out(state: State, position: Position) -> None:
    """Emits the facts that build a position on an empty Asalto."""
    state.emit(facts.TurnStarted(AS_SEEN, position.turn, position.active))
    state.emit(facts.PhaseEntered(AS_SEEN, position.phase))
    for player, side in position.sides.items():
        if side.vida != STARTING_VIDA:
            state.emit(facts.VidaChanged(AS_SEEN, player, side.vida - STARTING_VIDA))
        for recurso, amount in side.recursos.items():
            state.emit(facts.RecursoChanged(AS_SEEN, player, recurso, amount))
        for zone, cards in side.hidden_zones().items():
            state.emit(facts.PileSet(AS_SEEN, player, zone, None if cards is None else list(cards)))
        for name in side.sepultura:
            _show_in_sepultura(state, name, player)
    for standing in position.standing:
        _place_standing(state, standing)
    state.scratch.pasivos_stale = True
    refresh_pasivos(state)


def _show_in_sepultura(state: State, name: str, owner: Player) -> int:
    """Brings a card into the record by way of the Sepultura, the one zone that asks nothing about it."""
    return zones.show(state, Card(UNKNOWN, state.setup.cards[name], owner, "sepultura")).id


def _place_standing(state: State, standing: StandingCard) -> None:
    card = _show_in_sepultura(state, standing.name, OPPONENT[standing.owner] if standing.borrowed else standing.owner)
    state.emit(facts.Placed(AS_SEEN, card, standing.area, standing.cadaver, 0))
    if standing.borrowed:
        state.emit(facts.ControlChanged(AS_SEEN, card, standing.owner, True))
    if standing.died_by_agresion:
        state.emit(facts.Died(AS_SEEN, card, True, True))
    for stat, amount in standing.modifiers:
        state.emit(facts.Modified(AS_SEEN, card, stat, amount, "life"))
    for kind, count in standing.counters:
        state.emit(facts.Counted(AS_SEEN, card, kind, count))
    if standing.damage:
        state.emit(facts.DamageChanged(AS_SEEN, card, standing.damage))
    if standing.infected:
        state.emit(facts.Infected(AS_SEEN, card))
    for joined in standing.joined:
        state.emit(facts.Joined(AS_SEEN, _show_in_sepultura(state, joined.name, joined.owner), card, joined.recipiente))


def start_violations(state: State, _move: Move) -> Iterator[Violation]:
    if state.under_way:
        yield Violation("2.8:ours", "asalto_under_way", number=state.asalto)
    elif state.partida_winner:
        yield Violation("2.8:ours", "partida_over")


def start_asalto(state: State, move: Move) -> None:
    number, seeded = state.asalto + 1, state.setup.seed is not None
    if move.asalto not in (None, number):
        raise UnclearMoveError("wrong_asalto", number=number)
    for player, registered in state.decks.items():
        if not seeded and registered.swapped_after < state.asalto and not registered.unrecorded_swaps:
            state.emit(facts.SwapsUnrecorded("1.7:ours", player))
    state.emit(facts.AsaltoStarted("2.7:book", number))
    for player in PLAYERS:
        deck = state.decks.get(player)
        intangible: list[str | None] | None = None
        if deck:
            intangible = [*sorted(deck.cards.intangible)] if seeded else [None] * len(deck.cards.intangible)
        state.emit(facts.PileSet("2.7:book", player, "intangible", intangible))
        zones.shuffle(state, player, [*deck.cards.tangible] if deck else None, "2.7:book")
        zones.draw(state, player, STARTING_MANO, "2.7:book")
    start_turn(state, 1, move.player)


def concession_violations(state: State, move: Move) -> Iterator[Violation]:
    if not state.under_way and (state.partida_winner or move.verb == "concede"):
        yield outside_asalto(state)


def outside_asalto(state: State) -> Violation:
    return Violation("2.8:ours", "partida_over" if state.partida_winner else "outside_asalto")


def concede(state: State, move: Move) -> None:
    winner = OPPONENT[move.player]
    if state.under_way:
        end_asalto(state, winner, "concede", "2.4:ours")
    if move.verb == "concede_partida" and not state.partida_winner:
        state.emit(facts.PartidaEnded("2.4:book", winner))
