"""Holding a case to its expectations."""

from dataclasses import dataclass, field
from typing import Any, Literal

from recorder.errors import IllegalLineError
from recorder.regression.cases import Case, Checkpoint
from recorder.regression.values import FINDINGS, Values, are_alike
from schemas.notation.expectations import ExpectedRefusal, Subject
from schemas.words.errors import InputError


@dataclass(frozen=True, slots=True)
class Mismatch:
    """A value that is not as expected. With no `line`, nothing was claimed, and so no change was expected."""

    subject: Subject
    expected: Any
    found: Any
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Failure:
    """The first thing that went otherwise. `moves` had been played by then, and all was well after `well_until`."""

    kind: Literal["differs", "refused", "not_refused", "expects_nothing"]
    moves: int = 0
    well_until: int = 0
    differences: list[Mismatch] = field(default_factory=list)


def mismatches_at(case: Case, checkpoint: Checkpoint, before: Values | None, findings: Any) -> list[Mismatch]:
    """The values that are not as expected. `findings` are those last claimed: no others are expected by the end."""
    assert case.record is not None
    values = checkpoint.values
    differences = [
        Mismatch(each.subject, each.value, values[each.subject], each.line)
        for each in checkpoint.claims
        if not are_alike(each.subject, each.value, values[each.subject])
    ]
    unchanged = values.changed_since(before) if case.expected.strict and before else {}
    is_last = checkpoint.moves == len(case.record.lines) and not case.expected.refusal
    if is_last and not are_alike(FINDINGS, findings, values[FINDINGS]):
        unchanged[FINDINGS] = findings
    claimed = {values.spelled(each.subject) for each in checkpoint.claims}
    return differences + [Mismatch(each, was, values[each]) for each, was in unchanged.items() if each not in claimed]


def findings_claimed(case: Case) -> Any:
    return next((each.value for each in reversed(case.expected.claims) if each.subject == FINDINGS), [])


def is_expected(error: InputError, refusal: ExpectedRefusal | None) -> bool:
    if refusal is None or (error.kind, error.line) != (refusal.kind, refusal.refused):
        return False
    broken = {each.rule for each in error.violations} if isinstance(error, IllegalLineError) else set()
    return not refusal.rules or not broken.isdisjoint(refusal.rules)


def first_failure(case: Case) -> Failure | None:
    expected = case.expected
    if not (expected.claims or expected.refusal):
        return Failure("expects_nothing")
    before: Checkpoint | None = None
    findings = findings_claimed(case)
    for checkpoint in case.checkpoints():
        if differences := mismatches_at(case, checkpoint, before.values if before else None, findings):
            return Failure("differs", checkpoint.moves, before.moves if before else 0, differences)
        before = checkpoint
    if case.error:
        return None if is_expected(case.error, expected.refusal) else Failure("refused")
    return Failure("not_refused") if expected.refusal else None
