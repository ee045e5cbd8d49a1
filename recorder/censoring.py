"""A line of play's facts as one viewer may know them."""

from dataclasses import dataclass, field, replace
from typing import Final

from engine import facts
from engine.facts import Fact
from engine.model.terms import Player
from recorder.matches import for_steps
from recorder.steps import Step, add_steps
from schemas.log.entries import Entry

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


@dataclass(slots=True)
class _Censor:
    """Rewrites facts, in order, for a viewer who knows the hidden cards of only some players."""

    knows: tuple[Player, ...]
    owners: dict[int, Player] = field(default_factory=dict)
    announcer: Player | None = None

    def copy(self, fact: Fact) -> Fact | None:
        if type(fact) in PUBLIC_FACTS:
            return fact
        match fact:
            case facts.PileSet() if fact.cards and (fact.zone == "tangible" or fact.player not in self.knows):
                return replace(fact, cards=[None] * len(fact.cards))
            case facts.PileSet() | facts.ReadingChanged():
                return fact
            case facts.Permitted():
                # What section 1 says of a card tells of its player's list.
                return None if fact.rule.startswith("1.") else fact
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
        return None


@dataclass(frozen=True, slots=True)
class Censored:
    """The steps of the first `entries` of a line, the last of which is `through`. It is never changed.

    With no `censor`, it is for a judge. Only its last step can still grow, so a longer line shares the others.
    """

    censor: _Censor | None
    entries: int = 0
    through: Entry | None = None
    finished: list[Step] = field(default_factory=list)
    # As it happened, and not yet censored.
    last: Step | None = None
    ending_turn: bool = False

    @classmethod
    def for_viewer(cls, knows: tuple[Player, ...] | None) -> "Censored":
        return cls(None if knows is None else _Censor(knows))

    def begins(self, line: list[Entry]) -> bool:
        return 0 < self.entries <= len(line) and line[self.entries - 1] is self.through

    def _censored(self, steps: list[Step]) -> tuple[_Censor | None, list[Step]]:
        if self.censor is None:
            return None, steps
        censor = _Censor(self.censor.knows, self.censor.owners.copy(), self.censor.announcer)
        copies = [Step(step.seq, [copy for fact in step.facts if (copy := censor.copy(fact))]) for step in steps]
        return censor, [step for step in copies if step.facts or not step.seq]

    def on_to(self, line: list[Entry]) -> "Censored":
        """Of a line that it begins."""
        if self.entries == len(line):
            return self
        steps = [Step(self.last.seq, self.last.facts.copy())] if self.last else []
        ending_turn = add_steps(steps, map(for_steps, line[self.entries :]), self.ending_turn)
        censor, finished = self._censored(steps[:-1])
        return Censored(censor, len(line), line[-1], self.finished + finished, steps[-1], ending_turn)

    def steps(self) -> list[Step]:
        return self.finished + self._censored([self.last] if self.last else [])[1]
