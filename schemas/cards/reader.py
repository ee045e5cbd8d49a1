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
    """Reads an ability from its printed `text` in this edition, or from its `guion`, which all editions read alike.

    `traits` are the especies, banderas and names of its set.
    """
    if edition == 1 and not guion:
        return edition_1.read_ability(number, text, kind, traits)
    # Building their grammars takes time that a record which needs neither should not spend.
    from schemas.cards.fixed_form import reader

    card = reader.CardContext(name, kind, frozenset(traits))
    if normalise(guion).removesuffix(".") == BY_HAND:
        ability = reader.framed(text, card, "", header_only=True)
    elif guion:
        ability = reader.read_fixed(guion, card)
    else:
        from schemas.cards.printed import read_printed

        ability = read_printed(text, card)
    return replace(ability, number=number, text=text, guion=guion)
