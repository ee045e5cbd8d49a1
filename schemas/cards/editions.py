"""Comparing how two editions of the card language read the same cards."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Final

from engine.model.abilities import Ability, Level
from engine.model.cards import CardSpec
from schemas.cards.card_files import CardSet
from schemas.cards.reader import NEWEST_EDITION, read_ability
from schemas.files.text import normalise

_LEAST_FIRST: Final[tuple[Level, ...]] = ("manual", "framed", "automatic")


@dataclass(frozen=True, slots=True)
class Rereading:
    """An ability whose words are the same, and which is played in another way. `understood` is the new one."""

    card: str
    number: int
    text: str
    was: Level
    level: Level
    understood: str


def _plays_alike(was: Ability, now: Ability) -> bool:
    """Whether two editions give an ability the same meaning.

    They may build it from different nodes, so its spellings in the fixed form are compared.
    """
    # Imported here because a record in edition 1 need not load the fixed form.
    from schemas.cards.fixed_form.reader import spelled

    if was.level != now.level or was.level == "manual":
        return was.level == now.level

    def meaning(ability: Ability, other: Ability) -> str:
        # Only a trigger can be declined.
        ability = replace(ability, optional=ability.optional and bool(ability.events or ability.when))
        text = spelled(ability)
        # What a RESPUESTA of edition 1 answers has no spelling, and the same words mean the same in the other.
        if text is None and [*map(type, ability.conditions)] == [*map(type, other.conditions)]:
            text = spelled(replace(ability, conditions=other.conditions))
        return normalise(text or ability.text)

    return meaning(was, now) == meaning(now, was)


def rereadings(old: CardSet, new: CardSet) -> Iterator[Rereading]:
    """The abilities whose words are the same in both sets, and which are played differently."""
    for name, spec in new.specs.items():
        if earlier := old.find(name):
            for was, now in zip(old.specs[earlier].abilities, spec.abilities, strict=False):
                if (was.text, was.guion) == (now.text, now.guion) and not _plays_alike(was, now):
                    yield Rereading(name, now.number, now.text, was.level, now.level, now.fixed)


@lru_cache(maxsize=1024)
def _gains(spec: CardSpec, traits: frozenset[str]) -> bool:
    def newest(ability: Ability) -> Level:
        return read_ability(ability.number, ability.text, spec.name, spec.kind, traits, NEWEST_EDITION).level

    printed = (each for each in spec.abilities if each.level != "automatic" and not each.guion)
    return any(_LEAST_FIRST.index(newest(each)) > _LEAST_FIRST.index(each.level) for each in printed)


def better_understood(cards: CardSet, names: Iterable[str]) -> list[str]:
    """The named cards of which the newest edition would understand more. Automatic abilities are not read again."""
    return [name for name in names if cards.specs[name].unread and _gains(cards.specs[name], cards.terms)]
