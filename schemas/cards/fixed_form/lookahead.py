"""Which forms can begin at a word, so that the parser tries no others."""

from functools import cache
from itertools import groupby
from typing import Final

from schemas.cards.fixed_form.forms import FORMS, LISTS, Production, TemplateSlot, TemplateWord
from schemas.files.quotes import NAME

Item = TemplateWord | TemplateSlot
# A form's items, each with a number that is the same for all forms that are alike up to there.
Steps = tuple[tuple[int, Item], ...]
# Stand for any number, and for any other word that no form has.
NUMBER: Final = "0"
OTHER: Final = ""
# What begins each category that is not a form. One that is not listed may begin with anything.
_LEAVES: Final = {
    "trait": ("especie", "bandera"),
    **dict.fromkeys(("name", "ref", "own_name", "other_name"), (NAME,)),
}
_PREFIXES: Final[dict[tuple[int, Item], int]] = {}


def _items() -> list[Item]:
    separators = (word for many in LISTS.values() for words in many.separators for word in words)
    return [*(item for forms in FORMS.values() for form in forms for item in form.items), *separators]


@cache
def _categories() -> frozenset[str]:
    slots = (item.category for item in _items() if isinstance(item, TemplateSlot))
    return frozenset({*slots, *(many.item for many in LISTS.values())})


@cache
def vocabulary() -> frozenset[str]:
    words = (each for item in _items() if isinstance(item, TemplateWord) for row in item.sequences for each in row)
    return frozenset({*words, *(each for row in _LEAVES.values() for each in row)})


def _may_begin(item: Item, word: str) -> bool:
    return word in item.by_first_token if isinstance(item, TemplateWord) else _is_read_at(item.category, word)


@cache
def _beginnings(category: str) -> tuple[set[str], set[str], bool]:
    """The words and the categories that its forms begin with, and whether one is empty."""
    firsts = [form.items[0] for form in FORMS[category] if form.items]
    words = {word for each in firsts if isinstance(each, TemplateWord) for word in each.by_first_token}
    slots = {each.category for each in firsts if isinstance(each, TemplateSlot)}
    return words, slots, len(firsts) < len(FORMS[category])


@cache
def _is_read_at(category: str, word: str) -> bool:
    """Whether the category can be read at this word. One that can be empty is read at any."""
    if category in LISTS:
        return _is_read_at(LISTS[category].item, word)
    if category in FORMS:
        words, slots, may_be_empty = _beginnings(category)
        return may_be_empty or word in words or any(_is_read_at(each, word) for each in slots)
    return word.isdigit() if category == "n" else word in _LEAVES.get(category, (word,))


@cache
def categories_from(word: str) -> frozenset[str]:
    return frozenset(each for each in _categories() if _is_read_at(each, word))


def _steps_of(items: tuple[Item, ...]) -> Steps:
    prefix = 0
    return tuple((prefix := _PREFIXES.setdefault((prefix, item), len(_PREFIXES) + 1), item) for item in items)


@cache
def _forms(category: str) -> list[tuple[Production, Steps]]:
    return [(form, _steps_of(form.items)) for form in FORMS[category]]


@cache
def forms_from(category: str, word: str) -> list[tuple[int, list[tuple[Production, Steps]]]]:
    """The forms in order, in runs that have the same first item, each run with that item's number or 0."""
    forms = [(form, steps) for form, steps in _forms(category) if not steps or _may_begin(form.items[0], word)]
    return [(first, [*run]) for first, run in groupby(forms, lambda each: each[1][0][0] if each[1] else 0)]
