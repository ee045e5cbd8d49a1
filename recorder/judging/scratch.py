"""Trying moves on a copy of a match, to see whether they are legal and what they do. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.facts import Fact
from engine.model.moves import Move
from engine.model.rulebook import Violation
from recorder.errors import IllegalError
from recorder.live.lines import read_line
from recorder.log.appending import Draft, Request
from recorder.log.current import LiveMatch
from recorder.replaying.whatif import Changes


@dataclass(frozen=True, slots=True)
class TriedLine:
    """What a line breaks and does. One that is impossible has no `facts`: it is not played, and is the last."""

    broken: list[Violation]
    facts: list[Fact] | None


@dataclass(frozen=True, slots=True)
class Trial:
    match: LiveMatch
    tried: list[TriedLine]


def try_lines(live: LiveMatch, request: Request, lines: Sequence[str], changes: Changes) -> Trial:
    """Plays lines on a detached match, under other readings if any. One that cannot be read is refused."""
    draft, tried = Draft(live, request), []
    for reading in changes.items():
        draft.play(Move("lee", "A", reading=reading))
    for text in lines:
        try:
            outcome = draft.play(read_line(text, live.cards, draft.actor).move, lenient=True)
        except IllegalError as error:
            tried.append(TriedLine([error.violation], None))
            break
        tried.append(TriedLine(outcome.findings, outcome.facts[outcome.implied :]))
    return Trial(draft.as_live(), tried)
