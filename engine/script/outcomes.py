"""Deaths (8.1, 8.2), a fallen agresión (7.7), and the end of an Asalto (2.1 to 2.5)."""

from typing import Final

from engine import facts
from engine.model.state import Card, State
from engine.model.terms import OPPONENT, PLAYERS, TANGIBLE_ENTIDADES, Player, Reason, Winner
from engine.script.pasivos import refresh_pasivos
from engine.script.zones import bury, fire, queue_fired

ASALTOS_TO_WIN: Final = 2
_LOSS_CLAUSES: Final[dict[Reason, str]] = {"vida": "2.2:ours", "mazo": "2.3:sin_mazo"}


def kill(state: State, card: Card, why: str, by_agresion: bool = False, source: int | None = None) -> None:
    leaves_cadaver = card.spec.kind in TANGIBLE_ENTIDADES
    state.scratch.pasivos_stale = True
    state.emit(facts.Died(why, card.id, by_agresion, leaves_cadaver, source))
    if not leaves_cadaver:
        bury(state, card, "8.2:book")
    fire(state, state.cards[card.id], "morir")


def check_agresion(state: State) -> None:
    agresion = state.agresion
    if agresion is None or agresion.fallen or agresion.stage == "result":
        return
    attacker, target = agresion.attacker, agresion.target
    # An illegal agresión from Área Defensor goes ahead, as it did on the table.
    withdrawn = attacker.area != "agresor" and agresion.declared_from == "agresor"
    if not attacker.living or withdrawn or (target and not target.living):
        state.emit(facts.AgresionFell("7.7:ours"))


def checkpoint(state: State, fighters: tuple[Card | None, ...] = ()) -> None:
    """Deaths, then losses. `fighters` are the cards that have just dealt combat damage to each other."""
    while True:
        if state.agresion:
            check_agresion(state)
        if state.scratch.pasivos_stale:
            refresh_pasivos(state)
        dying = [card for card in state.in_play if card.damage >= card.vitalidad and card.living]
        if not dying:
            break
        for card in dying:
            kill(state, card, "8.1:book", card in fighters)
        queue_fired(state)
        fighters = ()
    for side in state.sides.values():
        if side.vida <= 0 or not side.order:
            _check_losses(state)
            break


def _loss(state: State, player: Player) -> Reason | None:
    side = state.sides[player]
    if side.vida <= 0:
        return "vida"
    if side.order or side.piles["tangible"].endless:
        return None
    return "mazo" if side.failed_to_draw or state.readings.sin_mazo == "al_vaciarse" else None


def _check_losses(state: State) -> None:
    losses = {player: reason for player in PLAYERS if (reason := _loss(state, player))}
    if len(losses) == len(PLAYERS):
        end_asalto(state, "draw", "vida" if "vida" in losses.values() else "mazo", "2.5:ours")
    elif losses:
        loser, reason = losses.popitem()
        end_asalto(state, OPPONENT[loser], reason, _LOSS_CLAUSES[reason])


def end_asalto(state: State, winner: Winner, reason: Reason, why: str) -> None:
    if state.window:
        state.emit(facts.WindowClosed(why, state.window, "abandoned"))
    state.emit(facts.AsaltoEnded(why, winner, reason))
    if winner != "draw" and state.score[winner] >= ASALTOS_TO_WIN and not state.partida_winner:
        state.emit(facts.PartidaEnded("2.1:book", winner))
