"""Verbs that send cards to a place: "pon", "coloca", "sepulta", "baraja"."""

from typing import Any, Final

from engine.script.effects import mazo, moving, standing
from schemas.cards.prose.grammar.clauses import deed, predicate
from schemas.cards.prose.grammar.moving.destinations import ON_TABLERO, move_all, move_one
from schemas.cards.prose.grammar.moving.finding import seek
from schemas.cards.prose.grammar.nouns.classes import from_spots
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import (
    UNSAID,
    Clause,
    Noun,
    Opener,
    Spot,
    Steps,
    call,
    playable,
    provided,
    sensible,
)
from schemas.cards.prose.meaning.phrases.objects import is_a_class
from schemas.cards.prose.words.patterns import rule, values

_TABLERO: Final = Spot("tablero")
_SEPULTURA: Final = Spot("sepultura")
_TOP: Final = Spot("top")


def _is_moved(d: Discourse, cards: Noun, to: Spot, **how: Any) -> Any:
    return move_one(d, cards, to, **how)


def _into_the_mazo(spot: Spot) -> Spot:
    sensible(spot.zone == "tangible")
    return Spot("shuffled", spot.who)


def _at_an_end(end: str, spot: Spot | None = None) -> Spot:
    sensible(spot is None or spot.zone == "tangible")
    return Spot(end, spot and spot.who)


rule("to", "[de (vuelta | nuevo | regreso) | nuevamente] (a | en) {it:spot}")
values("to", {Spot("tablero"): "[de (vuelta | nuevo)] (en | a el) juego"})
values("to", {Spot("tablero", "you"): "en (tus espacios libres | un espacio libre [de tu $tablero])"})
rule("to", "$directly (a | en) {it:spot}")
rule(
    "to", "(encima | arriba | sobre | en la parte de arriba) [[de] {spot}]", lambda **parts: _at_an_end("top", **parts)
)
rule("to", "(debajo | abajo | bajo) [[de] {spot}]", lambda **parts: _at_an_end("bottom", **parts))
rule("into_mazo", "[de (vuelta | nuevo | regreso) | nuevamente] (a | en | con | dentro de) {spot}", _into_the_mazo)
rule("gap", "(y | , | ;) {noun:cards} {to}", lambda noun, to: (noun, to))
rule("control", "bajo {it:possessive} control")
_AS = "[,] (como | en posicion de) cadaver+ !as_cadaver"
FOR_FREE = (
    "[[,] sin ((@reveal.inf. -la | @look.inf. -la) !unseen | pagar [su+ | el] costo+ | generar recursos"
    " | gastar (tu | la) bajada | que @generate.now. recursos)]"
)
_HOW = f"[{_AS}] & [{{control}}] & [[,] (ya | e) @infect.part !is_infected | [,] @infect.part !is_infected]"
deed(
    f"@put [-te] < {{objects}} & [{{source}}] & {{to}} & {_HOW} > {FOR_FREE} [{{then:gap}}] [[,] $any_order !ordered]",
    move_all,
)
deed(
    "@place < {objects} & [[$directly] {source}] & [en el area que @want.now. | en cualquier area]"
    f" & {_HOW} > {FOR_FREE}",
    move_all,
    to=Spot("tablero"),
)


def _placed_with_counters(d: Discourse, amount: int, kind: str, to: Spot = _TABLERO, **parts: Any) -> list[Any]:
    sensible(to.zone in ON_TABLERO and not is_a_class(parts["objects"][0]))
    playable(len(parts["objects"]) == 1)
    [placed] = move_all(d, to=to, **parts)
    playable(isinstance(placed, moving.PlaceCards))
    return [placed, standing.PutCounters(d.latest_cards(), amount=amount, kind=kind)]


deed("@place < {objects} & [{source}] & [{to}] > con {amount:n} {kind:counters} [encima]", _placed_with_counters)


def _kept(d: Discourse, **parts: Any) -> Any:
    playable(d.viewed and d.viewed.which == "top")
    return move_all(d, to=Spot("mano"), **parts)


deed(
    "(@keep [-te] [con] | @take) {objects} (en (tu | la) mano | para ti) [{then:gap}] [[,] $any_order !ordered]", _kept
)
deed("@keep [-te] [con] {objects} [en (tu | la) mano] [{then:gap}] [[,] $any_order !ordered]", _kept)


