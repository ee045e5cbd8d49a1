"""Facts about the Partida, its turns and its players."""

from dataclasses import dataclass

from engine.model.rulebook import Violation
from engine.model.setup import DeckList
from engine.model.state import Fact, Pile, State
from engine.model.terms import (
    OPPONENT,
    PLAYERS,
    Measure,
    Phase,
    Player,
    Reason,
    Recurso,
    ResultCause,
    Tallies,
    Winner,
    Zone,
)


@dataclass(slots=True)
class CoinTossed(Fact):
    """The seed's coin decides who chooses the first player."""

    winner: Player

    def apply(self, state: State) -> None:
        state.coin = state.chooser = self.winner


@dataclass(slots=True)
class AsaltoStarted(Fact):
    number: int

    def apply(self, state: State) -> None:
        state.reset_for_asalto(self.number)


@dataclass(slots=True)
class AsaltoEnded(Fact):
    winner: Winner
    reason: Reason

    def apply(self, state: State) -> None:
        state.under_way = False
        state.winner, state.reason = self.winner, self.reason
        state.clear_pending()
        if self.winner != "draw":
            state.score[self.winner] += 1
            state.chooser = OPPONENT[self.winner]


@dataclass(slots=True)
class AsaltoReopened(Fact):
    """The table shows that this player has not lost, so the Asalto's result is taken back."""

    player: Player

    def apply(self, state: State) -> None:
        if state.winner in state.score:
            state.score[state.winner] -= 1
        state.under_way, state.winner, state.reason, state.partida_winner = True, None, None, None
        side = state.sides[self.player]
        # More VIDA does not undo a failed draw.
        side.failed_to_draw = side.failed_to_draw and not side.order


@dataclass(slots=True)
class Gap(Fact):
    """Some play was not recorded. The facts that follow lay out a position, with new card ids. `score` is A's, B's."""

    asalto: int
    score: list[int]

    def apply(self, state: State) -> None:
        windows = state.windows if self.asalto == state.asalto else []
        state.reset_for_asalto(self.asalto)
        state.windows, state.partida_winner = windows, None
        state.score = dict(zip(PLAYERS, self.score, strict=True))


@dataclass(slots=True)
class Noted(Fact):
    """The table showed `seen` where the record had `recorded`. If they differ, the facts that follow it say so."""

    player: Player
    what: Measure
    card: int | None
    recorded: int | None
    seen: int


@dataclass(slots=True)
class ResultReported(Fact):
    """The result that follows was not reached in the record. `score` is A's, B's."""

    cause: ResultCause
    score: list[int]

    def apply(self, state: State) -> None:
        state.score = dict(zip(PLAYERS, self.score, strict=True))


@dataclass(slots=True)
class PartidaEnded(Fact):
    """The Partida has its result. Only a judge's decision makes it a draw."""

    winner: Winner

    def apply(self, state: State) -> None:
        state.partida_winner = self.winner


@dataclass(slots=True)
class Swapped(Fact):
    """A player swaps cards with the Apoyo.

    `mazos` are the three Mazos afterwards, or null for a player with no list.
    """

    player: Player
    taken_out: list[str]
    put_in: list[str]
    mazos: list[list[str]] | None

    def apply(self, state: State) -> None:
        if self.mazos is not None:
            deck = state.decks[self.player]
            deck.cards = DeckList(*map(tuple, self.mazos))
            deck.swapped_after = state.asalto


@dataclass(slots=True)
class SwapsUnrecorded(Fact):
    """The player may have swapped cards with the Apoyo in ways that the record does not know."""

    player: Player

    def apply(self, state: State) -> None:
        state.decks[self.player].unrecorded_swaps = True


@dataclass(slots=True)
class PileSet(Fact):
    """Fills a hidden zone, from the top. A null card is unknown; null `cards` is a Mazo of unknown size."""

    player: Player
    zone: Zone
    cards: list[str | None] | None

    def apply(self, state: State) -> None:
        side = state.sides[self.player]
        for name, count in side.piles[self.zone].known.items():
            side.copies[name] = side.copies.get(name, 0) - count
        pile = side.piles[self.zone] = Pile(endless=self.cards is None)
        for card in self.cards or ():
            pile.add(card)
        for name, count in pile.known.items():
            side.copies[name] = side.copies.get(name, 0) + count
        if self.zone == "tangible":
            side.order = (self.cards or [])[::-1]


@dataclass(slots=True)
class Shuffled(PileSet):
    """The Mazo Tangible is shuffled into this order, from the top. A null card is unknown."""

    def apply(self, state: State) -> None:
        PileSet.apply(self, state)
        state.sides[self.player].shuffles += 1


@dataclass(slots=True)
class Forgotten(PileSet):
    """What the record knew of a hidden zone was wrong. It keeps only how many cards there are."""


@dataclass(slots=True)
class Drew(Fact):
    """A player draws a card. A null name is unknown."""

    player: Player
    name: str | None
    source: int | None = None

    def apply(self, state: State) -> None:
        side = state.sides[self.player]
        # Not `name`: a player's own copy of the facts tells what they drew, but not what lay on top.
        side.piles["tangible"].take(side.order.pop() if side.order else None)
        side.piles["mano"].add(self.name)


