"""What goes without saying: the steps that a record leaves out."""

from engine import facts
from engine.lines.answers import go_on_unanswered
from engine.lines.meanings import gained_activations, named_abilities, named_triggers
from engine.model.moves import ARREGLO_VERBS, CLOSINGS, RESULT_VERBS, Move, Verb
from engine.model.rulebook import Violation
from engine.model.state import State
from engine.rules.activation import is_nucleo_play
from engine.rules.chain import close_window
from engine.rules.combat import owed_attacks
from engine.rules.triggers import (
    ability_of,
    announce_unasked,
    can_announce,
    due_offers,
    due_triggers,
    end_trigger,
    needs_a_line,
)
from engine.rules.turn import next_phase, proceed

_NUCLEO_VERBS = frozenset({"baja", "une", "coloca", "cambia", "sepulta"})
# These speak of the position as the table has it, so they come after all that the end of a record would do.
_AFTER_IT_ALL = RESULT_VERBS | ARREGLO_VERBS | {"tiene", "tiene_dano", "hueco"}


def _leaves_phase(state: State, move: Move) -> bool:
    """Whether the move belongs to the next phase, so that passing to it goes without saying."""
    if move.player != state.active:
        return False
    if state.phase != "agresion":
        return move.verb == "agrede" and state.phase == "nucleo_1"
    if move.verb == "activa":
        assert move.card is not None
        if gained := gained_activations(state, move):
            return any(is_nucleo_play(play.ability) for play in gained if play.ability)
        return any(map(is_nucleo_play, named_abilities(state.setup.cards[move.card.name], move)))
    return move.verb in _NUCLEO_VERBS


def _comes_at_once(state: State, verb: Verb | None) -> bool:
    """Whether the verb is played with no implied steps before it.

    An arreglo leaves open a window that a seat has still to answer, or that a judge has reopened.
    """
    if verb in ARREGLO_VERBS:
        return state.setup.seated or state.reopened
    return verb in ("concede", "concede_partida", "lee")


def catch_up(state: State, move: Move | None, until_paused: bool = False) -> list[Violation]:
    """Plays the steps that go without saying before a move, or with None at the end of a record.

    It returns a violation for each thing that a player had to do and did not.
    """
    missed: list[Violation] = []
    verb = move.verb if move else None
    if _comes_at_once(state, verb):
        return missed
    if verb in _AFTER_IT_ALL:
        move = None
    player = move.player if move else None
    while state.under_way:
        if state.wait:
            if not go_on_unanswered(state, move, missed):
                break
        elif state.window:
            if player == state.window and (verb in CLOSINGS or verb in ("responde", "reabre")):
                break
            close_window(state, "implied")
        elif state.paused:
            if until_paused or (move and _is_for_the_paused_ability(state, move)):
                break
            state.emit(facts.Resumed("10.11:book"))
        elif state.triggers:
            if not _skip_trigger(state, move, missed):
                break
        elif move and _leaves_phase(state, move):
            if state.setup.seated and state.phase == "agresion":
                missed += owed_attacks(state)
            next_phase(state)
        else:
            break
        proceed(state)
    return missed


def _is_for_the_paused_ability(state: State, move: Move) -> bool:
    link = state.chain[-1]
    is_its_own = move.player == link.player and move.because_of in (None, link.card.spec.name)
    return is_its_own and move.verb in ("aplica", "sigue")


def _skip_trigger(state: State, move: Move | None, missed: list[Violation]) -> bool:
    """Announces or ends the oldest due trigger. False if that is for this move or a later one to do."""
    if move and move.verb in ("resuelve", "omite", "olvida") and named_triggers(state, move):
        return False
    if move and move.verb in CLOSINGS and due_offers(state, move.player):
        return False
    trigger = due_triggers(state)[0]
    ability = ability_of(trigger)
    if not can_announce(state, trigger):
        end_trigger(state, trigger, "dropped")
    elif not ability.optional and not needs_a_line(state, trigger):
        announce_unasked(state, trigger)
    # Only a seat is waited for over a card that its Mano may not even hold.
    elif move is None and (state.setup.seated or not trigger.is_offer):
        return False
    elif ability.optional:
        end_trigger(state, trigger, "declined")
    else:
        missed.append(Violation("10.10:ours", "missed_trigger", (trigger.card.spec.name,)))
        end_trigger(state, trigger, "missed")
    return True
