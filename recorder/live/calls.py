"""Calling a judge, which opens a dispute at the latest move."""

from recorder.log.appending import Appended, Draft, Request, append
from recorder.log.current import LiveMatch
from recorder.log.disputes import still_open
from recorder.store.database import Store
from schemas.log.entries import Entry


def open_calls(live: LiveMatch) -> list[Entry]:
    return [live.log[seq] for seq in still_open(live.log) if "called_by" in live.log[seq].body]


def call_judge(store: Store, request: Request, note: str = "") -> Appended:
    """A second call at the same move adds nothing, unless it has a note for the judge."""

    def write(draft: Draft) -> None:
        live, actor = draft.live, draft.actor
        noticed = live.last_move
        if note or all(call.body["noticed"] != noticed for call in open_calls(live)):
            said = {"note": draft.log.keep_text(note)} if note else {}
            draft.log.append("dispute", {"noticed": noticed, "called_by": actor.seat or "table"} | said, [])

    return append(store, request, ["call", note], write)
