"""Section 9: response windows, and resolving the chain."""

from engine import facts
from engine.model.state import Link, State
from engine.model.terms import OPPONENT, Closing, Player
from engine.script.effects import Resolution
from engine.script.outcomes import checkpoint
from engine.script.zones import fire, queue_fired


def offer_response(state: State, to_play_of: Player, is_response: bool = False) -> None:
    """What follows every play: 8.1, then the other player's window."""
    queue_fired(state)
    checkpoint(state)
    if not state.under_way:
        return
    if not is_response:
        state.emit(facts.WindowOpened("9.1:ours", OPPONENT[to_play_of]))
    elif state.readings.respuestas == "en_cadena":
        state.emit(facts.WindowOpened("9.3:respuestas", OPPONENT[to_play_of]))


def close_window(state: State, how: Closing) -> None:
    assert state.window is not None
    state.emit(facts.WindowClosed("9.2:ours", state.window, how))


def resolve_newest(state: State) -> None:
    """Resolves the newest link, or as much of it as comes before effects that people must enter."""
    link = state.chain[-1]
    has_text = link.ability > 0 and not link.negated
    if has_text and not _resolve_text(state, link):
        return
    state.emit(facts.Resolved("9.3:respuestas"))
    if has_text:
        checkpoint(state)
    elif link.action == "attack" and state.agresion and not state.agresion.fallen:
        fire(state, link.card, "agredir")
        queue_fired(state)


def _resolve_text(state: State, link: Link) -> bool:
    ability = link.card.spec.script(link.ability)
    assert ability is not None
    text = Resolution(state, link.player, link.card, link.host, link.area)
    text.choose(ability, link.picks, link.sought, link.misfits)
    for index in range(link.next_effect, len(ability.effects)):
        effect = ability.effects[index]
        if effect.operation == "by_hand":
            state.emit(facts.Paused("10.11:book", link.card.id, index + 1))
            return False
        text.apply(effect)
    return True
