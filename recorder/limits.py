"""How long a match may grow."""

from typing import Final

from recorder.errors import TooLargeError
from schemas.words.phrases import phrase

# A long Partida has 400, and a correction of its first move as many again.
MOST_ENTRIES: Final = 20_000
# So that a match which has reached the limit can still be ruled on and given its result.
KEPT_FOR_JUDGES: Final = 1_000


def require_room(entries: int, for_a_judge: bool = False) -> None:
    if entries > MOST_ENTRIES + KEPT_FOR_JUDGES * for_a_judge:
        raise TooLargeError(phrase("store.too_many_entries", number=MOST_ENTRIES))
