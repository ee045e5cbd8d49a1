"""Text as the words that the forms are matched against: no case or accents, and one spelling of each."""

import re
from dataclasses import dataclass
from typing import Final

from schemas.cards.edition_1.words import BASE_FORM, pieces
from schemas.cards.recursos import SPELLINGS
from schemas.files.quotes import NAME
from schemas.files.text import normalise

# Each verb that can begin an effect, with its infinitive.
INFINITIVES: Final = {
    **{verb: f"{verb}r" for verb in ("paga", "roba", "genera", "gana", "cura", "mata", "sepulta", "infecta")},
    **{verb: f"{verb}r" for verb in ("coloca", "cambia", "busca", "sacrifica", "descarta", "retira", "baraja")},
    **{verb: f"{verb}r" for verb in ("mira", "revela", "quita", "nombra", "lanza", "tira", "desinfecta", "termina")},
    **{verb: f"{verb}r" for verb in ("enfrenta", "intercambia")},
    "pierde": "perder",
    "inflige": "infligir",
    "revive": "revivir",
    "devuelve": "devolver",
    "une": "unir",
    "niega": "negar",
    "destruye": "destruir",
    "pon": "poner",
    "mueve": "mover",
    "elige": "elegir",
    "recibe": "recibir",
    "reparte": "repartir",
    "convierte": "convertir",
}
_BASE: Final = {
    **BASE_FORM,
    **SPELLINGS,
    **{infinitive: verb for verb, infinitive in INFINITIVES.items()},
    **dict.fromkeys(("un", "una", "uno"), "1"),
    "pone": "pon",
    "recursos": "recurso",
    "contadores": "contador",
    "copias": "copia",
    "veces": "vez",
}
_CONTRACTIONS: Final = {"al": ("a", "el"), "del": ("de", "el")}
_NUMBER: Final = re.compile(r"[0-9]{1,6}")


@dataclass(frozen=True, slots=True)
class WordToken:
    """One word of a text: `word` is its base form, and `typed` is as it was typed, normalised.

    `at` counts pieces of the text. For a quoted name, `name` is its index among the text's names.
    """

    word: str
    typed: str
    at: int
    name: int = -1

    @property
    def number(self) -> int | None:
        return int(self.word) if _NUMBER.fullmatch(self.word) else None


def tokens_of(text: str) -> list[WordToken]:
    """Splits into tokens a text that has had its quoted names taken out."""
    found, names = [], 0
    for at, piece in enumerate(pieces(normalise(text))):
        if piece == NAME:
            found.append(WordToken(NAME, NAME, at, names))
            names += 1
        else:
            found += [WordToken(word, piece, at) for word in _CONTRACTIONS.get(piece, (_BASE.get(piece, piece),))]
    return found
