"""Adding a clause to the grammar: something that a player does, or that a card does or undergoes."""

from collections.abc import Callable
from typing import Any, Final

from schemas.cards.prose.meaning.parts import Clause, Noun, call, sensible
from schemas.cards.prose.words.conjugation import PLURAL, Forms
from schemas.cards.prose.words.patterns import rule

THIRD_PERSON: Final = frozenset({"3", "3p", "s3", "s3p", "past3", "past3p"})


def deed(pattern: str, function: Callable[..., Any], /, **fixed: Any) -> None:
    """Adds a verb whose subject is a player."""
    rule("deed", pattern, lambda form, **parts: Clause("deed", form, call(function, **fixed | parts)))


def predicate(pattern: str, function: Callable[..., Any], /, **fixed: Any) -> None:
    """Adds a verb whose subject is cards, which `function` gets as `cards`."""
    rule("predicate", pattern, lambda form, **parts: Clause("card", form, call(function, **fixed | parts)))


def statement(pattern: str, function: Callable[..., Any], /, **fixed: Any) -> None:
    """Adds a whole clause."""
    rule("clause", pattern, lambda form=None, **parts: Clause("other", frozenset(), call(function, **fixed | parts)))


def subject_for(form: Forms, cards: Noun | None = None) -> Noun:
    """The subject of a verb in this form: `cards` if they agree with it, or with none a pronoun."""
    third = form & THIRD_PERSON
    sensible(third)
    if cards is None:
        return Noun("subject", is_plural=third <= PLURAL)
    is_in_number = cards.is_plural is None or bool(third & PLURAL if cards.is_plural else third - PLURAL)
    # "El resto de tus Entidades" takes either.
    sensible((is_in_number or (cards.is_other and cards.which == "each")) and cards.which != "object")
    return cards


def own_play(pattern: str, function: Callable[..., Any], /, **fixed: Any) -> None:
    """Adds a whole clause about how this card comes into play, which is an ability by itself."""
    rule("clause", pattern, lambda form=None, **parts: Clause("own_play", frozenset(), call(function, **fixed | parts)))
