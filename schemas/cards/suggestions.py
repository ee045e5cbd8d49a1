"""For an ability that is not automatic, the nearest text that would be. Nothing is ever played from it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from engine.model.abilities import Ability
from engine.model.cards import CardSpec
from engine.model.terms import Kind
from schemas.cards.card_files import CardSet
from schemas.cards.edition_1.words import pieces
from schemas.cards.guiones import stopped_at
from schemas.cards.reader import read_ability
from schemas.cards.rewording import reworded
from schemas.files.text import nearest, normalise

Part = Literal["condition", "cost", "effects"]

EXAMPLES: Final[dict[Part, tuple[str, ...]]] = {
    "condition": (
        "Si controlas 2 o más Entidades",
        "Si tu oponente controla 2 o más Entidades",
        "Si tienes 10 o menos de VIDA",
        "Si esta carta está Encarnada",
        "Si esta carta está Maldita",
        "Si esta carta está Infectada",
        "Si murió por agresión",
        "Cuando tu oponente agrede",
        "Cuando tu oponente baja una carta",
        "Cuando tu oponente activa un Milagro",
        "Cuando tu oponente activa una habilidad",
    ),
    "cost": ("Paga 2 FE", "Paga 2 de VIDA", "Sepulta 1 carta de tu Mano", "Sepulta esta carta", "Sepulta 1 Entidad"),
    "effects": (
        "Roba 1 carta",
        "Genera 2 ALMA",
        "Gana 2 de VIDA",
        "Pierde 2 de VIDA",
        "Inflige 2 de daño a tu oponente",
        "Inflige 2 de daño a 1 Entidad enemiga",
        "Cura 2 de daño a 1 Entidad tuya",
        "Mata a 1 Entidad enemiga",
        "Sepulta 1 Cadáver enemigo",
        "Revive 1 Cadáver tuyo",
        "Infecta a 1 Entidad Tangible enemiga",
        "Devuelve 1 Entidad enemiga a la Mano",
        "Coloca 1 Entidad Tangible de tu Sepultura",
        "Une 1 Herramienta tuya a 1 Entidad tuya",
        "Cambia de Área 1 Entidad enemiga",
        "Busca 1 Entidad en tu Mazo Tangible",
        "Niega la agresión",
        "Niega la activación",
        "Esta carta gana 2 de Poder Agresor",
        "El Portador gana 2 de Poder Defensor",
        "Cada Entidad tuya gana 1 de Vitalidad",
        "1 Entidad enemiga pierde 2 de Poder Agresor hasta el fin del turno",
        "Esta carta gana PENETRAR",
        "Esta carta gana INFECCIÓN",
        "La carta Maldita no puede agredir",
    ),
}
_KEYWORDS = {"penetrar": "PENETRAR", "infeccion": "INFECCIÓN", "infecta": "INFECCIÓN"}
_PHASES = ("Inicio del Turno", "Núcleo 1", "Fase de agresión", "Núcleo 2", "Fin del Turno")
_EVENTS = {
    "BAJAR": "al entrar, al jugar, cuando entra, cuando bajas esta carta, cuando esta carta entra en juego",
    "SEPULTARSE": "al ser sepultada",
    "REVIVIR": "cuando revive",
    "MORIR": "cuando muere, cuando esta carta muere",
    "AGREDIR": "al atacar, cuando ataca, cuando agrede",
    "COLOCARSE": "al ser colocada",
}
_ORIGINS = ("Entidad", "Cadáver", "Unida", "Mano", "Sepultura", "Intangible")
_CLAVES = ("BÁSICO", "PASIVO", "RESPUESTA", "SEPULTAR", "INMEDIATO")
_USUAL_ORIGIN: dict[Kind, str] = {"herramienta": "Unida", "maldicion": "Unida", "milagro": "Intangible"}
_LONGEST_REWORDED = 600


def _headers(origin: str) -> dict[str, str]:
    """Each header, by the normalised ways in which it may be written."""
    ways = {normalise(clave): f"{origin}/ {clave}" for clave in _CLAVES}
    ways |= {normalise(f"{each}/ {clave}"): f"{each}/ {clave}" for each in (origin, *_ORIGINS) for clave in _CLAVES}
    for event, others in _EVENTS.items():
        spellings = (f"ign al {event}", f"ignicion al {event}", f"al {event}", *others.split(", "))
        ways |= {normalise(each): f"IGN AL {event}" for each in spellings}
    return ways


def _headed(text: str, kind: Kind) -> list[tuple[str, str]]:
    """The headers that a text may have been meant to have, likeliest first, each with the text that would follow."""
    origin = _USUAL_ORIGIN.get(kind, "Entidad")
    headers = _headers(origin)
    ends = [match.start() for match in re.finditer(r"[:,]| ", text[:60])]
    marked = [end for end in ends if text[end] != " "][:1]
    # A header that lacks its colon must be spelled well.
    for cutoff, candidates in ((0.7, marked), (1, ends)):
        for end in candidates:
            if header := nearest(text[:end], headers, cutoff):
                # Only what simply holds can be a PASIVO.
                meant = dict.fromkeys([header, header.replace("PASIVO", "BÁSICO")])
                return [(f"{each}: ", text[end + 1 :].strip(" -–")) for each in meant]
    head, colon, rest = text.partition(":")
    body = rest.strip() if colon and ("/" in head or normalise(head).startswith("ign")) else text
    if kind in ("milagro", "maldicion"):
        return [("", body)]
    claves = ("RESPUESTA",) if normalise(body).startswith("cuando tu") else ("PASIVO", "BÁSICO")
    return [(f"{origin}/ {clave}: ", body) for clave in claves]


def _phase(body: str) -> tuple[str, str]:
    """The phase as the phrasebook spells it, and what follows."""
    match = re.match(r"\[([^\]]*)\] ?:? ?", body)
    if match is None:
        return "", body
    phase = nearest(match[1], {normalise(each): each for each in _PHASES}, 0.35)
    return f"[{phase}] " if phase else "", body[match.end() :]


def _closest_example(text: str, part: Part) -> str | None:
    """The example that shares the most letters with the text in whole words, of which the verb counts most."""
    typed = pieces(normalise(text))

    def shared(example: str) -> float:
        own = pieces(normalise(example))
        common = sum(len(word) * (3 if word == own[0] else 1) for word in set(own) & set(typed) if len(word) > 3)
        return common and common - len(own) / 100

    best = max(EXAMPLES[part], key=shared)
    number = next((word for word in typed if re.fullmatch("[2-9]", word)), None)
    return (best.replace("2", number) if number else best) if shared(best) else None


class _SetContext(NamedTuple):
    """What a set of cards contributes to how one text is read, in a form that can be a cache's key."""

    traits: frozenset[str]
    edition: int


