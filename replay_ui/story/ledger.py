"""What each fact adds to the numbers on the board, for "¿Por qué este número?"."""

from collections.abc import Iterator
from typing import Final

from engine import facts
from engine.model.cards import CardSpec
from engine.model.state import Card, State
from engine.model.terms import PLAYERS, STARTING_VIDA, Stat
from replay_ui.story.shapes import LedgerLine

_STATS: Final[tuple[Stat, ...]] = ("agresor", "defensor", "vitalidad")


def _as_printed(card: int, spec: CardSpec) -> Iterator[LedgerLine]:
    yield from ((f"{card}.{stat}", getattr(spec, stat) or 0, "printed") for stat in _STATS)
    yield f"{card}.damage", 0, "undamaged"


def _sum(card: Card, stat: Stat) -> int:
    """What a stat's lines add up to. Only a stat that is merely added to can go below 0."""
    if card.alterations or card.counters:
        return card.stat(stat) or 0
    return (getattr(card.spec, stat) or 0) + card.bonus(stat)


def apply_with_lines(state: State, fact: facts.Fact) -> list[LedgerLine]:
    """Applies the fact, and returns its ledger lines.

    Setting or doubling a stat has no amount to add, so a stat's line is whatever the fact changed it by.
    """
    if not (isinstance(fact, facts.Modified | facts.Altered | facts.Counted) and fact.card):
        fact.apply(state)
        return [*_lines(state, fact)]
    card = state.cards[fact.card]
    before, had_counters = [_sum(card, stat) for stat in _STATS], bool(card.counters)
    fact.apply(state)
    aimed_at = fact.stat if isinstance(fact, facts.Modified) else getattr(fact, "value", "")
    changed = ((stat, _sum(card, stat) - was) for stat, was in zip(_STATS, before, strict=True))
    lines: list[LedgerLine] = [(f"{card.id}.{stat}", by) for stat, by in changed if by or stat == aimed_at]
    if isinstance(fact, facts.Counted):
        key = f"{card.id}.contadores"
        lines += [(key, fact.amount)] if had_counters else [(key, 0, "no_counters"), (key, fact.amount)]
    return lines


def starting_vida(reason: str = "starting") -> list[LedgerLine]:
    return [(f"{player}.vida", STARTING_VIDA, reason) for player in PLAYERS]


def _lines(state: State, fact: facts.Fact) -> Iterator[LedgerLine]:
    match fact:
        case facts.AsaltoStarted() | facts.Gap():
            reason = "position" if fact.why == facts.AS_SEEN or isinstance(fact, facts.Gap) else "starting"
            yield from starting_vida(reason)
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
        case facts.Prevented() | facts.Replaced(event="damaged" | "gains_vida"):
            yield f"{fact.card}.damage" if fact.card else f"{fact.player}.vida", 0
