"""Effects on a player: drawing, VIDA and Recursos. They fall on whoever carries them out."""

from typing import Literal

from engine import facts
from engine.model.abilities import AnnouncementPlan, Effect
from engine.model.nodes import node
from engine.model.terms import OPPONENT, RECURSOS, Player, Recurso, Recursos
from engine.script import zones
from engine.script.damage import change_vida, deal_damage
from engine.script.listeners import notify_listeners
from engine.script.phrases.events import Occurrence
from engine.script.run import WHY, Run, TextQuestion
from engine.script.scope import Number, Scope, Who

# "named" is one that the text's controller names on announcing, and "any" one that is chosen as the effect applies.
# "lost" is the kind that the text has last had somebody lose.
WhichRecurso = Recurso | Literal["named", "any", "lost"]


@node
class Draw(Effect):
    count: Number

    def apply(self, run: Run) -> bool:
        count, viewed = run.count(self.count), run.values.get("viewed", [])
        drawn = run.values["affected"] = zones.draw(run.state, run.actor, count, WHY, run.source)
        if len(viewed) > 2 and viewed[0] == run.actor:
            run.values["viewed"] = [
                *viewed[:2],
                max(0, viewed[2] - max(0, drawn - viewed[3])),
                max(0, viewed[3] - drawn),
            ]
        return drawn == count


@node
class Vida(Effect):
    """Gains or loses VIDA, which is not damage."""

    amount: Number
    is_loss: bool = False

    def apply(self, run: Run) -> bool:
        amount = run.amount(self.amount)
        if not amount and self.amount != 0:
            return False
        return change_vida(run.state, run.actor, -amount if self.is_loss else amount, WHY, run.source)


@node
class Hit(Effect):
    """Deals damage to a player's VIDA."""

    amount: Number
    who: Who

    def apply(self, run: Run) -> bool:
        amount = run.amount(self.amount)
        players = run.players(self.who) if amount or self.amount == 0 else []
        return sum(deal_damage(run.state, None, player, amount, run.doer, WHY) for player in players) > 0


@node
class WinAsalto(Effect):
    """Wins the Asalto, or loses it (12.18)."""

    is_loss: bool = False

    def apply(self, run: Run) -> bool:
        run.state.emit(facts.Defeated("12.18:ours", run.actor if self.is_loss else OPPONENT[run.actor], run.source))
        return True


@node
class _OfRecursos(Effect):
    amount: Number
    recurso: WhichRecurso

    def plan(self, plan: AnnouncementPlan) -> None:
        plan.has_begun = True
        if self.recurso == "named":
            plan.names = "recurso"

    @property
    def memory(self) -> str:
        return "lost_recurso" if self.recurso == "lost" else ""

    def kind(self, run: Run) -> Recurso | None:
        if self.recurso == "lost":
            return next((each for each in RECURSOS if each == run.values.get("lost_recurso")), None)
        kind = run.values.get("named", "").partition(":")[2] if self.recurso == "named" else self.recurso
        return next((each for each in RECURSOS if each == kind), None)


def _gain(run: Run, recurso: Recurso, amount: int) -> None:
    if amount:
        run.state.emit(facts.RecursoChanged(WHY, run.actor, recurso, amount, run.source))
        notify_listeners(run.state, Occurrence("generates", run.actor, amount=amount))


class Generate(_OfRecursos):
    def apply(self, run: Run) -> bool:
        amount = 0 if self.recurso == "lost" and not self.kind(run) else run.amount(self.amount)
        if amount:
            _gain(
                run,
                self.kind(run) or run.ask(TextQuestion(run.actor, "recurso", "generate", values=RECURSOS))[0],
                amount,
            )
        return amount > 0


def _any_recursos(run: Run, owner: Player, amount: int, purpose: str, first: Recurso | None = None) -> Recursos:
    """Picks so many of the owner's Recursos, asking for one at a time for as long as there is a choice."""
    left, taken = dict(run.state.sides[owner].recursos), Recursos()
    for still_to_take in range(min(amount, sum(left.values())), 0, -1):
        held = tuple(kind for kind in RECURSOS if left.get(kind))
        kind = first if first in held else held[0]
        if first not in held and len(held) > 1 and still_to_take < sum(left.values()):
            [kind] = run.ask(TextQuestion(run.actor, "recurso", purpose, values=held))
        assert kind is not None
        left[kind] -= 1
        taken[kind] = taken.get(kind, 0) + 1
    return taken


