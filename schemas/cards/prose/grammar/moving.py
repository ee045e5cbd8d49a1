"""Moving cards. Most verbs of it mean the same, and where the cards go decides the effect."""

from dataclasses import replace
from typing import Any, Final

from engine.model.terms import AREAS, HIDDEN_ZONES, INTANGIBLE_KINDS
from engine.script.effects import mazo, moving, standing
from engine.script.effects.players import Draw
from engine.script.phrases.filters import Shares, Whose
from engine.script.phrases.selectors import Cards, Place
from schemas.cards.prose.grammar.cards import from_spots, has_trait, status, whose
from schemas.cards.prose.grammar.clauses import deed, predicate
from schemas.cards.prose.grammar.players import THEIRS
from schemas.cards.prose.meaning.discourse import Discourse, Mention, Sought, Where
from schemas.cards.prose.meaning.nouns import PILES, VIEWED, acted_on, owner_of, pointed, selector
from schemas.cards.prose.meaning.objects import (
    is_a_class,
    joined_too,
    says_whose,
    shared_out,
    spoken_of_together,
    with_what_is_unsaid,
)
from schemas.cards.prose.meaning.parts import (
    Call,
    Clause,
    Noun,
    Opener,
    Spot,
    Steps,
    call,
    playable,
    sensible,
    unplayable,
)
from schemas.cards.prose.meaning.pronouns import Need, holder_of, named_player, possessor
from schemas.cards.prose.meaning.tidying import as_search
from schemas.cards.prose.words.patterns import rule, values

_BECOMES: Final[dict[str, Where]] = {"mano": "mano", "sepultura": "sepultura", "out": "gone"}
_ON_TABLERO: Final = ("tablero", *AREAS)
_ANY_CARD: Final = ((), ("carta",))


def _owner_by(d: Discourse, to: Spot) -> str:
    """Whose the cards must be to go there: a card only goes to its owner's zones (4.4)."""
    is_the_owners = isinstance(to.who, Call) and to.who.function in (holder_of, possessor)
    if to.who is None or is_the_owners:
        return d.own if to.who == THEIRS and d.actor in ("opponent", "each") else ""
    who: str = d.value(to.who)
    return "" if who == "any" else who


def _comes_from(d: Discourse, noun: Noun, source: tuple[Spot, ...]) -> None:
    """Takes "desde tu Mano" for where this card's ability works, and otherwise for no news."""
    mention = pointed(d, noun, "any")
    sensible(mention and source[0].zone in PILES)
    playable(len(source) == 1)
    assert mention
    if mention.which == "this":
        d.said["source"] = source[0].zone
    else:
        playable(mention.where in (source[0].zone, "viewed") or mention.sought)


def _need(to: Spot) -> Need:
    return "away" if to.zone == "tablero" else "buriable" if to.zone == "sepultura" else "unburied"


