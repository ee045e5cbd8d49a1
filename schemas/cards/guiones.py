"""The `guion` of a card: ability by ability, a wording to play in place of the printed one."""

import re
from typing import Final

from engine.model.abilities import Ability
from schemas.cards.reading import BY_HAND
from schemas.files.text import fold, tidy

# A bar with a line break beside it parts two abilities, not three. A workbook spells a carriage return as _x000D_.
_BETWEEN: Final = re.compile(r"\|\n?|\n\|?")
_LINE_END: Final = re.compile(r"(?:_x000D_|\r)\n?|[\v\u2028]")


def split_guion(cell: str) -> list[str]:
    """Unlike in `habilidades`, a blank keeps its place."""
    lines = "\n".join(line.strip() for line in _LINE_END.sub("\n", cell).split("\n"))
    return _BETWEEN.split(lines)


def one_to_each(parts: list[str], abilities: int) -> list[str] | None:
    """A wording or a blank for each ability, or None if it cannot be told which is whose."""
    parts = ["" if fold(part) in ("", "-") else tidy(part) for part in parts]
    filled = [part for part in parts if part]
    if not filled:
        return [""] * abilities
    if len(filled) == abilities:
        return filled
    return parts[:abilities] if len(parts) >= abilities and not any(parts[abilities:]) else None


def stopped_at(ability: Ability) -> str:
    """The words of its guion from where reading stopped. A guion that leaves the effect to people stops nowhere."""
    if not ability.guion or ability.level == "automatic":
        return ""
    guion, unread = (fold(text).rstrip(". ") for text in (ability.guion, ability.unread))
    if not guion.endswith(BY_HAND):
        return ability.unread or ability.guion
    return ability.unread if unread not in ("", BY_HAND) and unread in guion else ""
