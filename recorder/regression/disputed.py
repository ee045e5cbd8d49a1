"""A dispute as the smallest record that shows what came of its move, with what that is or was ruled to be."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Final

from engine.facts import fold
from engine.model.moves import CLOSINGS, OBSERVATIONS, Move
from recorder.errors import RefusedError
from recorder.regression.consequences import Consequences, consequences_of, index_of, up_to
from recorder.regression.excerpts import asalto_of_each_move, from_asalto, from_turns
from recorder.regression.rulings import RuledMove
from recorder.regression.shrinking import shrink
from recorder.regression.values import ABSENT, FINDINGS, PERMITTED, Values, values_of
from recorder.replaying.driver import Replay, replay_record
from schemas.notation.expectations import Subject, write_claim, write_refusal
from schemas.notation.record import Line, Record
from schemas.words.errors import InputError
from schemas.words.phrases import phrase

_ANSWERS: Final = (*CLOSINGS, "responde", "resuelve", "omite", "olvida", "sigue")


def _last_of_its_chain(replay: Replay, index: int) -> int:
    """The number of the last response, trigger or effect by hand that follows from a move."""
    for at, played in enumerate(replay.moves):
        if at > index and played.move.verb not in _ANSWERS:
            is_paused = fold(replay.record.setup, replay.facts_before(at) + played.facts[: played.implied]).paused
            if not (played.move.verb == "aplica" and is_paused):
                return replay.moves[at - 1].number
    return replay.moves[-1].number


def _starts(record: Record, number: int) -> Iterator[Record]:
    """Records that lead to the same move from a later start, the latest first."""
    replay, index = replay_record(record, lenient=True), index_of(record, number)
    asaltos = asalto_of_each_move(replay)
    yield from from_turns(replay, index)
    yield from_asalto(replay, asaltos.index(asaltos[index]))
    yield record


def _smallest(record: Record, number: int, shows: Callable[[Record], object], *kept: int) -> Record:
    wanted = shows(record)
    start = next(each for each in _starts(record, number) if shows(each) == wanted)
    return shrink(start, {number, *kept}, lambda smaller: shows(smaller) == wanted)


def _read_as(record: Record, readings: dict[str, Any]) -> Record:
    return replace(record, setup=replace(record.setup, readings=replace(record.setup.readings, **readings)))


def _values_at(record: Record, last: int = 2**62) -> Values:
    return values_of(replay_record(up_to(record, last), lenient=True))


def _unmarked(record: Record, number: int) -> Record:
    return replace(record, lines=[replace(each, forced=each.forced and each.number != number) for each in record.lines])


def _what_it_changes(record: Record, number: int) -> list[str]:
    before, after = _values_at(record, number - 1), _values_at(record)
    findings = [each.rule for each in replay_record(record, lenient=True).findings if each.line != number]
    is_noted = record.lines[index_of(record, number)].move.verb in OBSERVATIONS
    claims = {each: after[each] for each in after.changed_since(before) if each != FINDINGS}
    if (findings := after[FINDINGS] if is_noted else findings) or not claims:
        claims[FINDINGS] = findings
    return [write_claim(*each) for each in claims.items()]


def _expecting(record: Record, ruled_on: RuledMove, is_legal: bool | None) -> tuple[Record, list[str]]:
    number, came_of_it = ruled_on.move, consequences_of(record, ruled_on.move)
    assert came_of_it is not None
    is_noted = record.lines[index_of(record, number)].move.verb in OBSERVATIONS
    if is_noted or (not came_of_it.broken if is_legal is None else is_legal):
        return _unmarked(record, number), _what_it_changes(record, number)
    cited = tuple(rule for rule in ruled_on.rules if rule in came_of_it.broken or not came_of_it.broken)
    return _unmarked(up_to(record, number), number), [write_refusal("illegal", cited or tuple(came_of_it.broken))]


def _decided_by_readings(record: Record, ruled_on: RuledMove) -> Record | None:
    """The smallest record in which the move goes otherwise under the readings that were ruled, if there is one."""

    def both(each: Record) -> tuple[Consequences | None, Consequences | None]:
        return consequences_of(each, ruled_on.move), consequences_of(_read_as(each, ruled_on.readings), ruled_on.move)

    as_played = consequences_of(record, ruled_on.move)
    for last in dict.fromkeys((record.lines[-1].number, ruled_on.move)):
        # A move that becomes illegal may leave nothing for its responses to answer.
        for start in _starts(record, ruled_on.move):
            wanted = both(up_to(start, last))
            if consequences_of(start, ruled_on.move) == as_played and wanted[1] not in (None, wanted[0]):
                small = shrink(up_to(start, last), {ruled_on.move}, lambda each: both(each) == wanted)  # noqa: B023
                return _read_as(small, ruled_on.readings)
    return None


def _as_fixed(ruled_on: RuledMove, last: int) -> tuple[Record, list[str]] | None:
    """The values that the arreglos set, expected of the engine without them and without what the table noted."""
    whole, first = ruled_on.record, ruled_on.fixes[0]
    before, after = _values_at(whole, first - 1), _values_at(whole, ruled_on.fixes[-1])
    subjects = [each for each in after.changed_since(before) if each not in (FINDINGS, PERMITTED)]
    played = [each for each in up_to(whole, first - 1).lines if each.number <= last or not each.move.noted]

    def shows(record: Record) -> object:
        try:
            values = values_of(replay_record(record))
        except InputError:
            return None
        found = [values[each] for each in subjects]
        return consequences_of(up_to(record, last), ruled_on.move), [each is ABSENT or each for each in found]

    if not subjects or first < ruled_on.move or shows(record := replace(whole, lines=played)) is None:
        return None
    record = _smallest(record, ruled_on.move, shows)
    findings = [write_claim(FINDINGS, found)] if (found := _values_at(record)[FINDINGS]) else []
    return record, [*(write_claim(each, after[each]) for each in subjects), *findings]


def _as_reopened(ruled_on: RuledMove) -> tuple[Record, list[str]]:
    assert ruled_on.reopened is not None
    record, number = up_to(ruled_on.record, ruled_on.move), ruled_on.move
    record.lines.append(Line(number + 1, Move("reabre", ruled_on.reopened)))
    record = _smallest(record, number, lambda each: consequences_of(each, number), number + 1)
    findings = [write_claim(FINDINGS, found)] if (found := _values_at(record)[FINDINGS]) else []
    return record, [write_claim(Subject("waiting"), "window"), *findings]


def small_case(ruled_on: RuledMove, is_legal: bool | None = None) -> tuple[Record, list[str]]:
    """A record and its expectations. `is_legal` says what was ruled, in place of what the remedies suggest."""
    number = ruled_on.move
    replay = replay_record(ruled_on.record, lenient=True)
    last = _last_of_its_chain(replay, index_of(ruled_on.record, number))
    record = up_to(ruled_on.record, last)
    if (came_of_it := consequences_of(record, number)) is None:
        raise RefusedError(phrase("case.played_differently"))
    if ruled_on.readings and (decided := _decided_by_readings(record, ruled_on)):
        return _expecting(decided, ruled_on, is_legal)
    if ruled_on.reopened and is_legal is None:
        return _as_reopened(ruled_on)
    is_legal = ruled_on.is_legal if is_legal is None else is_legal
    is_refused = bool(came_of_it.broken) if is_legal is None else not is_legal
    if ruled_on.fixes and not is_refused and (fixed := _as_fixed(ruled_on, last)):
        return _unmarked(fixed[0], number), fixed[1]

    def shows(smaller: Record) -> object:
        found = consequences_of(smaller, number)
        # Of a move that is refused, only why matters. One that is not must go on doing what it did.
        return found and (found.broken if is_refused and came_of_it.broken else found)

    small = _smallest(up_to(record, number) if is_refused else record, number, shows)
    ruled = _read_as(small, ruled_on.readings)
    return _expecting(ruled if shows(ruled) == shows(small) else small, ruled_on, is_legal)
