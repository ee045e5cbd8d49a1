"""What a seat is told of a text that is resolving: the question that it asks them, and the cards it let them see."""

from typing import Any

from engine import facts
from engine.model.abilities import Ability
from engine.model.nodes import encode
from engine.model.state import Link, State
from engine.model.terms import Player
from engine.script.listening import script_of
from recorder.projection import Seen
from replay_ui.story.frames import printed
from schemas.cards.fixed_form.reading import describe


def text_of(ability: Ability) -> str:
    """One that was put off or gained has no printed text."""
    return ability.text or describe(encode(ability))


def waiting_link(state: State) -> Link | None:
    if state.wait is None:
        return None
    return state.asides[0] if state.wait.is_aside else state.chain[-1]


def question_for(state: State, seat: Player | None) -> dict[str, Any] | None:
    """Everybody knows who is asked. Only they are told by what, and of which `cards` on the Tablero it speaks."""
    if not (state.under_way and state.wait and (link := waiting_link(state))):
        return None
    if state.wait.player != seat:
        return {"player": state.wait.player}
    # The opponent's effects by hand, which belong to no ability, may name cards that only they know.
    ability = script_of(link) if link.player == seat or link.action != "aside" else None
    has_card = link.card.id > 0
    cards = [card.id for role in ("that", "it") for card in link.context.cards.get(role, ()) if card in state.in_play]
    return {
        "player": seat,
        "name": link.card.spec.name if has_card else "",
        "text": text_of(ability) if ability else "",
        "printed": printed(link.card.spec) if has_card else None,
        "cards": cards,
    }


def last_look(seen: Seen, seat: Player | None) -> dict[str, Any] | None:
    """The hidden cards that a text last showed this viewer, if it was in this turn."""
    for fact in (fact for step in reversed(seen.steps) for fact in reversed(step.facts)):
        if isinstance(fact, facts.TurnStarted | facts.AsaltoEnded):
            break
        if isinstance(fact, facts.Looked) and fact.viewer in (None, seat) and (names := [*filter(None, fact.names)]):
            texts = {name: printed(seen.setup.cards[name]) for name in names}
            return {"owner": fact.player, "zone": fact.zone, "names": names, "printed": texts}
    return None
