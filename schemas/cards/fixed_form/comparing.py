"""Checks for phrases that compare cards with each other."""

from engine.model.abilities import Ability
from engine.model.nodes import within
from engine.model.terms import HIDDEN_ZONES
from engine.script.effects.granting import Grant
from engine.script.effects.mazo import Search
from engine.script.effects.on_cards import OnCards
from engine.script.phrases.filters import Whose
from engine.script.phrases.groups import Extreme, HowManyDifferent, Together, together
from engine.script.phrases.selectors import Cards


def _is_in_plain_sight(cards: Cards) -> bool:
    return all(place.zone not in (*HIDDEN_ZONES, "viewed") for place in cards.places)


def _zones(cards: Cards) -> set[str]:
    named = {place.zone for place in cards.where}
    return named | ({"standing", "joined"} if "tablero" in named else set())


def _may_overlap(one: Cards, other: Cards) -> bool:
    whose = [{each.who for each in cards.filters if isinstance(each, Whose)} for cards in (one, other)]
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


def compares_soundly(ability: Ability) -> bool:
    """Whether the engine can tell all that the text asks of cards taken together (12.24)."""
    if groups := within(ability, Together):
        effects: list[OnCards | Grant] = [*within(ability, OnCards), *within(ability, Grant)]
        choosing = [each for each in effects if each.cards and together(each.cards)]
        if len(choosing) != len(groups) or not all(_can_be_chosen_together(each, ability) for each in choosing):
            return False
    # One within another would take too long to work out.
    if any(within(each.cards, Extreme) or not _is_in_plain_sight(each.cards) for each in within(ability, Extreme)):
        return False
    return all(_is_in_plain_sight(each.cards) for each in within(ability, HowManyDifferent))