def _taken(d: Discourse, noun: Noun, source: Any, to: Spot, is_from_the_top: bool = False) -> Cards:
    """The cards that go to a place."""
    is_placed = to.zone in _ON_TABLERO
    is_the_same_pile = isinstance(to.who, Call) and "zone" in dict(to.who.parts)
    owner = "" if is_placed or is_the_same_pile else _owner_by(d, to)
    if not is_a_class(noun):
        if source:
            _comes_from(d, noun, source)
        becomes = _BECOMES.get(to.zone, "living" if is_placed else "mazo")
        need = _need(to)
        owner = d.actor if owner == "actor" and d.actor != "each" else owner
        found = acted_on(d, noun, need, becomes, "topic" if is_placed else "object", owner)
        # After "la Maldita", what goes to the Mazo Intangible may be the Maldición.
        playable(to.zone != "intangible" or found.which != "host")
        playable(found.zone != "viewed" or not owner or d.mentions[-1].owner in ("", owner, "actor"))
        playable(found.which != "it" or not owner or d.mentions[-1].owner in ("", owner, "actor"))
        is_anothers = owner and owner_of(found) not in ("", owner)
        playable(
            not is_anothers and not (owner and found.which in ("that", "attacker") and d.mentions[-1].owner != owner)
        )
        return found
    noun = with_what_is_unsaid(d, from_spots(noun, source), could_be_on_the_tablero=not d.viewed or to.zone == "sepultura" or (to.zone == "mano" and d.viewed.zone == "mano"))  # fmt: skip
    zones = [each.zone for each in noun.spots]
    if zones == ["tangible"] and noun.nouns in _ANY_CARD and not noun.filters:
        # "Sepulta 3 cartas de tu Mazo" are its top ones. To take "1 carta de tu Mazo" to the Mano may be either.
        playable(is_from_the_top and not noun.chooser and not noun.is_any)
        noun = noun._replace(spots=(noun.spots[0]._replace(zone="top"),))
    if owner and not says_whose(noun):
        noun = noun._replace(filters=(*noun.filters, whose(owner)))
    is_of_any_mazo = not {*noun.nouns} <= INTANGIBLE_KINDS and status("intangible") not in noun.filters
    if to.zone == "intangible" and is_of_any_mazo:
        noun = noun._replace(filters=(*noun.filters, status("intangible")))
    found = acted_on(
        d, noun, "any", _BECOMES.get(to.zone, "living" if is_placed else "mazo"), "topic" if is_placed else "object"
    )
    sensible(to.zone not in [each.zone for each in found.places] or to.zone == "tablero")
    seen = d.viewed.places[0].whose if found.zone == "viewed" and d.viewed else owner_of(found)
    playable(not owner or seen in (owner, "") or ({seen, owner} == {"you", "actor"} and d.actor == "you"))
    return found if is_placed else joined_too(found)


def _note_search(d: Discourse, cards: Cards) -> None:
    if cards.is_of_a_class:
        for whose in (each.whose for each in cards.places if each.zone == "tangible"):
            d.searched.add(whose)
            d.said["mazo"] = whose


def _to_the_tablero(d: Discourse, cards: Cards, to: Spot, is_cadaver: bool, control: Any, was: Where) -> Any:
    area: Any = to.zone if to.zone in AREAS else None
    is_standing = cards.zone in ("standing", "tablero") if cards.is_of_a_class else was in ("living", "board", "")
    if is_standing and area and not is_cadaver and not control and not (cards.which == "this" and d.said.get("source")):
        whose = "" if to.who in (None, THEIRS) else d.value(to.who)
        playable(whose in ("", "you" if cards.which == "this" else owner_of(cards) or d.mentions[-1].owner))
        return standing.Switch(cards, area)
    sensible(not (cards.is_of_a_class and is_standing and cards.places))
    playable(not is_standing or cards.which == "this")
    holder = d.value(control) or (d.value(to.who) if to.who != THEIRS or d.own != "you" else None)
    holder = None if holder in ("any", "its_owner") else holder
    seen = d.viewed.places[0].whose if cards.zone == "viewed" and d.viewed else owner_of(cards)
    owner = "you" if cards.which == "this" else seen or d.mentions[-1].owner
    playable(holder or owner == d.own)
    playable(holder in (None, "you", "actor", owner))
    return moving.PlaceCards(cards, is_cadaver, area, None if holder in (None, owner) else holder)


