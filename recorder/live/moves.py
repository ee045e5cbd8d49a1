"""One line sent to a live match, by whoever may send it."""

from engine.moves import RESULT_VERBS
from recorder.live.actors import require_scribe, require_seat
from recorder.live.appending import Draft, Receipt, Request, append
from recorder.live.lines import read_line
from recorder.live.seats import play_from_seat
from recorder.live.table import play_as_it_happened
from recorder.store.database import Store


def record_move(store: Store, request: Request, text: str) -> Receipt:
    def write(draft: Draft) -> None:
        live, actor = draft.live, draft.actor
        if actor.seat:
            play_from_seat(draft, require_seat(live, actor), read_line(text, live.cards, actor).move)
            return
        line = read_line(text, live.cards, actor)
        if line.move.verb in RESULT_VERBS:
            draft.play(line.move, **line.note(draft))
        else:
            require_scribe(live, actor)
            play_as_it_happened(draft, line.move, **line.note(draft))

    return append(store, request, ["move", text], write)
