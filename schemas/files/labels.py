"""What a round or a table is called."""

import re
from typing import Final

from schemas.files.text import normalise

NUMBERED: Final = re.compile(r"(?:(?:mesa|table|ronda|round|r(?=[0-9]))\.? ?)?#? ?0*([0-9]{1,6})(?:[.,]0{1,2}|[.:)])?")


def plain_label(text: str) -> str:
    """`1.0`, `01` and `Mesa 1` are all `1`, and `A3` or `Final` stay as they are."""
    number = NUMBERED.fullmatch(normalise(text))
    return number[1] if number else text
