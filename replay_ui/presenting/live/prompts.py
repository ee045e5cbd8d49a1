"""What a table may want to say of the moment: a window, a trigger, a payment, an ability that needs its effects."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from textwrap import shorten
from typing import Any, Final

from engine import facts
from engine.facts import Fact
from engine.lines.implied import catch_up
from engine.lines.verbs import judge
from engine.model.moves import Verb
from engine.model.state import Card, State
from engine.model.terms import Player
from engine.rules.costs import ways_to_pay
from engine.rules.triggers import ability_of, due_triggers, trigger_move
from recorder.log.current import LiveMatch, game_after, unsettled
from replay_ui.presenting.live.ways import trigger_way
from schemas.log.entries import Entry
from schemas.notation.lines.moves import read_move, write_move
from schemas.words.phrases import Language

# A trigger that was taken for granted is pointed out for this many more moves.
_MOVES_REMEMBERED: Final = 2
_MOST_PAYMENTS: Final = 30
_LONGEST_HEADER: Final = 70


def windows(now: State, to_come: list[Fact]) -> list[Player]:
    """The players who have a window, open or still to come, in which a `pasa` or `responde` would fall."""
    later = [fact.player for fact in to_come if isinstance(fact, facts.WindowOpened)]
    return list(dict.fromkeys([now.window, *later] if now.window else later))


def _trigger(card: Card, number: int, player: Player, *verbs: Verb) -> dict[str, Any]:
    """One that was put off or gained has no printed header."""
    lines = {verb: write_move(trigger_move(verb, card, number, player)) for verb in verbs}
    printed = next((each.text for each in card.spec.triggered if each.number == number), "")
    header = shorten(printed.partition(":")[0], _LONGEST_HEADER, placeholder="…")
    return {"player": player, "name": card.spec.name, "ability": number, "header": header} | lines


def waiting_triggers(ahead: State, language: Language) -> list[dict[str, Any]]:
    if ahead.paused or ahead.wait or not ahead.under_way:
        return []
    found = []
    for each in due_triggers(ahead):
        ability = ability_of(each)
        way = trigger_way(each.card.spec, replace(ability, number=each.ability), language).brief()
        found.append(
            _trigger(each.card, each.ability, each.player, "omite" if ability.optional else "olvida") | {"way": way}
        )
    return list({repr(each): each for each in found}.values())


def unasked_triggers(ahead: State, line: list[Entry], to_come: list[Fact]) -> list[dict[str, Any]]:
    """Those that the engine performed with no line. `before` is the move that came next, if one has."""

    def among(happened: list[Fact], before: int | None) -> Iterator[dict[str, Any]]:
        for fact in happened:
            if not (isinstance(fact, facts.TriggerEnded) and fact.unasked and fact.how == "announced"):
                continue
            if card := ahead.cards.get(fact.card):
                yield _trigger(card, fact.ability, card.controller, "resuelve", "olvida") | {"before": before}

    recent = [*islice((entry for entry in reversed(line) if entry.kind == "move"), _MOVES_REMEMBERED)]
    found = [*among(to_come, None), *(each for entry in recent for each in among(entry.facts, entry.seq))]
    return list({repr(each): each for each in found}.values())


def paused_ability(ahead: State) -> dict[str, Any] | None:
    if not ahead.paused or ahead.wait:
        return None
    link = ahead.chain[-1]
    ability = link.card.spec.script(link.ability)
    return {"player": link.player, "name": link.card.spec.name, "text": ability.text if ability else ""}


def other_payments(live: LiveMatch) -> dict[str, Any] | None:
    """A line that does not say pays an Incoloro cost in Incoloro, which the player may have preferred to keep."""
    *earlier, last = unsettled(live.line)
    changes = (fact for fact in last.facts[last.body.get("implied", 0) :] if isinstance(fact, facts.RecursoChanged))
    paid = {fact.recurso: -fact.amount for fact in changes if fact.amount < 0}
    if last.kind != "move" or not paid:
        return None
    move = read_move(last.body["line"], live.cards)
    if move.payment is None and "incoloro" not in paid:
        return None
    state = game_after(live.setup, earlier).state
    catch_up(state, move)
    play = judge(state, move).play
    every = ways_to_pay(state, play, incoloro_first=False) if play else ()
    others = [way for way in islice(every, _MOST_PAYMENTS) if way != paid]
    return {"entry": last.seq, "paid": paid, "others": others} if others else None