@dataclass(slots=True)
class Searched(Fact):
    """A card goes from the Mazo Tangible to the Mano, without being shown."""

    player: Player
    name: str | None
    was_unknown: bool
    source: int | None = None

    def apply(self, state: State) -> None:
        side = state.sides[self.player]
        taken = None if self.was_unknown else self.name
        if side.order:
            side.order.remove(taken)
        side.piles["tangible"].take(taken)
        side.piles["mano"].add(self.name)
        if self.was_unknown and self.name:
            side.copies[self.name] = side.copies.get(self.name, 0) + 1


@dataclass(slots=True)
class DrawFailed(Fact):
    """A player had to draw from an empty Mazo Tangible."""

    player: Player

    def apply(self, state: State) -> None:
        state.sides[self.player].failed_to_draw = True


@dataclass(slots=True)
class Defeated(Fact):
    """A text makes this player lose the Asalto, the next time that losses are checked."""

    player: Player
    source: int | None

    def apply(self, state: State) -> None:
        state.sides[self.player].is_defeated = True


@dataclass(slots=True)
class AgresionesEnded(Fact):
    """A text ends the Fase de agresión, as soon as nothing is pending."""

    source: int | None

    def apply(self, state: State) -> None:
        state.agresiones_ended_on = state.turn


@dataclass(slots=True)
class TurnStarted(Fact):
    turn: int
    player: Player

    def apply(self, state: State) -> None:
        state.turn, state.active, state.phase = self.turn, self.player, "inicio"
        state.ending_turn = state.turn_cleared = False
        state.unread_played = state.unread_resolved = state.unread_left = state.agresiones = ()
        state.spent, state.extra_bajadas, state.tally = {}, (), ()


@dataclass(slots=True)
class PhaseEntered(Fact):
    phase: Phase

    def apply(self, state: State) -> None:
        state.phase = self.phase
        state.trigger_streak = 0


@dataclass(slots=True)
class TurnEnding(Fact):
    """The turn's player is done, so the remaining phases pass as soon as nothing is pending."""

    def apply(self, state: State) -> None:
        state.ending_turn = True


@dataclass(slots=True)
class TurnCleared(Fact):
    """The turn's clean-up (3.5) is done. The facts that follow end what lasted for it."""

    def apply(self, state: State) -> None:
        state.turn_cleared = True


@dataclass(slots=True)
class BajadaUsed(Fact):
    """A player has used a Bajada this turn."""

    player: Player
    by_joining: bool = False

    def apply(self, state: State) -> None:
        side = state.sides[self.player]
        side.bajadas = side.bajadas + 1 if side.bajada_on == state.turn else 1
        side.bajada_on, side.bajada_by_joining = state.turn, self.by_joining


@dataclass(slots=True)
class ExtraBajadaUsed(Fact):
    """A player has used a Bajada that this `alteration` of theirs gives for some cards only."""

    player: Player
    alteration: int

    def apply(self, state: State) -> None:
        given = next(each for each in state.sides[self.player].alterations if each.number == self.alteration)
        state.extra_bajadas += ((self.player, given.source, given.value),)


@dataclass(slots=True)
class Tallied(Fact):
    """Something that a text may count this turn. `number` is a card's id, or the damage that the player was dealt."""

    what: Tallies
    player: Player
    number: int

    def apply(self, state: State) -> None:
        state.tally += ((self.what, self.player, self.number),)


@dataclass(slots=True)
class VidaChanged(Fact):
    player: Player
    amount: int
    source: int | None = None

    def apply(self, state: State) -> None:
        state.sides[self.player].vida += self.amount


@dataclass(slots=True)
class RecursoChanged(Fact):
    player: Player
    recurso: Recurso
    amount: int
    source: int | None = None

    def apply(self, state: State) -> None:
        recursos = state.sides[self.player].recursos
        if total := recursos.get(self.recurso, 0) + self.amount:
            recursos[self.recurso] = total
        else:
            recursos.pop(self.recurso, None)


@dataclass(slots=True)
class EnteredByHand(Fact):
    """The facts that follow are effects that this player entered."""

    player: Player
    source: int | None = None


@dataclass(slots=True)
class RuleBroken(Fact):
    """A finding: the move broke `rule`, and was played because it happened."""

    player: Player
    code: str
    rule: str
    names: list[str]
    number: int
    details: list[str]

    @classmethod
    def of(cls, violation: Violation, player: Player) -> "RuleBroken":
        names, details = list(violation.names), list(violation.details)
        return cls(violation.clause, player, violation.code, violation.rule, names, violation.number, details)

    @property
    def violation(self) -> Violation:
        return Violation(self.why, self.code, tuple(self.names), self.number, tuple(self.details), self.rule)


@dataclass(slots=True)
class Permitted(Fact):
    """The move would have broken `rule`, and the record says that the text of the card `name` allows it."""

    player: Player
    code: str
    rule: str
    name: str
