"""The catalogue of this folder's TOML files."""

import os
from pathlib import Path
from typing import Final

from schemas.words.phrases import Catalogue, Language

words: Final = Catalogue(Path(__file__).parent)


def say(language: Language, key: str, /, **values: object) -> str:
    return words(key, **values).say(language)


def usual_language() -> Language:
    """The language that the environment asks of a command."""
    chosen = (os.environ.get(name) for name in ("ACTA_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    return "en" if next(filter(None, chosen), "").lower().startswith("en") else "es"
