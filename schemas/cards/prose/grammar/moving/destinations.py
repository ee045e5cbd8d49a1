"""The effect of a move. Most verbs of moving mean the same, and where the cards go decides it."""

from typing import Any, Final

from engine.model.terms import AREAS, INTANGIBLE_KINDS
from engine.script.effects import mazo, moving, standing
from engine.script.phrases.filters import Shares
from engine.script.phrases.selectors import Cards
from schemas.cards.prose.grammar.nouns.classes import from_spots
from schemas.cards.prose.grammar.players import THEIRS
from schemas.cards.prose.meaning.discourse import Discourse, Where
from schemas.cards.prose.meaning.parts import Call, Noun, Spot, playable, sensible
from schemas.cards.prose.meaning.phrases.filters import status, whose
from schemas.cards.prose.meaning.phrases.nouns import PILES, acted_on, owner_of, pointed
from schemas.cards.prose.meaning.phrases.objects import (
    is_a_class,
    joined_too,
    says_whose,
    shared_out,
    spoken_of_together,
    with_what_is_unsaid,
)
from schemas.cards.prose.meaning.phrases.pronouns import Need, holder_of, named_player, possessor
from schemas.cards.prose.meaning.tidying import as_search

_BECOMES: Final[dict[str, Where]] = {"mano": "mano", "sepultura": "sepultura", "out": "gone"}
ON_TABLERO: Final = ("tablero", *AREAS)
OF_ANY_KIND: Final = ((), ("carta",))


def _owner_by(d: Discourse, to: Spot) -> str:
    """Whose the cards must be to go there: a card only goes to its owner's zones (4.4)."""
    is_the_owners = isinstance(to.who, Call) and to.who.function in (holder_of, possessor)
    if to.who is None or is_the_owners:
        return d.own if to.who == THEIRS and d.actor in ("opponent", "each") else ""
    who: str = d.value(to.who)
    return "" if who == "any" else who


def comes_from(d: Discourse, noun: Noun, source: tuple[Spot, ...]) -> None:
    """Takes "desde tu Mano" for where this card's ability works, and otherwise for no news."""
    mention = pointed(d, noun, "any")
    sensible(mention and source[0].zone in PILES)
    playable(len(source) == 1)
    assert mention
    if mention.which == "this":
        d.notes.source = source[0].zone
    else:
        playable(mention.where in (source[0].zone, "viewed") or mention.sought)


def _need(to: Spot) -> Need:
    return "away" if to.zone == "tablero" else "buriable" if to.zone == "sepultura" else "unburied"


def _taken(d: Discourse, noun: Noun, source: Any, to: Spot, is_from_the_top: bool = False) -> Cards:
    """The cards that go to a place."""
    is_placed = to.zone in ON_TABLERO
    is_the_same_pile = isinstance(to.who, Call) and "zone" in dict(to.who.parts)
    owner = "" if is_placed or is_the_same_pile else _owner_by(d, to)
    becomes = _BECOMES.get(to.zone, "living" if is_placed else "mazo")
    role = "topic" if is_placed else "object"
    if not is_a_class(noun):
        if source:
            comes_from(d, noun, source)
        need = _need(to)
        owner = d.actor if owner == "actor" and d.actor != "each" else owner
        found = acted_on(d, noun, need, becomes, role, owner)
        # After "la Maldita", what goes to the Mazo Intangible may be the Maldición.
        playable(to.zone != "intangible" or found.which != "host")
        if found.zone == "viewed" and d.viewed and owner:
            playable(d.viewed.places[0].whose in (owner, "actor"))
        playable(found.which != "it" or not owner or d.mentions[-1].owner in ("", owner, "actor"))
        is_anothers = owner and owner_of(found) not in ("", owner)
        may_be_anothers = owner and found.which in ("that", "attacker") and d.mentions[-1].owner != owner
        playable(not is_anothers and not may_be_anothers)
        return found
    may_be_standing = not d.viewed or to.zone == "sepultura" or (to.zone == "mano" and d.viewed.zone == "mano")
    noun = with_what_is_unsaid(d, from_spots(noun, source), could_be_on_the_tablero=may_be_standing)
    zones = [each.zone for each in noun.spots]
    if zones == ["tangible"] and noun.nouns in OF_ANY_KIND and not noun.filters:
        # "Sepulta 3 cartas de tu Mazo" are its top ones. To take "1 carta de tu Mazo" to the Mano may be either.
        playable(is_from_the_top and not noun.chooser and not noun.is_any)
        noun = noun._replace(spots=(noun.spots[0]._replace(zone="top"),))
    if owner and not says_whose(noun):
        noun = noun._replace(filters=(*noun.filters, whose(owner)))
    is_of_any_mazo = not {*noun.nouns} <= INTANGIBLE_KINDS and status("intangible") not in noun.filters
    if to.zone == "intangible" and is_of_any_mazo:
        noun = noun._replace(filters=(*noun.filters, status("intangible")))
    found = acted_on(d, noun, "any", becomes, role)
    sensible(to.zone not in [each.zone for each in found.places] or to.zone == "tablero")
    seen = d.viewed.places[0].whose if found.zone == "viewed" and d.viewed else owner_of(found)
    playable(not owner or seen in (owner, "") or ({seen, owner} == {"you", "actor"} and d.actor == "you"))
    return found if is_placed else joined_too(found)


