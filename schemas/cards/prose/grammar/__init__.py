"""The patterns of printed text, each with what it means."""

# Importing them registers their rules.
from schemas.cards.prose.grammar import (
    amounts,
    asides,
    cards,
    changes,
    conditions,
    deeds,
    events,
    moving,
    players,
    restrictions,
    sentences,
)

__all__ = [
    "amounts",
    "asides",
    "cards",
    "changes",
    "conditions",
    "deeds",
    "events",
    "moving",
    "players",
    "restrictions",
    "sentences",
]
