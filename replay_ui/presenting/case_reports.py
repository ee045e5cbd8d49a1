"""A case's failure, in the words of the game."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from engine.game import at_the_end
from engine.model.state import State
from recorder.regression.cases import Case
from recorder.regression.checking import Failure, Mismatch
from recorder.regression.values import ABSENT, FINDINGS
from recorder.replaying.driver import Replay
from replay_ui.story.narration.passages import StepNarrator
from replay_ui.story.narration.sentences import UNNAMED
from replay_ui.words.catalogue import words
from schemas.files.quotes import quoted
from schemas.notation.expectations import Subject, write_refusal
from schemas.notation.explanations import explain_breach
from schemas.words.phrases import Language, Phrase

_MOST_MOVES_TOLD: Final = 3


def _subject(subject: Subject) -> Phrase:
    what = words(f"case.key.{subject.key}")
    if subject.card:
        card = quoted(subject.card) + (f" ({subject.nth})" if subject.nth > 1 else "")
        return words("case.of_card", what=what, card=card, player=subject.player)
    return words("case.of_player", what=what, player=subject.player) if subject.player else what


def _value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _difference(each: Mismatch) -> Phrase:
    key = "no_card" if each.found is ABSENT else "differs" if each.line else "changed"
    found = "" if each.found is ABSENT else _value(each.found)
    return words(
        f"case.{key}", what=_subject(each.subject), expected=_value(each.expected), found=found, line=each.line
    )


def _what_the_engine_did(replay: Replay, since: int, language: Language) -> Iterator[str]:
    """The sentences of the last few moves, after the first `since`, which went well."""
    told = [each.number for each in replay.moves[since:]][-_MOST_MOVES_TOLD:]
    narrator = StepNarrator(State(replay.record.setup), UNNAMED, language)
    for step in replace(replay, closing=at_the_end(replay.game.state).scratch.facts).steps():
        passages = [
            passage for passage in narrator.passages(step) if step.seq in told and passage.sentence.kind != "detail"
        ]
        yield from (
            f"{'' if at else step.seq:>7}  {each.sentence.text}  [{each.rule}]" for at, each in enumerate(passages)
        )


def _differences(case: Case, failure: Failure, language: Language) -> Iterator[str]:
    assert case.replay is not None
    yield from (f"  {_difference(each).say(language)}" for each in failure.differences)
    if any(each.subject == FINDINGS for each in failure.differences):
        for each in case.replay.findings:
            yield f"  {words('case.finding', line=each.line, why=explain_breach(each.violation)).say(language)}"
    if told := list(_what_the_engine_did(case.replay, failure.well_until, language)):
        yield from (f"  {words('case.engine_did').say(language)}", *told)


def _failing_line(case: Case, failure: Failure) -> int:
    if failure.kind == "differs" and case.record:
        return case.record.lines[failure.moves - 1].number if failure.moves else failure.differences[0].line or 1
    refusal = case.expected.refusal
    return (case.error.line if case.error else refusal and refusal.refused) or 1


def failure_report(case: Case, failure: Failure, file: str, language: Language) -> str:
    """Why a case fails. It begins as a compiler's message does, so that an editor can go to the line."""
    number, refusal = _failing_line(case, failure), case.expected.refusal
    if failure.kind == "expects_nothing":
        return f"{file}: {words('case.expects_nothing').say(language)}"
    source = case.source.split("\n")
    lines = [f"{file}:{number}: {source[number - 1].strip()[:200]}"]
    if failure.kind == "differs":
        lines += _differences(case, failure, language)
    else:
        if refusal:
            wanted = write_refusal(refusal.kind, refusal.rules)[3:]
            lines.append(f"  {words('case.refusal_expected', line=refusal.refused, what=wanted).say(language)}")
        lines.append(f"  {(case.error.reason if case.error else words('case.not_refused')).say(language)}")
    if case.ruling is not None:
        lines.append(f"  {words('case.against_the_ruling', ruling=case.ruling).say(language)}")
    return "\n".join(lines)
