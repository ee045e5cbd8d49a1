"""A match's facts, grouped as people see them happen."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from engine import facts
from engine.facts import Fact


@dataclass(frozen=True, slots=True)
class Located:
    """A fact, with the entry and index that links point at."""

    seq: int
    index: int
    fact: Fact


@dataclass(slots=True)
class Step:
    """A move and all that came of it, including what went without saying before the next one."""

    seq: int
    facts: list[Located] = field(default_factory=list)


def _finishes_last_move(happened: list[Fact], implied: int, ending_turn: bool) -> int:
    """How many of a move's first facts belong to the move before. A phase that advanced to allow it does not."""
    for index, fact in enumerate(happened[:implied]):
        if isinstance(fact, facts.TurnStarted):
            ending_turn = False
        elif isinstance(fact, facts.PhaseEntered) and fact.phase in ("agresion", "nucleo_2") and not ending_turn:
            return index
    return implied


def steps_of(entries: Iterable[tuple[int, list[Fact], int]]) -> list[Step]:
    """Takes each entry's `seq`, its facts, and how many of those were implied."""
    steps: list[Step] = []
    ending_turn = False
    for seq, happened, implied in entries:
        located = [Located(seq, index, fact) for index, fact in enumerate(happened)]
        earlier = _finishes_last_move(happened, implied, ending_turn)
        if earlier:
            steps[-1].facts += located[:earlier]
        if earlier < len(located) or not steps:
            steps.append(Step(seq, located[earlier:]))
        for fact in happened:
            if isinstance(fact, facts.TurnEnding | facts.TurnStarted):
                ending_turn = isinstance(fact, facts.TurnEnding)
    return steps
