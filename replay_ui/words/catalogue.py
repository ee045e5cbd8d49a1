import os
from pathlib import Path
from typing import Final

from schemas.words.phrases import Catalogue, Language

words: Final = Catalogue(Path(__file__).parent)


def usual_language() -> Language:
    """For a terminal."""
    chosen = (os.environ.get(name) for name in ("ACTA_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    return "en" if next(filter(None, chosen), "").lower().startswith("en") else "es"
