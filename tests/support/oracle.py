"""What a change of readings does to a record, by the plainest means: play both, and look after every line."""

from dataclasses import replace

from engine import Game, IllegalMoveError, UnclearMoveError, judge_view
from engine.game import foresee


def _after(game, move):
    try:
        broken = {each.rule for each in game.play(move, lenient=True).findings}
    except (IllegalMoveError, UnclearMoveError):
        return None
    return broken, {
        key: value for key, value in judge_view(foresee(game.state)).items() if key not in ("windows", "waiting")
    }


def first_differing_move(record, changes):
    one, other = Game(record.setup), Game(replace(record.setup, readings=replace(record.setup.readings, **changes)))
    for line in record.lines:
        is_overridden = line.move.reading and line.move.reading[0] in changes
        if is_overridden:
            one.play(line.move)
        elif _after(one, line.move) != _after(other, line.move):
            return line.number
    return None
