"""A line of play's facts as one viewer may know them."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Final

from engine import facts
from engine.facts import Fact
from engine.model.terms import Player, Zone
from recorder.replaying.steps import Step, add_steps
from recorder.replaying.stored import for_steps
from schemas.log.entries import Entry

# A kind of fact that is neither here nor in _Redactor.copy is shown to nobody but judges.
PUBLIC_FACTS: Final = frozenset[type[Fact]](
    {
        *(facts.CoinTossed, facts.AsaltoEnded, facts.PartidaEnded, facts.DrawFailed),
        *(facts.TurnStarted, facts.PhaseEntered, facts.TurnEnding, facts.TurnCleared, facts.BajadaUsed),
        *(facts.VidaChanged, facts.RecursoChanged, facts.EnteredByHand, facts.AsaltoReopened, facts.Noted),
        *(facts.Moved, facts.Placed, facts.Joined, facts.Switched, facts.DamageChanged, facts.Shielded),
        *(facts.Infected, facts.Died, facts.Revived, facts.Modified, facts.ModifierEnded, facts.AbilityUsed),
        *(facts.Followed, facts.WindowOpened, facts.WindowClosed, facts.Negated, facts.Paused, facts.Resumed),
        *(facts.Skipped, facts.Resolved, facts.TriggerFired),
        *(facts.WindowReopened, facts.Fixed, facts.Cured, facts.Refreshed, facts.PutBack, facts.ResultReported),
        *(facts.AgresionDeclared, facts.AgresionFell, facts.AgresionStruck, facts.AgresionEnded),
        *(facts.Altered, facts.AlterationEnded, facts.ControlChanged, facts.Counted, facts.Prevented, facts.Replaced),
        *(facts.PutOff, facts.DelayEnded, facts.Declared, facts.AsideEnded),
        *(
            facts.Tallied,
            facts.Marked,
            facts.ExtraBajadaUsed,
            facts.LimitUsed,
            facts.Defeated,
            facts.AgresionesEnded,
            facts.AgresionRedirected,
            facts.OfferTaken,
            facts.OffersEnded,
        ),
    }
)


@dataclass(slots=True)
class _Redactor:
    """Rewrites facts, in order, for a viewer who knows the hidden cards of only some players."""

    knows: tuple[Player, ...]
    owners: dict[int, Player] = field(default_factory=dict)
    announcer: Player | None = None
    # The cards of an opponent's Mano or Mazo Intangible that the viewer has looked at, and that are still there.
    glimpsed: dict[tuple[Player, Zone], Counter[str]] = field(default_factory=dict)

    def copy(self, fact: Fact) -> Fact | None:
        if type(fact) in PUBLIC_FACTS:
            return fact
        match fact:
            case facts.PileSet():
                return self._of_pile(fact)
            case facts.AsaltoStarted() | facts.Gap():
                self.glimpsed = {}
                return fact
            case facts.ReadingChanged():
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
                if fact.owner in self.knows:
                    return fact
                seen = self.glimpsed.get((fact.owner, fact.zone), Counter())
                self.glimpsed[fact.owner, fact.zone] = seen - Counter([fact.name])
                return replace(fact, was_unknown=fact.name not in seen)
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
        return self._of_hidden_cards(fact) or self._of_waiting(fact)

    def _of_pile(self, fact: facts.PileSet) -> Fact | None:
        glimpsed = self.glimpsed.pop((fact.player, fact.zone), None)
        if isinstance(fact, facts.Forgotten) and not (glimpsed or fact.player in self.knows):
            return None
        is_hidden = fact.zone == "tangible" or fact.player not in self.knows
        return replace(fact, cards=[None] * len(fact.cards)) if fact.cards and is_hidden else fact

    def _of_hidden_cards(self, fact: Fact) -> Fact | None:
        """Copies a fact about hidden zones. Nobody's copy knows the order of a Mazo Tangible."""
        match fact:
            case facts.Learned() if fact.zone != "tangible" and fact.player in self.knows:
                return fact
            case facts.Unearthed():
                self.owners[fact.card] = fact.owner
                return replace(fact, was_unknown=True, below=0)
            case facts.Looked():
                is_own = fact.zone != "tangible" and fact.player in self.knows
                if not (is_own or fact.viewer is None or fact.viewer in self.knows):
                    return replace(fact, names=[None] * len(fact.names))
                if not is_own and fact.zone != "tangible":
                    before = self.glimpsed.get((fact.player, fact.zone), Counter())
                    self.glimpsed[fact.player, fact.zone] = before | Counter(filter(None, fact.names))
                return fact
            case facts.Stowed():
                is_own = fact.player in self.knows and "mano" in (fact.zone, fact.to)
                blurs = not fact.card and bool(self.glimpsed.pop((fact.player, fact.zone), None))
                return replace(
                    fact, name=fact.name if fact.card or is_own else None, below=0, is_traced=False, blurs=blurs
                )
            case facts.Rolled():
                return replace(fact, faces=0, result=0) if fact.what == "card" else fact
        return None

    def _of_waiting(self, fact: Fact) -> Fact | None:
        match fact:
            case facts.Bound():
                self.announcer = self.announcer if fact.trigger else fact.player
                return fact
            case facts.Offered():
                # Where a match has only its two lists' cards, the name would tell of them.
                return replace(fact, name="", ability=0, bound={}, values={})
            case facts.SetAside():
                return replace(fact, script="", values={}, steps=[])
            case facts.Suspended():
                # Which of a line's abilities is resolving was public when it fired.
                return replace(fact, values={k: v for k, v in fact.values.items() if k == "part"}, steps=[])
            case facts.Asked():
                # How many cards there are to choose among may depend on what they are.
                return fact if fact.player in self.knows or fact.asks != "cards" else replace(fact, least=0, most=0)
            case facts.Answered() if fact.answer and fact.asks in ("cards", "order", "shown"):
                is_known = fact.player in self.knows
                return replace(fact, answer=[each if is_known or isinstance(each, int) else "" for each in fact.answer])
            case facts.Answered():
                return fact
        return None


