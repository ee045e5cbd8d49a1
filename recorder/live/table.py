"""A paper table: what happened is recorded, legal or not."""

from dataclasses import replace
from typing import Any

from engine.game import Outcome
from engine.model.moves import Move
from recorder.errors import IllegalError, RefusedError
from recorder.live.roles import require_scribe
from recorder.log.appending import Appended, Draft, Request, append
from recorder.store.database import Store
from schemas.cards.card_rows import pinned_row
from schemas.files.quotes import split_names
from schemas.files.text import normalise
from schemas.notation.headers import MOST_ADDED_CARDS
from schemas.words.phrases import phrase


def play_as_it_happened(draft: Draft, move: Move, **entry: Any) -> Outcome:
    try:
        return draft.play(move, lenient=True, **entry)
    except IllegalError:
        if move.verb != "apoyo":
            raise
    # The swap was made all the same, and a refusal would tell the opponent what is on the list.
    return draft.play(replace(move, off_list=True), lenient=True, **entry)


def add_card(store: Store, request: Request, values: dict[str, Any]) -> Appended:
    """A card that was added may be given again, to mend it, until a move names it."""

    def write(draft: Draft) -> None:
        live = draft.live
        require_scribe(live, draft.actor)
        cards = live.cards.with_card(values)
        name = cards.added[-1]
        if (earlier := live.cards.find(name)) and pinned_row(live.cards.specs[earlier]) != cards.added_rows()[-1]:
            lines = (entry.body["line"] for entry in live.line if entry.kind == "move")
            if any(normalise(typed) == normalise(name) for line in lines for typed in split_names(line)[1]):
                raise RefusedError(phrase("live.card_in_use", name=earlier))
        if sum(entry.kind == "card" for entry in live.log) >= MOST_ADDED_CARDS:
            raise RefusedError(phrase("live.too_many_cards", number=MOST_ADDED_CARDS))
        draft.log.append("card", {"card": cards.added_rows()[-1]}, [])

    return append(store, request, ["card", values], write)
