"""Printed text from edition 2, which may be in the fixed form or be prose."""

import re
from dataclasses import replace
from functools import lru_cache

from engine.model.abilities import Ability
from engine.model.nodes import Node, encode, within
from engine.model.terms import Kind
from engine.script.effects.flow import Act, If, Later
from engine.script.effects.granting import Grant, Instead
from engine.script.effects.mazo import Look, Reveal
from engine.script.effects.moving import Bury, Discard, Join, Sacrifice
from engine.script.effects.on_cards import OnCards
from engine.script.effects.players import Vida
from engine.script.effects.standing import Destroy, Kill, Pick
from engine.script.phrases.amounts import HowMany
from engine.script.phrases.conditions import CardIs
from engine.script.phrases.events import Answers
from engine.script.phrases.selectors import Cards
from engine.script.restrictions import Rule
from schemas.cards.fixed_form.reader import CardContext, framed, read_whole
from schemas.cards.prose.meaning.nouns import owner_of
from schemas.cards.prose.meaning.objects import joined_too
from schemas.cards.prose.meaning.tidying import only_origin, tidied, uses_of_it
from schemas.cards.prose.reader import read_prose


def _is_of_several(effect: Node) -> bool:
    return isinstance(effect, Bury) and effect.cards.count != 1


def _may_be_meant_otherwise(ability: Ability, kind: Kind) -> bool:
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
    # After another player or some cards come into it, a verb may be theirs, and "cada Brujo" may be among them.
    is_after_others = any(
        within(each, Act | Look | Reveal) or _is_of_several(each) for each in (*ability.costs, *ability.effects)[:-1]
    )
    # A replacement may be meant only where it can be done, and a rule given in an agresión only for that one.
    may_be_limited = (
        within(script, Instead | Later)
        or within(ability.conditions, CardIs)
        or (ability.is_trigger and within(script, Rule))
    )
    # On a joined card, "-la" may be it or its host.
    may_be_the_other = any(each.cards.which == "host" for each in leaving)
    # What another player does may be to their own cards alone, and a second verb may be an order.
    is_of_another = any(len(each.effects) > 1 or within(each, OnCards) for each in within(script, Act))
    # "Si …, roba 2" may be in place of "roba 1", and a chosen card the subject of the next verb.
    may_go_on = (
        any(each.is_loss for each in within(ability.effects[1:], Vida))
        or any(each.is_other for each in within(ability.effects[1:], Cards))
        or within(ability.effects, If)
        or within(script, Pick)
    )
    is_from_elsewhere = ability.origin == "entidad" and only_origin(ability.costs, ability.effects, "")
    is_of_each = any(each.cards and each.cards.is_of_a_class for each in within(script, Grant)) and within(
        script, HowMany
    )
    # A first sentence that lasts may be an ability by itself.
    may_be_two = kind != "milagro" and len(ability.effects) > 1 and within(ability.effects, Grant)
    return bool(
        may_be_two
        or is_from_elsewhere
        or is_of_each
        or is_of_another
        or may_go_on
        or is_after_others
        or may_be_limited
        or may_be_the_other
        or has_two_cards
        or may_be_joined
        or may_be_no_cost
        or may_be_no_effect
        or may_be_its_condition
    )


@lru_cache(maxsize=4096)
def read_printed(text: str, card: CardContext) -> Ability:
    fixed = read_whole(text, card)
    # What is written as `understood` would write it means just that.
    if fixed and fixed.fixed in (text, f"Entidad/ {text}" * (not only_origin(fixed.costs, fixed.effects, ""))):
        return fixed
    # The fixed form passes over all that is in parentheses, and knows no pause.
    if re.search(r"(?<=\w)(?<!habilidad) ?\(|\. \(|, y ", text):
        fixed = None
    if fixed and not _may_be_meant_otherwise(fixed, card.kind):
        return fixed
    reading = read_prose(text, card)
    if fixed and not (reading.abilities or reading.has_unplayable):
        return fixed
    if (
        fixed
        and reading.certain
        and encode(tidied(fixed.effects)) == encode(reading.certain.effects)
        and encode(replace(fixed, effects=(), fixed="")) == encode(replace(reading.certain, effects=(), fixed=""))
    ):
        return fixed
    return reading.certain or framed(text, card, text[reading.unread[0].start :] if reading.unread else text)
