"""10.9, 10.10 and 10.12: announcing, declining and dropping the triggers that wait."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Final, Literal

from engine import facts
from engine.model.abilities import Ability, Ref
from engine.model.cards import CardSpec
from engine.model.moves import Move, Verb
from engine.model.rulebook import Violation
from engine.model.state import Card, State, Trigger
from engine.model.terms import OPPONENT, Player
from engine.rules.abilities import record_choices, show_choices, text_violations
from engine.rules.announcing import Play, scope_of
from engine.rules.chain import offer_response
from engine.rules.choices import choosable, has_enough_cards
from engine.rules.costs import cost_violations, pay
from engine.script.listeners import script_of
from engine.script.outcomes import end_asalto
from engine.script.phrases.amounts import unknown_size

LOOP_LENGTH: Final = 200


def ability_of(trigger: Trigger) -> Ability:
    ability = script_of(trigger)
    assert ability is not None
    return ability


def due_triggers(state: State) -> list[Trigger]:
    """The waiting triggers of the player whose moment it is, oldest first."""
    first = state.active if state.readings.igniciones == "activo_primero" else OPPONENT[state.active]
    return [each for each in state.triggers if each.player == first] or list(state.triggers)


def due_offers(state: State, player: Player) -> list[Trigger]:
    """The offers that a seat declines by passing, which names no card (12.16)."""
    is_their_moment = state.setup.seated and not (state.window or state.paused or state.wait)
    return [each for each in due_triggers(state) if each.is_offer and each.player == player] if is_their_moment else []


def trigger_number(spec: CardSpec, ability: int) -> int | None:
    """The ability's number, if a move must say it because the card has other triggers."""
    return ability if any(each.number != ability for each in spec.triggered) else None


def trigger_move(verb: Verb, card: Card, ability: int, player: Player | None = None) -> Move:
    """A move about a card's trigger. `player` is the trigger's, who may not control the card."""
    return Move(verb, player or card.controller, Ref(card.spec.name), ability=trigger_number(card.spec, ability))


def as_play(trigger: Trigger, move: Move | None = None) -> Play:
    return Play(move or Move("resuelve", trigger.player), trigger.card, None, ability_of(trigger), trigger)


def can_announce(state: State, trigger: Trigger) -> bool:
    if trigger.is_offer and state.sides[trigger.player].size("mano") == 0:
        return False
    ability = ability_of(trigger)
    # Until the record is told a size that it counts, it may be either.
    if ability.edition > 1 and unknown_size(ability, scope_of(state, as_play(trigger))):
        return True
    options = ability.options
    ways = combinations(range(1, len(options.branches) + 1), options.least) if options else [()]
    for text in map(ability.with_options, ways):
        play = replace(as_play(trigger), ability=text)
        if any(announcement_violations(state, play)):
            continue
        if not text.choices or has_enough_cards(text, scope_of(state, play)):
            return True
    return False


def needs_a_line(state: State, trigger: Trigger) -> bool:
    """Whether announcing the trigger takes a choice. Cards that it can do without take none when there are none."""
    ability = ability_of(trigger)
    if ability.edition > 1 and unknown_size(ability, scope_of(state, as_play(trigger))):
        return True
    if ability.places or ability.names or ability.options or not ability.choices:
        return ability.needs_choice
    scope = scope_of(state, as_play(trigger))
    return any(
        has_enough_cards(ability, scope, [choice]) if choice.may_lack else choosable(choice, scope, 1)
        for choice in ability.choices
    )


def waits_for_player(state: State, trigger: Trigger) -> bool:
    """Whether play stops for the trigger.

    From a seat, dropping one at once would tell the opponent that no hidden card fits it.
    """
    return can_announce(state, trigger) or (state.setup.seated and ability_of(trigger).reads_hidden_cards)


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
    if trigger.is_offer:
        state.emit(facts.OffersEnded("12.16:ours", trigger.player, [trigger.id], unasked))
        return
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
    if play.trigger.is_offer:
        state.emit(facts.OfferTaken("12.16:ours", play.trigger.id, play.card.id, state.last_trigger + 1))
        play.trigger = state.triggers[-1]
    end_trigger(state, play.trigger, "announced", unasked)
    record_choices(state, play)
    pay(state, play)
    if state.trigger_streak >= LOOP_LENGTH:
        state.scratch.fired.clear()
        end_asalto(state, "draw", "loop", "10.12:ours")
    else:
        offer_response(state, play.move.player)


def announce_unasked(state: State, trigger: Trigger) -> None:
    play = as_play(trigger)
    play.picks = [[] for _ in ability_of(trigger).choices]
    announce(state, play, unasked=True)