class LoseRecursos(_OfRecursos):
    def take(self, run: Run, owner: Player) -> Recursos:
        amount, kind = run.amount(self.amount), self.kind(run)
        held = run.state.sides[owner].recursos
        taken = {kind: min(amount, held.get(kind, 0))} if kind else _any_recursos(run, owner, amount, "lose")
        for each, count in taken.items():
            if count:
                run.state.emit(facts.RecursoChanged(WHY, owner, each, -count, run.source))
        if "lost_recurso" in run.state.setup.memory:
            run.values["lost_recurso"] = next((each for each, count in taken.items() if count), "")
        return taken

    def is_possible(self, scope: Scope) -> bool:
        held = scope.state.sides[scope.actor].recursos
        return sum(n for kind, n in held.items() if self.recurso in (kind, "named", "any")) >= scope.amount(self.amount)

    def apply(self, run: Run) -> bool:
        return sum(self.take(run, run.actor).values()) == run.amount(self.amount)


class StealRecursos(LoseRecursos):
    def is_possible(self, scope: Scope) -> bool:
        return True

    def apply(self, run: Run) -> bool:
        taken = self.take(run, OPPONENT[run.actor])
        for kind, amount in taken.items():
            _gain(run, kind, amount)
        return any(taken.values())


@node
class Convert(Generate):
    """Loses so many Recursos that are `given`, and generates as many of `recurso` (12.27)."""

    given: WhichRecurso
    up_to: bool = False

    def _held(self, scope: Scope) -> int:
        return sum(n for kind, n in scope.state.sides[scope.actor].recursos.items() if self.given in (kind, "any"))

    def is_possible(self, scope: Scope) -> bool:
        return self._held(scope) >= (1 if self.up_to else scope.amount(self.amount))

    def apply(self, run: Run) -> bool:
        most = min(run.amount(self.amount), self._held(run))
        count = 0 if self.up_to else most
        while count < most and run.ask(TextQuestion(run.actor, "yes_no", "may", values=("si", "no"))) == ["si"]:
            count += 1
        if not count:
            return False
        first = next((each for each in RECURSOS if each == self.given), None)
        taken = _any_recursos(run, run.actor, count, "lose", first)
        kind = self.kind(run) or run.ask(TextQuestion(run.actor, "recurso", "generate", values=RECURSOS))[0]
        for each, lost in taken.items():
            run.state.emit(facts.RecursoChanged("12.27:ours", run.actor, each, -lost, run.source))
        _gain(run, kind, count)
        return self.up_to or count == run.amount(self.amount)


@node
class Pay(Effect):
    """Pays Recursos or VIDA. In a cost, the announcement pays it (5.2). As an effect, it is paid only if all can be."""

    amount: Number
    what: Recurso | Literal["vida"]
    is_paid = True

    def plan(self, plan: AnnouncementPlan) -> None:
        if plan.is_cost and isinstance(self.amount, int):
            plan.pay(self.amount, self.what)
        else:
            plan.has_begun = True

    def _is_generic(self, scope: Scope) -> bool:
        return self.what == "incoloro" and scope.state.readings.incoloro == "generico"

    def is_possible(self, scope: Scope) -> bool:
        side, amount = scope.state.sides[scope.actor], scope.amount(self.amount)
        if self.what == "vida":
            return side.vida > amount
        return (sum(side.recursos.values()) if self._is_generic(scope) else side.recursos.get(self.what, 0)) >= amount

    def apply(self, run: Run) -> bool:
        if not self.is_possible(run):
            return False
        amount = run.amount(self.amount)
        if self.what == "vida":
            run.state.emit(facts.VidaChanged("5.2:book", run.actor, -amount, run.source))
            return True
        paid = (
            _any_recursos(run, run.actor, amount, "pay", "incoloro") if self._is_generic(run) else {self.what: amount}
        )
        for kind, count in paid.items():
            run.state.emit(facts.RecursoChanged("5.2:book", run.actor, kind, -count, run.source))
        return True
