"""Checks for phrases that compare cards with each other, or take them together."""

from typing import Final

from engine.model.abilities import Ability
from engine.model.nodes import walk, within
from engine.model.terms import HIDDEN_ZONES
from engine.script.effects.flow import Scaled
from engine.script.effects.granting import Grant
from engine.script.effects.mazo import Search
from engine.script.effects.on_cards import OnCards
from engine.script.effects.pairs import ExchangeControl, OnPair
from engine.script.phrases.filters import Whose
from engine.script.phrases.groups import Extreme, HowManyDifferent, Together, together
from engine.script.phrases.selectors import Cards
from schemas.cards.fixed_form.sense import can_ever_work

_COMPARING: Final = (OnPair, Together, Extreme, HowManyDifferent)


def _is_in_plain_sight(cards: Cards) -> bool:
    return all(place.zone not in (*HIDDEN_ZONES, "viewed") for place in cards.places)


def _zones(cards: Cards) -> set[str]:
    named = {place.zone for place in cards.where}
    return named | ({"standing", "joined"} if "tablero" in named else set())


def _whose(cards: Cards) -> set[str]:
    return {"you"} if cards.which == "this" else {each.who for each in cards.filters if isinstance(each, Whose)}


def _may_overlap(one: Cards, other: Cards) -> bool:
    whose = [_whose(one), _whose(other)]
    return bool(_zones(one) & _zones(other)) and whose not in ([{"you"}, {"opponent"}], [{"opponent"}, {"you"}])


def _can_be_chosen_together(effect: OnCards | Grant, ability: Ability) -> bool:
    """Whether they are several cards that the record names, and that no other choice competes for."""
    own = effect.cards
    assert own is not None
    cards = effect.selector if isinstance(effect, OnCards) else own
    is_unnamed = isinstance(effect, OnCards) and effect.is_secret and not _is_in_plain_sight(cards)
    sought = {each.cards: each.selector for each in within(ability, Search)}
    others = (sought.get(each, each) for each in within(ability, Cards) if each.which == "chosen" and each is not own)
    is_alone = not any(_may_overlap(cards, each) for each in others)
    return cards.which == "chosen" and cards.count != 1 and is_alone and not is_unnamed


def _is_one(cards: Cards) -> bool:
    return cards.count == 1 and not (cards.up_to or cards.are_several) and cards.which not in ("each", "random", "top")


def _is_a_pair(effect: OnPair, ability: Ability) -> bool:
    """Whether it is plainly done to two different cards (12.28)."""
    one, other = sides = effect.cards, effect.other
    if not all(_is_one(each) and can_ever_work(effect, each) for each in sides):
        return False
    if any(each.how == "times" and each.effect is effect for each in within(ability, Scaled)):
        return False
    if "it" in (one.which, other.which):
        found = [each.cards for each in within(ability, OnCards)] + [each.cards for each in within(ability, Grant)]
        if not all(_is_one(each) for each in found if each):
            return False
    if isinstance(effect, ExchangeControl) and _whose(one) == _whose(other) != set():
        return False
    # Only an announcement keeps one card from being chosen twice.
    announced = [each.selector for each in ability.choices]
    if any(each.which == "chosen" and each not in announced for each in sides):
        return not _may_overlap(one, other) or (one.which == "this" and other.is_other)
    return one.which != other.which or one.which in ("chosen", "named")


def compares_soundly(ability: Ability) -> bool:
    """Whether the engine can tell all that the text asks of cards taken together (12.24)."""
    if not any(isinstance(each, _COMPARING) for each in walk(ability)):
        return True
    if not all(_is_a_pair(each, ability) for each in within(ability, OnPair)):
        return False
    if groups := within(ability, Together):
        effects: list[OnCards | Grant] = [*within(ability, OnCards), *within(ability, Grant)]
        choosing = [each for each in effects if each.cards and together(each.cards)]
        if len(choosing) != len(groups) or not all(_can_be_chosen_together(each, ability) for each in choosing):
            return False
    # One within another would take too long to work out.
    if any(within(each.cards, Extreme) or not _is_in_plain_sight(each.cards) for each in within(ability, Extreme)):
        return False
    return all(_is_in_plain_sight(each.cards) for each in within(ability, HowManyDifferent))
