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
    first = None
    for line, following in zip(record.lines, [*record.lines[1:], None], strict=True):
        if line.move.reading and line.move.reading[0] in changes:
            one.play(line.move)
            continue
        recorded, otherwise = _after(one, line.move), _after(other, line.move)
        if otherwise is None or recorded[0] != otherwise[0]:
            return first or line.number
        first = (first or line.number) if recorded != otherwise else None
        # What would have come of a move counts only if no response prevents it.
        if first and not (following and following.move.verb in ("responde", "pasa")):
            return first
    return None