@dataclass(frozen=True, slots=True)
class RedactedSteps:
    """The steps of the first `entries` of a line, the last of which is `through`. It is never changed.

    With no `redactor`, it is for a judge. Only its last step can still grow, so a longer line shares the others.
    """

    redactor: _Redactor | None
    entries: int = 0
    through: Entry | None = None
    finished: list[Step] = field(default_factory=list)
    # As it happened, and not yet redacted.
    last: Step | None = None
    ending_turn: bool = False

    @classmethod
    def for_viewer(cls, knows: tuple[Player, ...] | None) -> "RedactedSteps":
        return cls(None if knows is None else _Redactor(knows))

    def begins(self, line: list[Entry]) -> bool:
        return 0 < self.entries <= len(line) and line[self.entries - 1] is self.through

    def _redacted(self, steps: list[Step]) -> tuple[_Redactor | None, list[Step]]:
        if self.redactor is None:
            return None, steps
        redactor = replace(self.redactor, owners=self.redactor.owners.copy(), glimpsed=self.redactor.glimpsed.copy())
        copies = [Step(step.seq, [copy for fact in step.facts if (copy := redactor.copy(fact))]) for step in steps]
        return redactor, [step for step in copies if step.facts or not step.seq]

    def on_to(self, line: list[Entry]) -> "RedactedSteps":
        """The steps of a longer line that it begins."""
        if self.entries == len(line):
            return self
        steps = [Step(self.last.seq, self.last.facts.copy())] if self.last else []
        ending_turn = add_steps(steps, map(for_steps, line[self.entries :]), self.ending_turn)
        redactor, finished = self._redacted(steps[:-1])
        return RedactedSteps(redactor, len(line), line[-1], self.finished + finished, steps[-1], ending_turn)

    def steps(self) -> list[Step]:
        return self.finished + self._redacted([self.last] if self.last else [])[1]
