"""Reading a printed ability: every way that it could be meant, or the words at which reading stopped."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Final

from engine.model.abilities import Ability
from engine.model.nodes import encode
from schemas.cards.fixed_form.abilities import ability_from
from schemas.cards.fixed_form.reader import CardContext, with_its_spelling
from schemas.cards.prose import grammar  # noqa: F401 - importing it registers the rules
from schemas.cards.prose.doubts import is_in_doubt
from schemas.cards.prose.meaning.abilities.lines import readings
from schemas.cards.prose.meaning.parts import Call
from schemas.cards.prose.reminders import without_reminders
from schemas.cards.prose.words.chart import Chart, Parses, TooIntricateError
from schemas.cards.prose.words.names import given_parses
from schemas.cards.prose.words.patterns import KNOWN_WORDS
from schemas.cards.prose.words.tokens import Token, tokens_of
from schemas.cards.prose.words.vocabulary import verbs

MOST_WORDS: Final = 150
_MOST_PARSES: Final = 48
# In characters: reading often stops at the article or pronoun just before a word that it lacks.
_NEARBY: Final = 2


@dataclass(frozen=True, slots=True)
class Reading:
    """What came of a text. `abilities` are its meanings that can be played."""

    abilities: tuple[Ability, ...] = ()
    # Whether it also has, or only has, a meaning that cannot be played.
    has_unplayable: bool = False
    # The words that the vocabulary lacks, and the one that no pattern got past.
    unknown: tuple[Token, ...] = ()
    stopped_at: Token | None = None

    @property
    def unread(self) -> list[Token]:
        is_explained = self.unknown and self.stopped_at and self.unknown[0].start - self.stopped_at.end < _NEARBY
        stopped_at = [self.stopped_at] if self.stopped_at and not is_explained else []
        return sorted({*self.unknown, *stopped_at}, key=lambda each: each.start)

    @property
    def certain(self) -> Ability | None:
        return self.abilities[0] if len(self.abilities) == 1 and not self.has_unplayable else None


def _unread(tokens: list[Token], given: dict[tuple[str, int], Parses], furthest: int) -> Reading:
    covered = {at for (_, start), parses in given.items() for end in parses for at in range(start, end)}
    words = [each for at, each in enumerate(tokens) if each.word.isalpha() and at not in covered]
    unknown = tuple(each for each in words if each.word not in KNOWN_WORDS and each.word not in verbs())
    # A mark of punctuation would tell nobody anything, so it is the word after it, or else the last one.
    said = [each for each in tokens[furthest:] if any(map(str.isalnum, each.printed))]
    last = [each for each in tokens if any(map(str.isalnum, each.printed))] or tokens
    return Reading(unknown=unknown, stopped_at=said[0] if said else last[-1])


def _as_gained(text: str, card: CardContext) -> Ability | None:
    ability = read_prose(text, CardContext("", "entidad", card.traits)).certain
    return ability and replace(ability, fixed="")


def _meanings(chart: Chart, card: CardContext, reminders: tuple[Call, ...]) -> Iterator[Ability | None]:
    for keywords in chart.whole("keyword_line"):
        yield ability_from({"keywords": tuple(dict.fromkeys(keywords))}, card.kind)
    parses = chart.whole("ability")
    if len(parses) > _MOST_PARSES:
        raise TooIntricateError
    for head, steps in parses:
        yield from readings(card.kind, dict(head), steps, reminders, lambda text: _as_gained(text, card))


@lru_cache(maxsize=4096)
def read_prose(text: str, card: CardContext) -> Reading:
    tokens = tokens_of(text)
    if not tokens or len(tokens) > MOST_WORDS:
        return Reading(stopped_at=tokens[MOST_WORDS] if tokens else None)
    try:
        tokens, reminders = without_reminders(tokens, text, card)
        given = given_parses(tokens, text, card.name, card.traits)
        chart = Chart(tokens, given)
        meanings = {each and encode(each): each for each in _meanings(chart, card, reminders)}
    except TooIntricateError:
        return Reading(has_unplayable=True)
    if not meanings:
        return _unread(tokens, given, chart.furthest)
    played = [each and with_its_spelling(each, card) for each in meanings.values()]
    has_unplayable = None in played or is_in_doubt([each.word for each in tokens], card.kind)
    return Reading(tuple(each for each in played if each), has_unplayable)
