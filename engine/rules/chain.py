"""Section 9: response windows, and resolving the chain."""

from engine import facts
from engine.model.copying import copy_of
from engine.model.state import ChainLink, State
from engine.model.terms import OPPONENT, Closing, Player
from engine.script.effects.flow import ByHand
from engine.script.listeners import fire, ids_of, igniciones, notify_listeners, queue_fired, script_of
from engine.script.outcomes import checkpoint
from engine.script.pasivos import refresh_pasivos
from engine.script.phrases.events import of_link
from engine.script.phrases.tally import tally
from engine.script.run import Run, TextQuestion, UnansweredError, WaitingError

_WAITS = "12.4:ours"


def offer_response(state: State, to_play_of: Player, is_response: bool = False) -> None:
    """Does what follows every play: triggers, deaths (8.1), then the other player's window."""
    for event in of_link(state, state.chain[-1]) if state.setup.memory else ():
        if event.card and (event.what == "bajada" or event.what == "played"):
            tally(state, event.what, event.player, event.card.id)
    # Triggers hear of an agresión once its window has closed, like AL AGREDIR.
    if state.listens and state.chain[-1].action != "attack":
        for event in of_link(state, state.chain[-1]):
            notify_listeners(state, event)
    queue_fired(state)
    text = script_of(state.chain[-1]) if state.chain[-1].ability else None
    checkpoint(state, by=to_play_of if text and (text.cost.actions or text.buries_itself) else None)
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
    """Resolves the newest link, or as much of it as comes before it has to wait for people."""
    link = state.chain[-1]
    has_text = (link.ability > 0 or bool(link.context.script)) and not link.negated
    if has_text and not _resolve_text(state, link):
        return
    state.emit(facts.Resolved("9.3:respuestas"))
    if has_text:
        checkpoint(state, by=link.player)
    elif link.action == "attack" and state.agresion and not state.agresion.fallen:
        own = igniciones(link.card, "agredir")
        events = list(of_link(state, link)) if own or state.listens else []
        fire(state, own, "agredir", events[0] if events else None)
        for event in events:
            notify_listeners(state, event)
        queue_fired(state)


def resolve_aside(state: State) -> None:
    """Goes on with the oldest text that was set aside."""
    link = state.asides[0]
    if not _resolve_text(state, link):
        return
    state.emit(facts.AsideEnded(_WAITS))
    checkpoint_unless_resolving(state, link.player)


def checkpoint_unless_resolving(state: State, by: Player | None = None) -> None:
    """Checks for deaths and losses, unless an ability is half resolved: then it only refreshes the PASIVOs."""
    if state.paused or (state.chain and state.chain[-1].steps):
        refresh_pasivos(state)
    else:
        checkpoint(state, by=by)


def _run_of(state: State, link: ChainLink) -> Run:
    ability = script_of(link)
    assert ability is not None
    return Run.of_link(state, link, ability)


def _resolve_text(state: State, link: ChainLink) -> bool:
    """Runs what is left of a link's text. False if it has to wait or pause."""
    run, is_aside = _run_of(state, link), link.action == "aside"
    try:
        for index, effect in enumerate(run.ability.effects[link.next_effect :], link.next_effect):
            if isinstance(effect, ByHand):
                if run.steps and run.ability.edition > 1:
                    state.emit(facts.Suspended(_WAITS, is_aside, ids_of(run.bound), run.values, []))
                state.emit(facts.Paused("10.11:book", link.card.id, index + 1))
                return False
            effect.run(run)
    except WaitingError as waiting:
        state.emit(facts.Suspended(_WAITS, is_aside, ids_of(run.bound), run.values, run.steps))
        if asked := waiting.question:
            why = "12.13:ours" if asked.asks in ("coin", "die", "shown") else _WAITS
            state.emit(
                facts.Asked(why, asked.player, asked.asks, asked.purpose, asked.least, asked.most, run.source, is_aside)
            )
        return False
    except UnansweredError:
        pass
    return True


def waiting_link(state: State) -> ChainLink | None:
    """The action whose text waits for an answer."""
    if state.wait is None:
        return None
    return state.asides[0] if state.wait.is_aside else state.chain[-1]


def waiting_question(state: State) -> tuple[State, TextQuestion] | None:
    """What resolution waits for, with the copy of the state that its cards are of.

    It is None, though there is a `wait`, if a judge has changed the position so that nothing is left to ask.
    """
    if state.wait is None:
        return None
    copied = copy_of(state)
    link = waiting_link(copied)
    assert link is not None
    run = _run_of(copied, link)
    try:
        run.all(tuple(each for each in run.ability.effects[link.next_effect :] if not isinstance(each, ByHand)))
    except WaitingError as waiting:
        if waiting.question and len(run.steps) == len(link.steps):
            return copied, waiting.question
    except UnansweredError:
        pass
    return None
