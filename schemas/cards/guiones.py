"""The `guion` of a card: ability by ability, a wording to play in place of the printed one."""

import re
from typing import Final

from engine.model.abilities import Ability
from schemas.cards.fixed_form import BY_HAND
from schemas.files.text import normalise, tidy

# `a mano` keeps whatever header is understood in the printed text, and a later reader might understand more.
ALL_BY_HAND: Final = f"todo {BY_HAND}"
# A bar with a line break beside it parts two abilities, not three. A workbook spells a carriage return as _x000D_.
_BETWEEN: Final = re.compile(r"\|\n?|\n\|?")
_LINE_END: Final = re.compile(r"(?:_x000D_|\r)\n?|[\v\u2028]")


def split_guion(cell: str) -> list[str]:
    """Splits a `guion` cell into its abilities' wordings. Unlike in `habilidades`, a blank keeps its place."""
    lines = "\n".join(line.strip() for line in _LINE_END.sub("\n", cell).split("\n"))
    return _BETWEEN.split(lines)


def one_to_each(parts: list[str], abilities: int) -> list[str] | None:
    """A wording or a blank for each ability, or None if it cannot be told which is whose."""
    parts = ["" if normalise(part) in ("", "-") else tidy(part) for part in parts]
    filled = [part for part in parts if part]
    if not filled:
        return [""] * abilities
    if len(filled) == abilities:
        return filled
    return parts[:abilities] if len(parts) >= abilities and not any(parts[abilities:]) else None


def stopped_at(ability: Ability) -> str:
    """The words of its guion from where reading stopped. A guion that leaves the effect to people stops nowhere."""
    return ability.unread if ability.guion else ""


def pinned_guion(ability: Ability) -> str:
    """The guion that a match stores for the ability: what is played, in the fixed form."""
    return ALL_BY_HAND if ability.fixed == BY_HAND else ability.fixed
