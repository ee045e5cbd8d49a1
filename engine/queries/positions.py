"""A state as the position that would lay it out again."""

from collections import Counter

from engine.model.setup import JoinedCard, Position, SidePosition, StandingCard
from engine.model.state import Card, State
from engine.model.terms import PLAYERS, Player, Stat, Zone
from engine.script.hidden import known_cards


def _hidden(state: State, player: Player, zone: Zone) -> tuple[str | None, ...] | None:
    side = state.sides[player]
    if side.piles[zone].endless:
        return None
    if zone == "tangible" and len(side.order) == side.size(zone):
        return tuple(reversed(side.order))
    return (*(card.spec.name for card in known_cards(state, player, zone)), *[None] * side.piles[zone].unknown)


def _side(state: State, player: Player) -> SidePosition:
    side = state.sides[player]
    mano, tangible, intangible = (_hidden(state, player, zone) for zone in ("mano", "tangible", "intangible"))
    buried = tuple(card.spec.name for card in side.shown["sepultura"])
    return SidePosition(side.vida, dict(side.recursos), mano, tangible, intangible, buried)


def _standing(card: Card) -> StandingCard:
    lasting = Counter[Stat]()
    for each in card.modifiers:
        lasting[each.stat] += each.amount * (each.duration == "life")
    # A PASIVO that gives control does so again once the position is laid out.
    side = (
        card.controller
        if not card.altered("control") or card.altered("control", by_pasivos=False)
        else card.placed_for or card.owner
    )
    return StandingCard(
        card.spec.name,
        side,
        card.area,
        card.damage,
        card.cadaver,
        card.infected,
        tuple(JoinedCard(each.spec.name, each.owner, each.is_recipiente) for each in card.joined),
        tuple((stat, amount) for stat, amount in lasting.items() if amount),
        card.cadaver and card.died_by_agresion,
        card.counters,
        side != card.owner,
    )


def position_of(state: State) -> Position:
    """The position that would lay the state out again. PASIVOs are worked out anew.

    It leaves out what is pending, what was done this turn, and what lasts but a modifier for life or control.
    """
    standing = tuple(_standing(card) for card in state.in_play if card.zone == "standing")
    return Position(state.turn, state.active, state.phase, {each: _side(state, each) for each in PLAYERS}, standing)
