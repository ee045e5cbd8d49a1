"""4.1 and 12.29: the spaces that cards take on a Tablero."""

from typing import Final

from engine.model.nodes import node, within
from engine.model.state import Card, State
from engine.model.terms import TABLERO_SPACES, Player
from engine.script.restrictions import OwnRule

_MEMORY: Final = "spaces"


@node
class TakesSpaces(OwnRule):
    """The card takes so many spaces whenever it stands, in place of one."""

    spaces: int

    @property
    def memory(self) -> str:
        return _MEMORY


def spaces_of(card: Card) -> int:
    return within(card.spec.continuous, TakesSpaces)[0].spaces if _MEMORY in card.spec.memory else 1


def has_room(state: State, player: Player, card: Card, leaving: Card | None = None) -> bool:
    """Whether the card could stand on the player's Tablero, once `leaving` has left it."""
    standing = state.sides[player].shown["standing"]
    if _MEMORY not in state.setup.memory:
        return len(standing) - (leaving is not None) < TABLERO_SPACES
    needed = spaces_of(card)
    return not needed or needed + sum(spaces_of(each) for each in standing if each is not leaving) <= TABLERO_SPACES
