"""A step's facts as passages: each sentence, with the facts and the ledger lines that go with it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile

from engine import facts
from engine.facts import Fact
from engine.model.rulebook import rule_of
from engine.model.state import State
from engine.model.terms import Player
from recorder.log.findings import FindingKey
from recorder.replaying.steps import Step
from replay_ui.story.findings import as_dismissed
from replay_ui.story.ledger import apply_with_lines, starting_vida
from replay_ui.story.narration.narrator import Narrator
from replay_ui.story.narration.sentences import Sentence
from replay_ui.story.shapes import LedgerLine
from schemas.notation.explanations import explain_violation
from schemas.notation.record import Dismissal
from schemas.words.phrases import Language

# No sentence looks further ahead than this.
_LOOKAHEAD = 120
# Not every viewer is shown these, so they take no place in the numbering that links share.
_UNNUMBERED = (facts.RuleBroken, facts.Permitted, facts.Learned, facts.SwapsUnrecorded)


@dataclass(slots=True)
class Passage:
    """A sentence, the fact that it tells, and with it the untold facts that go along."""

    step: Step
    sentence: Sentence
    told: Fact | None = None
    # The told fact's place in its step, counting from 1. A second number is an unnumbered fact's place after that.
    place: tuple[int, ...] = (0,)
    facts: list[Fact] = field(default_factory=list)
    ledger: list[LedgerLine] = field(default_factory=list)

    @property
    def rule(self) -> str:
        """The rule that it cites: for a finding, the one that was broken."""
        if isinstance(self.told, facts.RuleBroken):
            return self.told.rule
        return rule_of(self.told.why) if self.told else ""


class StepNarrator(Narrator):
    """Tells whole steps, and applies their facts to `state`."""

    def __init__(
        self,
        state: State,
        names: Mapping[Player, str],
        language: Language,
        dismissals: Mapping[FindingKey, Dismissal] | None = None,
    ) -> None:
        super().__init__(state, names, language)
        self.dismissals = dismissals or {}

    def passages(self, step: Step) -> Iterator[Passage]:
        """The next step's passages. While one is being yielded, `state` is the position just after it."""
        if step.seq:
            yield from self._told(step, step.facts)
            return
        # A typed position is shown whole, not as the facts that lay it out.
        rest = [fact for fact in step.facts if fact.why != facts.AS_SEEN]
        coin = [fact for fact in rest if isinstance(fact, facts.CoinTossed)]
        pasivos = list(takewhile(lambda fact: isinstance(fact, facts.Modified), rest[len(coin) :]))
        laid_out = [fact for fact in step.facts if fact.why == facts.AS_SEEN] + pasivos
        ledger = [line for fact in laid_out for line in apply_with_lines(self.state, fact)]
        opening = Sentence(self.word("tell.start"), "move")
        if self.state.asalto:
            opening = Sentence(self.word("tell.position"), "asalto")
        yield Passage(step, opening, facts=laid_out, ledger=ledger or starting_vida())
        yield from self._told(step, coin + rest[len(coin) + len(pasivos) :])

    def _dismissed(self, step: Step, fact: facts.RuleBroken) -> Sentence | None:
        if not (dismissal := self.dismissals.get((step.seq, fact.player, fact.rule))):
            return None
        why = explain_violation(fact.violation)
        return Sentence(self.word("tell.was_finding", why=why, how=as_dismissed(dismissal)), "dismissed")

    def _told(self, step: Step, happened: list[Fact]) -> Iterator[Passage]:
        passage: Passage | None = None
        untold: list[Fact] = []
        lines: list[LedgerLine] = []
        number = extra = 0
        after_gap = False
        for index, fact in enumerate(happened):
            number, extra = (number, extra + 1) if isinstance(fact, _UNNUMBERED) else (number + 1, 0)
            sentence = self.tell(fact, happened[index + 1 : index + _LOOKAHEAD])
            if isinstance(fact, facts.RuleBroken):
                sentence = self._dismissed(step, fact) or sentence
            after_gap |= isinstance(fact, facts.Gap)
            if after_gap and fact.why == facts.AS_SEEN:
                sentence = None
            if sentence and index == 0 and isinstance(fact, facts.PhaseEntered):
                # It is the move only if the step is `avanza`, and not a play for which the phase advanced.
                sentence = replace(
                    sentence, kind="detail" if any(isinstance(each, facts.Announced) for each in happened) else "move"
                )
            if sentence:
                if passage:
                    yield passage
                passage = Passage(step, sentence, fact, (number, extra) if extra else (number,), untold, lines)
                untold, lines = [], []
            (passage.facts if passage else untold).append(fact)
            (passage.ledger if passage else lines).extend(apply_with_lines(self.state, fact))
        if passage:
            yield passage
