"""A line as a device sends it, and as a device may be shown it again."""

from dataclasses import dataclass, replace
from typing import Any

from engine.moves import RESULT_VERBS, Move
from recorder.errors import ForbiddenError
from recorder.live.actors import Actor
from recorder.live.appending import Draft
from schemas.card_files import CardSet
from schemas.errors import UnreadableError
from schemas.notation.moves import read_move, write_move
from schemas.notation.reader import line_parts
from schemas.phrases import phrase
from schemas.text import tidy


@dataclass(frozen=True, slots=True)
class SentLine:
    move: Move
    comment: str

    def note(self, draft: Draft) -> dict[str, Any]:
        return {"note": draft.log.keep_text(self.comment)} if self.comment else {}


def read_line(text: str, cards: CardSet, actor: Actor) -> SentLine:
    """A `!` says nothing here: a table records whatever happened, and a seat may not break a rule."""
    if len(text.strip().splitlines()) > 1:
        raise UnreadableError(phrase("live.one_line"))
    bare, _, comment = line_parts(tidy(text))
    move = read_move(bare, cards)
    if move.verb in RESULT_VERBS and not actor.is_judge:
        raise ForbiddenError(phrase("live.judges_only"))
    return SentLine(move, "" if comment.startswith("=") else comment.strip())


def _searches(move: Move, cards: CardSet) -> bool:
    abilities = [move.by_hand] if move.by_hand else cards.specs[move.card.name].abilities if move.card else []
    return any(effect.operation == "search" for ability in abilities for effect in ability.effects)


def _tells_hidden_cards(move: Move) -> bool:
    sides = move.position.sides.values() if move.position else ()
    return move.verb == "apoyo" or any(any(cards or ()) for side in sides for cards in side.hidden_zones().values())


def as_shown_to(actor: Actor, line: str, cards: CardSet) -> str:
    """Both players may read a table's device, so it does not repeat what only one of them knows."""
    if actor.is_judge:
        return line
    try:
        move = read_move(line, cards)
    except UnreadableError:
        return "…"
    if _tells_hidden_cards(move) or (move.by_hand and _searches(move, cards)):
        return f"{line.partition(':')[0].removesuffix(' fuera de lista')}: …"
    if move.chosen and _searches(move, cards):
        return f"{write_move(replace(move, chosen=(), area=None, payment=None))} sobre …"
    return line
