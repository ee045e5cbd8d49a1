"""Changing a card's Área."""

from typing import Any

from engine.model.terms import AREAS
from engine.script.effects import standing
from schemas.cards.prose.grammar.clauses import deed, predicate
from schemas.cards.prose.grammar.moving.destinations import move_all
from schemas.cards.prose.grammar.nouns.classes import from_spots
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Noun, Spot, sensible
from schemas.cards.prose.meaning.phrases.nouns import acted_on
from schemas.cards.prose.meaning.phrases.objects import is_a_class, shared_out, with_what_is_unsaid


def _switch(d: Discourse, objects: tuple[Noun, ...], area: Any = None, source: Any = None) -> list[Any]:
    nouns = [from_spots(each, source) if is_a_class(each) else each for each in shared_out(d, objects)]
    # "De su Área Defensor" is no news of a card that is pointed to, but it could be of the one that is not.
    sensible(not source or all(map(is_a_class, objects)) or {each.zone for each in source} <= {*AREAS})
    return [standing.Switch(acted_on(d, with_what_is_unsaid(d, each), "living", role="topic"), area) for each in nouns]


def _switches(d: Discourse, cards: Noun, area: Any = None) -> list[Any]:
    return _switch(d, (cards,), area)


_ACROSS = "(de area | a (el otra area | el area (contraria | opuesta)))"
deed(f"@switch < {{objects}} & {_ACROSS} >", _switch)
deed("@switch < {objects} & [{source}] & a [el | su] {area} >", _switch)
deed(
    "@switch < {objects} & [{source}] & a tu {area} >",
    lambda d, area, **parts: move_all(d, to=Spot(area, "you"), **parts),
)
# An effect changes a card's Área whatever 6.8 says, so "aunque haya agredido" adds nothing.
_ANYWAY = (
    "[,] (aunque | incluso si) ([ya] (@have_done.now. @attack.part | @attack.past.)"
    " | (@have_done.now. sido | @be.past.) colocad~)"
    " [o (@have_done.now. [sido] (@attack.part | colocad~) | @be.past. colocad~)] [$this_turn]"
)
deed(f"@switch < {{objects}} & {_ACROSS} > {_ANYWAY}", _switch)
predicate(f"@switch.now [-se] ({_ACROSS} | a [el | tu | su] {{area}})", _switches)
