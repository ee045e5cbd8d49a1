"""Calling a judge, which opens a dispute at the move that the caller had just seen."""

from recorder.errors import RefusedError
from recorder.log.appending import Appended, Draft, Request, append
from recorder.log.current import LiveMatch
from recorder.log.disputes import still_open
from recorder.log.entries import latest_position, line_to
from recorder.store.database import Store
from schemas.log.bodies import DisputeBody, HearingBody, MoveBody
from schemas.log.entries import of_kind
from schemas.words.phrases import phrase


def callers(live: LiveMatch) -> list[str]:
    """Who is waiting for a judge: the table, or the seats that called."""
    return list(dict.fromkeys(each.body.called_by for each in still_open(live.log) if each.body.called_by))


def _last_move_at(live: LiveMatch, at: int | None) -> int:
    if at is None:
        return live.last_move
    if at >= len(live.log):
        raise RefusedError(phrase("live.unknown_position"))
    line = line_to(live.log, latest_position(live.log[: at + 1]).seq)
    return next(of_kind(reversed(line), MoveBody), line[0]).seq


def _move_call(draft: Draft, client_id: str, noticed: int) -> None:
    """Takes a call to another move, unless a judge has ruled on it or has said where it belongs."""
    log = draft.live.log
    placed = {
        each.body.dispute
        for each in of_kind(log, HearingBody)
        if (each.body.happened, each.body.noticed) != (None, None)
    }
    for call in still_open(log):
        is_meant = call.client_id == client_id and call.body.called_by
        if is_meant and call.seq not in placed and call.body.noticed != noticed:
            draft.log.append(HearingBody(call.seq, noticed, noticed))


def call_judge(store: Store, request: Request, note: str = "", at: int | None = None, earlier: str = "") -> Appended:
    """Calls a judge about the position `at`, by default the latest.

    A second call at the same move adds nothing, unless it has a note for the judge. `earlier` is the client id of a
    call that went ahead of its moves: that one is taken to this position, and none is opened.
    """

    def write(draft: Draft) -> None:
        live, actor = draft.live, draft.actor
        noticed = _last_move_at(live, at)
        if earlier:
            _move_call(draft, earlier, noticed)
        elif note or not any(each.body.called_by and each.body.noticed == noticed for each in still_open(live.log)):
            draft.log.append(DisputeBody(noticed, called_by=actor.seat or "table", note=draft.log.keep_any(note)))

    return append(store, request, ["call", note], write)
