"""The `Lenguaje` header: the edition of the card language in which a record's cards are read."""

from collections.abc import Iterable
from typing import Final

from schemas.cards.card_files import CardSet
from schemas.cards.editions import better_understood
from schemas.cards.reader import NEWEST_EDITION
from schemas.files.quotes import split_names
from schemas.files.text import normalise
from schemas.words.errors import excerpt, unreadable
from schemas.words.phrases import Phrase, phrase

LANGUAGE: Final = "Lenguaje"
# Before there were editions, `Lenguaje` was a note like any other. Such a note is kept under this name.
AS_A_NOTE: Final = "Idioma"
_HUMAN_LANGUAGES: Final = ("es", "espanol", "castellano", "spanish", "en", "ingles", "english")
_MOST_NAMED: Final = 5


def is_a_human_language(value: str) -> bool:
    return normalise(value) in _HUMAN_LANGUAGES


def read_edition(value: str) -> int:
    if normalise(value) not in map(str, range(1, NEWEST_EDITION + 1)):
        raise unreadable("edition", value=excerpt(value), newest=NEWEST_EDITION)
    return int(normalise(value))


def edition_notices(cards: CardSet, lines: Iterable[str]) -> list[Phrase]:
    """A warning, for a record with no edition, if the newest would understand more of the cards in these lines."""
    if cards.edition == NEWEST_EDITION or cards.is_automatic:
        return []
    typed = dict.fromkeys(split_names("\n".join(lines))[1])
    names = better_understood(cards, dict.fromkeys(filter(None, map(cards.find, typed))))
    shown = [*names[:_MOST_NAMED], "…"] if len(names) > _MOST_NAMED else names
    return [phrase("warning.newer_edition", names=shown, newest=NEWEST_EDITION)] if names else []
