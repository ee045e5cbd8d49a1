"""Reading a printed ability: every way that it could be meant, or the words at which reading stopped."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final

from engine.model.abilities import Ability
from engine.model.nodes import encode
from schemas.cards.fixed_form.abilities import ability_from
from schemas.cards.fixed_form.reader import CardContext, with_its_spelling
from schemas.cards.prose import grammar  # noqa: F401 - importing it registers the rules
from schemas.cards.prose.meaning.abilities import readings
from schemas.cards.prose.meaning.parts import Clause
from schemas.cards.prose.reminders import without_reminders
from schemas.cards.prose.words.chart import Chart, TooIntricateError
from schemas.cards.prose.words.names import given_parses
from schemas.cards.prose.words.patterns import KNOWN_WORDS
from schemas.cards.prose.words.tokens import Token, tokens_of
from schemas.cards.prose.words.vocabulary import verbs

MOST_WORDS: Final = 150
_MOST_PARSES: Final = 48


@dataclass(frozen=True, slots=True)
class Reading:
    """What came of a text. `abilities` are its meanings that can be played, and `unread` the words that stopped it."""

    abilities: tuple[Ability, ...] = ()
    # Whether it also has, or only has, a meaning that cannot be played.
    has_unplayable: bool = False
    unread: tuple[Token, ...] = ()

    @property
    def certain(self) -> Ability | None:
        return self.abilities[0] if len(self.abilities) == 1 and not self.has_unplayable else None


def _unread(tokens: list[Token], given: Any, furthest: int) -> tuple[Token, ...]:
    """The words that the vocabulary lacks, and the one at which reading stopped."""
    covered = {at for (_, start), parses in given.items() for end in parses for at in range(start, end)}
    known = (at in covered or each.word in KNOWN_WORDS or each.word in verbs() for at, each in enumerate(tokens))
    unknown = [at for at, is_known in enumerate(known) if not is_known and tokens[at].word.isalpha()]
    stop = min(furthest, len(tokens) - 1)
    while stop > 0 and not tokens[stop].printed.isalnum() and stop == len(tokens) - 1:
        stop -= 1
    return tuple(tokens[at] for at in sorted({stop, *unknown}))


def _meanings(chart: Chart, card: CardContext, reminders: tuple[Clause, ...]) -> Iterator[Ability | None]:
    for keywords in chart.whole("keyword_line"):
        yield ability_from({"keywords": tuple(dict.fromkeys(keywords))}, card.kind)
    parses = chart.whole("ability")
    if len(parses) > _MOST_PARSES:
        raise TooIntricateError
    for head, steps in parses:
        yield from readings(card.kind, dict(head), steps, reminders)


@lru_cache(maxsize=4096)
def read_prose(text: str, card: CardContext) -> Reading:
    tokens = tokens_of(text)
    if not tokens or len(tokens) > MOST_WORDS:
        return Reading(unread=tuple(tokens[MOST_WORDS : MOST_WORDS + 1]))
    try:
        tokens, reminders = without_reminders(tokens, text, card)
        given = given_parses(tokens, text, card.name, card.traits)
        chart = Chart(tokens, given)
        meanings = {each and encode(each): each for each in _meanings(chart, card, reminders)}
    except TooIntricateError:
        return Reading(has_unplayable=True)
    if not meanings:
        return Reading(unread=_unread(tokens, given, chart.furthest))
    played = [each and with_its_spelling(each, card) for each in meanings.values()]
    return Reading(tuple(each for each in played if each), None in played)