def _moved(d: Discourse, noun: Noun, to: Spot, source: Any = None, **how: Any) -> Any:
    before = None if is_a_class(noun) else pointed(d, noun, _need(to))
    sought = before.sought if before and before.sought and not before.sought.is_taken else None
    cards = _taken(d, noun, source, to, is_from_the_top=to.zone in ("sepultura", "out"))
    _note_search(d, cards)
    if to.zone in _ON_TABLERO:
        sensible(not how.get("unseen"))
        effect = _to_the_tablero(
            d, cards, to, how.get("as_cadaver", False), how.get("control"), before.where if before else ""
        )
        if how.get("as_cadaver"):
            d.mentions[-1] = d.mentions[-1]._replace(where="dead")
        return [effect, standing.Infect(replace(d.mentions[-1].pointer))] if how.get("is_infected") else effect  # type: ignore[type-var]
    sensible(not {"as_cadaver", "control", "is_infected"} & how.keys())
    playable(not how.get("unseen") or (sought and not sought.is_revealed and to.zone == "mano" and as_search(cards)))
    if to.zone == "mano":
        search = None if sought and sought.is_revealed else as_search(cards)
        d.mentions[-1] = d.mentions[-1]._replace(pointer=None) if search else d.mentions[-1]
        return search or moving.GiveBack(cards)
    if to.zone in ("sepultura", "out", "intangible"):
        return {"sepultura": moving.Bury, "out": moving.TakeOut, "intangible": moving.GiveBack}[to.zone](cards)
    playable(to.zone in ("tangible", "top", "bottom", "shuffled"))
    # It would go there unseen.
    playable(not (sought and sought.is_revealed and cards.zone == "tangible"))
    d.said["mazo"] = _whose_mazo(d, to, cards)
    is_several = cards.count != 1 or cards.which == "each"
    end: Any = "top" if to.zone == "tangible" else to.zone
    return mazo.Stow(cards, end, bool(how.get("ordered")) and is_several)


def _whose_mazo(d: Discourse, to: Spot, cards: Cards) -> str:
    """Whose Mazo cards have just gone to, for a "barájalo" that may follow."""
    owner = _owner_by(d, to) or ("you" if cards.which == "this" else owner_of(cards))
    if isinstance(to.who, Call) and to.who.function is holder_of:
        return named_player(d, "its_owner")
    return owner or (d.said.get("mazo") if cards.zone == "viewed" else "its_owner")


def _move(d: Discourse, objects: tuple[Noun, ...], to: Spot, then: Any = None, **how: Any) -> list[Any]:
    moves = [(each, to) for each in shared_out(d, objects)]
    # "En el fondo de tu Mazo" is one place.
    sensible(not (to.zone in ("top", "bottom") and to.who is None and how.get("source", (to,))[0].zone == "tangible"))
    # In "pon 1 en tu Mano y el resto en el fondo", the Mano is where the first goes.
    sensible(not any(not each.nouns and each.spots and each.spots[0].zone == "mano" for each in objects))
    # "Puedes llevar 6 copias en tu Mazo" is of a list.
    sensible(
        to.zone != "tangible"
        or not any(each.filters and each.filters[0].function is Shares and not each.spots for each in objects)
        or how.get("source")
    )
    effects = []
    for noun, spot in moves:
        effects += _as_list(
            _moved(d, noun, spot, **{name: each for name, each in how.items() if not then or name != "ordered"})
        )
    spoken_of_together(d, objects)
    if then:
        effects += _as_list(_moved(d, *then, ordered=how.get("ordered")))
    return effects


def _as_list(effects: Any) -> list[Any]:
    return effects if isinstance(effects, list) else [effects]


