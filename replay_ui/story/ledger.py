"""What each fact adds to the numbers on the board, for "¿Por qué este número?"."""

from collections.abc import Iterator

from engine import facts
from engine.model.cards import CardSpec
from engine.model.state import State
from engine.model.terms import PLAYERS, STARTING_VIDA

# A number's key and an amount. With a third item, the number starts again from that amount, for that reason.
LedgerLine = tuple[str, int] | tuple[str, int, str]

_STATS = ("agresor", "defensor", "vitalidad")


def _as_printed(card: int, spec: CardSpec) -> Iterator[LedgerLine]:
    yield from ((f"{card}.{stat}", getattr(spec, stat) or 0, "printed") for stat in _STATS)
    yield f"{card}.damage", 0, "undamaged"


def ledger_lines(state: State, fact: facts.Fact) -> Iterator[LedgerLine]:
    match fact:
        case facts.AsaltoStarted() | facts.Gap():
            reason = "position" if fact.why == facts.AS_SEEN or isinstance(fact, facts.Gap) else "starting"
            yield from ((f"{player}.vida", STARTING_VIDA, reason) for player in PLAYERS)
        case facts.VidaChanged() if fact.why == facts.AS_SEEN:
            yield f"{fact.player}.vida", STARTING_VIDA + fact.amount, "position"
        case facts.VidaChanged():
            yield f"{fact.player}.vida", fact.amount
        case facts.RecursoChanged():
            yield f"{fact.player}.{fact.recurso}", fact.amount
        case facts.Placed() | facts.Died():
            yield from _as_printed(fact.card, state.cards[fact.card].spec)
        case facts.DamageChanged():
            yield f"{fact.card}.damage", fact.amount
        case facts.Modified() if fact.stat in _STATS:
            yield f"{fact.card}.{fact.stat}", -fact.amount if isinstance(fact, facts.ModifierEnded) else fact.amount
