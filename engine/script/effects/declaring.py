"""Effects that change no card or player: naming, coins and dice, and negating what is on the chain."""

from typing import Literal

from engine import facts
from engine.model.abilities import AnnouncementPlan, Effect, Nameable
from engine.model.nodes import node
from engine.script.run import Run
from engine.script.selecting import roll


@node
class Name(Effect):
    """Names a card, especie, bandera or type. The name is given on announcement (12.4)."""

    what: Nameable

    def plan(self, plan: AnnouncementPlan) -> None:
        plan.names = self.what

    def apply(self, run: Run) -> bool:
        return True


@node
class TossCoin(Effect):
    def apply(self, run: Run) -> bool:
        run.values["coin"] = "cara" if roll(run, "coin", 2) == 1 else "cruz"
        return True


@node
class RollDie(Effect):
    faces: int = 6

    def apply(self, run: Run) -> bool:
        run.values["result"] = roll(run, "die", self.faces)
        return True


@node
class Negate(Effect):
    """Negates an agresión, an activation or a play (9.5).

    A "play" is any card that is played: one that stands stays there, and loses the triggers that it fired.
    """

    what: Literal["agresion", "activation", "play"]

    def apply(self, run: Run) -> bool:
        state, why = run.state, "9.5:ours"
        agresion, below = state.agresion, state.chain[-2] if len(state.chain) > 1 else None
        if self.what == "agresion" and agresion and agresion.stage == "waiting" and not agresion.fallen:
            state.emit(facts.AgresionFell(why, True, run.source))
            return True
        is_play = self.what == "play" and below and below.action in ("bajada", "place", "join", "milagro")
        if below and (is_play or (self.what == "activation" and below.ability)):
            state.emit(facts.Negated(why, len(state.chain) - 2, below.card.id, run.source))
            for trigger in [each for each in state.triggers if is_play and each.card.id == below.card.id]:
                state.emit(facts.TriggerEnded(why, trigger.id, trigger.card.id, trigger.ability, "dropped", True))
            return True
        run.skip(None, why)
        return False


@node
class EndAgresiones(Effect):
    """Ends the Fase de agresión (12.25)."""

    def apply(self, run: Run) -> bool:
        state, agresion = run.state, run.state.agresion
        if state.phase != "agresion":
            run.skip(None, "12.25:ours")
            return False
        state.emit(facts.AgresionesEnded("12.25:ours", run.source))
        if agresion and agresion.stage == "waiting" and not agresion.fallen:
            state.emit(facts.AgresionFell("12.25:ours"))
        return True