def _is_moved(d: Discourse, cards: Noun, to: Spot, **how: Any) -> Any:
    return _moved(d, cards, to, **how)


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
_FREE = "[[,] sin ((@reveal.inf. -la | @look.inf. -la) !unseen | pagar [su+ | el] costo+ | generar recursos | gastar (tu | la) bajada | que @generate.now. recursos)]"
_HOW = f"[{_AS}] & [{{control}}] & [[,] (ya | e) @infect.part !is_infected | [,] @infect.part !is_infected]"
deed(
    f"@put [-te] < {{objects}} & [{{source}}] & {{to}} & {_HOW} > {_FREE} [{{then:gap}}] [[,] $any_order !ordered]",
    _move,
)
deed(
    f"@place < {{objects}} & [[$directly] {{source}}] & [en el area que @want.now. | en cualquier area] & {_HOW} > {_FREE}",
    _move,
    to=Spot("tablero"),
)
deed(
    "@place < {objects} & [{source}] & [{to}] > con {amount:n} {kind:counters} [encima]",
    lambda d, **parts: _placed_with_counters(d, **parts),
)
deed(
    "(@keep [-te] [con] | @take) {objects} (en (tu | la) mano | para ti) [{then:gap}] [[,] $any_order !ordered]",
    lambda d, **parts: _kept(d, **parts),
)
deed(
    "@keep [-te] [con] {objects} [en (tu | la) mano] [{then:gap}] [[,] $any_order !ordered]",
    lambda d, **parts: _kept(d, **parts),
)
deed("@recover < {objects} & [{source}] >", lambda d, **parts: _recovered(d, **parts))
deed("@bury < {objects} & [{source}] & [{to:to_the_sepultura}] >", _move, to=Spot("sepultura"))
deed("@mill < {objects} & [{source}] & [{to:to_the_sepultura}] >", lambda d, **parts: _milled(d, **parts))
rule("to_the_sepultura", "a {it:spot}", lambda it: sensible(it.zone == "sepultura") or it)
deed("@shuffle < {objects} & [{source}] & {to:into_mazo} >", _move)
deed("@shuffle < {objects} & [{source}] > [de (vuelta | nuevo)]", lambda d, **parts: _shuffled_in(d, **parts))
deed(
    "@banish < {objects} & [{source}] > | @set_aside < {objects} & [{source}] & de (el juego | la partida | el asalto) >",
    _move,
    to=Spot("out"),
)
deed(
    "(@give_back | @order) {objects} [[,] $any_order] | @order {objects} [y @give_back. -la [{to}]]",
    lambda d, **parts: _reordered(d, **parts),
)
deed("@leave {objects} donde @be_at.ever.", lambda d, objects: _reordered(d, objects))
predicate("@go.now {to} [[,] $any_order !ordered] | @be.now @put.part {to}", _is_moved)
predicate("@be.now @bury.part | @bury.now -se", _is_moved, to=Spot("sepultura"))
predicate("(@be.now @shuffle.part | @shuffle.now -se) {to:into_mazo}", _is_moved)


def _placed_with_counters(d: Discourse, amount: int, kind: str, to: Spot = Spot("tablero"), **parts: Any) -> list[Any]:
    sensible(to.zone in _ON_TABLERO and not is_a_class(parts["objects"][0]))
    [placed] = playable(len(parts["objects"]) == 1) or _move(d, to=to, **parts)
    playable(isinstance(placed, moving.PlaceCards) and d.mentions[-1].pointer)
    return [placed, standing.PutCounters(replace(d.mentions[-1].pointer), amount=amount, kind=kind)]


def _milled(d: Discourse, objects: tuple[Noun, ...], source: Any = None, to: Spot = Spot("sepultura")) -> Any:
    """In Chile, "bota 3 cartas" is from the Mazo, and elsewhere from the Mano."""
    playable(source or all(each.spots or not is_a_class(each) for each in objects))
    return _move(d, objects, to, source=source)


def _kept(d: Discourse, **parts: Any) -> Any:
    playable(d.viewed and d.viewed.which == "top")
    return _move(d, to=Spot("mano"), **parts)


def _recovered(d: Discourse, objects: tuple[Noun, ...], source: Any = None) -> Any:
    """ "Recupera una Entidad de tu Sepultura" takes it to the Mano, and a later "ponla en tu Mano" adds nothing."""
    sensible(all(from_spots(each, source).spots for each in objects))
    playable(len(objects) == 1 and [each.zone for each in from_spots(objects[0], source).spots] == ["sepultura"])
    return _sought(d, from_spots(objects[0], source), is_recovered=True)


