"""Every kind of fact, and folding them into a state."""

from collections.abc import Iterable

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
from engine.facts.hidden import Learned, Looked, Rolled, Stowed, Unearthed
from engine.facts.lasting import (
    AlterationEnded,
    Altered,
    ControlChanged,
    Counted,
    DelayEnded,
    Prevented,
    PutOff,
    Replaced,
)
from engine.facts.offers import Offered, OffersEnded, OfferTaken
from engine.facts.partida import (
    AsaltoEnded,
    AsaltoReopened,
    AsaltoStarted,
    BajadaUsed,
    CoinTossed,
    Defeated,
    DrawFailed,
    Drew,
    EnteredByHand,
    Forgotten,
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
    AgresionRedirected,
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
from engine.facts.waiting import Answered, AsideEnded, Asked, Bound, Declared, SetAside, Suspended
from engine.model.rulebook import AS_SEEN
from engine.model.setup import Setup
from engine.model.state import Fact, State

__all__ = [
    "AS_SEEN",
    "AbilityUsed",
    "AgresionDeclared",
    "AgresionEnded",
    "AgresionFell",
    "AgresionRedirected",
    "AgresionStruck",
    "AlterationEnded",
    "Altered",
    "Announced",
    "Answered",
    "AsaltoEnded",
    "AsaltoReopened",
    "AsaltoStarted",
    "AsideEnded",
    "Asked",
    "BajadaUsed",
    "Bound",
    "Chose",
    "CoinTossed",
    "ControlChanged",
    "Counted",
    "Cured",
    "DamageChanged",
    "Declared",
    "Defeated",
    "DelayEnded",
    "Died",
    "DrawFailed",
    "Drew",
    "EnteredByHand",
    "Fact",
    "Fixed",
    "Followed",
    "Forgotten",
    "Gap",
    "Infected",
    "Joined",
    "Learned",
    "Looked",
    "Modified",
    "ModifierEnded",
    "Moved",
    "Negated",
    "Noted",
    "OfferTaken",
    "Offered",
    "OffersEnded",
    "PartidaEnded",
    "Paused",
    "Permitted",
    "PhaseEntered",
    "PileSet",
    "Placed",
    "Prevented",
    "PutBack",
    "PutOff",
    "ReadingChanged",
    "RecursoChanged",
    "Refreshed",
    "Replaced",
    "Resolved",
    "ResultReported",
    "Resumed",
    "Revived",
    "Rolled",
    "RuleBroken",
    "Searched",
    "SetAside",
    "Shielded",
    "Shown",
    "Shuffled",
    "Skipped",
    "Stowed",
    "Suspended",
    "Swapped",
    "SwapsUnrecorded",
    "Switched",
    "TriggerEnded",
    "TriggerFired",
    "TurnCleared",
    "TurnEnding",
    "TurnStarted",
    "Unearthed",
    "VidaChanged",
    "WindowClosed",
    "WindowOpened",
    "WindowReopened",
    "cards_concerned",
    "fold",
]


def cards_concerned(fact: Fact) -> list[int]:
    """The ids of the cards that a fact is about."""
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
