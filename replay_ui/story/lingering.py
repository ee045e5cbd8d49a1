"""What stays on the board after the state has forgotten it, so that people have time to see it."""

from engine import facts
from engine.model.state import Agresion
from recorder.replaying.steps import Step
from replay_ui.story.narration.narrator import Narrator
from replay_ui.story.narration.passages import Passage
from replay_ui.story.shapes import AgresionStage, DrawnAgresion, Sight


def _drawn(agresion: Agresion, stage: AgresionStage) -> DrawnAgresion:
    return {
        "attacker": agresion.attacker.id,
        "target": agresion.target.id if agresion.target else None,
        "defender": agresion.defender,
        "stage": "fallen" if agresion.fallen else stage,
    }


class Lingering:
    """An agresión stays to the end of the step in which it ends.

    So does what was looked at, revealed or rolled, and for as long after as somebody has to choose.
    """

    def __init__(self, narrator: Narrator) -> None:
        self.agresion: DrawnAgresion | None = None
        self.sights: list[Sight] = []
        self._narrator = narrator
        self._last_agresion: tuple[Step, Agresion] | None = None

    def begin_step(self) -> None:
        self.sights = self.sights if self._narrator.state.wait else []

    def follow(self, passage: Passage) -> None:
        """Takes in each passage, just after it is told."""
        self.agresion = self._agresion_at(passage)
        if isinstance(passage.told, facts.Looked | facts.Rolled):
            cards = [*self._narrator.sighted] if isinstance(passage.told, facts.Looked) else []
            self.sights = [*self.sights, (passage.sentence.text, cards)]
        elif isinstance(passage.told, facts.TurnStarted | facts.AsaltoStarted | facts.Gap):
            self.sights = []

    def _agresion_at(self, passage: Passage) -> DrawnAgresion | None:
        if agresion := self._narrator.state.agresion:
            self._last_agresion = (passage.step, agresion)
            if isinstance(passage.told, facts.AgresionDeclared):
                return _drawn(agresion, "declaration")
            return _drawn(agresion, "damage" if agresion.stage == "result" else "waiting")
        if self._last_agresion is None:
            return None
        step, agresion = self._last_agresion
        if step is passage.step or any(isinstance(fact, facts.AgresionEnded) for fact in passage.facts):
            self._last_agresion = (passage.step, agresion)
            return _drawn(agresion, "result")
        return None
