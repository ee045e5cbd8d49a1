"""What is asked of a card, as a call that gives its filter."""

from typing import Any

from engine.script.phrases import filters as asked
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Call, call, playable
from schemas.cards.prose.words.names import Trait


def has_trait(it: Trait) -> Call:
    return call(asked.HasTrait, trait=it.trait, spelling=it.spelling)


def whose(who: Any) -> Call:
    return call(asked.Whose, who=who)


def status(it: str) -> Call:
    return call(asked.HasStatus, status=it)


def is_not(it: Any) -> Call:
    return call(negated_filter, filter=it)


def negated_filter(d: Discourse, filter: Any) -> asked.IsNot | tuple[asked.IsNot, ...]:
    found = d.value(filter)
    playable(not isinstance(found, tuple))
    return tuple(map(asked.IsNot, found.filters)) if isinstance(found, asked.IsEither) else asked.IsNot(found)


def either_of(it: tuple[Any, ...]) -> Any:
    return it[0] if len(it) == 1 else call(asked.IsEither, filters=it)


def one_of(it: tuple[Any, ...]) -> Any:
    if all(each.function is asked.IsA for each in it):
        return call(asked.IsA, nouns=tuple(noun for each in it for noun in dict(each.parts)["nouns"]))
    flat = [one for each in it for one in (dict(each.parts)["filters"] if each.function is asked.IsEither else (each,))]
    return either_of(tuple(flat))
