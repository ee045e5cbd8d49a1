"""The one way into a live match's log: whole or not at all, once, and only on the position that its author saw."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from engine.game import Outcome, foresee
from engine.moves import Move
from recorder.errors import RefusedError
from recorder.live.actors import Actor, require_part
from recorder.live.current import LiveMatch, game_after, slot_of, unsettled
from recorder.live.refusals import StaleError, in_words
from recorder.log import LogWriter, latest_position, line_of_play, line_to, read_texts
from recorder.matches import played_with
from recorder.store.database import Store
from recorder.summaries import count_disputes, find_match, resummarise
from schemas.entries import POSITION_KINDS, Entry, canonical, digest
from schemas.notation.moves import write_move
from schemas.phrases import phrase


@dataclass(frozen=True, slots=True)
class Request:
    """`after` is the last entry that its author saw, or the client id of the request before it in their queue."""

    match: str
    actor: Actor
    client_id: str
    after: int | str | None = None


@dataclass(frozen=True, slots=True)
class Receipt:
    """`entry` is the last that the request appended, and `position` the one that the next move continues."""

    entry: int
    position: int


class Draft:
    """The entries of one request, with the game as they leave it."""

    def __init__(self, live: LiveMatch, request: Request) -> None:
        self.live = live
        self.actor = request.actor
        self.log = LogWriter(request.match, request.actor.author, live.log)
        self.log.position = unsettled(live.line)[-1].seq
        self.game = live.game
        self.is_ruling = False

    @property
    def line(self) -> list[Entry]:
        """The line of play, as far as the request has got."""
        return line_to(self.live.log + self.log.entries, self.log.position or 0)

    def go_to(self, position: int) -> None:
        self.log.position = position
        self.game = game_after(self.live.setup, self.line)

    def strike(self, lines: list[dict[str, str]], ruled: bool = False) -> None:
        self.log.append("strike", {"lines": lines} | ({"ruled": True} if ruled or self.is_ruling else {}), [])

    def play(
        self, move: Move, lenient: bool = False, replaces: int | None = None, author: str = "", **body: Any
    ) -> Outcome:
        with in_words():
            outcome = self.game.play(move, lenient)
        body |= {"line": write_move(move), "cards": outcome.cards, "implied": outcome.implied}
        # A move that a correction only plays again is still the table's.
        if self.is_ruling and replaces is None:
            body["ruled"] = True
        self.log.append("move", body, outcome.facts, replaces, author)
        return outcome


def require_fresh(live: LiveMatch, after: int | str | None) -> None:
    if after is None:
        return
    seen = next((entry.seq for entry in reversed(live.log) if after in (entry.seq, entry.client_id)), None)
    if seen is None:
        raise RefusedError(phrase("live.unknown_position"))
    if live.position > seen:
        raise StaleError(seen)


def _receipt(live: LiveMatch, entry: int) -> Receipt:
    return Receipt(entry, latest_position(live.log[: entry + 1]).seq)


def _save(store: Store, draft: Draft, request: Request, asked: str) -> LiveMatch:
    before, log, state = draft.live, draft.log, draft.game.state
    has_moved = any(entry.kind in POSITION_KINDS for entry in log.entries)
    goes_without_saying = not before.has_seats or before.line[-1].kind == "settle"
    if has_moved and state.under_way and goes_without_saying and max(state.score.values()):
        # Nobody records that the last blow went unanswered, and the Partida must still end.
        ahead = foresee(state)
        if ahead.partida_winner:
            state = ahead
            log.append("settle", {}, ahead.scratch.facts)
    log.answer(request.client_id, asked)
    log.save(store)
    entries, summary = before.log + log.entries, find_match(store, request.match)
    live = LiveMatch(entries, line_of_play(entries), before.cards, before.setup, draft.game)
    if has_moved:
        resummarise(store, summary, state, live.line, before.line)
    kinds = {entry.kind for entry in log.entries}
    if kinds & {"dispute", "ruling"}:
        count_disputes(store, summary, entries)
    if "card" in kinds or (live.has_seats and not live.setup.seated):
        live.cards, live.setup = played_with(store, entries)
        live.game = game_after(live.setup, unsettled(live.line))
    return live


def append(store: Store, request: Request, what: list[object], write: Callable[[Draft], None]) -> Receipt:
    """`what` is all that the request asks for. If `write` appends nothing, the match is as it was."""
    slot, asked = slot_of(store, request.match), digest(canonical(what))
    with slot.lock:
        live = slot.up_to_date(store)
        require_part(live, request.actor)
        facts_before = len(live.game.facts)
        try:
            with store.writing(request.match):
                live = slot.up_to_date(store)
                if first := next((entry for entry in live.log if entry.client_id == request.client_id), None):
                    if asked not in (
                        first.body["request"],
                        read_texts(store, request.match).get(first.body["request"]),
                    ):
                        raise RefusedError(phrase("live.reused_id"))
                    return _receipt(live, first.seq)
                require_fresh(live, request.after)
                draft = Draft(live, request)
                write(draft)
                if draft.log.entries:
                    live = _save(store, draft, request, asked)
        except BaseException:
            if slot.live and len(slot.live.game.facts) != facts_before:
                slot.live = None
            raise
        slot.live = live
        return _receipt(live, live.log[-1].seq)
