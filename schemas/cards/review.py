"""What an organiser needs to mend an ability that is not automatic. Nothing here is ever played by itself."""

from dataclasses import dataclass
from typing import Literal

from engine.model.abilities import Ability
from engine.model.cards import CardSpec
from schemas.cards.card_files import CardSet
from schemas.cards.reader import read_ability
from schemas.cards.suggestions import nearest_phrase

# "words": some are not understood. "ambiguous": it reads in several ways. "unplayable": it reads, but cannot be played.
Obstacle = Literal["words", "ambiguous", "unplayable"]


@dataclass(frozen=True, slots=True)
class Rewording:
    """A guion that says what the card does, in the fixed form.

    It is one `reading` of the whole text; the text `respelled`, with `changed` put right; the text `without` the words
    `changed`; or its first sentences, with the rest `by_hand`, which is the only kind that is not automatic.
    """

    guion: str
    how: Literal["reading", "respelled", "without", "by_hand"]
    changed: str = ""


@dataclass(frozen=True, slots=True)
class Review:
    """`marks` are the (start, end) of the unread words in `text`, which is the guion if there is one."""

    text: str
    obstacle: Obstacle
    marks: tuple[tuple[int, int], ...]
    rewordings: tuple[Rewording, ...]


def review(ability: Ability, spec: CardSpec, cards: CardSet) -> Review | None:
    """Why the ability is not automatic. None if it is, or if its guion leaves it to people."""
    if ability.level == "automatic" or not ability.unread:
        return None
    text = ability.guion or ability.text
    start = max(0, text.find(ability.unread.split()[0]))
    nearest = nearest_phrase(ability, spec, cards)
    fixed = nearest and read_ability(1, nearest, spec.name, spec.kind, cards.traits, 2).fixed
    rewordings = (Rewording(fixed, "respelled"),) if fixed else ()
    return Review(text, "words", ((start, start + len(ability.unread.split()[0])),), rewordings)
