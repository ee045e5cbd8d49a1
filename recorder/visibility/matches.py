"""A match as one viewer may know it. All that is shown of one is made from the copy that `redact_match` returns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Final

from engine import facts
from engine.model.copying import copy_of
from engine.model.rulebook import ENGINE_VERSION
from engine.model.setup import Setup
from engine.model.state import State
from engine.model.terms import PLAYERS, Player
from recorder.errors import RefusedError
from recorder.log.disputes import Dispute
from recorder.log.entries import successors, unsettled
from recorder.log.findings import FindingKey
from recorder.log.matches import Match
from recorder.log.summaries import Heading, Summary
from recorder.replaying.steps import Step
from recorder.visibility.facts import RedactedSteps
from recorder.visibility.lines import redact_line
from schemas.api.audiences import View
from schemas.notation.record import Dismissal, Struck
from schemas.words.phrases import phrase

# By id, each card's name and owner.
Shown = dict[int, list[str]]
_PUBLIC_ASIDES: Final = ("ruled", "upheld", "amended", "overturned")


@dataclass(frozen=True, slots=True)
class Aside:
    """A dispute or a ruling, at the step of `entry`. Only judges are given the last four fields."""

    entry: int
    kind: str
    reason: str = ""
    minutes: int = 0
    judge: str = ""
    note: str = ""
    dispute: int = 0
    called_by: str = ""


@dataclass(frozen=True, slots=True)
class Seen:
    """A match as one viewer may know it. `notes` are the record's comments, by step."""

    view: View
    heading: Heading
    headers: list[tuple[str, str]]
    setup: Setup
    steps: list[Step]
    notes: dict[int, str]
    asides: list[Aside]
    turns_behind: int = 0
    # Whether today's rules can be asked what was possible in its positions.
    can_be_judged: bool = False
    # The lines that were taken out, each with the move before it.
    struck: list[tuple[int, Struck]] = field(default_factory=list)
    # Where a link to a move goes since a correction.
    moved: dict[int, int] = field(default_factory=dict)
    dismissals: dict[FindingKey, Dismissal] = field(default_factory=dict)
    # Where whatever tells it may note how far it has got.
    bookmarks: dict[object, Any] = field(default_factory=dict, repr=False, compare=False)


def _behind(steps: list[Step], turns: int) -> list[Step]:
    """The steps without the turn under way, and without `turns` - 1 more."""
    starts = [
        (number, index)
        for number, step in enumerate(steps)
        for index, fact in enumerate(step.facts)
        if isinstance(fact, facts.TurnStarted)
    ]
    if not starts:
        return steps
    number, index = starts[max(0, len(starts) - turns)]
    before = steps[number].facts[:index]
    if any(isinstance(fact, facts.AsaltoStarted | facts.Gap) for fact in before):
        before = []
    return [*steps[:number], Step(steps[number].seq, before)]


def _asides(dispute: Dispute, moved: dict[int, int]) -> Iterator[Aside]:
    """A dispute's marks and rulings. A ruling stands where the matter was noticed, unless it moved the position."""
    if not dispute.rulings:
        kind = "called" if dispute.called_by else "open"
        yield Aside(dispute.noticed, kind, note=dispute.note, dispute=dispute.seq, called_by=dispute.called_by)
    if dispute.happened != dispute.noticed:
        yield Aside(dispute.happened, "happened", dispute=dispute.seq)
    entry = dispute.noticed
    for each in dispute.rulings:
        entry = moved.get(each.left, each.left) if each.moved_the_position else entry
        note = "\n".join(filter(None, (dispute.note * (not each.outcome), each.note)))
        minutes = each.remedies.get("minutes", 0)
        yield Aside(entry, each.outcome or "ruled", each.reason, minutes, each.judge, note, dispute.seq)


def _in_the_line(asides: list[Aside], match: Match, moved: dict[int, int]) -> list[Aside]:
    """The asides, with each one whose move was taken out put after the move that came before it."""
    standing = {entry.seq for entry in match.line} if asides and moved else None

    def place(entry: int) -> int:
        seen = set[int]()
        while standing and entry not in standing | seen:
            seen.add(entry)
            before = match.log[entry].after or 0
            entry = moved.get(before, before)
        return entry

    return [replace(each, entry=place(each.entry)) for each in asides]


