"""10.9, 10.10 and 10.12: announcing, declining and dropping the triggers that wait."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final, Literal

from engine import facts
from engine.lines.choices import has_enough_cards, with_choices
from engine.lines.naming import Play, find
from engine.model.abilities import Ability, Ref
from engine.model.moves import IllegalMoveError, Move, Verb
from engine.model.rulebook import Violation
from engine.model.state import Card, State, Trigger
from engine.model.terms import OPPONENT
from engine.rules.abilities import cost_violations, pay, record_choices, show_choices, text_violations
from engine.rules.chain import offer_response
from engine.script.outcomes import end_asalto

LOOP_LENGTH: Final = 200


def ability_of(trigger: Trigger) -> Ability:
    return trigger.card.spec.abilities[trigger.ability - 1]


def due_triggers(state: State) -> list[Trigger]:
    """The waiting triggers of the player whose moment it is, oldest first."""
    first = state.active if state.readings.igniciones == "activo_primero" else OPPONENT[state.active]
    return [each for each in state.triggers if each.card.owner == first] or list(state.triggers)


def trigger_move(verb: Verb, card: Card, ability: int) -> Move:
    number = ability if sum(map(len, card.spec.triggers.values())) > 1 else None
    return Move(verb, card.owner, Ref(card.spec.name), ability=number)


def _as_play(trigger: Trigger, move: Move | None = None) -> Play:
    return Play(move or Move("resuelve", trigger.card.owner), trigger.card, None, ability_of(trigger), trigger)


def can_announce(state: State, trigger: Trigger) -> bool:
    play, ability = _as_play(trigger), ability_of(trigger)
    if any(announcement_violations(state, play)):
        return False
    return not ability.choices or has_enough_cards(state, ability, trigger.card)


def waits_for_player(state: State, trigger: Trigger) -> bool:
    """From a seat, dropping a trigger at once would tell the opponent that no hidden card fits it."""
    return can_announce(state, trigger) or (state.setup.seated and ability_of(trigger).reads_hidden_cards)


def named_triggers(state: State, move: Move) -> list[Trigger]:
    """The due triggers that a `resuelve`, `omite` or `olvida` line could mean."""
    ref = move.card
    assert ref is not None
    if ref.owner not in (None, move.player):
        return []
    named = [
        each
        for each in due_triggers(state)
        if each.card.owner == move.player and each.card.spec.name == ref.name and move.ability in (None, each.ability)
    ]
    if ref.nth:
        cards = find(state, ref, move.player, ref.zone or "standing")
        named = [each for each in named if state.cards[each.card.id] in cards]
    return named


def waiting_plays(state: State, move: Move) -> list[Play]:
    assert move.card is not None
    plays = [_as_play(trigger, move) for trigger in named_triggers(state, move)]
    if not plays:
        raise IllegalMoveError([Violation("10.9:igniciones", "not_waiting", (move.card.name,))])
    return plays if move.verb != "resuelve" else [each for play in plays for each in with_choices(state, play)]


def announcement_violations(state: State, play: Play) -> Iterator[Violation]:
    yield from cost_violations(state, play)
    yield from text_violations(state, play)


def declining_violations(state: State, play: Play) -> Iterator[Violation]:
    assert play.trigger is not None
    if not ability_of(play.trigger).optional and can_announce(state, play.trigger):
        yield Violation("10.10:ours", "not_optional", (play.card.spec.name,))


def end_trigger(
    state: State, trigger: Trigger, how: Literal["announced", "declined", "dropped", "missed"], unasked: bool = True
) -> None:
    why = "10.9:igniciones" if how == "announced" else "10.10:ours"
    state.emit(facts.TriggerEnded(why, trigger.id, trigger.card.id, trigger.ability, how, unasked))


def decline(state: State, play: Play) -> None:
    assert play.trigger is not None
    end_trigger(state, play.trigger, "declined", unasked=False)


def missing_violations(state: State, play: Play) -> Iterator[Violation]:
    return (replace(each, code="trigger_not_done") for each in declining_violations(state, play))


def miss(state: State, play: Play) -> None:
    assert play.trigger is not None
    end_trigger(state, play.trigger, "missed", unasked=False)


def announce(state: State, play: Play, unasked: bool = False) -> None:
    assert play.trigger is not None
    show_choices(state, play)
    end_trigger(state, play.trigger, "announced", unasked)
    record_choices(state, play)
    pay(state, play)
    if state.trigger_streak >= LOOP_LENGTH:
        state.scratch.fired.clear()
        end_asalto(state, "draw", "loop", "10.12:ours")
    else:
        offer_response(state, play.move.player)


def announce_unasked(state: State, trigger: Trigger) -> None:
    announce(state, _as_play(trigger), unasked=True)
