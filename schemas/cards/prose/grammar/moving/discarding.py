"""Discarding and sacrificing."""

from dataclasses import replace
from typing import Any

from engine.script.effects import moving
from engine.script.effects.players import Draw
from engine.script.phrases.filters import Whose
from engine.script.phrases.selectors import Cards
from schemas.cards.prose.grammar.clauses import deed
from schemas.cards.prose.grammar.moving.destinations import move_one
from schemas.cards.prose.grammar.nouns.classes import from_spots
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Noun, Spot, playable, sensible
from schemas.cards.prose.meaning.phrases.nouns import PILES, acted_on
from schemas.cards.prose.meaning.phrases.objects import is_a_class, spoken_of_together
from schemas.cards.prose.words.patterns import rule


def _discard(d: Discourse, objects: tuple[Noun, ...], source: Any = None, at_random: bool = False) -> list[Any]:
    effects = []
    for noun in objects:
        if is_a_class(noun):
            noun = from_spots(noun._replace(which="random") if at_random else noun, source)
            # "Si tiene algún Jefe, descarta uno".
            counted = d.notes.counted if d.depth else None
            is_of_a_class = counted and (counted.nouns != ("carta",) or counted.filters)
            playable(noun.nouns or not is_of_a_class or isinstance(d.last_effect, Draw))
            if d.has_cards_in_view and not noun.spots and d.actor == "you":
                noun = noun._replace(spots=(Spot("viewed"),))
            noun = noun if noun.spots else noun._replace(spots=(Spot("mano"),))
            if noun.spots[0].zone in ("top", "tangible"):
                effects.append(move_one(d, noun, Spot("sepultura")))
                continue
            # Whoever discards from another's Mano must have seen it, or take the cards at random.
            playable(noun.spots[0].zone in ("mano", "viewed"))
        cards = acted_on(d, noun, "unburied", "sepultura")
        own_mano = ("mano", d.own if d.own == "actor" else d.actor)
        is_own = [(each.zone, each.whose) for each in cards.places] == [own_mano]
        is_seen = cards.zone == "viewed" and d.viewed and d.viewed.places[0].zone != "mano"
        effects.append((moving.Bury if is_seen else moving.Discard)(replace(cards, places=()) if is_own else cards))
    spoken_of_together(d, objects)
    return effects


def _whole(spot: Spot) -> tuple[Noun, ...]:
    sensible(spot.zone in PILES)
    return (Noun("each", ("carta",), (), (spot,), gender="f", is_plural=True),)


def _without_its_own(d: Discourse, cards: Cards) -> Cards:
    return replace(cards, filters=tuple(e for e in cards.filters if not (isinstance(e, Whose) and e.who == d.own)))


def _sacrifice(d: Discourse, objects: tuple[Noun, ...]) -> list[Any]:
    return [moving.Sacrifice(_without_its_own(d, acted_on(d, each, "buriable", "sepultura"))) for each in objects]


rule("objects", "[tod~] {spot} [entera | completa]", _whole)
deed("@discard < {objects} & [{source}] & [$at_random !at_random] >", _discard)
deed("@sacrifice {objects}", _sacrifice)
