"""Finding a player's name in what people wrote, however much of it they used and however they spelt it."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from schemas.files.text import normalise

ERASED: Final = "[…]"
# An accent may have been typed apart from its letter.
_WORD: Final = re.compile(r"(?:[^\W_][\u0300-\u036f]*)+")
_SEVERAL: Final = re.compile(rf"{re.escape(ERASED)}(?:[ '’_-]+{re.escape(ERASED)})+")
_PARTICLES: Final = frozenset(("del", "las", "los", "dos", "das", "van", "von", "der", "the"))


def _words(text: str) -> list[str]:
    return [normalise(each) for each in _WORD.findall(text)]


def _places(names: list[list[str]], words: list[str]) -> Iterator[range]:
    """Where each of the names is, whole, among the words."""
    for name in names:
        for at, word in enumerate(words):
            if word == name[0] and words[at : at + len(name)] == name:
                yield range(at, at + len(name))


class Name:
    """A player's name, in each of its `spellings`. `others` are those of players and cards, which may share a word."""

    def __init__(self, spellings: Iterable[str], others: Iterable[str]) -> None:
        # A single letter is a seat or a preposition.
        self._whole = [words for words in map(_words, spellings) if len("".join(words)) > 1]
        self._telling = {word for name in self._whole for word in name if len(word) > 2} - _PARTICLES
        self._others = [
            words for words in map(_words, others) if words not in self._whole and self._has_a_word_of(words)
        ]

    def _has_a_word_of(self, words: list[str]) -> bool:
        return any(word in name for name in self._whole for word in words)

    def _named_at(self, typed: list[str], is_about_them: bool) -> set[int]:
        words = [normalise(each) for each in typed]
        others = list(_places(self._others, words))
        # "Ana" is not in "Ana Ruiz", who is somebody else, but "Ana Lobo" is there though a card is called "Lobo".
        whole = {
            at
            for place in _places(self._whole, words)
            if not any(place[0] in other and place[-1] in other for other in others)
            for at in place
        }
        parts = {at for at, word in enumerate(words) if word in self._telling}
        # Alone and in lower case, "alma" or "rosa" is only a word, unless the text is about that player.
        likely = {at for at in parts if is_about_them or not typed[at].islower() or parts & {at - 1, at + 1}}
        return whole | likely.difference(*others)

    def taken_out_of(self, text: str, is_about_them: bool = True) -> str:
        """The text with ERASED in place of the name, and of each part of it."""
        found = list(_WORD.finditer(text))
        named_at = self._named_at([each[0] for each in found], is_about_them)
        for at in sorted(named_at, reverse=True):
            text = text[: found[at].start()] + ERASED + text[found[at].end() :]
        return _SEVERAL.sub(ERASED, text) if named_at else text
