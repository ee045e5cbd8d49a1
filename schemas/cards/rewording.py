"""Rewording a text in the phrasebook's words. The result is only suggested, and never played."""

import re
from collections.abc import Collection
from functools import cache

from schemas.cards.edition_1.phrasebook import vocabulary
from schemas.cards.edition_1.words import INFLECTED
from schemas.cards.recursos import SPELLINGS
from schemas.files.quotes import NAME, quoted, split_names
from schemas.files.text import nearest, normalise

_PRINTED = "daño agresión activación murió más Cadáver Cadáveres Área VIDA PENETRAR INFECCIÓN Entidad Entidades Poder "
_PRINTED += "Agresor Defensor Vitalidad Mano Sepultura Mazo Tangible Intangible Estructura Herramienta Portador Milagro"
_NUMBERS = "dos tres cuatro cinco seis siete ocho nueve diez"
_SYNONYMS = {
    "roba": "robas robe toma tomas",
    "gana": "ganas obtén obtiene obtienes obtienen recupera recuperas",
    "pierde": "pierdes",
    "paga": "pagas gasta",
    "genera": "generas añade agrega produce",
    "inflige": "infliges inflinge haz hace haces causa causas",
    "cura": "curas sana",
    "mata": "matas destruye destruyes elimina aniquila",
    "matar": "destruir eliminar",
    "sepulta": "sepultas sacrifica entierra",
    "revive": "resucita",
    "devuelve": "devuelves regresa retorna",
    "coloca": "invoca",
    "une": "equipa",
    "niega": "niegas anula cancela contrarresta",
    "agrede": "ataca",
    "agredir": "atacar",
    "agresora": "atacante",
    "Entidad": "criatura unidad monstruo personaje",
    "Entidades": "criaturas unidades monstruos personajes",
    "tuya": "aliada aliado propia propio",
    "tuyas": "aliadas aliados propias propios",
    "Sepultura": "cementerio",
    "VIDA": "vidas pv",
    "daño": "daños",
    "fin": "final",
    "oponente": "rival adversario contrincante",
}
_TURNS_OF_PHRASE = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"\bpuntos? de\b", "de"),
        (r"\+(?=[0-9])", ""),
        (r"\b(?:el|un) ataque\b", "la agresión"),
        (r"\b(?:ataque|PA)\b", "Poder Agresor"),
        (r"\b(?:defensa|PD)\b", "Poder Defensor"),
        (r"\b([0-9]+) (?=da[ñn]o|vida|poder|vitalidad)", r"\1 de "),
        (r"\b(entidad(?:es)?|carta) (?:del? (?:tu )?)?oponente\b", r"\1 enemiga"),
        (r"\bdescarta (\w+ cartas?)(?: de tu mano)?", r"sepulta \1 de tu Mano"),
        (r"\bque controles\b", "tuya"),
        (r"\bal oponente\b", "a tu oponente"),
        (r"\b(?:el|un) oponente\b", "tu oponente"),
        (r"\btu oponente (?:pierde|recibe) ([0-9]+) de (?:vida|da[ñn]o)", r"inflige \1 de daño a tu oponente"),
        (r"\btus entidades\b", "cada Entidad tuya"),
        (r"\ben (?:tu|el) mazo\b(?! tangible)", "en tu Mazo Tangible"),
        (r"\besta entidad\b", "esta carta"),
        (r"\ba (?:tu|su) mano\b", "a la Mano"),
        (r"\btodas las (entidad|estructura|herramienta|carta)e?s(?:( enemiga| tuya)s)?\b", r"cada \1\2"),
        (r"\b(?:durante este|por este|este) turno\b|\bhasta (?:el )?fin de turno\b", "hasta el fin del turno"),
        (r" objetivo\b|(?<=carta) de tu mazo(?! tangible)|(?<=cartas) de tu mazo(?! tangible)", ""),
        (r"(^|[:;\]] ?)puede\b", r"\1Puedes"),
        (r"(^|: )(paga [^:;,]{1,40})[:,]", r"\1\2;"),
        (r"(^|: )((?:si|cuando) [^:;,]{1,80}),(?! luego)", r"\1\2:"),
        (r",? y (?:después|despues|entonces)\b|, y\b", " y"),
    )
]
_NEXT_SENTENCE = re.compile(r"[.,] (?:luego,? |después,? )?(\w)", re.IGNORECASE)

_SENTENCE_START = re.compile(r"^\w|(?<=: )\w")


@cache
def _spellings() -> dict[str, str]:
    """What to write for each normalised word that the phrasebook has, or has another word for."""
    own = {*vocabulary(), *INFLECTED, "un", "una", "uno", "al", "del", "luego", "especie", "bandera"}
    return (
        {word: word for word in sorted(own)}
        | {word: word.upper() for word in SPELLINGS}
        | {normalise(word): word for word in _PRINTED.split()}
        | {normalise(other): word for word, others in _SYNONYMS.items() for other in others.split()}
        | {word: str(number) for number, word in enumerate(_NUMBERS.split(), 2)}
    )


def reworded(text: str, traits: Collection[str]) -> str:
    """The text with its misspellings, synonyms and punctuation as the phrasebook has them. Names stay as they are."""
    kept = {word for each in traits for word in each.partition(":")[2].split()}

    def respelled(match: re.Match[str], cutoff: float) -> str:
        typed, normalised = match[0], normalise(match[0])
        follows_trait = match.string[max(0, match.start() - 8) : match.start()].lower() in ("especie ", "bandera ")
        if follows_trait or (normalised in kept and normalised not in _spellings()):
            return typed
        meant = _spellings().get(normalised) or nearest(typed, _spellings(), cutoff)
        if meant is None or normalise(meant) == normalised:
            return typed
        return meant[0].upper() + meant[1:] if typed[0].isupper() else meant

    skeleton, names = split_names(text)
    # Exact synonyms first, so that a turn of phrase is not taken for a misspelling.
    skeleton = re.sub(r"[^\W\d]+", lambda match: respelled(match, 1), skeleton)
    for pattern, replacement in _TURNS_OF_PHRASE:
        skeleton = pattern.sub(replacement, skeleton)
    skeleton = re.sub(r"[^\W\d]+", lambda match: respelled(match, 0.8), skeleton)
    skeleton = _NEXT_SENTENCE.sub(lambda match: f" y {match[1].lower()}", skeleton)
    remaining = iter(names)
    skeleton = _SENTENCE_START.sub(lambda match: match[0].upper(), skeleton)
    return re.sub(NAME, lambda _: quoted(next(remaining, "")), skeleton)
