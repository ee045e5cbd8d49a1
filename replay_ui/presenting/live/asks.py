"""What a page asks in order to fill one blank of a line. `static/live/blanks.js` puts each kind to the scribe."""

from typing import Any, Final

from engine.model.terms import AREAS, RECURSOS
from replay_ui.words.catalogue import words
from schemas.words.phrases import Language

Ask = dict[str, Any]
# The key of its words, what it writes, and the asks for any blanks in that.
Option = tuple[str, str, *tuple[Ask, ...]]

AREA_OPTIONS: Final[list[Option]] = [(f"ui.area.{area}", area) for area in AREAS]
RECURSO_OPTIONS: Final[list[Option]] = [(f"ui.recurso.{each}", each) for each in RECURSOS]


def ask(language: Language, kind: str, key: str, **more: Any) -> Ask:
    return {"kind": kind, "label": words(f"ask.{key}").say(language)} | more


def option_ask(language: Language, key: str, options: list[Option]) -> Ask:
    said = [[words(label).say(language), text, asks] for label, text, *asks in options]
    return ask(language, "option", key, options=said)


def area_ask(language: Language) -> Ask:
    return option_ask(language, "area", AREA_OPTIONS)


def card_ask(language: Language, key: str, zone: str = "standing") -> Ask:
    return ask(language, "card", key, zone=zone)


def purpose_label(purpose: str, language: Language) -> str:
    key = f"ask.for.{purpose}"
    return words(key if key in words.entries else "ask.card").say(language)


def places_of(zones: tuple[str, ...], is_own: bool) -> Ask:
    """Where the page looks for a card: straight in one `zone`, or among `zones` of either player."""
    places = tuple(dict.fromkeys("standing" if zone in ("tablero", "joined") else zone for zone in zones))
    if len(places) == 1 and (is_own or places == ("standing",)):
        return {"zone": places[0]}
    return {"zones": places} | ({"zone": "standing"} if "standing" in places else {})
