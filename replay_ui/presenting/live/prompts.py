"""What a table may want to say of the moment: a window, a trigger, a payment, an ability that needs its effects."""

from collections.abc import Iterable, Iterator
from itertools import islice
from textwrap import shorten
from typing import Final, NotRequired, TypedDict, TypeVar

from engine.facts import Fact
from engine.model.state import Card, State
from engine.model.terms import Player, Recursos
from engine.queries.payments import may_have_had_a_choice, other_payments, paid_in
from engine.queries.pending import TriggerVerb, announced_unasked, paused_link, triggers_to_announce
from engine.rules.triggers import trigger_move
from recorder.live.lines import as_shown_to
from recorder.log.actors import Actor
from recorder.log.current import LiveMatch, game_after
from recorder.log.entries import unsettled
from replay_ui.presenting.live.ways import WayForm, way_form
from schemas.log.entries import Entry
from schemas.notation.lines.moves import read_move, write_move
from schemas.words.phrases import Language

# A trigger that was taken for granted is pointed out for this many more moves.
_MOVES_REMEMBERED: Final = 2
_MOST_PAYMENTS: Final = 30
_LONGEST_HEADER: Final = 70


_Prompt = TypeVar("_Prompt")


class TriggerPrompt(TypedDict):
    """A trigger, and by verb the lines that may be said of it."""

    player: Player
    name: str
    ability: int
    # One that was put off or gained has no printed header.
    header: str
    resuelve: NotRequired[str]
    omite: NotRequired[str]
    olvida: NotRequired[str]


class WaitingTrigger(TriggerPrompt):
    way: WayForm


class UnaskedTrigger(TriggerPrompt):
    # The entry of the move that came next, if one has.
    before: int | None


class PausedAbility(TypedDict):
    player: Player
    name: str
    text: str


class PaymentPrompt(TypedDict):
    entry: int
    line: str
    paid: Recursos
    others: list[Recursos]


def _distinct(found: Iterable[_Prompt]) -> list[_Prompt]:
    return list({repr(each): each for each in found}.values())


def _trigger(card: Card, number: int, player: Player, *verbs: TriggerVerb) -> TriggerPrompt:
    printed = next((each.text for each in card.spec.triggered if each.number == number), "")
    header = shorten(printed.partition(":")[0], _LONGEST_HEADER, placeholder="…")
    prompt: TriggerPrompt = {"player": player, "name": card.spec.name, "ability": number, "header": header}
    for verb in verbs:
        prompt[verb] = write_move(trigger_move(verb, card, number, player))
    return prompt


def waiting_triggers(ahead: State, language: Language) -> list[WaitingTrigger]:
    found: list[WaitingTrigger] = [
        {**_trigger(each.card, each.ability, each.player, skipped_by), "way": way_form(way, language)}
        for each, way, skipped_by in triggers_to_announce(ahead)
    ]
    return _distinct(found)


def unasked_triggers(ahead: State, line: list[Entry], to_come: list[Fact]) -> list[UnaskedTrigger]:
    """The recent triggers that the engine performed with no line."""

    def among(happened: list[Fact], before: int | None) -> Iterator[UnaskedTrigger]:
        for card, ability in announced_unasked(ahead, happened):
            yield {**_trigger(card, ability, card.controller, "resuelve", "olvida"), "before": before}

    recent = [*islice((entry for entry in reversed(line) if entry.line), _MOVES_REMEMBERED)]
    return _distinct([*among(to_come, None), *(each for entry in recent for each in among(entry.facts, entry.seq))])


def paused_ability(ahead: State) -> PausedAbility | None:
    if (link := paused_link(ahead)) is None:
        return None
    ability = link.card.spec.script(link.ability)
    return {"player": link.player, "name": link.card.spec.name, "text": ability.text if ability else ""}


def payment_prompt(live: LiveMatch, reader: Actor) -> PaymentPrompt | None:
    """How else the last move could have been paid, since the player may have preferred to keep what it took."""
    *earlier, last = unsettled(live.line)
    if not last.line or not (paid := paid_in(last.facts[last.implied :])):
        return None
    move = read_move(last.line, live.cards)
    if not may_have_had_a_choice(move, paid):
        return None
    others = other_payments(game_after(live.setup, earlier).state, move, paid, _MOST_PAYMENTS)
    line = as_shown_to(reader, last.line, live.cards)
    return {"entry": last.seq, "line": line, "paid": paid, "others": others} if others else None
