"""The rules: a state and a move in, facts out. No I/O, no clock, and nothing but the standard library."""

from engine.game import Game
from engine.lines.checking import check
from engine.model.moves import IllegalMoveError, UnclearMoveError
from engine.queries.options import options
from engine.queries.views import judge_view

__all__ = ["Game", "IllegalMoveError", "UnclearMoveError", "check", "judge_view", "options"]
