"""The line that says that a judge dismissed a finding of the move above."""

import re
from typing import Final

from schemas.files.text import tidy
from schemas.notation.lines.names import player_of
from schemas.notation.record import Dismissal
from schemas.words.errors import unreadable

_START: Final = re.compile(r"\s*~\s*desestimada\b", re.IGNORECASE)
_REST: Final = re.compile(r"\s+([abAB])\s+([0-9]{1,2}\.[0-9]{1,2})\s*(?:\((.*?)\))?:(.*)")


def read_dismissal(raw: str) -> Dismissal | None:
    """Reads a `~ desestimada` line, or gives None for any other. The reason runs to the line's end, `#` and all."""
    if not (start := _START.match(raw)):
        return None
    if not (parts := _REST.fullmatch(raw, start.end())):
        raise unreadable("dismissal")
    return Dismissal(player_of(parts[1].lower()), parts[2], tidy(parts[3] or ""), tidy(parts[4]))


def write_dismissal(dismissal: Dismissal) -> str:
    # These two characters would end the name.
    judge = f" ({tidy(dismissal.judge).replace('):', ') :')})" if dismissal.judge else ""
    return f"~ desestimada {dismissal.player} {dismissal.rule}{judge}: {tidy(dismissal.reason)}".rstrip()
