"""What two seats need to know of a position. Between them nothing goes without saying: every decision is put."""

from typing import Final, Literal

from engine.model.moves import Move, Verb
from engine.model.rulebook import Violation
from engine.model.state import State
from engine.model.terms import PLAYERS, Player
from engine.queries.options import decider
from engine.rules.triggers import ability_of, can_announce, due_offers, due_triggers, needs_a_line, trigger_move

Awaited = Literal["choice", "window", "effects", "trigger", "turn"]

# What the game may wait for, with its clause and the moves that answer it.
_ANSWERS: Final[dict[Awaited, tuple[str, tuple[Verb, ...]]]] = {
    "choice": ("12.4:ours", ("elige", "muestra", "obtiene")),
    "window": ("9.2:ours", ("pasa", "responde")),
    "effects": ("10.11:book", ("sigue", "aplica")),
    "trigger": ("10.10:ours", ("resuelve", "omite")),
}
CONCESSIONS: Final[tuple[Verb, ...]] = ("concede", "concede_partida")


def awaited(state: State) -> Awaited:
    """What kind of decision the game waits for."""
    if state.wait:
        return "choice"
    return "window" if state.window else "effects" if state.paused else "trigger" if state.triggers else "turn"


def out_of_place(state: State, player: Player, verb: Verb) -> Violation | None:
    """The rule that such a move breaks by not being the decision that the game waits for."""
    if not state.under_way or verb in (*CONCESSIONS, "apoyo"):
        return None
    if verb == "pasa" and due_offers(state, player):
        return None
    clause, answers = _ANSWERS.get(awaited(state), ("3.2:ours", (verb,)))
    return None if decider(state) == player and verb in answers else Violation(clause, "not_your_turn")


def is_ready(state: State, player: Player) -> bool:
    """Whether the player has said what they swap before the next Asalto."""
    return state.decks[player].swapped_after >= state.asalto


def may_start(state: State, player: Player) -> bool:
    """Whether the player may now say who starts the next Asalto."""
    return state.chooser == player and all(is_ready(state, each) for each in PLAYERS)


def moves_between_asaltos(state: State, player: Player) -> list[Move]:
    starts = [Move("empieza", each, asalto=state.asalto + 1) for each in PLAYERS if may_start(state, player)]
    return [*starts, *[Move("apoyo", player)] * (not is_ready(state, player)), Move("concede_partida", player)]


def may_enter_effects(state: State, player: Player) -> bool:
    """Whether `aplica` has its moment: while the player's ability resolves, or while unread text may be at work."""
    if decider(state) != player or state.wait or state.window or (state.triggers and not state.paused):
        return False
    return state.paused or any(card.spec.casts_doubt for card in state.in_play)


def forced_announcement(state: State) -> Move | None:
    """The announcement of a trigger about which its player has nothing to decide. It depends on no hidden card."""
    if awaited(state) != "trigger" or len(due := due_triggers(state)) != 1:
        return None
    ability = ability_of(due[0])
    if ability.optional or ability.reads_hidden_cards or needs_a_line(state, due[0]) or not can_announce(state, due[0]):
        return None
    return trigger_move("resuelve", due[0].card, due[0].ability, due[0].player)
