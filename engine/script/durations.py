"""12.8: ending what lasts for a time."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from engine import facts
from engine.model.state import Alteration, Card, State
from engine.model.terms import PLAYERS, Duration, Player


def alteration_fact(
    kind: type[facts.Altered], why: str, card: Card | None, player: Player, each: Alteration
) -> facts.Altered:
    values = (each.what, each.value, each.amount, each.duration, each.source, each.by, [*each.pasivo])
    return kind(why, each.number, card.id if card else None, player, *values)


def begun(state: State, card: Card | None, alteration: Alteration) -> Alteration:
    """The alteration with its number filled in. A gained ability's amount becomes the line that it has on its card."""
    if card and alteration.what == "gain":
        taken = {each.amount for each in card.altered("gain")}
        taken |= {line for line, turn in (card.used_on or {}).items() if turn == state.turn}
        line = next(each for each in count(len(card.spec.abilities) + 1) if each not in taken)
        alteration = replace(alteration, amount=line)
    return replace(alteration, number=state.last_alteration + 1)


def alterations(state: State) -> list[tuple[Card | None, Player, Alteration]]:
    """Every alteration in force, with its card (None for a player's) and its player."""
    found: list[tuple[Card | None, Player, Alteration]] = [
        (card, card.controller, each) for card in state.in_play for each in card.alterations
    ]
    return found + [(None, player, each) for player in PLAYERS for each in state.sides[player].alterations]


def expire(state: State, is_over: Callable[[Duration], bool]) -> None:
    """Ends whatever has a duration that `is_over`, except the modifiers of one turn, which 3.5 ends."""
    if not state.has_lasting:
        return
    why = "12.8:ours"
    for card in state.in_play:
        for each in card.modifiers:
            if each.duration != "turn" and is_over(each.duration):
                state.emit(facts.ModifierEnded(why, card.id, each.stat, each.amount, each.duration, each.source))
    for holder, player, alteration in alterations(state):
        if is_over(alteration.duration):
            state.emit(alteration_fact(facts.AlterationEnded, why, holder, player, alteration))
    for delayed in state.delayed:
        if is_over(delayed.duration):
            state.emit(facts.DelayEnded(why, delayed.number, delayed.card.id, False))


def has_lost_its_card(state: State, duration: Duration) -> bool:
    """Whether the duration is "while" a card stays, and that card has died or left."""
    kind, _, number = duration.partition(":")
    if kind != "while":
        return False
    card = state.cards[int(number)]
    return not card.living and card.zone != "joined"
