"""Wordings that the patterns read in one way, though a comma or a word's gender says that another may be meant."""

import re
from typing import Final

from engine.model.terms import Kind

# In "gana 2 de Poder Agresor, y PENETRAR si es Bestia", the condition may be of the last part alone.
_PAUSE_BEFORE_A_CONDITION: Final = re.compile(r", y (?!si |mientras )[^.;:,]* (si|mientras) ")
# After "el Portador", "no puede ser destruida" is of the Herramienta.
_CHANGE_OF_GENDER: Final = re.compile(r"\bportador [^:]*(\.| y) (no puede ser|cuando (sea|es)) \w+[ai]da\b")


def is_in_doubt(words: list[str], kind: Kind) -> bool:
    text = " ".join(words)
    return bool(_PAUSE_BEFORE_A_CONDITION.search(text) or (kind == "herramienta" and _CHANGE_OF_GENDER.search(text)))
