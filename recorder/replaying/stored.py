"""A stored match as a replay and as steps, from its stored facts. No move is played again."""

from collections.abc import Iterable

from engine.facts import Fact
from recorder.log.findings import rules_broken
from recorder.log.matches import Match, as_record
from recorder.replaying.driver import Played, Replay
from recorder.replaying.steps import Step, steps_of
from schemas.log.bodies import MoveBody
from schemas.log.entries import Entry, of_kind


def for_steps(entry: Entry) -> tuple[int, list[Fact], int]:
    return entry.seq, entry.facts, entry.implied


def steps_of_line(line: Iterable[Entry]) -> list[Step]:
    return steps_of(map(for_steps, line))


def replay_of(match: Match) -> Replay:
    record, findings = as_record(match), match.findings()
    doubts = {each.line: each.doubtful for each in findings}
    moves = []
    for line, entry in zip(record.lines, of_kind(match.line, MoveBody), strict=True):
        violations, doubtful = [fact.violation for fact in rules_broken(entry)], doubts.get(entry.seq, ())
        moves.append(Played(entry.seq, line.move, entry.facts, entry.implied, entry.body.cards, violations, doubtful))
    closing = match.line[-1].facts if match.is_settled else [] if match.setup.seated else None
    return Replay(record, match.line[0].facts, [each for each in findings if not each.line], moves, closing)
