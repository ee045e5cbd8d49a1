"""Calling a judge, which opens a dispute at the latest move."""

from recorder.log.appending import Appended, Draft, Request, append
from recorder.log.current import LiveMatch
from recorder.log.disputes import still_open
from recorder.store.database import Store
from schemas.log.bodies import DisputeBody


def is_judge_called(live: LiveMatch) -> bool:
    return any(each.body.called_by for each in still_open(live.log))


def call_judge(store: Store, request: Request, note: str = "") -> Appended:
    """Calls a judge. A second call at the same move adds nothing, unless it has a note for the judge."""

    def write(draft: Draft) -> None:
        live, actor = draft.live, draft.actor
        noticed = live.last_move
        if note or not any(each.body.called_by and each.body.noticed == noticed for each in still_open(live.log)):
            draft.log.append(DisputeBody(noticed, called_by=actor.seat or "table", note=draft.log.keep_any(note)))

    return append(store, request, ["call", note], write)
