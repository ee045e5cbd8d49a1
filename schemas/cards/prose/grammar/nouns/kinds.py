"""Kinds of card, alone or joined: "Entidad", "Brujo o Estructura"."""

from typing import Any, Final

from engine.script.phrases import filters as asked
from schemas.cards.prose.meaning.parts import Gender, Noun, call, sensible
from schemas.cards.prose.meaning.phrases.filters import has_trait
from schemas.cards.prose.words.patterns import rule, values

# By noun: its gender, and its words for one and for several.
_KINDS: Final[dict[str, tuple[Gender, str, str]]] = {
    "carta": ("f", "carta", "cartas"),
    "entidad": ("f", "entidad", "entidades"),
    "entidad_tangible": ("f", "entidad tangible", "entidades tangibles"),
    "entidad_basica": ("f", "entidad [tangible] basica", "entidades [tangibles] basicas"),
    "intangible": ("f", "entidad intangible", "entidades intangibles"),
    "jefe": ("", "[entidad] jefe", "jefes | entidades (jefe | jefes)"),
    "estructura": ("f", "estructura", "estructuras"),
    "herramienta": ("f", "herramienta", "herramientas"),
    "milagro": ("m", "milagro", "milagros"),
    "maldicion": ("f", "maldicion", "maldiciones"),
    "cadaver": ("m", "cadaver", "cadaveres"),
}
for _noun, (_gender, _one, _several) in _KINDS.items():
    for _is_plural, _words in ((False, _one), (True, _several)):
        values("kind", {Noun(nouns=(_noun,), gender=_gender, is_plural=_is_plural): _words})
    if _noun != "carta":
        for _is_plural, _words in ((False, "carta"), (True, "cartas")):
            _of_a_kind = Noun(nouns=(_noun,), gender="f", is_plural=_is_plural)
            values("kind", {_of_a_kind: f"{_words} [de] [tipo] ({_one} | {_several})"})

# 12.2: an especie as a noun is an Entidad of it.
rule("kind", "{it:especie}", lambda it: Noun(nouns=("entidad",), filters=(has_trait(it),), is_plural=it.is_plural))
_A_PORTADOR = Noun(nouns=("carta",), filters=(call(asked.HasStatus, status="equipped"),), gender="m", is_plural=True)
values("kind", {_A_PORTADOR: "portadores"})
values("cards", {_A_PORTADOR._replace(which="chosen", is_plural=False): "un portador"})
rule("kind", "{it:nombre}", lambda it: Noun(nouns=("carta",), filters=(has_trait(it),), is_own_name=it.is_own))
rule(
    "kind",
    "(entidad+ | carta+ | estructura+ | herramienta+) {it:nombre}",
    lambda it: Noun(nouns=("carta",), filters=(has_trait(it),)),
)
rule("kind", "copia+ de {it:nombre}", lambda it: Noun(nouns=("carta",), filters=(has_trait(it),)))
rule(
    "kind",
    "copia+ de {cards:definite}",
    lambda cards: Noun(nouns=("carta",), filters=(call(asked.Shares, what="nombre", cards=cards),)),
)


def filter_of(kind: Noun) -> Any:
    """The filter that a card of this kind passes."""
    return kind.filters[0] if kind.filters else call(asked.IsA, nouns=kind.nouns)


def joined_kinds(first: Noun, rest: tuple[Noun, ...], is_a_sum: bool = False) -> Noun:
    kinds = (first, *rest)
    nouns = tuple(dict.fromkeys(noun for each in kinds for noun in each.nouns))
    are_filtered = any(each.filters for each in kinds)
    filters = (call(asked.IsEither, filters=tuple(map(filter_of, kinds))),) if are_filtered else ()
    sensible("carta" not in nouns or filters)
    # In "un Brujo o una Entidad con Vitalidad 4", what follows is of the second alone.
    plain = {each.nouns for each in kinds if not each.filters}
    sensible(not any(each.filters and each.nouns in plain for each in kinds))
    genders = {each.gender for each in kinds}
    gender = first.gender if len(genders) == 1 else ""
    nouns, has_its_own_number = ("carta",) if "carta" in nouns else nouns, any(each.has_its_own_number for each in rest)
    sensible(not (has_its_own_number and first.is_plural))
    return Noun(
        "bare",
        nouns,
        filters,
        gender=gender,
        is_plural=first.is_plural,
        is_a_sum=is_a_sum,
        has_its_own_number=has_its_own_number,
    )


rule("kinds", "{it:kind}")
rule(
    "another_kind",
    "[a | por | de] [(un | algun | alguna) !is_one | las | los] {it:kind}",
    lambda it, is_one=False: it._replace(has_its_own_number=is_one),
)
rule("more_kinds", "(o | y / o | / | ni) {last:another_kind}", lambda last: (last,))
rule("more_kinds", "(, | / | o) {first:another_kind} {rest:more_kinds}", lambda first, rest: (first, *rest))
rule("kinds", "{first:kind} {rest:more_kinds}", joined_kinds)
rule("summed_kinds", "y [a] [las | los] {last:kind}", lambda last: (last,))
rule("summed_kinds", ", {first:kind} {rest:summed_kinds}", lambda first, rest: (first, *rest))
rule("kinds", "{first:kind} {rest:summed_kinds}", lambda first, rest: joined_kinds(first, rest, is_a_sum=True))
