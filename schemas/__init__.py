"""Everything that crosses a boundary, in and out. Nothing here decides what is legal."""

from schemas.notation.lines.moves import read_move, write_move
from schemas.notation.reader import read_acta
from schemas.words.errors import UnreadableError

__all__ = ["UnreadableError", "read_acta", "read_move", "write_move"]