def note_search(d: Discourse, cards: Cards) -> None:
    if cards.is_of_a_class:
        for owner in (each.whose for each in cards.places if each.zone == "tangible"):
            d.searched.add(owner)
            d.notes.mazo = owner


def _to_the_tablero(d: Discourse, cards: Cards, to: Spot, is_cadaver: bool, control: Any, was: Where) -> Any:
    area: Any = to.zone if to.zone in AREAS else None
    is_standing = cards.zone in ("standing", "tablero") if cards.is_of_a_class else was in ("living", "board", "")
    if is_standing and area and not is_cadaver and not control and not (cards.which == "this" and d.notes.source):
        said = "" if to.who in (None, THEIRS) else d.value(to.who)
        playable(said in ("", "you" if cards.which == "this" else owner_of(cards) or d.mentions[-1].owner))
        return standing.Switch(cards, area)
    sensible(not (cards.is_of_a_class and is_standing and cards.places))
    # A card that stands and "pasa a su Tablero" changes control.
    playable(not is_standing or (cards.which == "this" and d.origin != "entidad" and to.who != THEIRS))
    holder = d.value(control) or (d.value(to.who) if to.who != THEIRS or d.own != "you" else None)
    holder = None if holder in ("any", "its_owner") else holder
    seen = d.viewed.places[0].whose if cards.zone == "viewed" and d.viewed else owner_of(cards)
    owner = "you" if cards.which == "this" else seen or d.mentions[-1].owner
    playable(holder or owner == d.own)
    playable(holder in (None, "you", "actor", owner))
    return moving.PlaceCards(cards, is_cadaver, area, None if holder in (None, owner) else holder)


def _whose_mazo(d: Discourse, to: Spot, cards: Cards) -> str:
    """Whose Mazo cards have just gone to, for a "barájalo" that may follow."""
    owner = _owner_by(d, to) or ("you" if cards.which == "this" else owner_of(cards))
    if isinstance(to.who, Call) and to.who.function is holder_of:
        return named_player(d, "its_owner")
    return owner or (d.notes.mazo if cards.zone == "viewed" else "its_owner")


def move_one(d: Discourse, noun: Noun, to: Spot, source: Any = None, **how: Any) -> Any:
    before = None if is_a_class(noun) else pointed(d, noun, _need(to))
    sought = before.sought if before and before.sought and not before.sought.is_taken else None
    cards = _taken(d, noun, source, to, is_from_the_top=to.zone in ("sepultura", "out"))
    note_search(d, cards)
    if to.zone in ON_TABLERO:
        sensible(not how.get("unseen"))
        effect = _to_the_tablero(
            d, cards, to, how.get("as_cadaver", False), how.get("control"), before.where if before else ""
        )
        if how.get("as_cadaver"):
            d.mentions[-1] = d.mentions[-1]._replace(where="dead")
        return [effect, standing.Infect(d.latest_cards())] if how.get("is_infected") else effect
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
    d.notes.mazo = _whose_mazo(d, to, cards)
    is_several = cards.count != 1 or cards.which == "each"
    end: Any = "top" if to.zone == "tangible" else to.zone
    return mazo.Stow(cards, end, bool(how.get("ordered")) and is_several)


def _as_list(effects: Any) -> list[Any]:
    return effects if isinstance(effects, list) else [effects]


def move_all(d: Discourse, objects: tuple[Noun, ...], to: Spot, then: Any = None, **how: Any) -> list[Any]:
    moves = [(each, to) for each in shared_out(d, objects)]
    # "En el fondo de tu Mazo" is one place.
    sensible(not (to.zone in ("top", "bottom") and to.who is None and how.get("source", (to,))[0].zone == "tangible"))
    # In "pon 1 en tu Mano y el resto en el fondo", the Mano is where the first goes.
    sensible(not any(not each.nouns and each.spots and each.spots[0].zone == "mano" for each in objects))
    # "Puedes llevar 6 copias en tu Mazo" is of a list.
    are_copies = any(each.filters and each.filters[0].function is Shares and not each.spots for each in objects)
    sensible(to.zone != "tangible" or not are_copies or how.get("source"))
    effects = []
    for noun, spot in moves:
        effects += _as_list(
            move_one(d, noun, spot, **{name: each for name, each in how.items() if not then or name != "ordered"})
        )
    spoken_of_together(d, objects)
    if then:
        effects += _as_list(move_one(d, *then, ordered=how.get("ordered")))
    return effects