def _recovered(d: Discourse, objects: tuple[Noun, ...], source: Any = None) -> Any:
    """ "Recupera una Entidad de tu Sepultura" takes it to the Mano, and a later "ponla en tu Mano" adds nothing."""
    sensible(all(from_spots(each, source).spots for each in objects))
    playable(len(objects) == 1 and [each.zone for each in from_spots(objects[0], source).spots] == ["sepultura"])
    return seek(d, from_spots(objects[0], source), is_recovered=True)


deed("@recover < {objects} & [{source}] >", _recovered)
deed("@bury < {objects} & [{source}] & [{to:to_the_sepultura}] >", move_all, to=Spot("sepultura"))


def _milled(d: Discourse, objects: tuple[Noun, ...], source: Any = None, to: Spot = _SEPULTURA) -> Any:
    """In Chile, "bota 3 cartas" is from the Mazo, and elsewhere from the Mano."""
    playable(source or all(each.spots or not is_a_class(each) for each in objects))
    return move_all(d, objects, to, source=source)


deed("@mill < {objects} & [{source}] & [{to:to_the_sepultura}] >", _milled)
rule("to_the_sepultura", "a {it:spot}", provided(lambda it: it.zone == "sepultura"))
deed("@shuffle < {objects} & [{source}] & {to:into_mazo} >", move_all)


def _shuffled_in(d: Discourse, objects: tuple[Noun, ...], source: Any = None) -> Any:
    sensible(all(each.nouns or each.which in ("rest", "object") for each in objects))
    if objects[0].which == "object":
        # "Barájalo" is of the Mazo, once there is one.
        latest = d.mentions[-1] if d.mentions and isinstance(d.last_effect, standing.Pick) else None
        is_in_sight = latest and latest.noun.gender != "f" and latest.role == "topic" and latest.clause == d.clause - 1
        sensible(objects[0].gender == "f" or objects[0].is_plural or is_in_sight or not d.notes.mazo)
    sensible(not any(spot.zone == "tangible" for each in objects for spot in from_spots(each, source).spots))
    return move_all(d, objects, Spot("shuffled"), source=source)


deed("@shuffle < {objects} & [{source}] > [de (vuelta | nuevo)]", _shuffled_in)
deed(
    "@banish < {objects} & [{source}] >"
    " | @set_aside < {objects} & [{source}] & de (el juego | la partida | el asalto) >",
    move_all,
    to=Spot("out"),
)


def _reordered(d: Discourse, objects: tuple[Noun, ...], to: Spot = _TOP) -> Any:
    sensible(d.viewed and d.viewed.which == "top" and objects[0].which in ("object", "rest", "that"))
    return move_all(d, objects, to, ordered=True)


deed("(@give_back | @order) {objects} [[,] $any_order] | @order {objects} [y @give_back. -la [{to}]]", _reordered)
deed("@leave {objects} donde @be_at.ever.", _reordered)
predicate("@go.now {to} [[,] $any_order !ordered] | @be.now @put.part {to}", _is_moved)
predicate("@be.now @bury.part | @bury.now -se", _is_moved, to=Spot("sepultura"))
predicate("(@be.now @shuffle.part | @shuffle.now -se) {to:into_mazo}", _is_moved)


def _shuffle(d: Discourse, spot: Spot | None = None, it: bool = False) -> Any:
    sensible(spot is None or spot.zone == "tangible")
    sensible(not it or d.notes.mazo)
    said = d.value(spot.who) if spot else None
    who: Any = said or (d.own if d.own != "you" else d.notes.mazo or "you")
    who = d.actor if who == "actor" and d.actor != "each" else who
    # A search has shuffled already, and has left its cards where they should be.
    if who in d.searched or (d.actor == "each" and "actor" in d.searched):
        return []
    d.viewed = None
    return mazo.Shuffle(who)


deed("@shuffle [{spot} | -lo !it]", _shuffle)


def _or_else_to(to: Spot) -> Steps:
    """As in "Si es un Brujo, va a tu Mano; si no, al fondo del Mazo"."""
    return Opener("otherwise"), Clause("card", frozenset({"3"}), call(_is_moved, cards=UNSAID, to=to))


rule("step", "$otherwise , {to}", _or_else_to)
