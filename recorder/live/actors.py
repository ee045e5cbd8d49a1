"""Who is at a live match, and whether they may still record it."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Final, Self

from engine.facts import PartidaEnded
from engine.model.rulebook import rule_of
from engine.model.terms import PLAYERS, Player
from recorder.accounts import JUDGES, Account
from recorder.errors import ForbiddenError, RefusedError
from recorder.links import Link
from recorder.live.current import LiveMatch
from recorder.stamps import timestamp
from schemas.api.audiences import View
from schemas.words.phrases import phrase

# The last blow may be a slip of the finger, or be answered after all.
TIME_TO_MEND_THE_END: Final = timedelta(minutes=15)


@dataclass(frozen=True, slots=True)
class Actor:
    """`author` is how the log names them."""

    author: str
    view: View
    is_staff: bool = False
    turns_behind: int = 0

    @classmethod
    def of_account(cls, account: Account, tournament: str) -> Self:
        return cls(account.id, "judge" if account.role_in(tournament) in JUDGES else "table", is_staff=True)

    @classmethod
    def of_link(cls, link: Link) -> Self:
        return cls(f"link:{link.id}", link.view, turns_behind=link.turns_behind)

    @property
    def is_judge(self) -> bool:
        return self.view == "judge"

    @property
    def seat(self) -> Player | None:
        return next((player for player in PLAYERS if player == self.view), None)


def is_closed(live: LiveMatch) -> bool:
    """Whether only judges may change the record now."""
    ending = ((entry, fact) for entry in reversed(live.line) for fact in entry.facts if isinstance(fact, PartidaEnded))
    if not (live.game.state.partida_winner or live.line[-1].kind == "settle") or not (found := next(ending, None)):
        return False
    entry, fact = found
    if rule_of(fact.why) == "11.3" or not live.is_recorded_live:
        return True
    return entry.at < timestamp(-TIME_TO_MEND_THE_END)


def takes_part(live: LiveMatch, actor: Actor) -> bool:
    """Whether they record or play the match, rather than watch it."""
    return actor.is_judge or (bool(actor.seat) if live.has_seats else actor.view == "table")


def require_part(live: LiveMatch, actor: Actor) -> None:
    if not takes_part(live, actor):
        raise ForbiddenError(phrase("live.only_watching"))


def require_scribe(live: LiveMatch, actor: Actor) -> None:
    require_part(live, actor)
    if actor.seat:
        raise ForbiddenError(phrase("live.paper_only"))
    if live.has_seats:
        raise RefusedError(phrase("live.seats_only"))
    if not actor.is_judge and is_closed(live):
        raise ForbiddenError(phrase("live.closed"))


def require_seat(live: LiveMatch, actor: Actor) -> Player:
    require_part(live, actor)
    if not actor.seat:
        raise ForbiddenError(phrase("live.not_a_seat"))
    return actor.seat
