"""Telling whether two cards are alike in every respect, so that either can stand for the other."""

from collections.abc import Sequence
from functools import lru_cache

from engine.model.cards import CardSpec
from engine.model.nodes import within
from engine.model.state import Card, ChainLink, Delayed, State, Trigger
from engine.script.lasting import alterations
from engine.script.phrases.conditions import DiedByAgresion
from engine.script.phrases.past import past_of


@lru_cache(maxsize=4096)
def _asks_how_it_died(spec: CardSpec) -> bool:
    return any(within(ability, DiedByAgresion) for ability in spec.parts if ability.event != "morir")


def likeness(state: State, card: Card) -> tuple[object, ...]:
    """A key that is equal for two cards that are alike in every respect."""
    turn = state.turn
    attacks = sum(attacker == card.id for attacker, _ in state.agresiones) if card.alterations else 0
    return (
        (card.spec.name, card.owner, card.zone, card.area, card.cadaver, card.infected, card.damage),
        (card.placed_on == turn, card.attacked_on == turn, card.switched_on == turn),
        tuple(sorted(number for number, used in (card.used_on or {}).items() if used == turn)),
        tuple(sorted((each.stat, each.amount, each.duration) for each in card.modifiers)),
        (card.is_recipiente, card.host.id if card.host else 0, _asks_how_it_died(card.spec) and card.died_by_agresion),
        tuple(sorted(repr((each.is_recipiente, *likeness(state, each)[:3])) for each in card.joined)),
        _part_in_pending(state, card),
        (card.held_by, card.counters, attacks, past_of(state, card)),
        state.uses and tuple(sorted(e.ability for e in state.uses if e.card == card.id and e.limit == "asalto")),
        tuple((e.what, e.value, e.amount, e.duration, state.spent.get(e.number, 0)) for e in card.alterations),
    )


def oldest_of_each(state: State, cards: list[Card], apart: Card | None = None) -> list[Card]:
    """The oldest of each group of like cards, which all lead to the same plays. `apart` is like no other."""
    if len(cards) < 2:
        return cards
    oldest = set({(likeness(state, card), card is apart): card for card in reversed(cards)}.values())
    return [card for card in cards if card in oldest]


def _part_in_pending(state: State, card: Card) -> tuple[object, ...]:
    parts: list[object] = []
    for index, link in enumerate(state.chain):
        roles: list[Sequence[Card | None]] = [[state.cards[link.card.id]], [link.host], *link.picks]
        parts += [(index, role) for role, cards in enumerate(roles) if card in cards]
    parts += [("fired", each.ability) for each in state.triggers if each.card is card]
    parts += [("hosts", each.card.spec.name, each.ability) for each in state.triggers if each.host is card]
    if state.agresion and card in (state.agresion.attacker, state.agresion.target):
        parts.append(card is state.agresion.attacker)
    waiting: list[ChainLink | Trigger | Delayed] = [*state.chain, *state.asides, *state.triggers, *state.delayed]
    for index, each in enumerate(waiting):
        parts += [("bound", index, role) for role, cards in each.context.cards.items() if card in cards]
    if state.has_lasting:
        lasting = [each.duration for other in state.in_play for each in other.modifiers]
        lasting += [each.duration for _, _, each in alterations(state)]
        parts += [card.id] if f"while:{card.id}" in lasting else []
    return tuple(parts)
