"""Parentheses and flavour text. A reminder does nothing (12.14), but not all that is in parentheses is one."""

from typing import Any, Final

from schemas.cards.fixed_form.reader import CardContext
from schemas.cards.prose.words.chart import Chart
from schemas.cards.prose.words.names import given_parses
from schemas.cards.prose.words.tokens import Token, is_verb
from schemas.cards.prose.words.vocabulary import LIMITING, NUMBERS
from schemas.files.quotes import NAME

_SHORTEST_FLAVOUR: Final = 4
_PREPOSITIONS: Final = ("a", "con", "contra", "de", "desde", "en", "por")
_CONDITIONS: Final = ("solo", "solamente", "unicamente", "mientras", "excepto", "salvo", "contra", "durante")


def _whole(category: str, tokens: list[Token], text: str, card: CardContext) -> list[Any]:
    tokens = tokens[:-1] if tokens and tokens[-1].word == "." else tokens
    return Chart(tokens, given_parses(tokens, text, card.name, card.traits)).whole(category) if tokens else []


def _changes_a_rule(aside: list[Token]) -> bool:
    # "No recibe daño (de agresión)" goes on with the words before it.
    goes_on = bool(aside) and aside[0].word in _PREPOSITIONS
    # "Sacrifica una Entidad (mátala)" gives an order of its own.
    is_an_order = len(aside) > 1 and is_verb(aside[0].word, frozenset({"imp"})) and aside[1].start == aside[0].start
    return (
        goes_on
        or is_an_order
        or any(each.word in LIMITING or each.word.isdigit() or NUMBERS.get(each.word, 1) > 1 for each in aside)
    )


def _without_flavour(tokens: list[Token]) -> list[Token]:
    """The tokens without a last sentence in quotes."""
    body = tokens[:-1] if tokens[-1].word == "." else tokens
    is_apart = len(body) > 2 and body[-1].word == NAME and body[-2].word == "." and ":" not in body[-1].printed
    return body[:-1] if is_apart and len(body[-1].printed.split()) >= _SHORTEST_FLAVOUR else tokens


def without_reminders(tokens: list[Token], text: str, card: CardContext) -> tuple[list[Token], tuple[Any, ...]]:
    """The tokens to be read, and what the reminders among them claim of the text.

    What is in parentheses and may change a rule stays, without them, to be read with the words around it.
    """
    tokens, kept, claims, at = _without_flavour(tokens), list[Token](), list[Any](), 0
    while at < len(tokens):
        words = [each.word for each in tokens[at:]]
        if words[0] != "(" or ")" not in words:
            kept.append(tokens[at])
            at += 1
            continue
        end = at + words.index(")")
        aside = tokens[at + 1 : end]
        if not kept and _whole("heading", aside, text, card):
            kept += tokens[at : end + 1]
        elif known := _whole("reminder", aside, text, card):
            claims.append(known[0])
        elif kept and _explains_a_keyword(kept, aside, text, card):
            pass
        elif not kept or _changes_a_rule(aside):
            is_a_sentence = _whole("asides", aside, text, card)
            full_stop = [tokens[at]._replace(word=".")] * bool(is_a_sentence and kept and kept[-1].word != ".")
            kept += [*full_stop, *aside]
        at = end + 1
        if kept and kept[-1].word == "." and at < len(tokens) and tokens[at].word == ".":
            at += 1
    return kept or tokens, tuple(claims)


def _explains_a_keyword(before: list[Token], aside: list[Token], text: str, card: CardContext) -> bool:
    words, just_before = [each.word for each in aside], [each.word for each in before[-8:]]
    if just_before.count("1") >= 2 and "/" in just_before:
        # What a +1/+1 counter does.
        return all(each == "1" for each in words if each.isdigit()) and LIMITING.isdisjoint(words)
    if _whole("limit", before, text, card) == [1]:
        # "Única (máximo 2 copias)" says two things, and "Única (no puedes controlar otra)" another.
        is_of_more = any((each.isdigit() and each != "1") or NUMBERS.get(each, 1) > 1 for each in words)
        is_of_a_list = {*words} & {"mazo", "mazos"} and {*words} & {"solo", "solamente", "no", "maximo"}
        return bool(is_of_a_list) and not is_of_more
    # A keyword's reminder tells what happens "si …,", and a condition on it has no comma.
    first = words[0] if words else ""
    is_a_condition = first in _CONDITIONS or (first == "si" and "," not in words)
    return not is_a_condition and bool(_whole("keyword_line", before, text, card))
