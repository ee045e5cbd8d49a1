"""Every kind of fact, and folding them into a state."""

from collections.abc import Iterable

from engine.facts.base import AS_SEEN, Fact
from engine.facts.cards import (
    AbilityUsed,
    DamageChanged,
    Died,
    Infected,
    Joined,
    Modified,
    ModifierEnded,
    Moved,
    Placed,
    Revived,
    Shielded,
    Shown,
    Switched,
)
from engine.facts.partida import (
    AsaltoEnded,
    AsaltoReopened,
    AsaltoStarted,
    BajadaUsed,
    CoinTossed,
    DrawFailed,
    Drew,
    EnteredByHand,
    Gap,
    Noted,
    PartidaEnded,
    Permitted,
    PhaseEntered,
    PileSet,
    RecursoChanged,
    ResultReported,
    RuleBroken,
    Searched,
    Shuffled,
    Swapped,
    SwapsUnrecorded,
    TurnCleared,
    TurnEnding,
    TurnStarted,
    VidaChanged,
)
from engine.facts.pending import (
    AgresionDeclared,
    AgresionEnded,
    AgresionFell,
    AgresionStruck,
    Announced,
    Chose,
    Followed,
    Negated,
    Paused,
    Resolved,
    Resumed,
    Skipped,
    TriggerEnded,
    TriggerFired,
    WindowClosed,
    WindowOpened,
    WindowReopened,
)
from engine.facts.remedies import Cured, Fixed, PutBack, ReadingChanged, Refreshed
from engine.model.setup import Setup
from engine.model.state import State

__all__ = [
    "AS_SEEN",
    "AbilityUsed",
    "AgresionDeclared",
    "AgresionEnded",
    "AgresionFell",
    "AgresionStruck",
    "Announced",
    "AsaltoEnded",
    "AsaltoReopened",
    "AsaltoStarted",
    "BajadaUsed",
    "Chose",
    "CoinTossed",
    "Cured",
    "DamageChanged",
    "Died",
    "DrawFailed",
    "Drew",
    "EnteredByHand",
    "Fact",
    "Fixed",
    "Followed",
    "Gap",
    "Infected",
    "Joined",
    "Modified",
    "ModifierEnded",
    "Moved",
    "Negated",
    "Noted",
    "PartidaEnded",
    "Paused",
    "Permitted",
    "PhaseEntered",
    "PileSet",
    "Placed",
    "PutBack",
    "ReadingChanged",
    "RecursoChanged",
    "Refreshed",
    "Resolved",
    "ResultReported",
    "Resumed",
    "Revived",
    "RuleBroken",
    "Searched",
    "Shielded",
    "Shown",
    "Shuffled",
    "Skipped",
    "Swapped",
    "SwapsUnrecorded",
    "Switched",
    "TriggerEnded",
    "TriggerFired",
    "TurnCleared",
    "TurnEnding",
    "TurnStarted",
    "VidaChanged",
    "WindowClosed",
    "WindowOpened",
    "WindowReopened",
    "cards_concerned",
    "fold",
]


def cards_concerned(fact: Fact) -> list[int]:
    if isinstance(fact, Chose):
        return [card for cards in fact.picks for card in cards]
    ids = (getattr(fact, name, None) for name in ("card", "source", "target", "host"))
    return list(dict.fromkeys(filter(None, ids)))


def fold(setup: Setup, facts: Iterable[Fact]) -> State:
    """The state that these facts lead to. No rule is consulted."""
    state = State(setup)
    for fact in facts:
        fact.apply(state)
    return state
