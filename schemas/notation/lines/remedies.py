"""A judge's lines, read and written."""

import re
from dataclasses import replace
from typing import Final, cast

from engine.model.abilities import Ref
from engine.model.moves import Move, Verb
from engine.model.terms import Player
from schemas.cards.card_files import CardSet
from schemas.files.quotes import NAME, split_names
from schemas.files.text import normalise
from schemas.notation.lines.names import player_of, take_qualifiers, write_ref
from schemas.notation.values import MEASURES, noted_value, read_reading_values
from schemas.words.errors import unreadable
from schemas.words.phrases import phrase

DESTINATIONS: Final = {
    "mano": "a la Mano",
    "sepultura": "a la Sepultura",
    "intangible": "al Mazo Intangible",
    "tangible": "al Mazo Tangible",
    "agresor": "al Área Agresor",
    "defensor": "al Área Defensor",
}
MARKS: Final = {
    "cadaver": "como cadáver",
    "viva": "como viva",
    "infectada": "como infectada",
    "sin infectar": "como sin infectar",
    "sin usar": "como sin usar",
}
_BECOMES: Final = {normalise(words): key for key, words in (DESTINATIONS | MARKS).items()}
_NUMBER = "(?P<seen>-?[0-9]{1,6})"
_FORMS: Final[dict[Verb, str]] = {
    "lee": "lee (?P<reading>[^@]+)",
    "reabre": "reabre la ventana de (?P<player>[ab])",
    "baraja": "baraja el mazo de (?P<player>[ab])",
    "devuelve_bajada": "devuelve la bajada a (?P<player>[ab])",
    "fija": f"fija (?P<what>{'|'.join(MEASURES)}) {_NUMBER} a (?P<player>[ab])",
    "fija_dano": f"fija dano {_NUMBER} en @",
    "mueve": f"mueve @(?P<deck> del mazo tangible)? (?P<becomes>{'|'.join(map(normalise, DESTINATIONS.values()))})",
    "marca": f"marca @ (?P<becomes>{'|'.join(map(normalise, MARKS.values()))})",
}
_WRITTEN: Final[dict[Verb, str]] = {
    "lee": "lee {reading}",
    "reabre": "reabre la ventana de {player}",
    "baraja": "baraja el Mazo de {player}",
    "devuelve_bajada": "devuelve la Bajada a {player}",
    "fija": "fija {what} {number} a {player}",
    "fija_dano": "fija daño {number} en {card}",
    "mueve": "mueve {card} {becomes}",
    "marca": "marca {card} {becomes}",
}


def _reading(text: str) -> Move:
    if len(chosen := read_reading_values(text)) != 1:
        raise unreadable("form", form=phrase("form.juez"))
    return Move("lee", "A", reading=chosen.popitem())


def read_remedy(line: str, cards: CardSet) -> Move:
    skeleton, names = split_names(line)
    bare, qualifiers = take_qualifiers(skeleton)
    bare = bare.removesuffix(".").strip()
    fits = ((verb, re.fullmatch(f"juez {form}".replace("@", NAME), bare)) for verb, form in _FORMS.items())
    verb, parts = next(((verb, form.groupdict()) for verb, form in fits if form), (None, {}))
    if verb is None or any(owner is None for owner, _, _ in qualifiers):
        raise unreadable("form", form=phrase("form.juez"))
    if verb == "lee":
        return _reading(parts["reading"])
    noted = noted_value(parts.get("what"), parts["seen"]) if "seen" in parts else None
    if not names:
        return Move(verb, player_of(parts["player"]), noted=noted)
    ref = Ref(cards.name(names[0]), *qualifiers[0])
    ref = replace(ref, zone="tangible") if parts.get("deck") else ref
    return Move(verb, cast("Player", ref.owner), ref, noted=noted, becomes=_BECOMES.get(parts.get("becomes", "")))


def remedy_line(verb: Verb, **parts: object) -> str:
    """A judge's line from the parts that its verb takes. A form may leave one as a blank, to be filled in later."""
    return f"Juez {_WRITTEN[verb].format_map(parts)}"


def write_remedy(move: Move) -> str:
    ref, (what, number) = move.card, move.noted or ("", 0)
    is_in_deck = ref is not None and ref.zone == "tangible"
    card = ref and (f"{write_ref(replace(ref, zone=None))} del Mazo Tangible" if is_in_deck else write_ref(ref))
    reading, becomes = " = ".join(move.reading or ()), move.becomes and (DESTINATIONS | MARKS)[move.becomes]
    return remedy_line(
        move.verb, player=move.player, card=card, what=what, number=number, reading=reading, becomes=becomes
    )
