"""Reducing text to the words that the phrasebook is written in."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from schemas.quotes import NAME
from schemas.recursos import SPELLINGS
from schemas.text import fold

_FORMS = {
    "el": "la los las",
    "y": "e",
    "esta": "este",
    "carta": "cartas",
    "entidad": "entidades",
    "tangible": "tangibles",
    "intangible": "intangibles",
    "estructura": "estructuras",
    "herramienta": "herramientas",
    "cadaver": "cadaveres",
    "recipiente": "recipientes",
    "portador": "portadora",
    "tuya": "tuyo tuyas tuyos",
    "enemiga": "enemigo enemigas enemigos",
    "encarnada": "encarnado",
    "maldita": "maldito",
    "infectada": "infectado",
    "puede": "puedes pueden",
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
_BASE_FORM = {form: base for base, forms in _FORMS.items() for form in forms.split()}
_CONTRACTIONS = {"al": ("a", "el"), "del": ("de", "el")}
_ONE = ("un", "una", "uno")
_PIECE = re.compile(r"\w+(?:['-]\w+)*|\S")
_NUMBER = re.compile(r"[0-9]{1,6}")


@dataclass(frozen=True, slots=True)
class Word:
    """`kind` is a terminal of the grammar, or "" for a plain word. `at` counts pieces of the text."""

    kind: str
    value: str
    at: int


def pieces(text: str) -> list[str]:
    return _PIECE.findall(text)


def trait(kind: str, text: str) -> str:
    """How a card's name, especie or bandera is held for matching."""
    return f"{kind}:{' '.join(pieces(fold(text)))}"


def words(text: str, names: list[str], traits: Collection[str]) -> Iterator[Word]:
    """`text` has had its quoted `names` taken out. `traits` are those that some card of the set has."""
    found = pieces(fold(text))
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
                value, length = _longest_trait(following[0], found[at + 2 :], traits)
            yield Word("TRAIT", value, at)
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
            yield from (Word("", each, at) for each in _CONTRACTIONS.get(piece, (_BASE_FORM.get(piece, piece),)))
        at += length


def _longest_trait(kind: str, rest: list[str], traits: Collection[str]) -> tuple[str, int]:
    """Several words are one especie only if some card has it; otherwise prose after it would be swallowed."""
    for count in range(min(len(rest), 12), 1, -1):
        if (candidate := f"{kind}:{' '.join(rest[:count])}") in traits:
            return candidate, count + 2
    return f"{kind}:{rest[0]}", 3
