"""Walking through a match's steps, sentence by sentence."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from engine import facts
from engine.facts import Fact
from engine.rulebook import rule_of
from engine.setup import Setup
from engine.state import State
from engine.terms import Player
from recorder.steps import Located, Step
from replay_ui.story.narration import Narrator, Sentence
from schemas.phrases import Language

# No sentence looks further ahead than this.
_LOOKAHEAD = 120


@dataclass(slots=True)
class Beat:
    """A sentence, the fact that it tells, and with it the untold facts that go along."""

    step: Step
    sentence: Sentence
    told: Located | None
    facts: list[Fact] = field(default_factory=list)

    @property
    def rule(self) -> str:
        fact = self.told.fact if self.told else None
        return fact.rule if isinstance(fact, facts.RuleBroken) else rule_of(fact.why) if fact else ""


class Telling:
    """While a beat is being yielded, `state` is the position just after it."""

    def __init__(self, setup: Setup, names: Mapping[Player, str], language: Language) -> None:
        self.state = State(setup)
        self.narrator = Narrator(self.state, names, language)

    def beats(self, steps: list[Step]) -> Iterator[Beat]:
        yield from self._opening(steps[0])
        for step in steps[1:]:
            yield from self._step(step, step.facts)

    def _opening(self, step: Step) -> Iterator[Beat]:
        """A typed position is shown whole, not as the facts that lay it out."""
        laid_out = [each for each in step.facts if each.fact.why == facts.AS_SEEN]
        for each in laid_out:
            each.fact.apply(self.state)
        word = self.narrator.word
        opening = (
            Sentence(word("tell.position"), "asalto") if self.state.asalto else Sentence(word("tell.start"), "move")
        )
        yield Beat(step, opening, None, [each.fact for each in laid_out])
        yield from self._step(step, [each for each in step.facts if each.fact.why != facts.AS_SEEN])

    def _step(self, step: Step, located: list[Located]) -> Iterator[Beat]:
        happened = [each.fact for each in located]
        beat: Beat | None = None
        untold: list[Fact] = []
        for index, each in enumerate(located):
            sentence = self.narrator.tell(each.fact, happened[index + 1 : index + _LOOKAHEAD])
            if sentence and isinstance(each.fact, facts.PhaseEntered) and each.seq == step.seq and index == 0:
                sentence = replace(sentence, kind="detail" if _goes_on(happened) else "move")
            if sentence:
                if beat:
                    yield beat
                beat, untold = Beat(step, sentence, each, untold), []
            (beat.facts if beat else untold).append(each.fact)
            each.fact.apply(self.state)
        if beat:
            yield beat


def _goes_on(happened: list[Fact]) -> bool:
    """Whether a step that starts with a change of phase has a play of its own, or is only `avanza`."""
    return any(isinstance(fact, facts.Announced) for fact in happened)