def _shuffled_in(d: Discourse, objects: tuple[Noun, ...], source: Any = None) -> Any:
    sensible(all(each.nouns or each.which in ("rest", "object") for each in objects))
    if objects[0].which == "object":
        # "Barájalo" is of the Mazo, once there is one.
        is_in_sight = (
            d.mentions
            and d.mentions[-1].noun.gender != "f"
            and d.mentions[-1].role == "topic"
            and d.mentions[-1].clause == d.clause - 1
        )
        is_in_sight = is_in_sight and type(d.last_effect).__name__ == "Pick"
        sensible(objects[0].gender == "f" or objects[0].is_plural or is_in_sight or not d.said.get("mazo"))
    sensible(not any(spot.zone == "tangible" for each in objects for spot in from_spots(each, source).spots))
    return _move(d, objects, Spot("shuffled"), source=source)


def _reordered(d: Discourse, objects: tuple[Noun, ...], to: Spot = Spot("top")) -> Any:
    sensible(d.viewed and d.viewed.which == "top" and objects[0].which in ("object", "rest", "that"))
    return _move(d, objects, to, ordered=True)


def _shuffle(d: Discourse, spot: Spot | None = None, it: bool = False) -> Any:
    sensible(spot is None or spot.zone == "tangible")
    sensible(not it or d.said.get("mazo"))
    said = d.value(spot.who) if spot else None
    who = said or (d.own if d.own != "you" else d.said.get("mazo") or "you")
    who = d.actor if who == "actor" and d.actor != "each" else who
    # A search has shuffled already, and has left its cards where they should be.
    if who in d.searched or (d.actor == "each" and "actor" in d.searched):
        return []
    d.viewed = None
    return mazo.Shuffle(who)


deed("@shuffle [{spot} | -lo !it]", _shuffle)


def _discard(d: Discourse, objects: tuple[Noun, ...], source: Any = None, at_random: bool = False) -> list[Any]:
    effects = []
    for noun in objects:
        if is_a_class(noun):
            noun = from_spots(noun._replace(which="random") if at_random else noun, source)
            # "Si tiene algún Jefe, descarta uno".
            playable(
                noun.nouns
                or not (d.depth and d.said.get("counted"))
                or (d.said["counted"].nouns == ("carta",) and not d.said["counted"].filters)
                or isinstance(d.last_effect, Draw)
            )
            if (
                d.has_cards_in_view
                and d.viewed
                and not noun.spots
                and (d.actor == "you" or not noun.nouns or d.viewed.places[0].zone == "mano")
            ):
                noun = noun._replace(spots=(Spot("viewed"),)) if d.actor == "you" else noun
            noun = noun if noun.spots else noun._replace(spots=(Spot("mano"),))
            if noun.spots[0].zone in ("top", "tangible"):
                effects.append(_moved(d, noun, Spot("sepultura")))
                continue
            # Whoever discards from another's Mano must have seen it, or take the cards at random.
            playable(noun.spots[0].zone in ("mano", "viewed"))
        cards = acted_on(d, noun, "unburied", "sepultura")
        is_own = [(each.zone, each.whose) for each in cards.places] == [
            ("mano", d.own if d.own == "actor" else d.actor)
        ]
        is_seen = cards.zone == "viewed" and d.viewed and d.viewed.places[0].zone != "mano"
        effects.append((moving.Bury if is_seen else moving.Discard)(replace(cards, places=()) if is_own else cards))
    spoken_of_together(d, objects)
    return effects


def _whole(spot: Spot) -> tuple[Noun, ...]:
    sensible(spot.zone in PILES)
    return (Noun("each", ("carta",), (), (spot,), gender="f", is_plural=True),)


def _sacrifice(d: Discourse, objects: tuple[Noun, ...]) -> list[Any]:
    return [moving.Sacrifice(_without_its_own(d, acted_on(d, each, "buriable", "sepultura"))) for each in objects]


def _without_its_own(d: Discourse, cards: Cards) -> Cards:
    return replace(cards, filters=tuple(e for e in cards.filters if not (isinstance(e, Whose) and e.who == d.own)))


rule("objects", "[tod~] {spot} [entera | completa]", _whole)
deed("@discard < {objects} & [{source}] & [$at_random !at_random] >", _discard)
deed("@sacrifice {objects}", _sacrifice)

