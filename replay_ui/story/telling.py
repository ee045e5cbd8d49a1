"""Walking through a match's steps, sentence by sentence."""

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
from replay_ui.story.ledger import LedgerLine, apply_with_lines
from replay_ui.story.narration import Narrator
from replay_ui.story.voice import Sentence
from schemas.notation.explanations import explain_violation
from schemas.notation.record import Dismissal
from schemas.words.phrases import Language

# No sentence looks further ahead than this.
_LOOKAHEAD = 120
# Not every viewer is shown these, so they take no place in the numbering that links share.
_UNNUMBERED = (facts.RuleBroken, facts.Permitted, facts.Learned, facts.SwapsUnrecorded)


@dataclass(slots=True)
class Beat:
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
        return (
            self.told.rule if isinstance(self.told, facts.RuleBroken) else rule_of(self.told.why) if self.told else ""
        )


class Telling:
    """While a beat is being yielded, `state` is the position just after it."""

    def __init__(
        self,
        state: State,
        names: Mapping[Player, str],
        language: Language,
        dismissals: Mapping[FindingKey, Dismissal] | None = None,
    ) -> None:
        self.state = state
        self.dismissals = dismissals or {}
        self.narrator = Narrator(self.state, names, language)

    def beats(self, step: Step) -> Iterator[Beat]:
        """Takes each step in turn."""
        if step.seq:
            yield from self._told(step, step.facts)
            return
        # A typed position is shown whole, not as the facts that lay it out.
        rest = [fact for fact in step.facts if fact.why != facts.AS_SEEN]
        coin = [fact for fact in rest if isinstance(fact, facts.CoinTossed)]
        pasivos = list(takewhile(lambda fact: isinstance(fact, facts.Modified), rest[len(coin) :]))
        laid_out = [fact for fact in step.facts if fact.why == facts.AS_SEEN] + pasivos
        ledger = [line for fact in laid_out for line in apply_with_lines(self.state, fact)]
        word = self.narrator.word
        opening = (
            Sentence(word("tell.position"), "asalto") if self.state.asalto else Sentence(word("tell.start"), "move")
        )
        yield Beat(step, opening, facts=laid_out, ledger=ledger)
        yield from self._told(step, coin + rest[len(coin) + len(pasivos) :])

    def _dismissed(self, step: Step, fact: facts.RuleBroken) -> Sentence | None:
        if not (dismissal := self.dismissals.get((step.seq, fact.player, fact.rule))):
            return None
        why = explain_violation(fact.violation)
        return Sentence(self.narrator.word("tell.was_finding", why=why, how=as_dismissed(dismissal)), "dismissed")

    def _told(self, step: Step, happened: list[Fact]) -> Iterator[Beat]:
        beat: Beat | None = None
        untold: list[Fact] = []
        lines: list[LedgerLine] = []
        number = extra = 0
        after_gap = False
        for index, fact in enumerate(happened):
            number, extra = (number, extra + 1) if isinstance(fact, _UNNUMBERED) else (number + 1, 0)
            sentence = self.narrator.tell(fact, happened[index + 1 : index + _LOOKAHEAD])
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
                if beat:
                    yield beat
                beat = Beat(step, sentence, fact, (number, extra) if extra else (number,), untold, lines)
                untold, lines = [], []
            (beat.facts if beat else untold).append(fact)
            (beat.ledger if beat else lines).extend(apply_with_lines(self.state, fact))
        if beat:
            yield beat
