"""Choosing, searching, looking and revealing."""

from dataclasses import replace
from typing import Any

from engine.model.terms import HIDDEN_ZONES
from engine.script.effects import mazo, standing
from engine.script.phrases.selectors import Cards, Place
from schemas.cards.prose.grammar.clauses import deed
from schemas.cards.prose.grammar.moving.destinations import OF_ANY_KIND, note_search
from schemas.cards.prose.grammar.nouns.classes import from_spots
from schemas.cards.prose.meaning.discourse import Discourse, Mention, Sought
from schemas.cards.prose.meaning.parts import Clause, Noun, Spot, call, playable, required, sensible
from schemas.cards.prose.meaning.phrases.filters import has_trait
from schemas.cards.prose.meaning.phrases.nouns import PILES, VIEWED, acted_on, owner_of, pointed, selector
from schemas.cards.prose.meaning.phrases.objects import is_a_class, with_what_is_unsaid
from schemas.cards.prose.words.conjugation import Forms
from schemas.cards.prose.words.patterns import rule


def seek(d: Discourse, noun: Noun, is_recovered: bool = False) -> Sought:
    sensible(noun.which == "chosen" and not noun.is_a_sum and noun.nouns)
    playable(noun.spots and all(each.zone in PILES for each in noun.spots))
    cards = selector(d, noun)
    note_search(d, cards)
    sought = Sought(cards, d.depth, is_revealed=is_recovered)
    d.mentions.append(Mention(noun, Cards("it"), "mazo", d.clause, "topic", owner_of(cards), sought))
    return sought


def _search(d: Discourse, it: Noun, spots: Any = None) -> Sought:
    noun = from_spots(it, spots)
    return seek(d, noun if noun.spots else noun._replace(spots=(Spot("tangible"),)))


def _searching(form: Forms, **parts: Any) -> Clause:
    return Clause("deed", form, call(_search, **parts), is_a_search=True)


def _choose(d: Discourse, it: Noun, source: Any = None) -> Any:
    sensible(it.which in ("chosen", "random") and (it.nouns or d.viewed or it.spots))
    noun = with_what_is_unsaid(d, from_spots(it, source), could_be_on_the_tablero=not d.viewed)
    if any(each.zone == "tangible" for each in noun.spots):
        # "Toma dos cartas de tu Mazo" may be to draw them.
        playable(noun.filters or noun.nouns not in OF_ANY_KIND)
        return seek(d, noun)
    return standing.Pick(acted_on(d, noun, "any", role="topic"))


def _look(d: Discourse, objects: tuple[Noun, ...], cls: Any, source: Any = None) -> Any:
    playable(len(objects) == 1)
    noun = objects[0]
    before = None if is_a_class(noun) else pointed(d, noun, "any")
    if before and before.sought and not before.sought.is_taken:
        before.sought.is_revealed = True
        return []
    if before and (before.which == "this" or (before.where == "mano" and not before.pointer)):
        playable(before.which == "this" and d.origin == "mano")
    if is_a_class(noun):
        noun = from_spots(noun, source)
        noun = with_what_is_unsaid(d, noun, could_be_on_the_tablero=False) if d.viewed else noun
        playable(noun.spots or cls is mazo.Reveal)
        noun = noun if noun.spots else noun._replace(spots=(Spot("mano"),))
        if [each.zone for each in noun.spots] == ["tangible"] and noun.which == "chosen" and not noun.filters:
            noun = noun._replace(spots=(noun.spots[0]._replace(zone="top"),))
    cards = acted_on(d, noun, "any")
    if cards.which == "top" or (cards.which == "each" and not cards.is_filtered and cards.zone in HIDDEN_ZONES):
        whose = d.actor if cards.places[0].whose == "actor" and d.actor != "each" else cards.places[0].whose
        d.is_viewing_over = False
        d.viewed = replace(cards, places=(replace(cards.places[0], whose=whose),))
        d.mentions[-1] = d.mentions[-1]._replace(pointer=VIEWED, where="viewed", role="topic", owner=whose)
        d.notes.mazo = whose if cards.zone == "tangible" else d.notes.mazo
    return cls(cards)


def _reveal_until(d: Discourse, spot: Spot, it: Noun) -> Any:
    sensible(spot.zone in ("top", "tangible") and it.which == "chosen" and it.count == 1 and not it.spots)
    owner: Any = d.value(spot.who) or d.own
    wanted = selector(d, it)
    d.forget("it")
    d.viewed, d.notes.mazo = Cards("top", 2, places=(Place("tangible", owner),)), owner
    found = replace(wanted, places=VIEWED.places)
    d.mentions.append(Mention(it, found, "viewed", d.clause, "topic", owner))
    return mazo.RevealUntil(Place("tangible", owner), replace(wanted, which="each"))


deed(
    "@reveal cartas (de | desde) {spot} [[,] [de] un (a | por | en) un [,]] hasta (@find.inf."
    " | que (@appear.now. | @find.now.)) {it:sought}",
    _reveal_until,
)
rule("sought", "[a] {it:cards}")
# 12.2: after "busca", a card's own name is any copy of it.
rule("searched", "[a] {it:own_name}", lambda it: Noun("chosen", ("carta",), (has_trait(it),), is_plural=False))
rule("searched", "{it:sought}")
rule("deed", "@search < {it:searched} & [(en | de | desde | entre) {spots}] >", _searching)
deed("@search en =el {it:searched}", lambda d, it: _search(d, it, (Spot("tangible", required(d.notes.mazo)),)))
deed("(@choose | @take) < {it:sought} & [{source}] > [como objetivo]", _choose)
deed("@look < {objects} & [{source}] >", _look, cls=mazo.Look)
deed("@reveal [-te | -se | -le] < {objects} & [{source}] > [a $opponent]", _look, cls=mazo.Reveal)
