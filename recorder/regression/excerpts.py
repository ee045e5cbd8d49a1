"""Shorter records that lead to the same play: from the start of a turn, or of an Asalto."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from engine import facts
from engine.lines.implied import catch_up
from engine.model.moves import Move
from engine.model.setup import Setup
from engine.model.terms import OPPONENT
from engine.queries.positions import position_of
from recorder.replaying.driver import Replay
from schemas.notation.record import Line, Record

_TURNS_TRIED: Final = 3


def asalto_of_each_move(replay: Replay) -> list[int]:
    """The number of the Asalto that each move is in. Swaps count as the next one's."""
    asalto, found = int(replay.record.setup.position is not None), []
    for played in replay.moves:
        for fact in played.facts:
            if isinstance(fact, facts.AsaltoStarted | facts.Gap):
                asalto = fact.number if isinstance(fact, facts.AsaltoStarted) else fact.asalto
        found.append(asalto + (played.move.verb == "apoyo"))
    return found


def from_asalto(replay: Replay, first: int) -> Record:
    """The record with the Asaltos before move `first` cut down to their results, which keeps swaps and the deal."""
    record, lines = replay.record, []
    for index, (line, played) in enumerate(zip(record.lines[: first + 1], replay.moves, strict=False)):
        for at, fact in enumerate(played.facts[: played.implied if index == first else None]):
            if at == played.implied and line.move.verb in ("empieza", "apoyo", "lee", "hueco"):
                lines.append(line)
            if isinstance(fact, facts.AsaltoEnded):
                result = Move("empate", "A") if fact.winner == "draw" else Move("concede", OPPONENT[fact.winner])
                lines.append(Line(0, result))
    return replace(record, lines=[*lines, *record.lines[first:]])


def _turn_starts(replay: Replay, last: int) -> Iterator[int]:
    """The first move of the turn of move `last`, then of each turn before it."""
    for index in range(last, -1, -1):
        played, before = replay.moves[index], replay.moves[index - 1]
        began = played.facts[: played.implied] + (before.facts[before.implied :] if index else [])
        if not index or any(isinstance(fact, facts.TurnStarted) for fact in began):
            yield index


def from_turns(replay: Replay, move: int) -> Iterator[Record]:
    """Paper records with no lists, from the position at the start of a move's turn, then of those before it."""
    record = replay.record
    for first, _ in zip(_turn_starts(replay, move), range(_TURNS_TRIED), strict=False):
        state = replay.before(first).game.state
        catch_up(state, record.lines[first].move)
        if first and state.phase == "agresion":
            state.phase = "nucleo_1"
        if state.under_way:
            setup = Setup(record.setup.cards, readings=state.readings, position=position_of(state))
            yield replace(record, setup=setup, lines=record.lines[first:], list_lines={})
