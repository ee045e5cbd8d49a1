"""Mending the record when the table was right: undoing its last moves, or correcting earlier ones."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from engine.facts import Fact, RuleBroken
from engine.moves import RESULT_VERBS
from recorder.errors import ForbiddenError, RefusedError
from recorder.live.actors import require_scribe
from recorder.live.appending import Draft, Receipt, Request, append, require_fresh
from recorder.live.current import current, unsettled
from recorder.live.lines import as_shown_to, read_line
from recorder.live.refusals import IllegalError
from recorder.live.table import play_as_it_happened
from recorder.store.database import Store
from schemas.entries import Entry
from schemas.errors import InputError, UnreadableError
from schemas.notation.moves import read_move
from schemas.phrases import Phrase, phrase

Action = Literal["replace", "insert_before", "remove"]


@dataclass(frozen=True, slots=True)
class Change:
    entry: int
    action: Action
    line: str = ""


@dataclass(frozen=True, slots=True)
class Problem:
    """A move that a correction breaks. An `illegal` one is kept, as a finding; any other stops the correction."""

    entry: int
    line: str
    kind: Literal["impossible", "unclear", "no_effect", "illegal"]
    reason: Phrase
    meanings: Sequence[str] = ()
    # Whether the line is one that the correction itself gives.
    is_new: bool = False


class BrokenMovesError(RefusedError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(phrase("live.would_break"))
        self.problems = problems


def _go_back(draft: Draft, to_before: int) -> list[Entry]:
    """Returns the entries that leave the line of play."""
    live = draft.live
    line = unsettled(live.line)
    tail = [entry for entry in line if entry.seq >= to_before]
    moves = (read_move(entry.body["line"], live.cards) for entry in tail if entry.kind == "move")
    if not draft.actor.is_judge and any(move.verb in RESULT_VERBS for move in moves):
        raise ForbiddenError(phrase("live.judges_only"))
    draft.go_back(len(line) - len(tail))
    return tail


def undo(store: Store, request: Request, count: int = 1) -> Receipt:
    def write(draft: Draft) -> None:
        require_scribe(draft.live, draft.actor)
        moves = [entry for entry in draft.live.line if entry.kind == "move"]
        if count > len(moves):
            raise RefusedError(phrase("live.nothing_to_undo"))
        lines: list[dict[str, str]] = []
        for entry in _go_back(draft, moves[-count].seq):
            lines += entry.body["lines"] if entry.kind == "strike" else [{"how": "undone", "line": entry.body["line"]}]
        draft.log.append("strike", {"lines": lines}, [])

    return append(store, request, ["undo", count], write)


def _does_nothing(happened: list[Fact], implied: int) -> bool:
    return all(isinstance(fact, RuleBroken) for fact in happened[implied:])


def _play(draft: Draft, entry: Entry, change: Change | None) -> Iterator[Problem]:
    """Plays the change's line, or with none the entry's own again."""
    live, actor = draft.live, draft.actor
    text = change.line if change else entry.body["line"]
    shown = text if change else as_shown_to(actor, text, live.cards)
    is_inserted = change is not None and change.action == "insert_before"
    note = {"note": entry.body["note"]} if "note" in entry.body and not is_inserted else {}
    try:
        line = read_line(text, live.cards, actor)
        replaces = None if is_inserted else entry.seq
        outcome = play_as_it_happened(draft, line.move, replaces=replaces, **note | line.note(draft))
    except (IllegalError, UnreadableError) as error:
        yield _problem(entry.seq, shown, error, is_new=change is not None, is_withheld=shown != text)
        return
    if _does_nothing(outcome.facts, outcome.implied) and (
        change or not _does_nothing(entry.facts, entry.body["implied"])
    ):
        yield Problem(entry.seq, shown, "no_effect", phrase("live.no_effect"), is_new=change is not None)
    elif actor.is_judge:
        known = [] if change else [fact.rule for fact in entry.facts if isinstance(fact, RuleBroken)]
        for violation in outcome.findings:
            if violation.rule not in known:
                yield Problem(entry.seq, shown, "illegal", IllegalError(violation).reason, is_new=change is not None)


def _problem(entry: int, line: str, error: InputError, is_new: bool, is_withheld: bool) -> Problem:
    kind: Literal["impossible", "unclear"] = "impossible" if isinstance(error, IllegalError) else "unclear"
    if is_withheld:
        return Problem(entry, line, kind, phrase("live.no_longer_possible"))
    return Problem(entry, line, kind, error.reason, getattr(error, "meanings", ()), is_new)


def _check(draft: Draft, changes: Sequence[Change]) -> None:
    moves = {entry.seq for entry in draft.live.line if entry.kind == "move"}
    altered = [change.entry for change in changes if change.action != "insert_before"]
    for change in changes:
        if change.entry not in moves:
            raise RefusedError(phrase("live.no_such_move", number=change.entry))
        if altered.count(change.entry) > 1:
            raise RefusedError(phrase("live.changed_twice", number=change.entry))
        if change.action != "remove" and not change.line:
            raise RefusedError(phrase("live.needs_line", number=change.entry))


def _correct(draft: Draft, changes: Sequence[Change]) -> list[Problem]:
    """A move that breaks is left out, so that the problems after it are found too."""
    require_scribe(draft.live, draft.actor)
    _check(draft, changes)
    problems: list[Problem] = []
    for entry in _go_back(draft, min(change.entry for change in changes)):
        if entry.kind == "strike":
            draft.log.append("strike", {"lines": entry.body["lines"]}, [])
            continue
        alteration = None
        for change in (each for each in changes if each.entry == entry.seq):
            if change.action == "insert_before":
                problems += _play(draft, entry, change)
            else:
                alteration = change
        if alteration:
            draft.log.append("strike", {"lines": [{"how": "corrected", "line": entry.body["line"]}]}, [])
        if alteration is None or alteration.action == "replace":
            problems += _play(draft, entry, alteration)
    return problems


def preview_correction(store: Store, request: Request, changes: Sequence[Change]) -> list[Problem]:
    with current(store, request.match) as live:
        require_scribe(live, request.actor)
        require_fresh(live, request.after)
        return _correct(Draft(live, request), changes)


def correct(store: Store, request: Request, changes: Sequence[Change]) -> Receipt:
    def write(draft: Draft) -> None:
        if broken := [each for each in _correct(draft, changes) if each.kind != "illegal"]:
            raise BrokenMovesError(broken)

    return append(store, request, ["correct", [asdict(each) for each in changes]], write)
