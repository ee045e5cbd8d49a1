"""Correcting the record when the table was right: undoing its last moves, or correcting earlier ones."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from engine.facts import Fact, ReadingChanged, RuleBroken
from engine.model.moves import JUDGES_VERBS, Move
from recorder.errors import ForbiddenError, IllegalError, RefusedError
from recorder.live.lines import as_shown_to, read_line
from recorder.live.roles import require_scribe
from recorder.live.table import play_as_it_happened
from recorder.log.appending import Appended, Draft, Request, append, require_fresh
from recorder.log.current import current
from recorder.log.findings import rules_broken
from recorder.store.database import Store
from schemas.cards.card_files import CardSet
from schemas.log.bodies import ChangeAction, MoveBody, StrikeBody
from schemas.log.entries import Entry, is_of_kind, of_kind
from schemas.notation.lines.moves import read_move
from schemas.notation.record import Struck, StruckHow
from schemas.words.errors import InputError, UnreadableError
from schemas.words.phrases import Phrase, phrase


@dataclass(frozen=True, slots=True)
class Change:
    entry: int
    action: ChangeAction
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
    """Takes the draft back to before an entry, and returns the entries that leave the line of play."""
    line = draft.line
    tail = [entry for entry in line if entry.seq >= to_before]
    if not draft.actor.is_judge and any(is_a_judges(entry, draft.live.cards) for entry in tail):
        raise ForbiddenError(phrase("live.judges_only"))
    draft.go_to(line[-len(tail) - 1].seq)
    return tail


def is_a_judges(entry: Entry, cards: CardSet) -> bool:
    """Whether only a judge could have made the entry, and so only a judge can take it back."""
    return entry.is_ruled or (bool(entry.line) and read_move(entry.line, cards).verb in JUDGES_VERBS)


def _strike(draft: Draft, gone: Sequence[Entry], how: StruckHow) -> list[Move]:
    """Keeps the lines of entries that have left the line of play, and returns the changes of reading among them."""
    lines: list[Struck] = []
    for entry in gone:
        lines += entry.body.lines if isinstance(entry.body, StrikeBody) else [Struck(how, entry.line)]
    draft.strike(lines, ruled=any(entry.is_ruled for entry in gone))
    moves = (read_move(entry.line, draft.live.cards) for entry in of_kind(gone, MoveBody))
    return [move for move in moves if move.reading]


def strike_back_to(draft: Draft, before: int, how: StruckHow) -> None:
    """Strikes the moves from an entry on. A reading that was ruled meanwhile stays in force."""
    for ruled in _strike(draft, _go_back(draft, before), how):
        draft.play(ruled, ruled=True)


def return_to(draft: Draft, position: int) -> None:
    """Takes play back to any earlier position, even one that has left the line of play."""
    line = draft.line
    draft.go_to(position)
    kept = {entry.seq: entry.line for entry in draft.line}
    moves = (entry for entry in of_kind(line, MoveBody) if entry.seq not in kept)
    # A move that a correction only played again still stands, as its original.
    _strike(draft, [entry for entry in moves if kept.get(entry.replaces or 0) != entry.line], "rewound")


def undo(store: Store, request: Request, count: int = 1) -> Appended:
    def write(draft: Draft) -> None:
        require_scribe(draft.live, draft.actor)
        moves = of_kind(draft.line, MoveBody)
        played = [entry for entry in moves if not any(isinstance(fact, ReadingChanged) for fact in entry.facts)]
        if count > len(played):
            raise RefusedError(phrase("live.nothing_to_undo"))
        strike_back_to(draft, played[-count].seq, "undone")

    return append(store, request, ["undo", count], write)


def _does_nothing(happened: list[Fact], implied: int) -> bool:
    return all(isinstance(fact, RuleBroken) for fact in happened[implied:])


def _play(draft: Draft, entry: Entry[MoveBody], change: Change | None) -> Iterator[Problem]:
    """Plays the change's line, or with none the entry's own again."""
    live, actor = draft.live, draft.actor
    text = change.line if change else entry.line
    shown = text if change else as_shown_to(actor, text, live.cards)
    is_inserted = change is not None and change.action == "insert_before"
    note, replaces = (None, None) if is_inserted else (entry.body.note, entry.seq)
    ruled = (entry.is_ruled and not is_inserted) or (change is not None and draft.is_ruling)
    try:
        line = read_line(text, live.cards, actor)
        outcome = play_as_it_happened(draft, line.move, draft.log.keep_any(line.comment) or note, replaces, ruled)
    except (IllegalError, UnreadableError) as error:
        yield _problem(entry.seq, shown, error, is_new=change is not None, is_withheld=shown != text)
        return
    if _does_nothing(outcome.facts, outcome.implied) and (change or not _does_nothing(entry.facts, entry.implied)):
        yield Problem(entry.seq, shown, "no_effect", phrase("live.no_effect"), is_new=change is not None)
    elif actor.is_judge:
        known = [] if change else [fact.rule for fact in rules_broken(entry)]
        for violation in outcome.findings:
            if violation.rule not in known:
                yield Problem(entry.seq, shown, "illegal", IllegalError(violation).reason, is_new=change is not None)


def _problem(entry: int, line: str, error: InputError, is_new: bool, is_withheld: bool) -> Problem:
    kind: Literal["impossible", "unclear"] = "impossible" if isinstance(error, IllegalError) else "unclear"
    if is_withheld:
        return Problem(entry, line, kind, phrase("live.no_longer_possible"))
    return Problem(entry, line, kind, error.reason, getattr(error, "meanings", ()), is_new)


def _check(draft: Draft, changes: Sequence[Change]) -> None:
    moves = {entry.seq for entry in of_kind(draft.line, MoveBody)}
    altered = [change.entry for change in changes if change.action != "insert_before"]
    for change in changes:
        if change.entry not in moves:
            raise RefusedError(phrase("live.no_such_move", number=change.entry))
        if altered.count(change.entry) > 1:
            raise RefusedError(phrase("live.changed_twice", number=change.entry))
        if change.action != "remove" and not change.line:
            raise RefusedError(phrase("live.needs_line", number=change.entry))


def _correct(draft: Draft, changes: Sequence[Change]) -> list[Problem]:
    """Makes the changes, and plays the later moves again. One that breaks is left out, to find the rest too."""
    _check(draft, changes)
    problems: list[Problem] = []
    for entry in _go_back(draft, min(change.entry for change in changes)):
        if isinstance(entry.body, StrikeBody):
            draft.strike(entry.body.lines, entry.body.ruled)
        if not is_of_kind(entry, MoveBody):
            continue
        alteration = None
        for change in (each for each in changes if each.entry == entry.seq):
            if change.action == "insert_before":
                problems += _play(draft, entry, change)
            else:
                alteration = change
        if alteration:
            draft.strike([Struck("corrected", entry.line)])
        if alteration is None or alteration.action == "replace":
            problems += _play(draft, entry, alteration)
    return problems


def preview_correction(store: Store, request: Request, changes: Sequence[Change]) -> list[Problem]:
    with current(store, request.match) as live:
        require_scribe(live, request.actor)
        require_fresh(live, request.after)
        return _correct(Draft(live, request), changes)


def apply_correction(draft: Draft, changes: Sequence[Change]) -> None:
    if broken := [each for each in _correct(draft, changes) if each.kind != "illegal"]:
        raise BrokenMovesError(broken)


def correct(store: Store, request: Request, changes: Sequence[Change]) -> Appended:
    def write(draft: Draft) -> None:
        require_scribe(draft.live, draft.actor)
        apply_correction(draft, changes)

    return append(store, request, ["correct", [asdict(each) for each in changes]], write)