# Choosing, searching and looking.


def _sought(d: Discourse, noun: Noun, is_recovered: bool = False) -> Sought:
    sensible(noun.which == "chosen" and not noun.is_a_sum and noun.nouns)
    playable(noun.spots and all(each.zone in PILES for each in noun.spots))
    cards = selector(d, noun)
    _note_search(d, cards)
    sought = Sought(cards, d.depth, is_revealed=is_recovered)
    d.mentions.append(Mention(noun, Cards("it"), "mazo", d.clause, "topic", owner_of(cards), sought))
    return sought


def _search(d: Discourse, it: Noun, spots: Any = None) -> Sought:
    noun = from_spots(it, spots)
    return _sought(d, noun if noun.spots else noun._replace(spots=(Spot("tangible"),)))


_search.is_a_search = True  # type: ignore[attr-defined]


def _choose(d: Discourse, it: Noun, source: Any = None) -> Any:
    sensible(it.which in ("chosen", "random") and (it.nouns or d.viewed or it.spots))
    noun = with_what_is_unsaid(d, from_spots(it, source), could_be_on_the_tablero=not d.viewed)
    if any(each.zone == "tangible" for each in noun.spots):
        # "Toma dos cartas de tu Mazo" may be to draw them.
        playable(noun.filters or noun.nouns not in _ANY_CARD)
        return _sought(d, noun)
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
        d.viewed = replace(cards, places=(replace(cards.places[0], whose=whose),))  # type: ignore[arg-type]
        d.mentions[-1] = d.mentions[-1]._replace(pointer=VIEWED, where="viewed", role="topic", owner=whose)
        d.said["mazo"] = whose if cards.zone == "tangible" else d.said.get("mazo")
    return cls(cards)


def _shown_to_you(d: Discourse, objects: tuple[Noun, ...]) -> Any:
    return _look(d, objects, mazo.Reveal)


def _reveal_until(d: Discourse, spot: Spot, it: Noun) -> Any:
    sensible(spot.zone in ("top", "tangible") and it.which == "chosen" and it.count == 1 and not it.spots)
    whose = d.value(spot.who) or d.own
    wanted = selector(d, it)
    d.forget("it")
    d.viewed, d.said["mazo"] = Cards("top", 2, places=(Place("tangible", whose),)), whose
    found = replace(wanted, places=VIEWED.places)
    d.mentions.append(Mention(it, found, "viewed", d.clause, "topic", whose))
    return mazo.RevealUntil(Place("tangible", whose), replace(wanted, which="each"))


deed(
    "@reveal cartas (de | desde) {spot} [[,] [de] un (a | por | en) un [,]] hasta (@find.inf. | que (@appear.now. | @find.now.)) {it:sought}",
    _reveal_until,
)
rule("sought", "[a] {it:cards}")
# 12.2: after "busca", a card's own name is any copy of it.
rule("searched", "[a] {it:own_name}", lambda it: Noun("chosen", ("carta",), (has_trait(it),), is_plural=False))
rule("searched", "{it:sought}")
deed("@search < {it:searched} & [(en | de | desde | entre) {spots}] >", _search)
deed(
    "@search en =el {it:searched}",
    lambda d, it: _search(d, it, (Spot("tangible", d.said.get("mazo") or unplayable()),)),
)
deed("(@choose | @take) < {it:sought} & [{source}] > [como objetivo]", _choose)
deed("@look < {objects} & [{source}] >", _look, cls=mazo.Look)
deed("@reveal [-te | -se | -le] < {objects} & [{source}] > [a $opponent]", _look, cls=mazo.Reveal)

# Joining, and changing Área.


