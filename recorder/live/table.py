"""A paper table: what happened is recorded, legal or not."""

from dataclasses import replace
from functools import partial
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
from schemas.log.bodies import CardBody
from schemas.notation.headers import MOST_ADDED_CARDS
from schemas.words.phrases import phrase


def play_as_it_happened(
    draft: Draft, move: Move, note: str | None = None, replaces: int | None = None, ruled: bool = False
) -> Outcome:
    """Plays a move, legal or not. Only one that is impossible is refused."""
    play = partial(draft.play, lenient=True, note=note, replaces=replaces, ruled=ruled)
    try:
        return play(move)
    except IllegalError:
        if move.verb != "apoyo":
            raise
    # The swap was made all the same, and a refusal would tell the opponent what is on the list.
    return play(replace(move, off_list=True))


def add_card(store: Store, request: Request, values: dict[str, Any]) -> Appended:
    """Adds a card to this match. It may be given again, to correct it, until a move names it."""

    def write(draft: Draft) -> None:
        live = draft.live
        require_scribe(live, draft.actor)
        cards = live.cards.with_card(values)
        name = cards.added[-1]
        earlier = live.cards.find(name)
        named = (normalise(typed) for line in live.lines.values() for typed in split_names(line)[1])
        if earlier and pinned_row(live.cards.specs[earlier]) != cards.added_rows()[-1] and normalise(name) in named:
            raise RefusedError(phrase("live.card_in_use", name=earlier))
        if sum(isinstance(entry.body, CardBody) for entry in live.log) >= MOST_ADDED_CARDS:
            raise RefusedError(phrase("live.too_many_cards", number=MOST_ADDED_CARDS))
        draft.log.append(CardBody(dict(cards.added_rows()[-1])))

    return append(store, request, ["card", values], write)
