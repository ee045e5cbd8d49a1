"""Reading one ability of a card, from its printed text or its `guion`."""

from collections.abc import Collection
from dataclasses import replace
from typing import Final

from engine.model.abilities import Ability
from engine.model.terms import Kind
from schemas.cards.edition_1 import abilities as edition_1

NEWEST_EDITION: Final = 2
BY_HAND: Final = "a mano"


def read_ability(
    number: int, text: str, name: str, kind: Kind, traits: Collection[str], edition: int, guion: str = ""
) -> Ability:
    """`edition` decides how the printed `text` is read. A `guion` is read in its place, the same in every edition."""
    ability = edition_1.read_ability(number, guion or text, kind, traits)
    fixed = ability.text if ability.level == "automatic" else BY_HAND
    return replace(ability, text=text, guion=guion, fixed=fixed if guion or edition > 1 else "")
