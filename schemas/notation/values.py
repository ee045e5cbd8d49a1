"""Numbers and readings, as headers and lines give them."""

import re
from typing import Any, Final

from engine.model.rulebook import READINGS
from engine.model.terms import HIDDEN_ZONES, RECURSOS, Measure
from schemas.files.text import normalise, suggestion
from schemas.notation.positions import MOST_IN_A_ZONE
from schemas.words.errors import excerpt, unreadable

MEASURES: Final[dict[str, Measure]] = {each: each for each in ("vida", "mano", "tangible", "intangible")}
MEASURES.update({each: each for each in RECURSOS})


def noted_value(measure: str | None, number: str) -> tuple[Measure, int]:
    """What a `tiene` or `fija` line measures, and its number. With no measure, it is a card's damage."""
    what, seen = MEASURES.get(measure or "", "damage"), int(number)
    if (seen < 0 and what != "vida") or (seen > MOST_IN_A_ZONE and what in HIDDEN_ZONES):
        raise unreadable("noted_value", number=MOST_IN_A_ZONE)
    return what, seen


def read_reading_values(text: str) -> dict[str, Any]:
    """The readings that a text names, with their values."""
    chosen: dict[str, Any] = {}
    for part in filter(str.strip, re.split("[,;]", text)):
        name, equals, value = (normalise(piece).replace(" ", "_") for piece in part.partition("="))
        if not equals:
            raise unreadable("reading_form", text=excerpt(part.strip()))
        if name not in READINGS:
            hint = suggestion(name, {each: each for each in READINGS})
            raise unreadable("unknown_reading", name=excerpt(name), hint=hint, readings=", ".join(READINGS))
        if value not in READINGS[name]:
            raise unreadable("reading_value", name=name, text=excerpt(value), values=" / ".join(READINGS[name]))
        if chosen.setdefault(name, value) != value:
            raise unreadable("reading_twice", name=name)
    return chosen
