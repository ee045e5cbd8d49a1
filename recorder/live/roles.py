"""Who may record a paper match or play from a seat, and until when."""

from datetime import timedelta
from typing import Final

from engine.facts import PartidaEnded
from engine.model.rulebook import rule_of
from engine.model.terms import Player
from recorder.errors import ForbiddenError, RefusedError
from recorder.log.actors import Actor, require_part
from recorder.log.current import LiveMatch
from recorder.store.stamps import timestamp
from schemas.words.phrases import phrase

# The last blow may be a slip of the finger, or be answered after all.
TIME_TO_CORRECT_THE_END: Final = timedelta(minutes=15)


def is_closed(live: LiveMatch) -> bool:
    """Whether only judges may change the record now."""
    ending = ((entry, fact) for entry in reversed(live.line) for fact in entry.facts if isinstance(fact, PartidaEnded))
    if not (live.game.state.partida_winner or live.is_settled) or not (found := next(ending, None)):
        return False
    entry, fact = found
    if rule_of(fact.why) == "11.3" or not live.is_recorded_live:
        return True
    return entry.at < timestamp(-TIME_TO_CORRECT_THE_END)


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
