"""Reasons to doubt that a text which fits the fixed form is meant as that reads it."""

from typing import Final

from engine.model.abilities import Ability, Effect
from engine.model.nodes import Node, walk, within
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
from engine.script.phrases.filters import JoinedTo
from engine.script.phrases.selectors import Cards
from engine.script.restrictions import OwnRule, Rule
from schemas.cards.prose.meaning.phrases.nouns import owner_of
from schemas.cards.prose.meaning.phrases.objects import joined_too
from schemas.cards.prose.meaning.tidying import only_origin, uses_of_it


def _script(ability: Ability) -> tuple[Effect, ...]:
    return (*ability.costs, *ability.effects)


def _has(tree: object, *classes: type[Node]) -> bool:
    return any(isinstance(each, classes) for each in walk(tree))


def _leaving(ability: Ability) -> list[OnCards]:
    return [each for each in within(_script(ability), OnCards) if each.moves or isinstance(each, Destroy)]


def _may_mean_the_events_card(ability: Ability) -> bool:
    # "Esa carta" may be the event's, and not the last effect's.
    return bool((ability.when or _has(ability.conditions, Answers)) and uses_of_it(_script(ability)))


def _may_mean_a_joined_card(ability: Ability) -> bool:
    # "Destruye 1 Herramienta" may take one that is joined.
    return any(joined_too(each.cards) is not each.cards for each in _leaving(ability) if not isinstance(each, Discard))


def _may_not_mean_its_host(ability: Ability) -> bool:
    # On a joined card, "-la" may be it or its host.
    return any(each.cards.which == "host" for each in _leaving(ability))


def _may_have_no_cost(ability: Ability) -> bool:
    # "Inflige 2 de daño a 1 Entidad; …" may be no cost, whose cards would be one's own.
    paid = [each for each in within(ability.costs, OnCards) if not isinstance(each, Bury | Sacrifice | Kill)]
    return any(each.cards.is_of_a_class and not owner_of(each.cards) for each in paid)


def _may_only_say_its_hosts(ability: Ability) -> bool:
    # "Puedes unir esta carta a …" may only say what it can be joined to.
    return ability.header == "basico" and any(each.cards.which == "this" for each in within(_script(ability), Join))


def _may_begin_with_its_condition(ability: Ability) -> bool:
    # A trigger whose "si …," fails should not have to choose its cards.
    return bool(ability.is_trigger and ability.choices) and [type(each) for each in ability.effects] == [If]


def _may_go_on_about_others(ability: Ability) -> bool:
    # After another player or some cards come into it, a verb may be theirs, and "cada Brujo" may be among them.
    earlier = _script(ability)[:-1]
    buries_several = any(isinstance(each, Bury) and each.cards.count != 1 for each in earlier)
    return buries_several or _has(earlier, Act, Look, Reveal)


def _may_be_limited(ability: Ability) -> bool:
    # A replacement may be meant only where it can be done, and a rule given in an agresión only for that one.
    gives_a_rule = ability.is_trigger and _has(_script(ability), Rule)
    return gives_a_rule or _has(_script(ability), Instead, Later) or _has(ability.conditions, CardIs)


def _may_misread_another_player(ability: Ability) -> bool:
    # What another player does may be to their own cards alone, and a second verb may be an order.
    return any(len(each.effects) > 1 or _has(each, OnCards) for each in within(_script(ability), Act))


def _may_depend_on_an_earlier_effect(ability: Ability) -> bool:
    # "Si …, roba 2" may be in place of "roba 1", and a chosen card the subject of the next verb.
    later = ability.effects[1:]
    loses_vida = any(each.is_loss for each in within(later, Vida))
    says_other = any(each.is_other for each in within(later, Cards))
    return loses_vida or says_other or _has(ability.effects, If) or _has(_script(ability), Pick)


def _may_work_from_elsewhere(ability: Ability) -> bool:
    # "Revive esta carta" is of a Cadáver.
    return ability.origin == "entidad" and bool(only_origin(ability.costs, ability.effects, ""))


def _may_count_for_each_card(ability: Ability) -> bool:
    # In "tus Brujos ganan 1 por cada otro Brujo", "otro" is than each of them.
    script = _script(ability)
    return any(each.cards and each.cards.is_of_a_class for each in within(script, Grant)) and _has(script, HowMany)


def _may_mean_one_host(ability: Ability) -> bool:
    # "Cada carta unida a una Entidad" may be of one that is chosen.
    return _has(_script(ability), JoinedTo)


def _may_be_only_a_cadavers(ability: Ability) -> bool:
    # The fixed form drops the origin of "Cadáver/ PASIVO: Esta carta no ocupa espacio".
    return _has(ability.effects, OwnRule)


def _may_be_two_abilities(ability: Ability, kind: Kind) -> bool:
    # A first sentence that lasts may be an ability by itself.
    return kind != "milagro" and len(ability.effects) > 1 and _has(ability.effects, Grant)


_ON_ANY_CARD: Final = (
    _may_mean_the_events_card,
    _may_mean_a_joined_card,
    _may_not_mean_its_host,
    _may_have_no_cost,
    _may_only_say_its_hosts,
    _may_begin_with_its_condition,
    _may_go_on_about_others,
    _may_be_limited,
    _may_misread_another_player,
    _may_depend_on_an_earlier_effect,
    _may_work_from_elsewhere,
    _may_count_for_each_card,
    _may_mean_one_host,
    _may_be_only_a_cadavers,
)


def may_be_meant_otherwise(ability: Ability, kind: Kind) -> bool:
    """Whether a text in the fixed form has words that a designer may not mean as that does."""
    return _may_be_two_abilities(ability, kind) or any(doubt(ability) for doubt in _ON_ANY_CARD)