def require_viewable(summary: Summary, view: View) -> None:
    if view == "open" and not summary.winner:
        raise RefusedError(phrase("refused.not_over"))


def _steps(match: Match, knows: tuple[Player, ...] | None, bookmarks: dict[object, Any]) -> list[Step]:
    line = match.line
    so_far: RedactedSteps | None = bookmarks.get(("steps", knows))
    lasting = unsettled(line)
    so_far = so_far if so_far and so_far.begins(lasting) else RedactedSteps.for_viewer(knows)
    so_far = bookmarks["steps", knows] = so_far.on_to(lasting)
    return so_far.on_to(line).steps()


def redact_match(match: Match, view: View, turns_behind: int = 0, bookmarks: dict[object, Any] | None = None) -> Seen:
    """A view's copy of a match, which `turns_behind` holds back until it is over.

    With a live match's `bookmarks`, it goes on from the work done for the last copy.
    """
    require_viewable(match.summary, view)
    bookmarks = {} if bookmarks is None else bookmarks
    knows = tuple(player for player in PLAYERS if view in (player, "open"))
    steps = _steps(match, None if view == "judge" else knows, bookmarks)
    heading, moved = match.summary.heading, successors(match.log)
    asides = _in_the_line([aside for dispute in match.disputes for aside in _asides(dispute, moved)], match, moved)
    if view == "judge":
        notes = {entry.seq: note for entry in match.line if (note := match.note(entry))}
        current = match.start.engine == ENGINE_VERSION
        seen = Seen(view, heading, match.headers, match.setup, steps, notes, asides, can_be_judged=current)
        return replace(seen, struck=match.struck(), moved=moved, dismissals=match.dismissals(), bookmarks=bookmarks)
    if match.summary.winner:
        turns_behind = 0
    if turns_behind:
        steps = [step for step in _behind(steps, turns_behind) if step.facts or not step.seq]
    whole = match.setup
    lists = {player: deck for player, deck in whole.lists.items() if player in knows}
    setup = Setup(whole.cards, lists, whole.readings, whole.seed if view == "open" else None)
    moved = {old: new for old, new in moved.items() if new <= steps[-1].seq}
    seen = Seen(view, heading, [], setup, steps, {}, [], turns_behind, moved=moved, bookmarks=bookmarks)
    # A ruling may speak of what happened after the move that it is about.
    if turns_behind:
        return seen
    rulings = [
        Aside(each.entry, each.kind, each.reason, each.minutes) for each in asides if each.kind in _PUBLIC_ASIDES
    ]
    rewound = [
        (at, Struck(each.how, redact_line(each.line, match.cards)))
        for at, each in match.struck()
        if each.how == "rewound"
    ]
    return replace(seen, asides=rulings, struck=rewound)


def cards_shown(happened: Iterable[facts.Fact]) -> Shown:
    """The cards that these facts give an id."""
    return {fact.card: [fact.name, fact.owner] for fact in happened if isinstance(fact, (facts.Shown, facts.Unearthed))}


def position_after(seen: Seen, steps: int, purpose: str) -> tuple[State, Shown]:
    """A new state after so many steps, and each card shown by then. It goes on from the last for that purpose."""
    key = (purpose, seen.view, seen.turns_behind)
    at_first: tuple[int, Step | None, State, Shown] = (0, None, State(seen.setup), {})
    done, last, state, shown = seen.bookmarks.get(key, at_first)
    if done > steps or (done and seen.steps[done - 1] is not last):
        done, last, state, shown = at_first
    if done < steps:
        state, shown = copy_of(state), shown.copy()
        happened = [fact for step in seen.steps[done:steps] for fact in step.facts]
        for fact in happened:
            fact.apply(state)
        shown |= cards_shown(happened)
        seen.bookmarks[key] = (steps, seen.steps[steps - 1], state, shown)
    return copy_of(state), shown.copy()
