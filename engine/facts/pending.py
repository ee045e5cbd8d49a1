"""Facts about what is pending: the chain, its windows, triggers and the agresión."""

from dataclasses import dataclass
from typing import Literal

from engine.model.state import Agresion, ChainLink, Fact, State, Trigger
from engine.model.terms import Action, Area, Closing, Player


@dataclass(slots=True)
class Announced(Fact):
    """An action goes on the chain, before it is paid for."""

    action: Action
    player: Player
    card: int
    ability: int = 0

    def apply(self, state: State) -> None:
        card = state.cards[self.card]
        state.chain.append(ChainLink(self.action, self.player, card, self.ability, card.host))
        state.trigger_streak = 0
        if card.spec.unread and self.action not in ("attack", "switch", "bury"):
            state.unread_played += (card.spec.name,)


@dataclass(slots=True)
class Chose(Fact):
    """The choices of the action just announced."""

    picks: list[list[int]]
    misfits: list[int]
    sought: list[str]
    area: Area | None

    def apply(self, state: State) -> None:
        link = state.chain[-1]
        link.picks = [[state.cards[card] for card in cards] for cards in self.picks]
        link.misfits, link.sought, link.area = self.misfits, self.sought, self.area


@dataclass(slots=True)
class Followed(Fact):
    """The action just announced keeps track of its card, which has moved to be played or to pay."""

    def apply(self, state: State) -> None:
        link = state.chain[-1]
        link.card = state.cards[link.card.id]
        link.host = link.card.host or link.host


@dataclass(slots=True)
class WindowOpened(Fact):
    """This player may respond to the newest action on the chain."""

    player: Player

    def apply(self, state: State) -> None:
        state.window = self.player


@dataclass(slots=True)
class WindowClosed(Fact):
    """A player's window closes. It is `abandoned` when the Asalto ends with it open."""

    player: Player
    how: Closing

    def apply(self, state: State) -> None:
        state.window, state.reopened, state.unread_left = None, False, ()
        if self.how != "abandoned":
            state.windows.append((self.player, self.how))


@dataclass(slots=True)
class WindowReopened(Fact):
    """A judge has taken play back to this window, which is open."""

    player: Player

    def apply(self, state: State) -> None:
        state.reopened = True


@dataclass(slots=True)
class Negated(Fact):
    """An action on the chain is negated. `link` counts from the bottom of the chain."""

    link: int
    card: int
    source: int | None

    def apply(self, state: State) -> None:
        link = state.chain[self.link]
        link.negated, link.card.negated_on = True, state.turn


@dataclass(slots=True)
class Paused(Fact):
    """Resolution waits for effects entered by hand."""

    card: int
    next_effect: int

    def apply(self, state: State) -> None:
        state.paused = True
        state.chain[-1].next_effect, state.chain[-1].answers = self.next_effect, ()
        state.unread_resolved += (state.chain[-1].card.spec.name,)


@dataclass(slots=True)
class Resumed(Fact):
    """Resolution goes on after effects entered by hand."""

    def apply(self, state: State) -> None:
        state.paused = False


@dataclass(slots=True)
class Skipped(Fact):
    """An effect could do nothing to this card, or found none."""

    card: int | None
    source: int | None


@dataclass(slots=True)
class Resolved(Fact):
    """The newest action on the chain has resolved, and leaves it."""

    def apply(self, state: State) -> None:
        state.chain.pop()
        state.unread_left = ()


@dataclass(slots=True)
class TriggerFired(Fact):
    """A card's trigger starts to wait to be announced. `trigger` is its id."""

    trigger: int
    card: int
    ability: int
    host: int | None
    died_by_agresion: bool

    def apply(self, state: State) -> None:
        card, host = state.cards[self.card], state.cards[self.host] if self.host else None
        state.triggers.append(Trigger(self.trigger, card, self.ability, host, self.died_by_agresion, card.controller))
        state.last_trigger = self.trigger


@dataclass(slots=True)
class TriggerEnded(Fact):
    """A trigger stops waiting, and goes on the chain if it is announced.

    It is `unasked` when no line of the record said so.
    """

    trigger: int
    card: int
    ability: int
    how: Literal["announced", "declined", "dropped", "missed"]
    unasked: bool

    def apply(self, state: State) -> None:
        trigger = next(each for each in state.triggers if each.id == self.trigger)
        state.triggers.remove(trigger)
        if self.how == "announced":
            link = ChainLink(
                "trigger", trigger.player, trigger.card, trigger.ability, trigger.host, context=trigger.context
            )
            state.chain.append(link)
            state.trigger_streak += 1
            if trigger.card.spec.unread:
                state.unread_played += (trigger.card.spec.name,)


@dataclass(slots=True)
class AgresionDeclared(Fact):
    """A card attacks. With no target card, it attacks the defender's VIDA."""

    card: int
    target: int | None
    defender: Player

    def apply(self, state: State) -> None:
        attacker = state.cards[self.card]
        attacker.attacked_on = state.turn
        state.agresiones += ((self.card, self.target),)
        target = state.cards[self.target] if self.target else None
        state.agresion = Agresion(attacker, target, self.defender, attacker.area)


@dataclass(slots=True)
class AgresionRedirected(Fact):
    """The agresión is now against this card."""

    card: int
    source: int | None

    def apply(self, state: State) -> None:
        if state.agresion:
            state.agresion.target = state.cards[self.card]
            state.agresiones = (*state.agresiones[:-1], (state.agresion.attacker.id, self.card))


@dataclass(slots=True)
class AgresionFell(Fact):
    """The agresión will deal no damage: it was negated, or its cards can no longer fight."""

    negated: bool = False
    source: int | None = None

    def apply(self, state: State) -> None:
        if state.agresion:
            state.agresion.fallen = True
            if self.negated:
                state.agresion.attacker.negated_on = state.turn


@dataclass(slots=True)
class AgresionStruck(Fact):
    """The agresión reaches its damage, which the facts that follow deal."""

    def apply(self, state: State) -> None:
        if state.agresion:
            state.agresion.stage = "result"


@dataclass(slots=True)
class AgresionEnded(Fact):
    def apply(self, state: State) -> None:
        state.agresion = None
