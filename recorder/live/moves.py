"""One line sent to a live match, by whoever may send it."""

from engine.model.moves import REMEDY_VERBS, RESULT_VERBS, Move
from recorder.errors import RefusedError
from recorder.live.lines import read_line
from recorder.live.roles import require_scribe, require_seat
from recorder.live.seats import AUTOMATIC, play_from_seat
from recorder.live.table import play_as_it_happened
from recorder.log.appending import Appended, Draft, Request, append
from recorder.log.summaries import find_match
from recorder.log.tournaments import readings_in_force
from recorder.store.database import Store
from schemas.words.phrases import phrase


def _adopt_precedents(store: Store, draft: Draft) -> None:
    """Changes the readings that precedents have set since the match was made."""
    start = draft.live.log[0]
    for name, value in readings_in_force(store, find_match(store, start.match).tournament, since=start.at).items():
        if getattr(draft.game.state.readings, name) != value:
            draft.play(Move("lee", "A", reading=(name, value)), author=AUTOMATIC, ruled=True)


def record_move(store: Store, request: Request, text: str) -> Appended:
    def write(draft: Draft) -> None:
        live, actor = draft.live, draft.actor
        if not live.game.state.asalto:
            _adopt_precedents(store, draft)
        if actor.seat:
            play_from_seat(draft, require_seat(live, actor), read_line(text, live.cards, actor).move)
            return
        line = read_line(text, live.cards, actor)
        if line.move.verb in REMEDY_VERBS:
            raise RefusedError(phrase("judging.needs_a_ruling"))
        if line.move.verb in RESULT_VERBS:
            draft.play(line.move, note=draft.log.keep_any(line.comment))
        else:
            require_scribe(live, actor)
            play_as_it_happened(draft, line.move, note=draft.log.keep_any(line.comment))

    return append(store, request, ["move", text], write)
