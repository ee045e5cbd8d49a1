"""Printed text from edition 2, which may be in the fixed form or be prose."""

from functools import lru_cache

from engine.model.abilities import Ability
from engine.model.nodes import within
from engine.script.effects.flow import If
from engine.script.effects.moving import Bury, Discard, Join, Sacrifice
from engine.script.effects.on_cards import OnCards
from engine.script.effects.standing import Destroy, Kill
from engine.script.phrases.events import Answers
from schemas.cards.fixed_form.reader import CardContext, framed, read_whole
from schemas.cards.prose.meaning.nouns import owner_of
from schemas.cards.prose.meaning.objects import joined_too
from schemas.cards.prose.meaning.tidying import uses_of_it
from schemas.cards.prose.reader import read_prose


def _may_be_meant_otherwise(ability: Ability) -> bool:
    """Whether a text in the fixed form has words that a designer may not mean as that does."""
    script = (ability.costs, ability.effects)
    # "Esa carta" may be the event's, and not the last effect's.
    has_two_cards = (ability.when or within(ability.conditions, Answers)) and uses_of_it(script)
    leaving = [each for each in within(script, OnCards) if each.moves or isinstance(each, Destroy)]
    may_be_joined = any(joined_too(each.cards) is not each.cards for each in leaving if not isinstance(each, Discard))
    # "Inflige 2 de daño a 1 Entidad; …" may be no cost, whose cards would be one's own.
    paid = [each for each in within(ability.costs, OnCards) if not isinstance(each, Bury | Sacrifice | Kill)]
    may_be_no_cost = any(each.cards.is_of_a_class and not owner_of(each.cards) for each in paid)
    # "Puedes unir esta carta a …" may only say what it can be joined to.
    may_be_no_effect = ability.header == "basico" and any(each.cards.which == "this" for each in within(script, Join))
    # A trigger whose "si …," fails should not have to choose its cards.
    may_be_its_condition = ability.is_trigger and ability.choices and [type(each) for each in ability.effects] == [If]
    return bool(has_two_cards or may_be_joined or may_be_no_cost or may_be_no_effect or may_be_its_condition)


@lru_cache(maxsize=4096)
def read_printed(text: str, card: CardContext) -> Ability:
    fixed = read_whole(text, card)
    # What is written as `understood` would write it means just that.
    if fixed and (fixed.fixed == text or not _may_be_meant_otherwise(fixed)):
        return fixed
    reading = read_prose(text, card)
    if fixed and not (reading.abilities or reading.has_unplayable):
        return fixed
    return reading.certain or framed(text, card, text[reading.unread[0].start :] if reading.unread else text)
