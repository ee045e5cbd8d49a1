"""Ruling on a dispute, and on its appeal: remedies, penalties and the ruling itself, all or nothing."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from engine.facts import fold
from engine.model.rulebook import rule_of, rule_order
from engine.model.terms import Player
from recorder.errors import RefusedError
from recorder.judging import penalties, precedents
from recorder.judging.evidence import cards_in, step_at
from recorder.judging.remedies import Remedies, apply_remedies, moves_the_position
from recorder.live.corrections import return_to
from recorder.log.appending import Appended, Draft, Request, append, require_fresh
from recorder.log.disputes import Dispute, Ruling, find_dispute
from recorder.log.entries import line_to, name_of_account
from recorder.log.matches import Match
from recorder.log.summaries import index_ruling
from recorder.replaying.steps import steps_of_line
from recorder.store.database import Store
from schemas.notation.explanations import clauses
from schemas.tournament.penalty_policy import PenaltyLevel
from schemas.words.errors import excerpt
from schemas.words.phrases import phrase


@dataclass(frozen=True, slots=True)
class Sanction:
    player: Player
    infraction: str
    level: PenaltyLevel


@dataclass(frozen=True, slots=True)
class Decision:
    """With no remedy and no penalty, it changes nothing."""

    reason: str
    note: str = ""
    rules: Sequence[str] = ()
    remedies: Remedies = field(default_factory=dict)
    penalties: Sequence[Sanction] = ()


@dataclass(frozen=True, slots=True)
class Appeal:
    outcome: Literal["upheld", "amended", "overturned"]
    fallen_remedies: Sequence[str] = ()
    fallen_penalties: Sequence[str] = ()


def _cited(rules: Sequence[str]) -> list[str]:
    if unknown := sorted(set(rules) - set(map(rule_of, clauses()))):
        raise RefusedError(phrase("judging.no_such_rule", rule=excerpt(unknown[0])))
    return sorted(set(rules), key=rule_order)


def _cards_of(match: Match, dispute: Dispute) -> list[str]:
    steps = steps_of_line(match.entries)
    return cards_in(steps, step_at(steps, dispute.happened))


def _append_ruling(
    store: Store, draft: Draft, match: Match, dispute: int, cards: list[str], decision: Decision, **more: Any
) -> None:
    given = [
        penalties.give_in_match(store, match.summary, dispute, draft.actor.author, decision.reason, **asdict(each))
        for each in decision.penalties
    ]
    rules, judge = _cited(decision.rules), name_of_account(store, draft.actor.author)
    body = {
        "dispute": dispute,
        "reason": draft.log.keep_text(decision.reason),
        "judge": judge and draft.log.keep_text(judge),
        "note": decision.note and draft.log.keep_text(decision.note),
        "rules": rules,
        "cards": cards,
        "remedies": decision.remedies,
        "penalties": given,
    }
    found = [entry for entry in draft.live.line if entry.kind != "settle"][-1].seq
    draft.log.append("ruling", {name: value for name, value in body.items() if value} | {"found": found} | more, [])
    index_ruling(store, match.summary, dispute, rules, cards)


def _require_seen(draft: Draft, request: Request, is_needed: bool) -> None:
    """A ruling that leaves the position alone never conflicts with a scribe."""
    if is_needed:
        require_fresh(draft.live, request.after)


def rule_on(store: Store, request: Request, dispute: int, decision: Decision) -> Appended:
    def write(draft: Draft) -> None:
        match = draft.live.as_match(store)
        known = find_dispute(match.disputes, dispute)
        if known.rulings:
            raise RefusedError(phrase("refused.dispute_not_open"))
        _require_seen(draft, request, moves_the_position(decision.remedies))
        apply_remedies(draft, decision.remedies)
        _append_ruling(store, draft, match, dispute, _cards_of(match, known), decision)

    return append(store, replace(request, after=None), ["ruling", dispute, asdict(decision)], write)


def give_extra_time(store: Store, request: Request, minutes: int, reason: str) -> Appended:
    """A dispute and its ruling at once, so that it is on record, and can be appealed, as any other."""

    def write(draft: Draft) -> None:
        draft.log.append("dispute", {"noticed": draft.live.last_move}, [])
        decision = Decision(reason, remedies={"minutes": minutes})
        _append_ruling(store, draft, draft.live.as_match(store), draft.log.entries[-1].seq, [], decision)

    return append(store, request, ["extra time", minutes], write)


def _check_appeal(dispute: Dispute, appeal: Appeal, decision: Decision) -> Ruling:
    if len(dispute.rulings) != 1:
        raise RefusedError(phrase("judging.appealed_already" if dispute.rulings else "judging.nothing_to_appeal"))
    [first] = dispute.rulings
    changes = (appeal.fallen_remedies, appeal.fallen_penalties, decision.remedies, decision.penalties)
    if appeal.outcome == "upheld" and any(changes):
        raise RefusedError(phrase("judging.upheld_changes_nothing"))
    known = {*first.remedies, *(each["id"] for each in first.penalties)}
    if appeal.outcome == "overturned" and known and not (appeal.fallen_remedies or appeal.fallen_penalties):
        raise RefusedError(phrase("judging.nothing_falls"))
    if not {*appeal.fallen_remedies, *appeal.fallen_penalties} <= known:
        raise RefusedError(phrase("judging.not_in_the_ruling"))
    return first


def _let_fall(draft: Draft, match: Match, first: Ruling, fallen: set[str]) -> None:
    """A reading is changed back from here on. Anything else takes play back to where the ruling found it."""
    if fallen == {"readings"}:
        before = line_to(draft.live.log, first.found)
        readings = asdict(fold(draft.live.setup, (fact for entry in before for fact in entry.facts)).readings)
        apply_remedies(draft, {"readings": {name: readings[name] for name in first.remedies["readings"]}})
    elif fallen:
        later = (each for dispute in match.disputes for each in dispute.rulings if each.seq > first.seq)
        if any(each.moved_the_position for each in later) or all(entry.seq != first.left for entry in draft.line):
            raise RefusedError(phrase("judging.built_upon"))
        draft.is_ruling = True
        return_to(draft, first.found)
        apply_remedies(draft, {kind: each for kind, each in first.remedies.items() if kind not in fallen})


def decide_appeal(store: Store, request: Request, dispute: int, appeal: Appeal, decision: Decision) -> Appended:
    """The first ruling stays on record beside this one. If it is changed, its precedent is withdrawn."""

    def write(draft: Draft) -> None:
        match = draft.live.as_match(store)
        known = find_dispute(match.disputes, dispute)
        first, fallen = _check_appeal(known, appeal, decision), set(appeal.fallen_remedies) - {"minutes"}
        _require_seen(draft, request, bool(fallen) or moves_the_position(decision.remedies))
        _let_fall(draft, match, first, fallen)
        apply_remedies(draft, decision.remedies)
        for penalty in appeal.fallen_penalties:
            penalties.lift(
                store, match.summary.tournament, penalty, draft.actor.author, decision.reason, on_appeal=True
            )
        for each in precedents.precedents_of(store, match.summary.tournament):
            if appeal.outcome != "upheld" and (each.match, each.dispute) == (match.summary.id, dispute):
                precedents.withdraw(store, match.summary.tournament, each.id)
        _append_ruling(store, draft, match, dispute, _cards_of(match, known), decision, appeal=asdict(appeal))

    return append(store, replace(request, after=None), ["appeal", dispute, asdict(appeal), asdict(decision)], write)