def _is_automatic(text: str, name: str, kind: Kind, cards: _SetContext) -> bool:
    return read_ability(1, text, name, kind, cards.traits, cards.edition).level == "automatic"


def _with_examples(body: str, cards: _SetContext) -> str:
    """The text with each part that is not understood replaced by the closest example."""
    before, semicolon, effects = body.partition(";")
    condition, _, rest = before.rpartition(":")
    cost, effects = (rest, effects) if semicolon else ("", rest)
    parts: list[tuple[Part, str, str]] = [("condition", condition, ":"), ("cost", cost, ";"), ("effects", effects, ".")]
    written = []
    for part, text, mark in parts:
        alone = text if part == "effects" else f"{text}{mark} Roba 1 carta"
        is_understood = _is_automatic(alone, "", "milagro", cards)
        # To leave out a condition or a cost would be further from the card than to show what one looks like.
        any_example = EXAMPLES[part][0] if text.strip() and part != "effects" else None
        if found := text.strip(" .") if is_understood else _closest_example(text, part) or any_example:
            written.append(found + mark)
    return " ".join(written)


def _candidates(text: str, kind: Kind, cards: _SetContext) -> Iterator[str]:
    if keyword := nearest(text.rstrip("."), _KEYWORDS, 0.6):
        yield keyword
    headed = [(header, *_phase(body)) for header, body in _headed(text, kind)]
    for header, phase, body in headed:
        yield header + phase + body
    wording = reworded(headed[0][2][:_LONGEST_REWORDED], cards.traits)
    for body in (wording, _with_examples(wording, cards)):
        for header, phase, _ in headed:
            yield header + phase + body


@lru_cache(maxsize=4096)
def _nearest(text: str, name: str, kind: Kind, cards: _SetContext) -> str | None:
    """The first candidate that is automatic. It is cached, since a page of cards asks for hundreds."""
    return next((each for each in _candidates(text, kind, cards) if _is_automatic(each, name, kind, cards)), None)


def nearest_phrase(ability: Ability, spec: CardSpec, cards: CardSet) -> str | None:
    """Suggests a text that would be automatic on this card, or None if nothing is like the ability's.

    It is the same text reworded, or else has the closest example in place of each part that is not understood, which
    may mean something else.
    """
    if ability.level == "automatic" or (ability.guion and not stopped_at(ability)):
        return None
    return _nearest(ability.guion or ability.text, spec.name, spec.kind, _SetContext(cards.traits, cards.edition))
