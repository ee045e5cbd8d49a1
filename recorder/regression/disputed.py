"""A dispute as the smallest record that shows its outcome, with what that outcome is or was ruled to be."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Final

from engine.facts import fold
from engine.model.moves import CLOSINGS, OBSERVATIONS, Move
from recorder.errors import RefusedError
from recorder.regression.excerpts import asalto_of_each_move, from_asalto, from_turns
from recorder.regression.outcomes import Consequences, consequences_of, index_of, up_to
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
    lines, so_far = replay.record.lines, list(replay.first_facts)
    for at, (line, outcome) in enumerate(zip(lines, replay.outcomes, strict=True)):
        if at > index and line.move.verb not in _ANSWERS:
            is_paused = fold(replay.record.setup, so_far + outcome.facts[: outcome.implied]).paused
            if not (line.move.verb == "aplica" and is_paused):
                return lines[at - 1].number
        so_far += outcome.facts
    return lines[-1].number


def _starts(record: Record, number: int) -> Iterator[Record]:
    """The latest first."""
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


def _expecting(record: Record, verdict: RuledMove, is_legal: bool | None) -> tuple[Record, list[str]]:
    number, outcome = verdict.move, consequences_of(record, verdict.move)
    assert outcome is not None
    is_noted = record.lines[index_of(record, number)].move.verb in OBSERVATIONS
    if is_noted or (not outcome.broken if is_legal is None else is_legal):
        return _unmarked(record, number), _what_it_changes(record, number)
    cited = tuple(rule for rule in verdict.rules if rule in outcome.broken or not outcome.broken)
    return _unmarked(up_to(record, number), number), [write_refusal("illegal", cited or tuple(outcome.broken))]


def _decided_by_readings(record: Record, verdict: RuledMove) -> Record | None:
    """The smallest record in which the move goes otherwise under the readings that were ruled, if there is one."""

    def both(each: Record) -> tuple[Consequences | None, Consequences | None]:
        return consequences_of(each, verdict.move), consequences_of(_read_as(each, verdict.readings), verdict.move)

    as_played = consequences_of(record, verdict.move)
    for last in dict.fromkeys((record.lines[-1].number, verdict.move)):
        # A move that becomes illegal may leave nothing for its responses to answer.
        for start in _starts(record, verdict.move):
            wanted = both(up_to(start, last))
            if consequences_of(start, verdict.move) == as_played and wanted[1] not in (None, wanted[0]):
                small = shrink(up_to(start, last), {verdict.move}, lambda each: both(each) == wanted)  # noqa: B023
                return _read_as(small, verdict.readings)
    return None


def _as_fixed(verdict: RuledMove, last: int) -> tuple[Record, list[str]] | None:
    """The values that the arreglos set, expected of the engine without them and without what the table noted."""
    whole, first = verdict.record, verdict.fixes[0]
    before, after = _values_at(whole, first - 1), _values_at(whole, verdict.fixes[-1])
    subjects = [each for each in after.changed_since(before) if each not in (FINDINGS, PERMITTED)]
    played = [each for each in up_to(whole, first - 1).lines if each.number <= last or not each.move.noted]

    def shows(record: Record) -> object:
        try:
            values = values_of(replay_record(record))
        except InputError:
            return None
        found = [values[each] for each in subjects]
        return consequences_of(up_to(record, last), verdict.move), [each is ABSENT or each for each in found]

    if not subjects or first < verdict.move or shows(record := replace(whole, lines=played)) is None:
        return None
    record = _smallest(record, verdict.move, shows)
    findings = [write_claim(FINDINGS, found)] if (found := _values_at(record)[FINDINGS]) else []
    return record, [*(write_claim(each, after[each]) for each in subjects), *findings]


def _as_reopened(verdict: RuledMove) -> tuple[Record, list[str]]:
    assert verdict.reopened is not None
    record, number = up_to(verdict.record, verdict.move), verdict.move
    record.lines.append(Line(number + 1, Move("reabre", verdict.reopened)))
    record = _smallest(record, number, lambda each: consequences_of(each, number), number + 1)
    findings = [write_claim(FINDINGS, found)] if (found := _values_at(record)[FINDINGS]) else []
    return record, [write_claim(Subject("waiting"), "window"), *findings]


def small_case(verdict: RuledMove, is_legal: bool | None = None) -> tuple[Record, list[str]]:
    """A record and its expectations. `is_legal` says what was ruled, in place of what the remedies suggest."""
    number = verdict.move
    replay = replay_record(verdict.record, lenient=True)
    last = _last_of_its_chain(replay, index_of(verdict.record, number))
    record = up_to(verdict.record, last)
    if (outcome := consequences_of(record, number)) is None:
        raise RefusedError(phrase("case.played_differently"))
    if verdict.readings and (decided := _decided_by_readings(record, verdict)):
        return _expecting(decided, verdict, is_legal)
    if verdict.reopened and is_legal is None:
        return _as_reopened(verdict)
    is_legal = verdict.is_legal if is_legal is None else is_legal
    is_refused = bool(outcome.broken) if is_legal is None else not is_legal
    if verdict.fixes and not is_refused and (fixed := _as_fixed(verdict, last)):
        return _unmarked(fixed[0], number), fixed[1]

    def shows(smaller: Record) -> object:
        found = consequences_of(smaller, number)
        # Of a move that is refused, only why matters. One that is not must go on doing what it did.
        return found and (found.broken if is_refused and outcome.broken else found)

    small = _smallest(up_to(record, number) if is_refused else record, number, shows)
    ruled = _read_as(small, verdict.readings)
    return _expecting(ruled if shows(ruled) == shows(small) else small, verdict, is_legal)
