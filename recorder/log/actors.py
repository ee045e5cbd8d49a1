"""Who is at a match, and whether they take part in it or only watch."""

from dataclasses import dataclass

from engine.model.terms import PLAYERS, Player
from recorder.errors import ForbiddenError
from recorder.log.current import LiveMatch
from schemas.api.audiences import View
from schemas.words.phrases import phrase


@dataclass(frozen=True, slots=True)
class Actor:
    """Somebody at a match: an account or a link. `author` is how the log names them."""

    author: str
    view: View
    is_staff: bool = False
    turns_behind: int = 0

    @property
    def is_judge(self) -> bool:
        return self.view == "judge"

    @property
    def seat(self) -> Player | None:
        return next((player for player in PLAYERS if player == self.view), None)


def takes_part(live: LiveMatch, actor: Actor) -> bool:
    """Whether they record or play the match, rather than watch it."""
    return actor.is_judge or (bool(actor.seat) if live.has_seats else actor.view == "table")


def require_part(live: LiveMatch, actor: Actor) -> None:
    if not takes_part(live, actor):
        raise ForbiddenError(phrase("live.only_watching"))
