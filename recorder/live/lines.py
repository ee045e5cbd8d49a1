"""A line as a device sends it, and as a device may be shown it again."""

from dataclasses import dataclass, replace

from engine.model.moves import JUDGES_VERBS, Move
from recorder.errors import ForbiddenError
from recorder.log.actors import Actor
from recorder.visibility.lines import redact_line
from schemas.cards.card_files import CardSet
from schemas.files.text import tidy
from schemas.notation.lines.moves import read_move
from schemas.notation.reader import line_parts
from schemas.words.errors import UnreadableError
from schemas.words.phrases import phrase


@dataclass(frozen=True, slots=True)
class SentLine:
    move: Move
    comment: str


def read_line(text: str, cards: CardSet, actor: Actor) -> SentLine:
    """Reads one line. A `!` says nothing here: a table records whatever happened, and a seat may break no rule."""
    if len(text.strip().splitlines()) > 1:
        raise UnreadableError(phrase("live.one_line"))
    bare, _, comment = line_parts(tidy(text))
    move = read_move(bare, cards)
    if move.verb in JUDGES_VERBS and not actor.is_judge:
        raise ForbiddenError(phrase("live.judges_only"))
    if move.despite and not actor.is_judge:
        move = replace(move, despite=None)
    return SentLine(move, "" if comment.startswith("=") else comment.strip())


def as_shown_to(actor: Actor, line: str, cards: CardSet) -> str:
    return line if actor.is_judge else redact_line(line, cards)
