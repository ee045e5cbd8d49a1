"""What lasts on a card or a player, in words. Rules and gained abilities are quoted in the fixed form, as card text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Final

from engine.facts import Altered
from engine.model.nodes import decode, defaults, within
from engine.model.state import Alteration, Card, State
from engine.model.terms import PLAYERS, Duration, Player, Stat
from engine.script.effects.flow import Later
from engine.script.effects.granting import Instead
from engine.script.phrases.selectors import Cards
from replay_ui.words.catalogue import words
from schemas.cards.edition_1.words import trait as trait_of
from schemas.cards.fixed_form import reader  # noqa: F401 (it registers the forms)
from schemas.cards.fixed_form.writing import write
from schemas.words.phrases import Phrase

# Words whose meaning depends on whose text it is.
_RELATIVE: Final = re.compile(r"\b(?:tú|ti|tus?|tuy[oa]s?|enemig[oa]s?)\b")


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def modifier_words(stat: Stat, amount: int) -> Phrase:
    return words(f"tell.stat.{stat}", amount=signed(amount))


def for_how_long(state: State, what: Phrase, duration: Duration) -> Phrase:
    kind, _, number = duration.partition(":")
    card = state.cards[int(number)].spec.name if kind == "while" else ""
    return words(f"tell.lasts.{kind}", what=what, turn=number, card=card)


def _quoted(text: str | None) -> Phrase:
    return words("tell.quoted", text=text.rstrip(".")) if text else words("tell.as_its_text_says")


@lru_cache(maxsize=1024)
def _rule(script: str, amount: int, is_on_a_card: bool) -> Phrase:
    rule = decode(script)
    if isinstance(rule, Instead):
        # Its "esta carta" and "tú" are the source's, and would be misread beside the holder's name.
        return words("tell.alters.instead", would=[words(f"tell.would.{each.what}") for each in rule.would])
    if "amount" in defaults(type(rule)) and not isinstance(rule.amount, int):
        rule = replace(rule, amount=amount)
    return _quoted(write("change" if is_on_a_card else "player_change", rule, capitals=False))


@lru_cache(maxsize=1024)
def _gained(script: str) -> Phrase:
    return _quoted(write("gained", decode(script)))


@lru_cache(maxsize=1024)
def _put_off(script: str, duration: Duration, repeats: bool) -> Phrase:
    ability = decode(script)
    later = Later(ability.when, ability.effects, duration == "turn", repeats)
    text = write("holder", later, capitals=False)
    return words("tell.if_wanted", text=_quoted(text)) if ability.optional else _quoted(text)


def put_off_words(script: str, duration: Duration, repeats: bool, cards: Mapping[str, Sequence[Card]]) -> Phrase:
    """An effect that is put off, in words, with the cards that its "esa carta" means."""
    text = _put_off(script, duration, repeats)
    roles = {f"pick {index}" for index, _ in enumerate(within(decode(script).effects, Cards))}
    roles |= {each.which for each in within(decode(script).effects, Cards)} - {"this"}
    meant = [card.spec.name for role in cards if role in roles for card in cards[role]]
    return words("tell.about", text=text, cards=[*dict.fromkeys(meant)]) if meant else text


def _spelled(state: State, trait: str) -> str:
    """The trait as the card file spells it."""
    column, _, normalised = trait.partition(":")
    printed = (getattr(spec, column, "") for spec in state.setup.cards.values())
    return next((each for each in printed if trait_of(column, each) == trait), normalised.capitalize())


def alteration_words(state: State, names: Mapping[Player, str], it: Alteration | Altered, is_on_a_card: bool) -> Phrase:
    """An alteration in words, as said of the card or the player that has it."""
    key = f"tell.alters.{it.what}"
    match it.what:
        case "rule":
            rule = _rule(it.value, it.amount, is_on_a_card)
            is_relative = _RELATIVE.search(str(rule.values.get("text", "")))
            return words("tell.as_said_by", text=rule, name=names[it.by]) if is_relative else rule
        case "gain":
            return words(key, ability=_gained(it.value))
        case "control":
            return words(key, name=names["A" if it.value == "A" else "B"])
        case "kind":
            return words(key, kind=words(f"ui.kind.{it.value}"))
        case "especie" | "bandera" | "also":
            return words(key, trait=_spelled(state, it.value))
        case "swap":
            first, second = (words(f"ui.stat.{each}") for each in it.value.split(":"))
            return words(key, first=first, second=second)
        case "lose":
            return words(f"{key}_all") if it.value == "all" else words(key, keyword=words(f"ui.keyword.{it.value}"))
    return words(key, stat=words(f"ui.stat.{it.value}"), amount=it.amount)


def _with_source(state: State, what: Phrase, source: int | None, holder: int | None) -> Phrase:
    if source is None or source == holder:
        return what
    return words("tell.by_source", what=what, source=state.cards[source].spec.name)


def in_force(state: State, names: Mapping[Player, str]) -> Iterator[tuple[int | Player, Phrase]]:
    """All that lasts, each with its card's id or its player. What only adds to a stat for good is the ledger's."""
    for card in state.in_play:
        for modifier in card.modifiers:
            if modifier.duration not in ("life", "pasivo"):
                what = for_how_long(state, modifier_words(modifier.stat, modifier.amount), modifier.duration)
                yield card.id, _with_source(state, what, modifier.source, card.id)
        for each in card.alterations:
            what = for_how_long(state, alteration_words(state, names, each, True), each.duration)
            yield card.id, _with_source(state, what, each.source, card.id)
    for player in PLAYERS:
        for each in state.sides[player].alterations:
            what = for_how_long(state, alteration_words(state, names, each, False), each.duration)
            yield player, _with_source(state, what, each.source, None)
    for delayed in state.delayed:
        text = put_off_words(delayed.context.script, delayed.duration, delayed.repeats, delayed.context.cards)
        yield delayed.player, words("tell.put_off", card=delayed.card.spec.name, text=text)
