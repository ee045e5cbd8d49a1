"""Reducing text to the words that the phrasebook is written in."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import Final

from schemas.cards.recursos import SPELLINGS
from schemas.files.quotes import NAME
from schemas.files.text import normalise

_FORMS = {
    "el": "la los las",
    "y": "e",
    "esta": "este estas estos",
    "agresora": "agresoras",
    "agredida": "agredidas",
    "carta": "cartas",
    "entidad": "entidades",
    "tangible": "tangibles",
    "intangible": "intangibles",
    "estructura": "estructuras",
    "herramienta": "herramientas",
    "cadaver": "cadaveres",
    "recipiente": "recipientes",
    "portador": "portadora portadores portadoras",
    "tuya": "tuyo tuyas tuyos",
    "enemiga": "enemigo enemigas enemigos",
    "encarnada": "encarnado",
    "maldita": "maldito malditas malditos",
    "infectada": "infectado",
    "puede": "pueden",
    "paga": "pagar",
    "roba": "robar",
    "genera": "generar",
    "gana": "ganar ganan",
    "pierde": "perder pierden",
    "inflige": "infligir",
    "cura": "curar",
    "mata": "matar",
    "sepulta": "sepultar",
    "revive": "revivir",
    "infecta": "infectar",
    "devuelve": "devolver",
    "coloca": "colocar",
    "une": "unir",
    "cambia": "cambiar",
    "busca": "buscar",
    "niega": "negar",
}
BASE_FORM = {form: base for base, forms in _FORMS.items() for form in forms.split()}
INFLECTED: Final = frozenset(BASE_FORM)
_CONTRACTIONS = {"al": ("a", "el"), "del": ("de", "el")}
_ONE = ("un", "una", "uno")
# After `de especie` these speak of an especie without naming one.
_NOT_A_TRAIT = re.compile(
    r"(distint|mism|enemig|tuy|elegid|opuest|propi|contrari)[ao]s?|diferente|cualquiera|igual|que|\W"
)
_AFTER_A_TRAIT = frozenset({*_FORMS, *BASE_FORM, "de", "a", "al", "en", "como", "no"})
_PIECE = re.compile(r"\w+(?:['-]\w+)*|\S")
_NUMBER = re.compile(r"[0-9]{1,6}")


@dataclass(frozen=True, slots=True)
class Word:
    """One token for the phrasebook. `kind` is its terminal, or "" for a plain word. `at` counts pieces of the text."""

    kind: str
    value: str
    at: int


def pieces(text: str) -> list[str]:
    """Splits text into words and punctuation marks."""
    return _PIECE.findall(text)


def piece_starts(text: str) -> list[int]:
    return [match.start() for match in _PIECE.finditer(text)]


def trait(kind: str, text: str) -> str:
    """A card's name, especie or bandera in the form that is compared, such as "especie:humano"."""
    return f"{kind}:{' '.join(pieces(normalise(text)))}"


def words(text: str, names: list[str], traits: Collection[str]) -> Iterator[Word]:
    """Splits text into the phrasebook's tokens.

    `text` has had its quoted `names` taken out. `traits` are those that some card of the set has.
    """
    found, printed = pieces(normalise(text)), pieces(text)
    if found[-1:] == ["."]:
        found.pop()
    at = name_index = 0
    while at < len(found):
        piece, following = found[at], found[at + 1 : at + 2]
        length = 1
        if piece == NAME:
            yield Word("NAME", str(name_index), at)
            name_index += 1
        elif piece == "de" and following in (["especie"], ["bandera"]) and at + 2 < len(found):
            if found[at + 2] == NAME:
                value, length = trait(following[0], names[name_index]), 3
                name_index += 1
            else:
                value, length = unquoted_trait(following[0], found[at + 2 :], printed[at + 2 :], traits)
            yield Word("TRAIT" if value else "", value, at)
        elif piece in _ONE or _NUMBER.fullmatch(piece):
            number = "1" if piece in _ONE else piece
            skip = 2 if following == ["de"] else 1
            if recurso := SPELLINGS.get("".join(found[at + skip : at + skip + 1])):
                yield Word("RECURSOS", f"{number} {recurso}", at)
                length = skip + 1
            else:
                yield Word("N", number, at)
        elif piece in (",", "y") and following == ["luego"]:
            yield Word("", "y", at)
            length = 2
        else:
            yield from (Word("", each, at) for each in _CONTRACTIONS.get(piece, (BASE_FORM.get(piece, piece),)))
        at += length


def _stem(value: str) -> str:
    """The text without its endings of gender and number."""
    return re.sub(r"(?:[ao]s?|es|s)\b", "", value)


@lru_cache(maxsize=8)
def _by_stem(traits: frozenset[str]) -> dict[str, str]:
    return {_stem(each): each for each in sorted(traits)}


def unquoted_trait(kind: str, rest: list[str], printed: list[str], traits: Collection[str]) -> tuple[str, int]:
    """Reads an especie or bandera that has no quotes: its trait ("" for prose), and its length in pieces.

    The length includes `de especie`. The trait is the longest that some card has, in any number or gender. Failing that
    it is one word and any capitalised words after it, so that prose which follows is not swallowed.
    """
    by_stem = _by_stem(frozenset(traits))
    capitalised = 1 + len(list(takewhile(str.istitle, printed[1 : len(rest)])))
    for count in range(min(len(rest), 12), 0, -1):
        typed = f"{kind}:{' '.join(rest[:count])}"
        if known := typed if typed in traits else by_stem.get(_stem(typed)):
            return known, count + 2
    if _NOT_A_TRAIT.fullmatch(rest[0]):
        return "", 3
    count = 1 + len(list(takewhile(lambda word: word not in _AFTER_A_TRAIT, rest[1:capitalised])))
    return f"{kind}:{' '.join(rest[:count])}", count + 2
