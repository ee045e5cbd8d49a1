"""What a seat is told of the question that a text is waiting for."""

from typing import Any

from engine.model.abilities import Ability
from engine.model.nodes import encode
from engine.model.state import Link, State
from engine.model.terms import Player
from engine.script.listening import script_of
from replay_ui.story.printed import printed
from schemas.cards.fixed_form.reader import describe


def text_of(ability: Ability) -> str:
    """One that was put off or gained has no printed text."""
    return ability.text or (describe(encode(ability)) if ability.effects else "")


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
