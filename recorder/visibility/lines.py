"""A line as it may be shown to somebody who is not a judge."""

from dataclasses import replace

from engine.model.abilities import Ability
from engine.model.moves import Move
from engine.model.nodes import within
from engine.model.terms import HIDDEN_ZONES
from engine.script.effects.flow import Later
from engine.script.effects.on_cards import OnCards
from schemas.cards.card_files import CardSet
from schemas.files.quotes import NAME, quoted, split_names
from schemas.files.text import normalise
from schemas.notation.lines.moves import read_move, without_despite, write_move
from schemas.words.errors import UnreadableError


def _abilities(move: Move, cards: CardSet) -> tuple[Ability, ...]:
    return (move.by_hand,) if move.by_hand else cards.specs[move.card.name].abilities if move.card else ()


def _chooses_unseen_cards(move: Move, cards: CardSet) -> bool:
    effects = within(_abilities(move, cards), OnCards)
    return any(
        each.selector.is_in_hidden_zone and (each.is_secret or each.selector.zone == "tangible") for each in effects
    )


def _is_of_unprinted_text(move: Move, cards: CardSet) -> bool:
    """Whether it uses an ability that was gained, or put off by hand, and which may therefore choose anything."""
    if move.card is None or move.verb not in ("activa", "responde", "resuelve"):
        return False
    spec = cards.specs[move.card.name]
    if (move.ability or 0) > len(spec.abilities):
        return True
    if move.verb == "resuelve":
        return not (any(each.needs_choice for each in spec.triggered) or within(spec.abilities, Later))
    return not spec.activated


def _unseen_names(move: Move) -> set[str]:
    """The names of the cards that `aplica` moves or looks at in a hidden zone."""
    secret = (each for each in within(move.by_hand, OnCards) if each.is_secret)
    return {ref.name for effect in secret for ref in effect.cards.refs if ref.zone in HIDDEN_ZONES}


def _tells_hidden_cards(move: Move) -> bool:
    sides = move.position.sides.values() if move.position else ()
    return move.verb == "apoyo" or any(any(cards or ()) for side in sides for cards in side.hidden_zones().values())


def _without_what_was_found(line: str, unseen: set[str], cards: CardSet) -> str:
    """The line without the cards that it finds. Its other effects stay, for an opponent to confirm."""
    skeleton, names = split_names(line)
    first, *after = skeleton.split(NAME)
    shown, so_far = first, normalise(first)
    for name, words in zip(names, after, strict=True):
        is_found = so_far.rfind("busca") > so_far.rfind("mazo tangible") or " sobre" in so_far
        shown += ("…" if is_found or cards.find(name) in unseen else quoted(name)) + words
        so_far += f" {normalise(words)}"
    return shown


def redact_line(line: str, cards: CardSet) -> str:
    """The line without what only one player knows, since both may read a table's device."""
    line = without_despite(line)
    try:
        move = read_move(line, cards)
    except UnreadableError:
        return "…"
    if move.verb == "mueve":
        return "Juez mueve …"
    if _tells_hidden_cards(move):
        return f"{line.partition(':')[0].removesuffix(' fuera de lista')}: …"
    if move.by_hand and ((unseen := _unseen_names(move)) or _chooses_unseen_cards(move, cards)):
        return _without_what_was_found(line, unseen, cards)
    if move.chosen and move.verb == "elige":
        return f"{move.player} elige …"
    if move.chosen and (_chooses_unseen_cards(move, cards) or _is_of_unprinted_text(move, cards)):
        return f"{write_move(replace(move, chosen=(), area=None, payment=None))} sobre …"
    return line
