"""The coin and the shuffle of a seeded match, which anyone can check with SHA-256."""

from collections.abc import Iterable
from hashlib import sha256

from engine.model.terms import Player


def _number(text: str) -> int:
    return int.from_bytes(sha256(text.encode()).digest(), "big")


def coin_winner(seed: str) -> Player:
    return "B" if _number(f"{seed}|moneda") % 2 else "A"


def rolled(seed: str, asalto: int, earlier_rolls: int, faces: int) -> int:
    """A coin, a die or a random card, counted from 0 (12.13)."""
    return _number(f"{seed}|{asalto}|azar|{earlier_rolls}") % faces


def shuffled(names: Iterable[str], seed: str, asalto: int, player: Player, earlier_shuffles: int) -> list[str]:
    """The order that the seed gives these cards, from the top."""
    mazo = sorted(names)
    prefix = f"{seed}|{asalto}|{player}|{earlier_shuffles}|"
    for i in range(len(mazo) - 1, 0, -1):
        j = _number(f"{prefix}{i}") % (i + 1)
        mazo[i], mazo[j] = mazo[j], mazo[i]
    return mazo
