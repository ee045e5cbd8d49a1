"""A match's facts, grouped as people see them happen."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine import facts
from engine.facts import Fact


@dataclass(slots=True)
class Step:
    """A move and all that came of it, including what went without saying before the next one.

    Links point at a step's `seq` and an index into its facts, which later entries can only add to.
    """

    seq: int
    facts: list[Fact]


def _finishes_last_move(happened: list[Fact], implied: int, ending_turn: bool) -> int:
    """How many of a move's first facts belong to the move before. A phase that advanced to allow it does not."""
    for index, fact in enumerate(happened[:implied]):
        if isinstance(fact, facts.TurnStarted):
            ending_turn = False
        elif isinstance(fact, facts.PhaseEntered) and fact.phase in ("agresion", "nucleo_2") and not ending_turn:
            return index
    return implied


def steps_of(entries: Iterable[tuple[int, list[Fact], int]]) -> list[Step]:
    """Groups facts into steps, given each entry's `seq`, its facts, and how many of those were implied."""
    add_steps(steps := list[Step](), entries)
    return steps


def add_steps(steps: list[Step], entries: Iterable[tuple[int, list[Fact], int]], ending_turn: bool = False) -> bool:
    """Adds more entries' steps, and may lengthen the last. It takes and returns whether a turn is ending."""
    for seq, happened, implied in entries:
        earlier = _finishes_last_move(happened, implied, ending_turn)
        if earlier:
            steps[-1].facts += happened[:earlier]
        if happened[earlier:]:
            steps.append(Step(seq, happened[earlier:]))
        for fact in happened:
            if isinstance(fact, facts.TurnEnding | facts.TurnStarted):
                ending_turn = isinstance(fact, facts.TurnEnding)
    return ending_turn
