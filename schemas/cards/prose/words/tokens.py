"""Printed text as tokens: words without case or accents, with each pronoun after its verb."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from schemas.cards.prose.words.conjugation import GROUPS, PAST, PRESENT
from schemas.cards.prose.words.patterns import KNOWN_WORDS
from schemas.cards.prose.words.vocabulary import ABBREVIATIONS, FILLERS, NOT_AFTER_A_PRONOUN, verbs
from schemas.files.quotes import NAME, QUOTED
from schemas.files.text import normalise

_PIECE: Final = re.compile(
    rf"({QUOTED})|[0-9]+|(?i:m[aá]x\.)|(?:[^\W\d_]|[\u0300-\u036f\xad])+|[^\s*_\u200b-\u200f\ufeff]"
)
_MARKS: Final = {"−": "-", "–": "-", "—": "-", "!": ".", "¡": "", **dict.fromkeys("·●▪◦►", "•")}
_ATTACHED: Final = re.compile(r"(\w{2,}?)(se|te)?(l[aoe]s?)?")
_OF_A_COUNTER: Final = re.compile(r"(?i:(conta|marca)dor(es)? de )$")
_PRONOUNS: Final = frozenset({"lo", "la", "los", "las", "le", "les", "se", "te"})
_TAKES_PRONOUNS: Final = frozenset({"imp", "s3", "inf", "ger"})


class Token(NamedTuple):
    """A word, and where it is in the text. `printed` is as it was printed, and for a quoted name without its quotes."""

    word: str
    printed: str
    start: int
    end: int


def is_verb(word: str, forms: frozenset[str]) -> bool:
    return any(each & forms for each in verbs().get(word, {}).values())


def _words_in(word: str) -> list[str]:
    """The words that are printed as this one: "del" is "de el", and "quítale" is "quita -le"."""
    if word in ABBREVIATIONS:
        return ABBREVIATIONS[word].split()
    if word not in KNOWN_WORDS and word not in verbs() and (match := _ATTACHED.fullmatch(word)):
        verb, *pronouns = match.groups()
        if is_verb(verb, _TAKES_PRONOUNS):
            return [verb, *(f"-{each}" for each in pronouns if each)]
    return [word]


def _pieces(text: str) -> Iterator[Token]:
    for match in _PIECE.finditer(text):
        # A counter's name is any word: "contador de Vela" has no verb.
        if _OF_A_COUNTER.search(text, max(0, match.start() - 15), match.start()) and match[0].isalpha():
            yield Token(normalise(match[0]), match[0], *match.span())
            continue
        if match[1]:
            yield Token(NAME, match[0][1:-1], *match.span())
        elif word := _MARKS.get(match[0], normalise(match[0]) or match[0]):
            yield from (Token(each, match[0], *match.span()) for each in _words_in(word))


def _is_a_pronoun(token: Token, verb: str) -> bool:
    is_an_article_too = token.word in ("la", "las", "los")
    return token.word in _PRONOUNS and not (is_an_article_too and verb in NOT_AFTER_A_PRONOUN)


def _without_fillers(tokens: list[Token]) -> list[Token]:
    words = [each.word for each in tokens]
    for filler in FILLERS:
        for at in range(len(words) - len(filler), -1, -1):
            if words[at] == filler[0] and words[at : at + len(filler)] == filler:
                del words[at : at + len(filler)], tokens[at : at + len(filler)]
    return tokens


def tokens_of(text: str) -> list[Token]:
    """The text's tokens. "La mata" and "mátala" give the same ones, and so do "la puedes matar" and its like."""
    tokens, found = _without_fillers([*_pieces(text)]), list[Token]()
    carried: list[Token] = []
    for token, following in zip(tokens, [*(each.word for each in tokens[1:]), ""], strict=False):
        if is_verb(token.word, PRESENT | PAST):
            while found and _is_a_pronoun(found[-1], token.word):
                carried.insert(0, found[-1]._replace(word=f"-{found.pop().word}"))
        found.append(token)
        meanings = verbs().get(token.word, {})
        is_auxiliary = ("can" in meanings or "must" in meanings) and is_verb(following, GROUPS["inf"])
        if not is_auxiliary and not ("have_done" in meanings and is_verb(following, GROUPS["part"])):
            found += carried
            carried = []
    return found
