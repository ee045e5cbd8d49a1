"""A result that a judge reports for a table, which need have no moves."""

from recorder.errors import RefusedError
from recorder.live.correcting.undoing import strike_back_to
from recorder.live.lines import read_line
from recorder.log.appending import Appended, Draft, Request, append
from recorder.log.summaries import find_match
from recorder.organising.rounds.tables import OF_THE_PARTIDA, refresh_tables
from recorder.store.database import Store
from schemas.notation.lines.moves import read_move
from schemas.words.phrases import phrase


def report_result(store: Store, request: Request, line: str | None) -> Appended:
    """Reports a result, and strikes any that was reported before. With no line, it only strikes that."""

    def write(draft: Draft) -> None:
        cards, last = draft.live.cards, draft.live.log[draft.live.last_move]
        earlier = read_move(last.line, cards) if last.line else None
        if earlier and earlier.verb in OF_THE_PARTIDA and not last.is_ruled:
            strike_back_to(draft, last.seq, "corrected")
        elif line is None:
            raise RefusedError(phrase("setup.no_result"))
        if line is not None:
            if (move := read_line(line, cards, draft.actor).move).verb not in OF_THE_PARTIDA:
                raise RefusedError(phrase("setup.not_a_result"))
            draft.play(move)

    appended = append(store, request, ["result", line], write)
    if line is None:
        # While it had a result, the table took no new list or card.
        refresh_tables(store, find_match(store, request.match).tournament, request.actor.author)
    return appended
