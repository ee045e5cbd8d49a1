"""Patterns of words, and the grammar that is made of them.

A pattern is written without accents, with spaces between its parts:

- `carta+` may be plural, and `tuy~` has any gender and number. `el` is any definite article, and `un` any indefinite.
- `-la`, `-le`, `-se` and `-te` are pronouns, which follow their verb wherever the text had them.
- `@draw` is a verb of that meaning in the present, future, imperative, infinitive or gerund, and gives `form`.
  `@draw.part` is one of `conjugation.GROUPS`, and `@draw.now.` with a last dot does not give its form.
- `$opponent` is a phrase of the vocabulary. `{cards:object}` is a part of that category, and `{count}` of its name's.
- `( a | b )` is either, `[ a ]` may be left out, and `< a & [ b ] >` comes in any order. `!flag` makes that part true.
- `\\(` is the mark itself.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Final, TypeVar

from schemas.cards.prose.words.conjugation import GROUPS, Forms
from schemas.cards.prose.words.vocabulary import MEANINGS, PHRASES

Build = Callable[..., Any]
_Way = TypeVar("_Way")
_PART: Final = re.compile(r"\\.|[()\[\]<>|&]|[^\s()\[\]<>|&]+")
_CLOSING: Final = {"(": ")", "[": "]", "<": ">"}
_ARTICLES: Final = {"el": "el la los las", "un": "un una uno 1", "-la": "-la -lo -las -los", "-le": "-le -les"}


def _add_ways(own: dict[str, list[_Way]], theirs: dict[str, list[_Way]]) -> None:
    for key, ways in theirs.items():
        known = own.get(key, [])
        own[key] = [*known, *(way for way in ways if way not in known)]


@dataclass(slots=True, eq=False)
class State:
    """A point in some patterns, with the ways on from it."""

    words: dict[str, list["State"]] = field(default_factory=dict)
    # By meaning: the forms allowed, whether the form is given, and the next state.
    verbs: dict[str, list[tuple[Forms, bool, "State"]]] = field(default_factory=dict)
    # By category: the part's name, and the next state.
    slots: dict[str, list[tuple[str, "State"]]] = field(default_factory=dict)
    flags: list[tuple[str, "State"]] = field(default_factory=list)
    builds: list[Build] = field(default_factory=list)

    def absorb(self, other: "State") -> None:
        _add_ways(self.words, other.words)
        _add_ways(self.verbs, other.verbs)
        _add_ways(self.slots, other.slots)
        self.flags += [each for each in other.flags if each not in self.flags]
        self.builds += [each for each in other.builds if each not in self.builds]


@dataclass(frozen=True, slots=True)
class _Group:
    """What is between brackets: its `bracket`, and the sequences that `|` or `&` part."""

    bracket: str
    sequences: tuple[tuple["_Group | str", ...], ...]


GRAMMAR: Final[dict[str, State]] = defaultdict(State)
# Every word that some pattern has.
KNOWN_WORDS: Final[set[str]] = set()


def _group(parts: Iterator[str], bracket: str) -> _Group:
    sequences: list[list[_Group | str]] = [[]]
    for part in parts:
        if part == _CLOSING[bracket]:
            break
        if part in ("|", "&"):
            sequences.append([])
        elif part in _CLOSING:
            sequences[-1].append(_group(parts, part))
        else:
            sequences[-1].append(_parsed(PHRASES[part[1:]]) if part[0] == "$" else part)
    return _Group(bracket, tuple(map(tuple, sequences)))


@cache
def _parsed(pattern: str) -> _Group:
    return _group(iter(_PART.findall(pattern)), "(")


def _spellings(word: str) -> list[str]:
    if word in _ARTICLES:
        return _ARTICLES[word].split()
    if word[0] == "\\" or len(word) == 1:
        return [word[-1]]
    if word[-1] == "+":
        return [word[:-1], word[:-1] + ("s" if word[-2] in "aeiou" else "es")]
    return [word[:-1] + ending for ending in ("o", "a", "os", "as")] if word[-1] == "~" else [word.lstrip("=")]


def _leaf(part: str, then: State) -> State:
    if part[0] == "{":
        name, _, category = part[1:-1].partition(":")
        return State(slots={category or name: [(name, then)]})
    if part[0] == "@":
        meaning, _, group = part[1:].partition(".")
        assert meaning in MEANINGS, part
        gives_form = not part.endswith(".") and group != "part"
        return State(verbs={meaning: [(GROUPS[group.rstrip(".")], gives_form, then)]})
    if part[0] == "!" and len(part) > 1:
        return State(flags=[(part[1:], then)])
    KNOWN_WORDS.update(words := _spellings(part))
    return State(words={word: [then] for word in words})


def _sequence(items: tuple[_Group | str, ...], then: State) -> State:
    for item in reversed(items):
        then = _leaf(item, then) if isinstance(item, str) else _compiled(item, then)
    return then


def _in_any_order(group: _Group, then: State) -> State:
    def is_optional(index: int) -> bool:
        first, *others = group.sequences[index]
        return not others and isinstance(first, _Group) and first.bracket == "["

    def said(index: int) -> tuple[_Group | str, ...]:
        first = group.sequences[index][0]
        is_bracketed = isinstance(first, _Group) and is_optional(index)
        return (_Group("(", first.sequences),) if isinstance(first, _Group) and is_bracketed else group.sequences[index]

    @cache
    def with_left(left: frozenset[int]) -> State:
        state = State()
        if all(map(is_optional, left)):
            state.absorb(then)
        for index in sorted(left):
            state.absorb(_sequence(said(index), with_left(left - {index})))
        return state

    return with_left(frozenset(range(len(group.sequences))))


def _compiled(group: _Group, then: State) -> State:
    if group.bracket == "<":
        return _in_any_order(group, then)
    state = State()
    for sequence in (*group.sequences, *([()] if group.bracket == "[" else [])):
        state.absorb(_sequence(sequence, then))
    return state


def rule(category: str, pattern: str, build: Build | None = None) -> None:
    """Adds a way to say something of this category. `build` makes its value, which by default is its part `it`."""
    GRAMMAR[category].absorb(_compiled(_parsed(pattern), State(builds=[build or _it])))


def _it(it: object, **_: object) -> object:
    return it


def values(category: str, patterns: dict[Any, str]) -> None:
    """Adds a pattern for each plain value."""
    for value, pattern in patterns.items():
        rule(category, pattern, _always(value))


def _always(value: object) -> Build:
    return lambda **_: value


def listed(category: str, item: str, separator: str) -> None:
    """Adds a category that is a tuple of one or more `item`. Commas part them, and `separator` at least the last."""
    rule(category, f"{{first:{item}}}", lambda first: (first,))
    rule(category, f"{{it:several_{category}}}")
    pair = f"{{first:{item}}} [,] ( {separator} ) {{rest:{category}}}"
    for pattern in (pair, f"{{first:{item}}} , {{rest:several_{category}}}"):
        rule(f"several_{category}", pattern, lambda first, rest, **_: (first, *rest))