def _join(
    d: Discourse,
    objects: tuple[Noun, ...],
    host: Noun,
    source: Any = None,
    as_recipiente: bool = False,
    unseen: bool = False,
) -> Any:
    sensible(not unseen)
    playable(len(objects) == 1)
    noun = from_spots(objects[0], source) if is_a_class(objects[0]) else objects[0]
    if source and not is_a_class(noun):
        _comes_from(d, noun, source)
    # Nothing says where "una Herramienta" comes from.
    playable(
        not is_a_class(noun)
        or noun.spots
        or noun.nouns == ("cadaver",)
        or d.viewed
        or any(each.function.__name__ == "JoinedTo" for each in noun.filters)
    )
    hosts = None if is_a_class(host) else acted_on(d, host, "board")
    cards = acted_on(d, with_what_is_unsaid(d, noun, not d.viewed), "unburied", "board")
    _note_search(d, cards)
    is_a_body = "cadaver" in cards.nouns or "entidad_tangible" in cards.nouns
    playable(as_recipiente or not is_a_body or d.kind != "intangible")
    return moving.Join(cards, hosts or acted_on(d, host, "board"), as_recipiente)


def _switch(d: Discourse, objects: tuple[Noun, ...], area: Any = None, source: Any = None) -> list[Any]:
    nouns = [from_spots(each, source) if is_a_class(each) else each for each in shared_out(d, objects)]
    # "De su Área Defensor" is no news of a card that is pointed to, but it could be of the one that is not.
    sensible(not source or all(map(is_a_class, objects)) or {each.zone for each in source} <= {*AREAS})
    return [standing.Switch(acted_on(d, with_what_is_unsaid(d, each), "living", role="topic"), area) for each in nouns]


def _switches(d: Discourse, cards: Noun, area: Any = None) -> list[Any]:
    return _switch(d, (cards,), area)


rule("to_host", "a {it:cards}")
rule("to_host", "{it:to_it}")
deed("@switch < {objects:pointers} & a {host:cards} >", lambda d, objects, host: _passed_on(d, objects, host))
rule("pointers", "{it:object}", lambda it: (it,))


def _passed_on(d: Discourse, objects: tuple[Noun, ...], host: Noun) -> Any:
    """ "Pasa esta Maldición a otra Entidad"."""
    is_joined = objects[0].spots == (Spot("joined"),) or any(
        each.function.__name__ == "JoinedTo" for each in objects[0].filters
    )
    sensible((d.is_joined and objects[0].which == "this") or is_joined)
    # "Otra" would be other than the card that carries it.
    host = host._replace(is_other=False) if is_joined else host
    return _join(d, objects, host)


deed(
    f"@join [-le] < {{objects}} & [{{source}}] & {{host:to_host}} & [[,] como [su] recipiente+ !as_recipiente [,]] > {_FREE}",
    _join,
)
_ACROSS = "(de area | a (el otra area | el area (contraria | opuesta)))"
deed(f"@switch < {{objects}} & {_ACROSS} >", _switch)
deed("@switch < {objects} & [{source}] & a [el | su] {area} >", _switch)
deed(
    "@switch < {objects} & [{source}] & a tu {area} >", lambda d, area, **parts: _move(d, to=Spot(area, "you"), **parts)
)
# An effect changes a card's Área whatever 6.8 says, so "aunque haya agredido" adds nothing.
_ANYWAY = "[,] (aunque | incluso si) ([ya] (@have_done.now. @attack.part | @attack.past.) | (@have_done.now. sido | @be.past.) colocad~) [o (@have_done.now. [sido] (@attack.part | colocad~) | @be.past. colocad~)] [$this_turn]"
deed(f"@switch < {{objects}} & {_ACROSS} > {_ANYWAY}", _switch)
predicate(f"@switch.now [-se] ({_ACROSS} | a [el | tu | su] {{area}})", _switches)


def _or_else_to(to: Spot) -> Steps:
    """ "Si es un Brujo, va a tu Mano; si no, al fondo del Mazo"."""
    return Opener("otherwise"), Clause("card", frozenset({"3"}), call(_is_moved, cards=Noun("subject"), to=to))


rule("step", "$otherwise , {to}", _or_else_to)
