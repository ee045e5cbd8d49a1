"""Reading one ability of a card, from its printed text or its `guion`."""

from collections.abc import Collection
from dataclasses import replace
from typing import Final

from engine.model.abilities import Ability
from engine.model.terms import Kind
from schemas.cards.edition_1 import abilities as edition_1
from schemas.cards.fixed_form import BY_HAND
from schemas.files.text import normalise

NEWEST_EDITION: Final = 2


def read_ability(
    number: int, text: str, name: str, kind: Kind, traits: Collection[str], edition: int, guion: str = ""
) -> Ability:
    """Reads an ability from its printed `text` in this edition, or from its `guion`, which all editions read alike."""
    if edition == 1 and not guion:
        return edition_1.read_ability(number, text, kind, traits)
    # Building its grammar takes time that a record in edition 1 need not spend.
    from schemas.cards.fixed_form import reader

    card = reader.CardContext(name, kind, frozenset(traits))
    if normalise(guion).removesuffix(".") == BY_HAND:
        ability = reader.framed(text, card, "", header_only=True)
    else:
        ability = reader.read_fixed(guion, card) if guion else _read_printed(text, card)
    return replace(ability, number=number, text=text, guion=guion)


def _read_printed(text: str, card: "CardContext") -> Ability:
    from schemas.cards.fixed_form.reader import framed, read_fixed
    from schemas.cards.prose.reader import read_prose

    reading = read_prose(text, card)
    if reading.certain and reading.certain.fixed == text:
        return reading.certain
    fixed = read_fixed(text, card)
    # What is written as `understood` would write it means that, whatever else it might as prose.
    if not fixed.unread and (fixed.fixed == text or not (reading.abilities or reading.has_unplayable)):
        return fixed
    return reading.certain or framed(text, card, text[reading.unread[0].start :] if reading.unread else text)
