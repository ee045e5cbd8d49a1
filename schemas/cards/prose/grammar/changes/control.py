"""Taking control of a card."""

from typing import Any

from engine.model.nodes import walk, within
from engine.script import lasting
from engine.script.effects.moving import PlaceCards
from engine.script.effects.standing import Revive, Switch
from schemas.cards.prose.grammar.changes.granting import change, grant
from schemas.cards.prose.grammar.clauses import deed, predicate
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Noun, call, playable


def _seized(d: Discourse, objects: tuple[Noun, ...]) -> list[Any]:
    return [grant(d, each, (call(lasting.Control),), is_an_object=True) for each in objects]


deed("@seize (el control (de | sobre) {objects:all_cards})", _seized)
deed("@seize su control", _seized, objects=(Noun("object"),))
deed("@pass a controlar {objects}", _seized)


def _may_attack_already(d: Discourse, cards: Noun) -> list[Any]:
    """A card may attack in the turn that it arrives (7.2), so this only recalls that."""
    playable(cards.which in ("subject", "that") and any(each.role == "topic" for each in d.mentions))
    has_just_arrived = any(isinstance(each, Revive | PlaceCards | lasting.Control) for each in walk(d.last_effect))
    playable(has_just_arrived and not within(d.last_effect, Switch))
    return []


predicate("@can.now @attack.inf. ($this_turn | con normalidad | normalmente)", _may_attack_already)
change("(@pass.now | @remain.now) (a | bajo) (tu control | tu $tablero)", lasting.Control, who="you")
