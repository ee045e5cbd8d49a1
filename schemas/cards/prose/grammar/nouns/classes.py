"""A kind with its qualifiers, which make a class of cards."""

from typing import Any, Final

from engine.script.phrases import filters as asked
from schemas.cards.prose.meaning.parts import Call, Noun, Spot, sensible
from schemas.cards.prose.meaning.phrases.filters import negated_filter, status, whose
from schemas.cards.prose.words.patterns import rule

_OF_ENTIDADES: Final = (
    status("infectada"),
    status("encarnada"),
    status("attacked"),
    status("tangible"),
    status("intangible"),
)


def _trait_kind(filter: Call) -> str:
    return dict(filter.parts)["trait"].partition(":")[0] if filter.function is asked.HasTrait else ""


def _with_a_filter(noun: Noun, new: Call) -> Noun:
    sensible(new not in noun.filters)
    last = noun.filters[-1] if noun.filters else None
    # What follows "unida a una carta" is said of that card.
    hosts = last.part("hosts") if last and last.function is asked.JoinedTo else None
    sensible(not (hosts and hosts.which in ("chosen", "each", "bare")))
    # "Entidad Tangible" is a kind of its own, and "Mazo Tangible" a zone.
    is_of_a_mazo = new in (status("tangible"), status("intangible"))
    sensible(not (is_of_a_mazo and (noun.spots or (noun.nouns[-1:] == ("entidad",) and not noun.filters))))
    # In "una Herramienta o una Entidad infectada", that may be of the second alone.
    trait_kind = _trait_kind(new)
    is_of_entidades = trait_kind == "especie" or new in _OF_ENTIDADES or new.part("what") == "agresor"
    sensible(not (noun.has_its_own_number and len(noun.nouns) > 1 and is_of_entidades))
    # A card has one especie and one bandera, and in "que no sean Brujos Norte" the bandera is of the Brujos.
    if trait_kind and last:
        sensible(last.function is not negated_filter and trait_kind not in map(_trait_kind, noun.filters))
    # "Un Brujo" has its noun.
    sensible(noun.nouns or noun.filters or noun.spots or new.function not in (asked.HasTrait, asked.IsEither))
    return noun._replace(filters=(*noun.filters, new))


def _in_spots(noun: Noun, spots: tuple[Any, ...]) -> Noun:
    if spots[0] == "sum":
        noun, spots = noun._replace(is_a_sum=True), spots[1:]
    zones = [each.zone for each in (*noun.spots, *spots)]
    if noun.spots and len(zones) == 2 and "tablero" in zones and {"joined", "agresor", "defensor"} & {*zones}:
        # "Una Herramienta unida en tu Tablero".
        [whole], [part] = (
            [each for each in (*noun.spots, *spots) if (each.zone == "tablero") == is_whole]
            for is_whole in (True, False)
        )
        return noun._replace(spots=(part,), filters=(*noun.filters, *([whose(whole.who)] if whole.who else [])))
    sensible(not noun.spots)
    return noun._replace(spots=spots)


def qualified(noun: Noun, qualifiers: tuple[Any, ...] = ()) -> Noun:
    for each in qualifiers:
        if isinstance(each, Call):
            noun = _with_a_filter(noun, each)
        elif each == "any":
            noun = noun._replace(is_any=True)
        elif each == "except":
            noun = noun._replace(has_an_exception=True)
        elif each == "other":
            noun = noun._replace(is_other=True)
        elif each == "random":
            noun = noun._replace(which="random")
        elif each in ("you", "they", "target"):
            noun = noun._replace(chooser=each)
        else:
            noun = _in_spots(noun, each)
    return noun


def from_spots(noun: Noun, source: tuple[Spot, ...] | None) -> Noun:
    """The cards, with a "de tu Mano" that stood apart from them."""
    return _in_spots(noun, source) if source else noun


rule("class", "{noun:kinds} [{qualifiers}]", qualified)
rule("class", "{noun:kinds} {qualifiers:set_off}", qualified)
