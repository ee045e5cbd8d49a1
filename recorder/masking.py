"""A line as it may be shown to somebody who is not a judge."""

from dataclasses import replace

from engine.model.moves import Move
from schemas.cards.card_files import CardSet
from schemas.files.quotes import NAME, quoted, split_names
from schemas.files.text import fold
from schemas.notation.moves import read_move, write_move
from schemas.words.errors import UnreadableError


def _searches(move: Move, cards: CardSet) -> bool:
    abilities = [move.by_hand] if move.by_hand else cards.specs[move.card.name].abilities if move.card else []
    return any(effect.operation == "search" for ability in abilities for effect in ability.effects)


def _tells_hidden_cards(move: Move) -> bool:
    sides = move.position.sides.values() if move.position else ()
    return move.verb == "apoyo" or any(any(cards or ()) for side in sides for cards in side.hidden_zones().values())


def _without_what_was_found(line: str) -> str:
    """The other effects stay, since an opponent may be asked to confirm them."""
    skeleton, names = split_names(line)
    first, *after = skeleton.split(NAME)
    shown, so_far = first, fold(first)
    for name, words in zip(names, after, strict=True):
        is_found = so_far.rfind("busca") > so_far.rfind("mazo tangible") or " sobre" in so_far
        shown += ("…" if is_found else quoted(name)) + words
        so_far += f" {fold(words)}"
    return shown


def public_line(line: str, cards: CardSet) -> str:
    """Both players may read a table's device, so it does not repeat what only one of them knows."""
    try:
        move = read_move(line, cards)
    except UnreadableError:
        return "…"
    if move.verb == "mueve":
        return "Juez mueve …"
    if _tells_hidden_cards(move):
        return f"{line.partition(':')[0].removesuffix(' fuera de lista')}: …"
    if move.by_hand and _searches(move, cards):
        return _without_what_was_found(line)
    if move.chosen and _searches(move, cards):
        return f"{write_move(replace(move, chosen=(), area=None, payment=None))} sobre …"
    return line
