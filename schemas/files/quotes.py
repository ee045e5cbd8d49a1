"""Taking the quoted names out of a line, so that what is left can be matched as plain words."""

import re
from typing import Final

# Stands where a name was. Decoding refuses it in a file, so it cannot be typed.
NAME: Final = "\x00"

QUOTED: Final = r'["“„”][^"“”]*["”“]|«[^»]*»'
_NAMES = re.compile(f"({QUOTED})")
_BEFORE_COMMENT = re.compile(f"(?:{QUOTED}|[^#])*+")


def split_comment(line: str) -> tuple[str, str]:
    """The line, and what follows its first `#` outside quotes."""
    match = _BEFORE_COMMENT.match(line)
    assert match is not None
    return match[0], line[match.end() + 1 :]


def split_names(text: str) -> tuple[str, list[str]]:
    parts = _NAMES.split(text)
    return NAME.join(parts[::2]), [part[1:-1] for part in parts[1::2]]


def quoted(name: str) -> str:
    if not any(mark in name for mark in '"“”'):
        return f'"{name}"'
    # Names are matched without regard to the quotes in them, so one that holds every kind can lose some.
    return f"«{name.replace('»', '').replace('«', '')}»"


def split_outside_names(text: str, separator: str) -> list[str]:
    parts = [""]
    for index, piece in enumerate(_NAMES.split(text)):
        first, *others = [piece] if index % 2 else piece.split(separator)
        parts[-1] += first
        parts += others
    return parts
