"""The links that a round's slips carry."""

from recorder.access.links import has_seats, make_link
from recorder.log.summaries import Summary
from recorder.organising.rounds import tables_of
from recorder.store.database import Store


def slip_links(store: Store, tournament: str, ronda: str, author: str) -> list[tuple[Summary, str]]:
    """A new one for each paper table that has no result, since a token cannot be read back. Earlier ones still work."""
    with store.writing():
        tables = (
            each for each in tables_of(store, tournament, ronda) if not (each.winner or has_seats(store, each.id))
        )
        return [(each, make_link(store, each.id, "table", made_by=author)) for each in tables]
