"""What a seat is told of the question that a text is waiting for."""

from typing import NotRequired, TypedDict

from engine.model.abilities import Ability
from engine.model.nodes import encode
from engine.model.state import State
from engine.model.terms import Player
from engine.rules.chain import waiting_link
from engine.script.listeners import script_of
from replay_ui.story.printed import printed
from replay_ui.story.shapes import PrintedCard
from schemas.cards.fixed_form.reader import describe


class SeatQuestion(TypedDict):
    """Everybody knows who is asked. Only they are told by what, and of which `cards` on the Tablero it speaks."""

    player: Player
    name: NotRequired[str]
    text: NotRequired[str]
    printed: NotRequired[PrintedCard | None]
    cards: NotRequired[list[int]]


def text_of(ability: Ability) -> str:
    """Its printed text, or its fixed form if it was put off or gained."""
    return ability.text or (describe(encode(ability)) if ability.effects else "")


def question_for(state: State, seat: Player | None) -> SeatQuestion | None:
    if not (state.under_way and state.wait and (link := waiting_link(state))):
        return None
    if state.wait.player != seat:
        return {"player": state.wait.player}
    # The opponent's effects by hand, which belong to no ability, may name cards that only they know.
    ability = script_of(link) if link.player == seat or link.action != "aside" else None
    has_card = link.card.id > 0
    cards = [card.id for role in ("that", "it") for card in link.context.cards.get(role, ()) if card in state.in_play]
    return {
        "player": state.wait.player,
        "name": link.card.spec.name if has_card else "",
        "text": text_of(ability) if ability else "",
        "printed": printed(link.card.spec) if has_card else None,
        "cards": cards,
    }
