"""Whose turn it is: in a state, and along a run of facts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final

from engine import facts
from engine.facts import Fact
from engine.model.state import State
from engine.model.terms import OPPONENT, Phase, Player

# The Inicio passes by itself.
FIRST_PHASE_OF_PLAY: Final[Phase] = "nucleo_1"


def mover(state: State) -> Player:
    """Who makes the next play, once what is pending is over."""
    return OPPONENT[state.active] if state.ending_turn else state.active


def spent_cards(state: State) -> list[int]:
    """The ids of the cards that have attacked this turn."""
    return [card.id for card in state.in_play if card.attacked_on == state.turn]


@dataclass(frozen=True, slots=True)
class Turn:
    """How the turn stands, which takes far less to follow than a whole state."""

    mover: Player = "A"
    phase: Phase = FIRST_PHASE_OF_PLAY
    asalto: int = 0
    under_way: bool = False

    def after(self, happened: Iterable[Fact]) -> "Turn":
        turn = self
        for fact in happened:
            match fact:
                case facts.TurnStarted():
                    turn = replace(turn, mover=fact.player, phase=FIRST_PHASE_OF_PLAY)
                case facts.PhaseEntered():
                    turn = replace(turn, phase=fact.phase)
                case facts.AsaltoStarted():
                    turn = replace(turn, asalto=fact.number, under_way=True)
                case facts.Gap():
                    turn = replace(turn, asalto=fact.asalto, under_way=True)
                case facts.AsaltoEnded() | facts.AsaltoReopened():
                    turn = replace(turn, under_way=isinstance(fact, facts.AsaltoReopened))
        return turn
