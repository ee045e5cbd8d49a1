"""Parsing text by the forms. Where two parses fit, the one whose earlier parts are longer wins."""

from collections.abc import Collection, Sequence
from typing import Any, Final

from engine.model.abilities import Ref
from engine.script.phrases.selectors import Cards
from schemas.cards.edition_1.words import pieces, trait, unquoted_trait
from schemas.cards.fixed_form.forms import FORMS, LISTS, Many, NonsenseError, Parts, Production, TemplateWord
from schemas.cards.fixed_form.lookahead import NUMBER, OTHER, Item, categories_from, forms_from, vocabulary
from schemas.cards.fixed_form.tokens import tokens_of
from schemas.files.text import normalise

MOST_WORDS: Final = 400
MOST_CARDS: Final = 99
_DEEPEST: Final = 80
# By the word after its last, each parse's value.
Parses = dict[int, Any]


def _build(form: Production, matches: dict[int, Parts], found: Parses) -> None:
    for end, parts in matches.items():
        if end not in found:
            try:
                found[end] = form.build(**form.flags, **parts)
            except NonsenseError:
                continue


class Parser:
    """Parses one text as any category of the forms.

    `text` has had its names taken out, as `refs`. `own_name` is its card's, or None for effects entered by hand.
    """

    def __init__(self, text: str, refs: Sequence[Ref], traits: Collection[str], own_name: str | None) -> None:
        self.text = text
        self.tokens = tokens_of(text)
        if self.tokens and self.tokens[-1].word == ".":
            self.tokens.pop()
        # Of a longer one only the header is of use.
        self._is_too_long = len(self.tokens) > MOST_WORDS
        del self.tokens[MOST_WORDS:]
        self.words = tuple(token.word for token in self.tokens)
        known = vocabulary()
        self._ahead = [*(each if each in known else NUMBER if each.isdigit() else OTHER for each in self.words), OTHER]
        self._possible = [*map(categories_from, self._ahead)]
        self.refs, self.traits, self.own_name = refs, traits, own_name
        self._known: dict[tuple[str, int], Parses] = {}
        self._depth = self._furthest = 0

    def whole(self, category: str) -> Any:
        """The value of the whole text as this category, or None if it is not one."""
        return None if self._is_too_long else self.read(category, 0).get(len(self.tokens))

    @property
    def stopped_at(self) -> int:
        """The piece of the text that no form could get past, or 0 if they all fit and make no sense."""
        return self.tokens[self._furthest].at if self._furthest < len(self.tokens) else 0

    def read(self, category: str, at: int) -> Parses:
        """Every parse of this category that starts at token `at`, the longest first."""
        found = self._known.get((category, at))
        if found is None:
            if self._depth > _DEEPEST:
                return {}
            self._depth += 1
            found = self._parses(category, at)
            if len(found) > 1:
                found = {end: found[end] for end in sorted(found, reverse=True)}
            self._known[category, at] = found
            self._depth -= 1
        return found

    def _parses(self, category: str, at: int) -> Parses:
        if category in LISTS:
            return self._list(LISTS[category], at)
        if category not in FORMS:
            leaf: Parses = getattr(self, f"_{category}")(at) if at < len(self.tokens) else {}
            self._furthest = max([self._furthest, *leaf])
            return leaf
        found: Parses = {}
        # Forms that begin alike share the work.
        matched: dict[int, dict[int, Parts]] = {0: {at: {}}}
        for first, run in forms_from(category, self._ahead[at]):
            for form, steps in run:
                so_far = matched[0]
                for prefix, item in steps:
                    if prefix not in matched:
                        matched[prefix] = self._followed_by(so_far, item)
                    if not (so_far := matched[prefix]):
                        break
                if so_far:
                    _build(form, so_far, found)
                elif not matched[first]:
                    break
        return found

    def _followed_by(self, so_far: dict[int, Parts], item: Item) -> dict[int, Parts]:
        longer: dict[int, Parts] = {}
        for at, parts in so_far.items():
            if isinstance(item, TemplateWord):
                for sequence in item.by_first_token.get(self.words[at], ()) if at < len(self.words) else ():
                    if self.words[at : (end := at + len(sequence))] == sequence:
                        self._furthest = max(self._furthest, end)
                        longer.setdefault(end, parts)
            elif item.category in self._possible[at]:
                for end, value in self.read(item.category, at).items():
                    if end not in longer:
                        longer[end] = parts | {item.name: value}
        return longer

    def _after_any(self, separators: Sequence[Sequence[TemplateWord]], start: int) -> list[int]:
        ends: list[int] = []
        for words in separators:
            if not words or self._ahead[start] in words[0].by_first_token:
                so_far: dict[int, Parts] = {start: {}}
                for word in words:
                    so_far = self._followed_by(so_far, word)
                ends += so_far
        return ends

    def _list(self, many: Many, start: int) -> Parses:
        found: Parses = {}
        starts: dict[int, tuple[Any, ...]] = {start: ()}
        seen = {start}
        while starts:
            following: dict[int, tuple[Any, ...]] = {}
            for at, before in starts.items():
                for end, value in self.read(many.item, at).items() if many.item in self._possible[at] else ():
                    items = (*before, value)
                    if len(items) >= many.least:
                        found.setdefault(end, items)
                    for after in self._after_any(many.separators, end):
                        if after not in seen:
                            seen.add(after)
                            following[after] = items
            starts = following
        return found

    # The categories that are not forms.

    def _n(self, at: int) -> Parses:
        number = self.tokens[at].number
        return {} if number is None else {at + 1: number}

    def _word(self, at: int) -> Parses:
        token = self.tokens[at]
        return {at + 1: token.typed} if token.typed.isalpha() and token.word not in ("el", "de", "a", "esta") else {}

    def _name(self, at: int) -> Parses:
        ref = self.refs[self.tokens[at].name] if self.tokens[at].name >= 0 else None
        return {at + 1: ref.name} if ref and not (ref.owner or ref.nth or ref.zone) else {}

    def _ref(self, at: int) -> Parses:
        is_one = self.tokens[at].name >= 0 and self.own_name is None
        return {at + 1: self.refs[self.tokens[at].name]} if is_one else {}

    def _own_name(self, at: int) -> Parses:
        """The card's own name, which means "esta carta" (12.2)."""
        name = self._name(at).get(at + 1)
        return {at + 1: Cards("this")} if name and self.own_name and normalise(name) == normalise(self.own_name) else {}

    def _other_name(self, at: int) -> Parses:
        return self._name(at) if self.own_name is not None else {}

    def _trait(self, at: int) -> Parses:
        """Words such as "especie Humano", as their trait and their spelling."""
        kind, first = self.words[at], self.tokens[at].at + 1
        if kind not in ("especie", "bandera") or at + 1 == len(self.tokens):
            return {}
        if name := self._name(at + 1).get(at + 2):
            return {at + 2: (trait(kind, name), name)}
        if self.tokens[at + 1].name >= 0 or self.words[at + 1] in ("nombrada", "nombrado"):
            return {}
        rest = pieces(normalise(self.text))[first:]
        value, length = unquoted_trait(
            kind, rest[: self.tokens[-1].at + 1 - first], pieces(self.text)[first:], self.traits
        )
        end = next(
            (index for index, token in enumerate(self.tokens) if token.at >= first + length - 2), len(self.tokens)
        )
        return {end: (value, value.partition(":")[2].title())} if value else {}
