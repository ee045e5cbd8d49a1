"""12.28: effects that are done to two cards at once, or to neither."""

from dataclasses import replace
from typing import Final

from engine import facts
from engine.model.abilities import AnnouncementPlan
from engine.model.nodes import node
from engine.model.state import Alteration, Card
from engine.script.damage import deal_damage
from engine.script.effects.on_cards import OnCards, is_protected
from engine.script.lasting import alteration_fact, with_its_number
from engine.script.pasivos import hand_over
from engine.script.phrases.selectors import Cards
from engine.script.run import Run
from engine.script.scope import Scope
from engine.script.selecting import find, still_chosen
from engine.script.spaces import has_room, spaces_of

_WHY: Final = "12.28:ours"


@node
class OnPair(OnCards):
    """An effect on one of `cards` and one of `other`. A subclass defines `touch_both`."""

    other: Cards

    def plan_more(self, plan: AnnouncementPlan) -> None:
        plan.choose(self.other, self.purpose, deed=self.deed)

    def is_possible(self, scope: Scope) -> bool:
        return all(OnCards.is_possible(each, scope) for each in (self, replace(self, cards=self.other)))

    def touch_both(self, run: Run, one: Card, other: Card) -> bool:
        raise NotImplementedError

    def apply(self, run: Run) -> bool:
        found = [(each, find(run, each, self.purpose)) for each in (self.cards, self.other)]
        pair = [
            card
            for each, cards in found
            for card in still_chosen(run, each, cards)[:1]
            if self.can_touch(run, card) and (card.id in run.misfits or not is_protected(run, card, self.deed))
        ]
        is_done = len(set(pair)) == 2 and self.touch_both(run, pair[0], pair[1])
        if not is_done:
            run.skip(None, _WHY)
        run.values["affected"] = 2 * is_done
        return is_done


class Fight(OnPair):
    """Each deals the other as much damage as its Poder Agresor."""

    purpose = "damage"

    def can_touch(self, scope: Scope, card: Card) -> bool:
        return card.living

    def touch_both(self, run: Run, one: Card, other: Card) -> bool:
        for striker, struck, power in ((one, other, one.agresor), (other, one, other.agresor)):
            if power and struck.living:
                deal_damage(run.state, struck, struck.controller, power, replace(run.doer, card=striker), _WHY)
        return True


class ExchangeControl(OnPair):
    purpose = "alter"
    deed = "taken"

    def can_touch(self, scope: Scope, card: Card) -> bool:
        return card.zone == "standing"

    def touch_both(self, run: Run, one: Card, other: Card) -> bool:
        state = run.state
        if one.controller == other.controller:
            return False
        smaller, larger = sorted((one, other), key=spaces_of)
        if spaces_of(larger) > spaces_of(smaller) and not has_room(state, smaller.controller, larger, smaller):
            return False
        for card, player in ((one, other.controller), (other, one.controller)):
            control = with_its_number(state, card, Alteration(0, "control", player, 0, "life", run.source, run.player))
            state.emit(alteration_fact(facts.Altered, _WHY, card, card.controller, control))
            hand_over(state, card, player, run.source)
        state.scratch.pasivos_stale = True
        return True
