"""The vocabulary, as `vocabulary.toml` gives it."""

import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Any, Final

from schemas.cards.prose.words.conjugation import Forms, conjugated

_DATA: Final[dict[str, Any]] = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))
PHRASES: Final[dict[str, str]] = _DATA["phrases"]
NUMBERS: Final = {word: number for number, words in enumerate(_DATA["numbers"]) for word in words.split()}
ABBREVIATIONS: Final[dict[str, str]] = _DATA["abbreviations"]
NOT_AFTER_A_PRONOUN: Final = frozenset(_DATA["not_after_a_pronoun"].split())
FILLERS: Final[list[list[str]]] = [each.split() for each in _DATA["fillers"]]
LIMITING: Final = frozenset(_DATA["limiting"].split())
MEANINGS: Final = frozenset(_DATA["verbs"])


@cache
def verbs() -> dict[str, dict[str, Forms]]:
    """For each conjugated word, what it may mean, and in which forms."""
    found: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for meaning, entries in _DATA["verbs"].items():
        for entry in entries.split():
            for word, form in conjugated(entry, _DATA["irregular"]):
                found[word][meaning].add(form)
    return {word: {meaning: frozenset(forms) for meaning, forms in each.items()} for word, each in found.items()}
