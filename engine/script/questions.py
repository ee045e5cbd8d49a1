"""12.4 and 12.13: what a text that is resolving may have to wait for."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from engine.model.state import Card
from engine.model.terms import Asks, Player, Zone


@dataclass(slots=True)
class Question:
    """What a resolving text asks a player: from `least` to `most` of `cards` or of `values`.

    A card with no name stands for an unknown one.
    """

    player: Player
    asks: Asks
    purpose: str = ""
    least: int = 1
    most: int = 1
    cards: list[Card] = field(default_factory=list)
    values: tuple[str | int, ...] = ()
    # Whether an unknown card could be this one.
    admits: Callable[[Card], bool] = lambda _: True
    # Whether the answer stays hidden, so that a paper record need not name an unknown card.
    is_secret: bool = False
    is_among_hidden: bool = False
    # The answer when the record gives none, if that is no fault.
    implied: list[Any] | None = None
    # Its place among the questions of its step.
    number: int = 0
    # Those of `cards` are the unknown cards of this zone, which the record has to learn.
    learns: Zone | None = None


class WaitingError(Exception):
    """Stops resolution until the question is answered, or with none until a text that was set aside has resolved."""

    def __init__(self, question: Question | None = None) -> None:
        super().__init__()
        self.question = question


class UnansweredError(Exception):
    """The record went on without an answer, so the rest of the text is not played."""
