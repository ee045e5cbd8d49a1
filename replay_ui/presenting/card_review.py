"""The organiser's review of cards: which come first, and what is shown of each."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Final

from engine.model.abilities import Ability
from engine.model.cards import CardSpec
from recorder.organising.setup.card_versions import find_cards
from replay_ui.presenting.understanding import is_unread
from schemas.cards.card_files import CardSet
from schemas.cards.review import review
from schemas.files.text import has_words, tidy
from schemas.log.entries import digest

_WORD: Final = re.compile(r"\w+")
_SHOWS: Final[dict[str, Callable[[Ability], bool]]] = {
    "by_hand": lambda ability: ability.level != "automatic",
    "automatic": lambda ability: ability.level == "automatic",
    "guion": lambda ability: bool(ability.guion),
}


def in_review_order(cards: CardSet, at_first: CardSet, held: Mapping[str, int], words: str, show: str) -> list[str]:
    """The cards that were asked for: those with an unread ability first, and then by how many lists hold them.

    They are sorted and filtered as they were `at_first`, so that one which is mended keeps its place.
    """

    def abilities(name: str) -> tuple[Ability, ...]:
        return at_first.specs.get(name, cards.specs[name]).abilities

    def rank(name: str) -> tuple[bool, bool, int]:
        return not has_words(name, words), not any(map(is_unread, abilities(name))), -held.get(name, 0)

    found = find_cards(cards, words) if words else cards.specs
    return sorted((name for name in found if not show or any(map(_SHOWS[show], abilities(name)))), key=rank)


def taken_rewordings(spec: CardSpec, cards: CardSet) -> list[int]:
    """The abilities whose guion is a rewording of their printed text. Taking it away loses nothing that was typed."""
    if not any(each.guion for each in spec.abilities):
        return []
    taken = []
    for ability, printed in zip(spec.abilities, cards.tried(spec.name, [""] * len(spec.abilities)), strict=True):
        found = review(printed, spec, cards) if ability.guion else None
        if found and any(tidy(each.guion) == ability.guion for each in found.rewordings):
            taken.append(ability.number)
    return taken


def marked_pieces(text: str, marks: Sequence[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
    """All of a text in pieces, each with whether it is marked. Marks may overlap."""
    done = 0
    for start, end in sorted(marks):
        if end > max(start, done):
            yield text[done:start], False
            yield text[max(start, done) : end], True
            done = end
    yield text[done:], False


def where_it_differs(text: str, others: Sequence[str]) -> list[tuple[int, int]]:
    """The spans of the words that tell one reading from the others, which are often nearly the same."""
    own, spans = list(_WORD.finditer(text)), set[tuple[int, int]]()
    for other in others:
        changes = SequenceMatcher(None, [each[0] for each in own], _WORD.findall(other)).get_opcodes()
        spans |= {(own[i].start(), own[j - 1].end()) for change, i, j, _, _ in changes if change != "equal" and j > i}
    return sorted(spans)


def card_anchor(name: str) -> str:
    return f"card-{digest(name)[:10]}"
