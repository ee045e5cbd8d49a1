"""Section 3: phases and turns, and everything that happens by itself between two decisions."""

from itertools import pairwise

from engine import facts
from engine.model.abilities import Event
from engine.model.state import State
from engine.model.terms import OPPONENT, PHASES, Phase, Player
from engine.rules.chain import resolve_newest
from engine.rules.combat import continue_agresion
from engine.rules.triggers import due_triggers, end_trigger, waits_for_player
from engine.script import zones
from engine.script.outcomes import checkpoint
from engine.script.selectors import in_origin

_NEXT_PHASE: dict[Phase, Phase] = dict(pairwise(PHASES))


def _fire_timed_pasivos(state: State, event: Event) -> None:
    for card in state.in_play:
        if card.spec.triggers and card.owner == state.active:
            for ability in card.spec.triggers.get(event, ()):
                if in_origin(card, ability):
                    state.scratch.fired.append((card, ability, card.host, card.died_by_agresion))
    zones.queue_fired(state)


def start_turn(state: State, turn: int, player: Player) -> None:
    state.emit(facts.TurnStarted("3.1:book", turn, player))
    if turn > 1:
        zones.draw(state, player, 1, "3.3:book")
    checkpoint(state)
    if state.under_way:
        _fire_timed_pasivos(state, "inicio")


def next_phase(state: State) -> None:
    state.emit(facts.PhaseEntered("3.1:book", _NEXT_PHASE[state.phase]))
    checkpoint(state)
    if state.phase == "final" and state.under_way:
        _fire_timed_pasivos(state, "final")


def _clear_turn(state: State) -> None:
    state.emit(facts.TurnCleared("3.5:ours"))
    heals = state.readings.dano == "se_cura"
    for card in state.in_play:
        for each in card.modifiers:
            if each.duration == "turn":
                state.emit(facts.ModifierEnded("3.5:ours", card.id, each.stat, each.amount, "turn", each.source))
        if heals and card.damage:
            state.emit(facts.DamageChanged("7.12:dano", card.id, -card.damage))
    checkpoint(state)


def proceed(state: State) -> None:
    """Plays on until somebody has something to decide."""
    while state.under_way and not state.window and not state.paused:
        if state.chain:
            resolve_newest(state)
        elif state.triggers:
            due = due_triggers(state)
            if any(waits_for_player(state, trigger) for trigger in due):
                return
            for trigger in due:
                end_trigger(state, trigger, "dropped")
        elif state.agresion:
            continue_agresion(state, state.agresion)
        elif state.phase == "final":
            if state.turn_cleared:
                start_turn(state, state.turn + 1, OPPONENT[state.active])
            else:
                _clear_turn(state)
        elif state.ending_turn or state.phase == "inicio":
            next_phase(state)
        else:
            return
