"""The forms: the grammar of the fixed form, by which text is both parsed and written.

A template is words and slots, with spaces between them all:

- `{field:category}` is a field of the node, spelled as that category is. `{cards}` is short for `{cards:cards}`.
- `<…>` may be left out. `<flag= …>` is there when that field is true.
- `gana/ganan/ganas` agrees with a singular, a plural or "tú", and `tuya/tuyo/tuyas/tuyos` in gender and number.
- `fin|final` reads both and writes the first. `~a` is read, and never written.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import MISSING, dataclass, field
from functools import cached_property, partial
from itertools import product
from typing import Any, Final, NoReturn

from engine.model.nodes import Node, defaults, encode
from schemas.cards.fixed_form.tokens import tokens_of

Parts = dict[str, Any]


class NonsenseError(Exception):
    """Raised while building a value: the words fit a form, but make no sense in it."""


def refuse() -> NoReturn:
    raise NonsenseError


@dataclass(frozen=True)
class TemplateWord:
    """A literal word of a template, with its inflected `forms` and the `synonyms` that are only read."""

    forms: tuple[str, ...]
    is_written: bool = True
    synonyms: tuple[str, ...] = ()

    @cached_property
    def sequences(self) -> frozenset[tuple[str, ...]]:
        """Each sequence of tokens that matches it."""
        return frozenset(tuple(token.word for token in tokens_of(each)) for each in (*self.forms, *self.synonyms))

    @cached_property
    def by_first_token(self) -> dict[str, list[tuple[str, ...]]]:
        return {first: [each for each in self.sequences if each[0] == first] for first, *_ in self.sequences}


@dataclass(frozen=True, slots=True)
class TemplateSlot:
    """A place in a template for a value of this category."""

    name: str
    category: str


@dataclass(frozen=True, slots=True)
class Production:
    """One rule of the grammar: a template with each optional part settled.

    `build` makes a value from those of the slots. `parts` takes one apart again, or gives None if this rule does not
    spell it.
    """

    items: tuple[TemplateWord | TemplateSlot, ...]
    build: Callable[..., Any]
    parts: Callable[[Any], Parts | None] | None
    flags: Parts = field(default_factory=dict)
    # How its words agree, where that is not as those before it.
    agreement: Callable[[Any], Parts] | None = None
    # The only class of value that it spells, if that is known.
    spells: type | None = None
    # If set, it spells a value only when the parts that are not empty are just these.
    filled: frozenset[str] | None = None


@dataclass(frozen=True, slots=True)
class Many:
    """A category that is a list of `least` or more items. The first separator is the one that is written."""

    item: str
    separators: tuple[tuple[TemplateWord, ...], ...]
    least: int = 1


FORMS: Final[dict[str, list[Production]]] = defaultdict(list)
LISTS: Final[dict[str, Many]] = {}
# Each template as it was given, by category, for the docs.
TEMPLATES: Final[dict[str, list[str]]] = defaultdict(list)
_OPTIONAL: Final = re.compile(r"<(?:(\w+)= )?([^<>]*)>")


def _item(text: str) -> TemplateWord | TemplateSlot:
    if text.startswith("{"):
        name, _, category = text[1:-1].partition(":")
        return TemplateSlot(name, category or name)
    written, *synonyms = text.removeprefix("~").split("|")
    return TemplateWord(
        tuple(written.split("/")) if written != "/" else ("/",), not text.startswith("~"), tuple(synonyms)
    )


def _variants(template: str) -> list[tuple[tuple[TemplateWord | TemplateSlot, ...], Parts]]:
    """A template's items and flags, with and without each optional part, the shortest first."""
    template = re.sub(r"(?<![<\w])(~\S+)", r"<\1>", template)
    plain, groups = _OPTIONAL.split(template)[::3], _OPTIONAL.findall(template)
    variants = []
    for present in product((False, True), repeat=len(groups)):
        chosen = [words if is_there else "" for (_, words), is_there in zip(groups, present, strict=True)]
        text = " ".join(part for pair in zip(plain, [*chosen, ""], strict=True) for part in pair)
        flags = {flag: is_there for (flag, _), is_there in zip(groups, present, strict=True) if flag}
        variants.append((tuple(map(_item, text.split())), flags))
    return sorted(variants, key=lambda variant: len(variant[0]))


def _are_equal(first: object, second: object) -> bool:
    if first is second:
        return True
    if type(first) is not type(second):
        return False
    if isinstance(first, tuple) and isinstance(second, tuple):
        return len(first) == len(second) and all(map(_are_equal, first, second))
    return encode(first) == encode(second) if isinstance(first, Node) else first == second


def _fields_of(cls: type[Node], slots: list[str], fixed: Parts) -> Callable[[Any], Parts | None]:
    others = {name: fixed.get(name, default) for name, default in defaults(cls).items() if name not in slots}
    assert MISSING not in others.values(), cls

    def parts(value: Any) -> Parts | None:
        if type(value) is not cls:
            return None
        for name, each in others.items():
            if not _are_equal(getattr(value, name), each):
                return None
        return {name: getattr(value, name) for name in slots}

    return parts


def form(category: str, cls: type[Node], template: str, agreement: Parts | None = None, /, **fixed: Any) -> None:
    """Adds a spelling for a node of this class. Fields with no slot are `fixed`, or have their default."""
    TEMPLATES[category].append(template)
    for items, flags in _variants(template):
        slots = [item.name for item in items if isinstance(item, TemplateSlot)]
        agree = (lambda _: agreement) if agreement else None
        parts = _fields_of(cls, slots, fixed | flags)
        FORMS[category].append(Production(items, cls, parts, fixed | flags, agree, spells=cls))


def custom(
    category: str,
    template: str,
    build: Callable[..., Any],
    parts: Callable[[Any], Parts | None] | None = None,
    agreement: Callable[[Any], Parts] | None = None,
) -> None:
    """Adds a spelling whose slots are not a node's fields.

    With no `parts` it is only read. A part that is empty is left out.
    """
    if parts:
        TEMPLATES[category].append(template)
        # An object of its own, by which the writer knows this template's variants.
        parts = partial(parts)
    for items, flags in _variants(template):
        slots = {item.name for item in items if isinstance(item, TemplateSlot)}
        filled = frozenset(slots | {name for name, is_there in flags.items() if is_there})
        FORMS[category].append(Production(items, build, parts, flags, agreement, filled=filled))


def same(category: str, template: str, is_written: bool = True, agreement: Parts | None = None) -> None:
    """Adds a spelling whose value is that of its one slot, `it`."""
    agree = (lambda _: agreement or {}) if agreement else None
    custom(category, template, lambda it: it, (lambda value: {"it": value}) if is_written else None, agree)


def values(category: str, spellings: dict[Any, str], agreement: Callable[[Any], Parts] | None = None) -> None:
    """Adds a spelling for each plain value. Further spellings of one follow ` ; `, and are only read."""
    for value, templates in spellings.items():
        first, *others = templates.split(" ; ")
        custom(category, first, partial(_itself, value), partial(_no_parts_if_equal, value), agreement)
        for other in others:
            custom(category, other, partial(_itself, value))


def _itself(value: object) -> object:
    return value


def _no_parts_if_equal(value: object, given: object) -> Parts | None:
    return {} if _are_equal(given, value) else None


def many(category: str, item: str, *separators: str, least: int = 1) -> None:
    """Adds a category that is a list of `item`."""
    words = tuple(
        tuple(each for each in map(_item, text.split()) if isinstance(each, TemplateWord)) for text in separators
    )
    LISTS[category] = Many(item, words or ((),), least)
