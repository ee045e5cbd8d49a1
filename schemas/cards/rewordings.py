"""Texts close to one that is not understood, to try in its place. Each changes or leaves out as little as it can."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Final, Literal, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from schemas.cards.prose.words.patterns import KNOWN_WORDS
from schemas.cards.prose.words.tokens import Token
from schemas.cards.prose.words.vocabulary import NUMBERS, verbs
from schemas.files.quotes import QUOTED

_NEAR_ENOUGH: Final = 0.7
_MOST_SPELLINGS: Final = 4
_PARENTHESIS: Final = re.compile(r" ?\([^()]*\)")
# Quoted names and parentheses are matched only so that the marks inside them are passed over.
_SENTENCE_END: Final = re.compile(rf"{QUOTED}|\([^()]*\)|(\.(?:\s+|$))")
_CLAUSE_START: Final = re.compile(rf"{QUOTED}|\([^()]*\)|(,|\s(?=(?:y|e|pero|que|aunque|sin|hasta|con)\s))")


class Candidate(NamedTuple):
    text: str
    how: Literal["respelled", "without"]
    changed: str


@cache
def _all_words() -> list[str]:
    return sorted({*KNOWN_WORDS, *verbs(), *NUMBERS})


def respelled(text: str, unknown: Sequence[Token], traits: frozenset[str]) -> Iterator[Candidate]:
    """The text with each unknown word as one that it is close to."""
    words = [*_all_words(), *sorted(each.partition(":")[2] for each in traits if not each.startswith("nombre:"))]
    near = [
        process.extract(each.word, words, scorer=OSA.normalized_similarity, score_cutoff=_NEAR_ENOUGH, limit=None)
        for each in unknown
    ]
    for rank in range(min(_MOST_SPELLINGS, max(map(len, near))) if near and all(near) else 0):
        mended = text
        for token, found in reversed([*zip(unknown, near, strict=True)]):
            mended = mended[: token.start] + found[min(rank, len(found) - 1)][0] + mended[token.end :]
        yield Candidate(mended, "respelled", ", ".join(each.printed for each in unknown))


def sentences(text: str) -> list[tuple[int, int]]:
    ends = [match.end() for match in _SENTENCE_END.finditer(text) if match[1] and match.end() < len(text)]
    return [*zip([0, *ends], [*ends, len(text)], strict=True)]


def _without(text: str, start: int, end: int) -> Candidate:
    return Candidate(text[:start] + text[end:], "without", text[start:end].strip(" ,."))


def shortened(text: str, stopped_at: int | None) -> Iterator[Candidate]:
    """The text without the parenthesis, the end of a sentence or the sentence in which reading stopped.

    With no such place, it is any of them.
    """

    def holds_it(start: int, end: int) -> bool:
        return stopped_at is None or start <= stopped_at <= end

    yield from (
        _without(text, *each.span()) for each in _PARENTHESIS.finditer(text) if each.start() and holds_it(*each.span())
    )
    whole = sentences(text)
    for start, end in reversed([each for each in whole if holds_it(*each)]):
        end_of_words = start + len(text[start:end].rstrip(". "))
        starts = [each.start() for each in _CLAUSE_START.finditer(text, start, end) if each[1]]
        latest = [each for each in reversed(starts) if stopped_at is None or each <= stopped_at][:2]
        yield from (_without(text, each, end_of_words) for each in latest)
        # The first sentence has the header, without which the rest would be another ability.
        if start:
            yield _without(text, start, end)
