"""Finding every way in which tokens fit the grammar."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from schemas.cards.prose.words.conjugation import Forms
from schemas.cards.prose.words.patterns import GRAMMAR, State
from schemas.cards.prose.words.tokens import Token
from schemas.cards.prose.words.vocabulary import verbs

# No printed card comes near these. They are counts, not times, so that a text reads the same on any machine.
_MOST_STEPS: Final = 60_000
_DEEPEST: Final = 150
# By the token after its last, the values of each parse. The inner dict is a set that keeps its order.
Parses = dict[int, dict[Any, None]]
_NO_PARSES: Final[Parses] = {}


class NonsenseError(Exception):
    """The words fit a pattern, but nobody could mean that by them."""


class TooIntricateError(Exception):
    """The text has more ways to be read than are worth following."""


def _forms_at(tokens: Sequence[Token], at: int) -> Mapping[str, Forms]:
    """By meaning, the forms that this word may be. "La sepulta" is no order, and "sepúltala" is nothing else."""
    verb, meanings = tokens[at], verbs().get(tokens[at].word, {})
    pronoun = next((each for each in tokens[at + 1 : at + 2] if each.word[0] == "-" and each.word[1:]), None)
    # So is "robá".
    if pronoun is None and (verb.printed[-1:].lower() not in ("á", "é", "í") or "be_at" in meanings):
        return meanings
    impossible = "imp" if pronoun and pronoun.start < verb.start else "3"
    return {meaning: forms - {impossible} if {"imp", "3"} <= forms else forms for meaning, forms in meanings.items()}


class Chart:
    """The parses of one text. `given` has, by category and first token, those that are not made by patterns."""

    def __init__(self, tokens: Sequence[Token], given: Mapping[tuple[str, int], Parses]) -> None:
        self._words = [*(token.word for token in tokens), ""]
        self._verbs = [*(_forms_at(tokens, at) for at in range(len(tokens))), {}]
        self._known = dict(given)
        self._steps = self._depth = 0
        # The first token that no pattern got past.
        self.furthest = 0

    def whole(self, category: str) -> list[Any]:
        return [*self.parses(category, 0).get(len(self._words) - 1, ())]

    def parses(self, category: str, start: int) -> Parses:
        found = self._known.get((category, start))
        if found is None:
            self._depth += 1
            if self._steps > _MOST_STEPS or self._depth > _DEEPEST:
                raise TooIntricateError
            state = GRAMMAR.get(category)
            found = self._known[category, start] = self._matches(state, start) if state else _NO_PARSES
            self._depth -= 1
        return found

    def _matches(self, first: State, start: int) -> Parses:
        found: Parses = {}
        ahead: list[tuple[State, int, dict[str, Any]]] = [(first, start, {})]
        while ahead:
            state, at, parts = ahead.pop()
            self._steps += 1
            if self._steps > _MOST_STEPS:
                raise TooIntricateError
            if at > self.furthest:
                self.furthest = at
            for following in state.words.get(self._words[at], ()):
                ahead.append((following, at + 1, parts))
            if state.verbs:
                self._past_a_verb(state, at, parts, ahead)
            for category, ways in state.slots.items():
                for end, meanings in self.parses(category, at).items():
                    ahead += [(after, end, parts | {name: each}) for name, after in ways for each in meanings]
            for name, following in state.flags:
                ahead.append((following, at, parts | {name: True}))
            for build in state.builds:
                try:
                    value = build(**parts)
                except NonsenseError:
                    continue
                found.setdefault(at, {})[value] = None
        return found

    def _past_a_verb(
        self, state: State, at: int, parts: dict[str, Any], ahead: list[tuple[State, int, dict[str, Any]]]
    ) -> None:
        for meaning, forms in self._verbs[at].items():
            for allowed, gives_form, following in state.verbs.get(meaning, ()):
                if form := forms & allowed:
                    ahead.append((following, at + 1, {"form": form} | parts if gives_form else parts))
