"""Who sees what. Everything that is shown of a match is made from the copy that `project` returns."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Final

from engine import facts
from engine.facts import Fact
from engine.rulebook import ENGINE_VERSION
from engine.setup import Setup
from engine.terms import PLAYERS, Player
from recorder.errors import RefusedError
from recorder.judging.disputes import Dispute
from recorder.log import successors
from recorder.masking import public_line
from recorder.matches import Match
from recorder.steps import Step
from recorder.summaries import Heading, Summary
from schemas.audiences import View
from schemas.notation.record import Struck
from schemas.phrases import phrase

# A kind of fact that is neither here nor in _Censor.copy is shown to nobody but judges.
PUBLIC_FACTS: Final = frozenset[type[Fact]](
    {
        *(facts.CoinTossed, facts.AsaltoStarted, facts.AsaltoEnded, facts.PartidaEnded, facts.DrawFailed),
        *(facts.TurnStarted, facts.PhaseEntered, facts.TurnEnding, facts.TurnCleared, facts.BajadaUsed),
        *(facts.VidaChanged, facts.RecursoChanged, facts.EnteredByHand, facts.AsaltoReopened, facts.Gap, facts.Noted),
        *(facts.Moved, facts.Placed, facts.Joined, facts.Switched, facts.DamageChanged, facts.Shielded),
        *(facts.Infected, facts.Died, facts.Revived, facts.Modified, facts.ModifierEnded, facts.AbilityUsed),
        *(facts.Followed, facts.WindowOpened, facts.WindowClosed, facts.Negated, facts.Paused, facts.Resumed),
        *(facts.Skipped, facts.Resolved, facts.TriggerFired),
        *(facts.WindowReopened, facts.Fixed, facts.Cured, facts.Refreshed, facts.PutBack, facts.ResultReported),
        *(facts.AgresionDeclared, facts.AgresionFell, facts.AgresionStruck, facts.AgresionEnded),
    }
)
_PUBLIC_ASIDES: Final = ("ruled", "upheld", "amended", "overturned")


@dataclass(frozen=True, slots=True)
class Aside:
    """A dispute or a ruling, at the step of `entry`. Only judges are given the last three fields."""

    entry: int
    kind: str
    reason: str = ""
    minutes: int = 0
    judge: str = ""
    note: str = ""
    dispute: int = 0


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


class _Censor:
    """Rewrites facts, in order, for a viewer who knows the hidden cards of only some players."""

    def __init__(self, knows: tuple[Player, ...]) -> None:
        self.knows = knows
        self.owners: dict[int, Player] = {}
        self.announcer: Player | None = None

    def copy(self, fact: Fact) -> Fact | None:
        match fact:
            case facts.PileSet() if fact.cards and (fact.zone == "tangible" or fact.player not in self.knows):
                return replace(fact, cards=[None] * len(fact.cards))
            case facts.PileSet() | facts.ReadingChanged():
                return fact
            case facts.Drew():
                return fact if fact.player in self.knows else replace(fact, name=None)
            case facts.Searched():
                return replace(fact, name=fact.name if fact.player in self.knows else None, was_unknown=True)
            case facts.Shown():
                self.owners[fact.card] = fact.owner
                return fact if fact.owner in self.knows else replace(fact, was_unknown=True)
            case facts.Swapped():
                fact = replace(fact, mazos=None)
                return fact if fact.player in self.knows else replace(fact, taken_out=[], put_in=[])
            case facts.Announced():
                self.announcer = fact.player
                return fact
            case facts.TriggerEnded():
                self.announcer = self.owners[fact.card]
                # Whether it was missed is a finding, and whether it could have been announced may tell of hidden cards.
                return replace(fact, how="dropped") if fact.unasked and fact.how != "announced" else fact
            case facts.Chose():
                return replace(fact, misfits=[], sought=fact.sought if self.announcer in self.knows else [])
        return fact if type(fact) in PUBLIC_FACTS else None


def _behind(steps: list[Step], turns: int) -> list[Step]:
    """Without the turn under way, and without `turns` - 1 more."""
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
    """A ruling stands at the move where the matter was noticed, unless it left the match in another position."""
    if not dispute.rulings:
        yield Aside(dispute.noticed, "called" if dispute.called_by else "open", note=dispute.note, dispute=dispute.seq)
    if dispute.happened != dispute.noticed:
        yield Aside(dispute.happened, "happened", dispute=dispute.seq)
    entry = dispute.noticed
    for each in dispute.rulings:
        entry = moved.get(each.left, each.left) if each.moved_the_position else entry
        note = "\n".join(filter(None, (dispute.note * (not each.outcome), each.note)))
        minutes = each.remedies.get("minutes", 0)
        yield Aside(entry, each.outcome or "ruled", each.reason, minutes, each.judge, note, dispute.seq)


def require_viewable(summary: Summary, view: View) -> None:
    if view == "open" and not summary.winner:
        raise RefusedError(phrase("refused.not_over"))


def project(match: Match, view: View, turns_behind: int = 0) -> Seen:
    """`turns_behind` holds a match back only until it is over."""
    require_viewable(match.summary, view)
    heading, steps, moved = match.summary.heading, match.steps(), successors(match.log)
    asides = [aside for dispute in match.disputes for aside in _asides(dispute, moved)]
    if view == "judge":
        notes = {entry.seq: note for entry in match.entries if (note := match.note(entry))}
        current = match.entries[0].body["engine"] == ENGINE_VERSION
        seen = Seen(view, heading, match.headers, match.setup, steps, notes, asides, can_be_judged=current)
        return replace(seen, struck=match.struck(), moved=moved)
    knows = tuple(player for player in PLAYERS if view in (player, "open"))
    censor = _Censor(knows)
    steps = [Step(step.seq, [copy for fact in step.facts if (copy := censor.copy(fact))]) for step in steps]
    if match.summary.winner:
        turns_behind = 0
    if turns_behind:
        steps = _behind(steps, turns_behind)
    steps = [steps[0], *(step for step in steps[1:] if step.facts)]
    whole = match.setup
    lists = {player: deck for player, deck in whole.lists.items() if player in knows}
    setup = Setup(whole.cards, lists, whole.readings, whole.seed if view == "open" else None)
    moved = {old: new for old, new in moved.items() if new <= steps[-1].seq}
    seen = Seen(view, heading, [], setup, steps, {}, [], turns_behind, moved=moved)
    # A ruling may speak of what happened after the move that it is about.
    if turns_behind:
        return seen
    rulings = [
        Aside(each.entry, each.kind, each.reason, each.minutes) for each in asides if each.kind in _PUBLIC_ASIDES
    ]
    rewound = [
        (at, Struck(each.how, public_line(each.line, match.cards)))
        for at, each in match.struck()
        if each.how == "rewound"
    ]
    return replace(seen, asides=rulings, struck=rewound)
