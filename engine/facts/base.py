from dataclasses import dataclass
from typing import Final

from engine.model.state import State

# The `why` of a fact that only writes down what is on the table, such as a typed position.
AS_SEEN: Final = "4.2:book"


@dataclass(slots=True)
class Fact:
    """Something that happened. `why` is the clause behind it.

    Fields are JSON values, and are stored in order under the class's name: add new ones last, with a default.
    `apply` decides nothing, so stored facts give the same board whatever becomes of the rules.
    """

    why: str

    def apply(self, state: State) -> None:
        """Makes this fact's change to the state. Some facts only explain, and change nothing."""
