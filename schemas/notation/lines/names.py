"""A card's name in a line, with what says whose it is, where, and which."""

import re
from collections.abc import Mapping
from typing import Final

from engine.model.abilities import Ref
from engine.model.terms import KINDS, Player, Zone
from schemas.cards.card_files import CardSet
from schemas.cards.edition_1.words import trait
from schemas.cards.recursos import SPELLINGS
from schemas.files.quotes import NAME, quoted, split_names
from schemas.files.text import normalise

Qualifiers = tuple[Player | None, int | None, Zone | None]

# In these patterns @ is a name with its qualifiers.
NAMES: Final = "@(?: (?:, |y )?@)*"
CHOSEN: Final = f"(?: sobre (?P<chosen>{NAMES}))?"
AREA: Final = " en (?:(?:el )?area )?(?P<area>agresor|defensor)"
_TYPES: Final = {kind: kind for kind in KINDS} | {
    "entidad intangible": "intangible",
    "entidad basica": "entidad_basica",
}
ZONE_WORDS: Final[dict[Zone, str]] = {
    "mano": "de la Mano",
    "sepultura": "de la Sepultura",
    "intangible": "del Mazo Intangible",
    "tangible": "del Mazo Tangible",
    "joined": "unida",
    "retirada": "retirada",
}
_ZONES = {normalise(words): zone for zone, words in ZONE_WORDS.items()}
_ZONES |= {words.replace("de la", "de tu").replace("del", "de tu"): zone for words, zone in _ZONES.items()}
_QUALIFIER = re.compile(rf" ?(?:de (?P<owner>[ab])\b|\( ?(?P<nth>[1-9][0-9]?) ?\)|(?P<zone>{'|'.join(_ZONES)})\b)")
_QUALIFIED_NAME = re.compile(rf"{NAME}(?:{_QUALIFIER.pattern})*", re.IGNORECASE)
_PUNCTUATION = re.compile(f"([{NAME},:;])")


def player_of(letter: str) -> Player:
    return "A" if letter == "a" else "B"


def take_qualifiers(text: str) -> tuple[str, tuple[Qualifiers, ...]]:
    """Takes each name's owner, number and zone out of a line.

    It gives the rest, normalised and with single spaces around its names and punctuation, and the qualifiers.
    """
    found: list[Qualifiers] = []

    def take(name: re.Match[str]) -> str:
        owner, nth, zone = name["owner"], name["nth"], name["zone"]
        found.append((player_of(owner) if owner else None, int(nth) if nth else None, _ZONES[zone] if zone else None))
        return NAME

    bare = _QUALIFIED_NAME.sub(take, normalise(text))
    return " ".join(_PUNCTUATION.sub(r" \1 ", bare).split()), tuple(found)


def what_is_named(typed: str, cards: CardSet) -> tuple[tuple[str, ...], str]:
    """Each thing that the words after `nombrando` could be, as a trait, and how to spell them."""
    name, normalised = cards.find(typed), normalise(typed)
    traits = [trait("nombre", name)] if name else []
    traits += [each for kind in ("especie", "bandera") if normalised and (each := trait(kind, typed)) in cards.traits]
    traits += [
        f"{kind}:{words[normalised]}"
        for kind, words in (("tipo", _TYPES), ("recurso", SPELLINGS))
        if normalised in words
    ]
    if not traits:
        raise cards.unknown(typed)
    return tuple(traits), name or typed


def write_ref(ref: Ref) -> str:
    parts = [quoted(ref.name), ref.owner and f"de {ref.owner}", ref.zone and ZONE_WORDS[ref.zone]]
    return " ".join(part for part in (*parts, ref.nth and f"({ref.nth})") if part)


def refs_in(line: str) -> list[Ref]:
    """Each quoted name of a line, as it is typed, with its qualifiers."""
    skeleton, names = split_names(line)
    return [Ref(name, *qualifiers) for name, qualifiers in zip(names, take_qualifiers(skeleton)[1], strict=True)]


def with_refs(line: str, others: Mapping[int, Ref]) -> str:
    """The line with other names and qualifiers in the place of some of its own, which are counted from 0."""
    refs = (others.get(at, ref) for at, ref in enumerate(refs_in(line)))
    return _QUALIFIED_NAME.sub(lambda _: write_ref(next(refs)), split_names(line)[0])
