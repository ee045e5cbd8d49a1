"""What a state is waiting for, or has just taken for granted: windows, triggers and a paused ability."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from engine import facts
from engine.facts import Fact
from engine.model.state import Card, ChainLink, State, Trigger
from engine.model.terms import Player
from engine.queries.ways import Way, trigger_way
from engine.rules.triggers import ability_of, due_triggers

TriggerVerb = Literal["resuelve", "omite", "olvida"]


class DueTrigger(NamedTuple):
    """A trigger whose moment it is, the way to announce it, and the verb for going on without it."""

    trigger: Trigger
    way: Way
    skipped_by: TriggerVerb


def windows(now: State, to_come: Iterable[Fact]) -> list[Player]:
    """The players who have a window, open or still to come, in which a `pasa` or `responde` would fall."""
    later = [fact.player for fact in to_come if isinstance(fact, facts.WindowOpened)]
    return list(dict.fromkeys([now.window, *later] if now.window else later))


def triggers_to_announce(state: State) -> Iterator[DueTrigger]:
    """The triggers that the next move could announce, in a state with no window open."""
    for each in due_triggers(state) if state.under_way and not (state.paused or state.wait) else ():
        ability = replace(ability_of(each), number=each.ability)
        yield DueTrigger(each, trigger_way(each.card.spec, ability), "omite" if ability.optional else "olvida")


def announced_unasked(state: State, happened: Iterable[Fact]) -> Iterator[tuple[Card, int]]:
    """The card and ability of each trigger among these facts that was announced with no move."""
    for fact in (each for each in happened if isinstance(each, facts.TriggerEnded)):
        if fact.unasked and fact.how == "announced" and (card := state.cards.get(fact.card)):
            yield card, fact.ability


def paused_link(state: State) -> ChainLink | None:
    """The action that waits for its effects to be entered by hand."""
    return state.chain[-1] if state.paused and not state.wait else None
