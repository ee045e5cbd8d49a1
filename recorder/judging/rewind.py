"""What taking play back would mean on the table, and what it cannot take back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine import facts
from engine.facts import Fact
from engine.model.setup import Setup
from engine.model.state import Card, State
from engine.model.terms import HIDDEN_ZONES, OPPONENT, PLAYERS, Player
from recorder.replaying.steps import Step
from schemas.words.phrases import Phrase, phrase


@dataclass(frozen=True, slots=True)
class Undoing:
    """What to do with the hands to take back one move, in order."""

    move: int
    tasks: list[Phrase]


@dataclass(slots=True)
class RewindPlan:
    """The `moves` to take back, the latest first, and what each player has `learned` since."""

    moves: list[Undoing] = field(default_factory=list)
    learned: dict[Player, list[Phrase]] = field(default_factory=lambda: {player: [] for player in PLAYERS})


class _Planner:
    def __init__(self, state: State, names: Mapping[Player, str]) -> None:
        self.state = state
        self.names = names

    def _say(self, key: str, fact: Fact, **values: object) -> Phrase:
        if card := self.state.cards.get(getattr(fact, "card", 0)):
            values |= {"card": card.spec.name, "player": self.names[card.controller]}
        elif player := getattr(fact, "player", None):
            values["player"] = self.names[player]
        return phrase(f"rewind.{key}", **values)

    def _back_to_its_place(self, card: Card, fact: Fact) -> Phrase:
        if card.host:
            return self._say("rejoin", fact, host=card.host.spec.name)
        if card.zone != "standing":
            return self._say(f"to_{card.zone}", fact)
        traits = {"cadaver": card.cadaver, "infected": card.infected, "damaged": card.damage}
        state = [phrase(f"trait.{name}", number=card.damage) for name, holds in traits.items() if holds]
        return self._say("to_area_as" if state else "to_area", fact, area=card.area.title(), state=state)

    def _card_task(self, card: Card, fact: Fact) -> Phrase | None:
        match fact:
            case facts.Moved() | facts.Placed() | facts.Joined() | facts.PutBack() | facts.Stowed():
                return self._back_to_its_place(card, fact)
            case facts.Switched() | facts.ControlChanged():
                return self._say("to_area", fact, area=card.area.title())
            case facts.DamageChanged():
                return self._say("damage", fact, now=card.damage + fact.amount, before=card.damage)
            case facts.Counted():
                before = dict(card.counters).get(fact.kind, 0)
                kind = f" ({fact.kind})" if fact.kind else ""
                return self._say("counters", fact, kind=kind, now=before + fact.amount, before=before)
            case facts.Died() if fact.leaves_cadaver:
                return self._say("living", fact, before=card.damage)
            case facts.Revived() | facts.Infected() | facts.Cured():
                return self._say(type(fact).__name__.lower(), fact)
            case facts.Modified() if not fact.pasivo:
                change = phrase(f"rewind.stat.{fact.stat}", amount=f"{fact.amount:+}")
                return self._say(
                    "restore" if isinstance(fact, facts.ModifierEnded) else "unmodify", fact, change=change
                )
        return None

    def task(self, fact: Fact) -> Phrase | None:
        """What to do on the table to undo a fact. Ask just before it is applied."""
        state = self.state
        match fact:
            case facts.Drew():
                return self._say("undraw_known" if fact.name else "undraw", fact, name=fact.name)
            case facts.Searched():
                return self._say("unsearch", fact, name=fact.name)
            case facts.Stowed(card=None):
                origin, name = phrase(f"rewind.zone.{fact.zone}"), fact.name or phrase("rewind.a_card")
                return self._say(f"unstow_{fact.to}", fact, name=name, zone=origin)
            case facts.Altered() if not fact.pasivo and fact.what != "control":
                holder = state.cards[fact.card].spec.name if fact.card else self.names[fact.player]
                key = "realter" if isinstance(fact, facts.AlterationEnded) else "unalter"
                source = state.cards[fact.source].spec.name if fact.source else phrase("rewind.by_hand")
                return phrase(f"rewind.{key}", holder=holder, source=source)
            case facts.PutOff():
                return self._say("unput_off", fact)
            case facts.Shuffled():
                return self._say("shuffled", fact)
            case facts.PileSet():
                return self._say("recount", fact, zone=phrase(f"rewind.zone.{fact.zone}"))
            case facts.VidaChanged():
                vida = state.sides[fact.player].vida
                return self._say("vida", fact, now=vida + fact.amount, before=vida)
            case facts.RecursoChanged():
                held, kind = state.sides[fact.player].recursos.get(fact.recurso, 0), fact.recurso
                return self._say("recurso", fact, now=held + fact.amount, before=held, recurso=phrase(f"rewind.{kind}"))
            case facts.TurnStarted():
                return phrase("rewind.turn", turn=state.turn, player=self.names[state.active])
        card = state.cards.get(getattr(fact, "card", 0))
        return self._card_task(card, fact) if card else None

    def lesson(self, fact: Fact) -> tuple[Player, Phrase] | None:
        match fact:
            case facts.Drew():
                key = "saw_drawn" if fact.name else "saw_a_card"
                return fact.player, self._say(key, fact, name=fact.name, turn=self.state.turn)
            case facts.Searched():
                return fact.player, self._say("saw_the_mazo", fact, turn=self.state.turn)
            case facts.Looked(viewer=viewer) if viewer and fact.names:
                names = [name or phrase("rewind.a_card") for name in fact.names]
                return viewer, self._say("saw_looked", fact, names=names, zone=phrase(f"rewind.zone.{fact.zone}"))
            case facts.Shown() if fact.zone in HIDDEN_ZONES:
                where = {"player": self.names[fact.owner], "zone": phrase(f"rewind.zone.{fact.zone}")}
                return OPPONENT[fact.owner], phrase("rewind.saw_played", name=fact.name, **where)
        return None

    def common_lesson(self, fact: Fact) -> Phrase | None:
        """What both players learn."""
        mazo = phrase("rewind.zone.tangible")
        match fact:
            case facts.Unearthed():
                return phrase("rewind.saw_played", name=fact.name, player=self.names[fact.owner], zone=mazo)
            case facts.Looked(viewer=None) if any(fact.names):
                return self._say("saw_looked", fact, names=[*filter(None, fact.names)], zone=mazo)
            case facts.Rolled() if fact.what != "card":
                return self._say("saw_rolled", fact, turn=self.state.turn)
        return None


def rewind_plan(setup: Setup, steps: list[Step], names: Mapping[Player, str], before: int) -> RewindPlan:
    """How to go back to just before a move. `steps` must be the judge's."""
    state = facts.fold(setup, (fact for step in steps if step.seq < before for fact in step.facts))
    plan, planner = RewindPlan(), _Planner(state, names)
    for step in (each for each in steps if each.seq >= before):
        tasks, is_new_table = [], False
        for fact in step.facts:
            if isinstance(fact, facts.AsaltoStarted | facts.Gap):
                is_new_table = True
                tasks.append(phrase("rewind.rebuild"))
            if not is_new_table and (task := planner.task(fact)):
                tasks.append(task)
            if lesson := planner.lesson(fact):
                plan.learned[lesson[0]].append(lesson[1])
            if common := planner.common_lesson(fact):
                for learned in plan.learned.values():
                    learned.append(common)
            fact.apply(state)
        plan.moves.insert(0, Undoing(step.seq, tasks[::-1]))
    return plan
