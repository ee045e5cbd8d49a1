"""Amounts of Recursos, as in `2 fe, 1 incoloro`."""

import re

from engine.model.terms import RECURSOS, Recurso, Recursos
from schemas.files.text import normalise
from schemas.words.errors import excerpt, unreadable

SPELLINGS: dict[str, Recurso] = {
    **{kind: kind for kind in RECURSOS},
    "devociones": "devocion",
    "conocimientos": "conocimiento",
    "almas": "alma",
    "karmas": "karma",
    "incoloros": "incoloro",
    "incolora": "incoloro",
    "incoloras": "incoloro",
}
_AMOUNT = re.compile(r"(\d{1,6}) ?(?:de )?([a-z]+)(?: ?[,;+] ?| y | |\.?$)")


def read_recursos(text: str) -> Recursos:
    normalised, position = normalise(text), 0
    recursos: Recursos = {}
    while position < len(normalised) and normalised not in ("-", "0"):
        match = _AMOUNT.match(normalised, position)
        if match is None or match[2] not in SPELLINGS:
            raise unreadable("recursos", text=excerpt(text))
        if amount := int(match[1]):
            kind = SPELLINGS[match[2]]
            recursos[kind] = recursos.get(kind, 0) + amount
        position = match.end()
    return recursos
