"""Writing a script as text, by the forms."""

import re
from functools import cache
from typing import Any, Final, NamedTuple

from engine.model.abilities import Ref
from engine.script.effects.granting import Grant
from schemas.cards.fixed_form.forms import FORMS, LISTS, Many, Parts, Production, TemplateWord
from schemas.cards.fixed_form.tokens import INFINITIVES
from schemas.files.quotes import NAME, quoted

# The words after one of these agree with it.
_HEADS: Final = frozenset({"cards", "pointed", "clase", "matching", "threatened", "who", "count", "n"})
_TIDYING: Final = (
    (re.compile(r"\b([Aa]) el\b"), r"\1l"),
    (re.compile(r"\b([Dd])e el\b"), r"\1el"),
    (re.compile(r" ([,.:;)\]])"), r"\1"),
    (re.compile(r"([(\[]) "), r"\1"),
    (re.compile(r"(?<=[a-z]) / (?=[A-ZÁ]{6})"), "/ "),
    (re.compile(r"([+-]) 1 / ([+-]) 1"), r"\g<1>1/\g<2>1"),
    (re.compile(r"\by (?=[iI])"), "e "),
)
_SENTENCE_START: Final = re.compile(r"(?:^|[.:•\]] )[a-zá-ú]")


class _Name(str):
    """A name in the written text, which is kept as it is while the words around it are tidied."""

    __slots__ = ()


class _Agreement(NamedTuple):
    """The gender, number and person that the next words agree with."""

    masculine: bool = False
    plural: bool = False
    second: bool = False

    def of(self, word: TemplateWord) -> str:
        forms = word.forms
        if len(forms) == 4:
            return forms[self.masculine + 2 * self.plural]
        return forms[2] if self.second and len(forms) == 3 else forms[self.plural and len(forms) > 1]


_Written = tuple[list[str], _Agreement] | None


def _leaf(category: str, value: Any, agreement: _Agreement) -> _Written:
    if category == "n" and type(value) is int:
        return [str(value)], agreement._replace(plural=value != 1, second=False)
    if category == "word" and isinstance(value, str) and value.isalpha():
        return [_Name(value)], agreement
    if category == "name" and isinstance(value, str):
        return [_Name(quoted(value))], agreement
    if category == "ref" and isinstance(value, Ref):
        return [_Name(quoted(value.name))], agreement
    if category == "trait" and value[0].startswith(("especie:", "bandera:")):
        return [value[0].partition(":")[0], _Name(quoted(value[1]))], agreement
    return None


def _list(many: Many, items: Any, agreement: _Agreement) -> _Written:
    if not isinstance(items, tuple) or len(items) < many.least:
        return None
    words: list[str] = []
    for index, item in enumerate(items):
        written = _write(many.item, item, agreement)
        if written is None:
            return None
        # After a card's changes, "y" would be read as one more of them.
        is_after_changes = (
            many.item == "clause" and index and isinstance(getattr(items[index - 1], "effect", items[index - 1]), Grant)
        )
        separator = many.separators[1 if is_after_changes else 0] if index else ()
        is_infinitive = many.item == "price"
        words += [*(word.forms[0] for word in separator), *written[0]]
        if is_infinitive:
            first = len(words) - len(written[0])
            words[first] = INFINITIVES.get(words[first], words[first])
    return words, agreement


@cache
def _forms_for(category: str, cls: type) -> list[Production]:
    return [form for form in FORMS[category] if form.spells in (None, cls)]


def _filled(parts: Parts, flags: Parts) -> set[str]:
    return {name for name, part in parts.items() if (part if name in flags else part not in (None, (), ""))}


def _by_any_form(category: str, value: Any, agreement: _Agreement) -> _Written:
    cls: type = type(value)
    taken_by, parts, filled = None, None, set[str]()
    for form in _forms_for(category, cls):
        if form.parts is None:
            continue
        # The variants of a template follow each other, and take a value apart alike.
        if form.parts is not taken_by:
            taken_by, parts = form.parts, form.parts(value)
            filled = _filled(parts, form.flags) if parts and form.filled is not None else set()
        fits = form.filled is None or form.filled == filled
        if parts is not None and fits and (written := _by_form(form, value, parts, agreement)):
            return written
    return None


def _by_form(form: Production, value: Any, parts: Parts, agreement: _Agreement) -> _Written:
    if form.agreement:
        agreement = agreement._replace(**form.agreement(value))
    words: list[str] = []
    for item in form.items:
        if isinstance(item, TemplateWord):
            words += [agreement.of(item)] * item.is_written
            continue
        written = _write(item.category, parts[item.name], agreement)
        if written is None:
            return None
        words += written[0]
        agreement = written[1] if item.category in _HEADS else agreement
    return words, agreement


def _write(category: str, value: Any, agreement: _Agreement) -> _Written:
    if category in LISTS:
        return _list(LISTS[category], value, agreement)
    if category not in FORMS:
        return _leaf(category, value, agreement)
    return _by_any_form(category, value, agreement)


def write(category: str, value: Any, capitals: bool = True) -> str | None:
    """Spells a value as this category, or gives None if no form spells it."""
    written = _write(category, value, _Agreement())
    if written is None:
        return None
    names = iter([word for word in written[0] if isinstance(word, _Name)])
    text = " ".join(NAME if isinstance(word, _Name) else word for word in written[0])
    for pattern, tidy in _TIDYING:
        text = pattern.sub(tidy, text)
    if capitals:
        text = _SENTENCE_START.sub(lambda start: start[0].upper(), text)
    return re.sub(NAME, lambda _: next(names), text)
