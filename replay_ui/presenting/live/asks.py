"""What a page asks in order to fill one blank of a line. `static/live/desk/blanks.js` puts each kind to the scribe."""

from collections.abc import Sequence
from typing import Final, Literal, TypedDict, Unpack

from engine.model.terms import AREAS, RECURSOS, Player
from replay_ui.words.catalogue import words
from schemas.words.phrases import Language

AskKind = Literal[
    "card", "cards", "target", "pile", "name", "player", "number", "change", "word", "option", "options"
]  # fmt: skip


class AskDetails(TypedDict, total=False):
    """What only some kinds of ask have."""

    # Which words of the line bring the answer in.
    part: Literal["naming", "chosen", "area"]
    # For cards: where the page looks, straight in one `zone` or among `zones` of either player; whose zone that is;
    # whether a name means one's own card; the ids to mark; and whether the card that causes an effect is a shortcut.
    zone: str
    zones: tuple[str, ...]
    whose: Player
    own: bool
    offered: list[int]
    or_cause: bool
    # For "cards": how many, and what to write for none and for one that nobody has seen. "options" has a number too.
    least: int
    most: int | None
    none: str
    unseen: str
    # For "name": the column of the cards whose values are offered.
    column: str
    # For "player": what to write for oneself and for the opponent. For "change": for a gain and for a loss.
    texts: tuple[str, str]
    # For "number": how many keys, and its unit for one and for several.
    keys: int
    unit: tuple[str, str]
    # For "word": those that are offered, and what goes before one that is typed.
    known: list[str]
    before: str
    # For "option", each one's label, what it writes, and the asks for any blanks in that. For "options", a text's.
    options: "Sequence[tuple[str, str, list[Ask]] | TextOption]"
    # For "options": how many choices of cards come before those of the options, and how many after.
    shared: tuple[int, int]


class Ask(AskDetails):
    kind: AskKind
    label: str


class TextOption(TypedDict):
    """One of a text's options, with the asks of the whole text with it alone."""

    label: str
    asks: list[Ask]


class LineForm(TypedDict):
    """A line with blanks, after its player. `{0}` is the answer to the first of `asks`."""

    line: str
    asks: list[Ask]


# The key of its words, what it writes, and the asks for any blanks in that.
Option = tuple[str, str, *tuple[Ask, ...]]

AREA_OPTIONS: Final[list[Option]] = [(f"ui.area.{area}", area) for area in AREAS]
RECURSO_OPTIONS: Final[list[Option]] = [(f"ui.recurso.{each}", each) for each in RECURSOS]


def ask(language: Language, kind: AskKind, key: str, **details: Unpack[AskDetails]) -> Ask:
    return {"kind": kind, "label": words(f"ask.{key}").say(language), **details}


def option_ask(language: Language, key: str, options: Sequence[Option]) -> Ask:
    said = [(words(label).say(language), text, asks) for label, text, *asks in options]
    return ask(language, "option", key, options=said)


def area_ask(language: Language) -> Ask:
    return option_ask(language, "area", AREA_OPTIONS)


def card_ask(language: Language, key: str, zone: str = "standing") -> Ask:
    return ask(language, "card", key, zone=zone)


def purpose_label(purpose: str, language: Language) -> str:
    key = f"ask.for.{purpose}"
    return words(key if key in words.entries else "ask.card").say(language)


def places_of(zones: tuple[str, ...], is_own: bool) -> AskDetails:
    """Where the page looks for a card."""
    places = tuple(dict.fromkeys("standing" if zone in ("tablero", "joined") else zone for zone in zones))
    if len(places) == 1 and (is_own or places == ("standing",)):
        return {"zone": places[0]}
    return {"zones": places, "zone": "standing"} if "standing" in places else {"zones": places}
