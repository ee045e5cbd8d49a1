"""What the rulings of a dispute say of its move."""

from dataclasses import dataclass, field, replace
from itertools import takewhile

from engine.model.moves import ARREGLO_VERBS, CLOSINGS, Move
from engine.model.terms import Player
from recorder.errors import RefusedError
from recorder.log.disputes import Dispute, position_given, without_remedies
from recorder.log.entries import line_to, successors
from recorder.log.matches import Match, as_record
from schemas.log.bodies import Remedies
from schemas.notation.record import Record
from schemas.words.phrases import phrase


@dataclass(frozen=True, slots=True)
class RuledMove:
    """A disputed `move` of a record, by its number, and what was ruled. With no `is_legal`, the engine says."""

    record: Record
    move: int
    reason: str | None = None
    is_legal: bool | None = None
    rules: tuple[str, ...] = ()
    readings: dict[str, str] = field(default_factory=dict)
    # The arreglos that gave the move another result.
    fixes: tuple[int, ...] = ()
    # Whose window after the move was reopened.
    reopened: Player | None = None


def _remedies_that_stand(dispute: Dispute) -> Remedies:
    remedies = Remedies()
    for ruling in dispute.rulings:
        remedies = without_remedies(remedies, ruling.fallen_remedies) | ruling.remedies
    return remedies


def _has_penalties(dispute: Dispute) -> bool:
    given = {each["id"] for ruling in dispute.rulings for each in ruling.penalties}
    return bool(given.difference(*(ruling.fallen_penalties for ruling in dispute.rulings)))


def _entries_ruled(match: Match, dispute: Dispute) -> set[int]:
    """The entries of its rulings' remedies: those of the same request, of which only the last has a client id."""
    moved = successors(match.log)
    before = (reversed(match.log[: ruling.seq]) for ruling in dispute.rulings)
    own = (entry for entries in before for entry in takewhile(lambda entry: not entry.client_id, entries))
    return {moved.get(entry.seq, entry.seq) for entry in own if entry.is_ruled}


def _is_a_fix(move: Move) -> bool:
    return move.verb in (*ARREGLO_VERBS, "aplica")


def move_in_question(record: Record, number: int) -> int:
    """The move in question. A call is made at the latest line, which is often only the pass after it."""
    earlier = (each for each in reversed(record.lines) if each.number <= number)
    return next((each.number for each in earlier if each.forced or each.move.verb not in CLOSINGS), number)


def ruled_move(match: Match, dispute: Dispute, precedent: dict[str, str]) -> RuledMove:
    """What a dispute's rulings say of its move. `precedent` is the readings that its precedent sets."""
    remedies = _remedies_that_stand(dispute)
    reopen = remedies.get("reopen")
    happened = position_given(match.line, dispute) or dispute.happened
    move = successors(match.log).get(reopen["move"], reopen["move"]) if reopen else happened
    if not match.log[move].line:
        raise RefusedError(phrase("case.no_move"))
    lines = (match.line, *(line_to(match.log, each.found) for each in dispute.rulings), line_to(match.log, move))
    line = next(each for each in lines if any(entry.seq == move for entry in each))
    record, is_taken_back = as_record(replace(match, line=line)), "rewind" in remedies and line is not match.line
    ruled_on = RuledMove(record, move if is_taken_back or reopen else move_in_question(record, move))
    if not (standing := dispute.standing):
        return ruled_on
    rules = tuple(dispute.rules)
    # Extra time that cites no rule says nothing of the move.
    harmless = {"correction", "minutes"} if rules else {"correction"}
    is_left_alone = set(remedies) <= harmless and not _has_penalties(dispute)
    ruled = _entries_ruled(match, dispute)
    return replace(
        ruled_on,
        reason=standing.reason,
        is_legal=False if is_taken_back else True if is_left_alone else None,
        rules=rules,
        readings=remedies.get("readings", {}) | precedent,
        fixes=tuple(each.number for each in ruled_on.record.lines if each.number in ruled and _is_a_fix(each.move)),
        reopened=reopen["player"] if reopen else None,
    )
