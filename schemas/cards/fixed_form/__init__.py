"""The fixed form: one plain Spanish spelling for each construct of a script. It only ever grows."""

# Importing them registers their forms.
from schemas.cards.fixed_form import abilities, cards, changes, conditions, effects

__all__ = ["abilities", "cards", "changes", "conditions", "effects"]

from typing import Final

# The whole of a text that is left to people.
BY_HAND: Final = "a mano"
