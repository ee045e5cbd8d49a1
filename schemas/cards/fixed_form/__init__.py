"""The fixed form: one plain Spanish spelling for each construct of a script. It only ever grows."""

# Importing them registers their forms.
from schemas.cards.fixed_form import abilities, cards, changes, conditions, effects

__all__ = ["abilities", "cards", "changes", "conditions", "effects"]
