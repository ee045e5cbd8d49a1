"""Working out again, from a match's log, all that is derived from it."""

from contextlib import suppress

from engine.facts import fold
from engine.model.state import State
from recorder.log.entries import line_of_play, read_entries
from recorder.log.matches import played_with
from recorder.log.summaries import Tally, count_disputes, find_match, index_ruling, summarise
from recorder.store.database import Store
from schemas.log.entries import Entry
from schemas.words.errors import InputError


def derive(store: Store, log: list[Entry], state: State) -> None:
    """`state` is where its line of play leads."""
    match = log[0].match
    with store.writing():
        if store.execute("DELETE FROM summaries WHERE match = ?", match):
            store.execute("DELETE FROM search_terms WHERE number = (SELECT number FROM matches WHERE id = ?)", match)
        summarise(store, match, Tally().after(line_of_play(log), state, log[-1].seq).counting(log, state.setup))
        summary = find_match(store, match)
        count_disputes(store, summary, log)
        for body in (entry.body for entry in log if entry.kind == "ruling"):
            index_ruling(store, summary, body["dispute"], body.get("rules", []), body.get("cards", []))


def forget_derived(store: Store) -> None:
    for table in ("summaries", "search_terms", "shown_cards", "ruling_terms"):
        store.execute(f"DELETE FROM {table}")


def rebuild_match(store: Store, match: str) -> None:
    log = read_entries(store, match)
    derive(store, log, fold(played_with(store, log)[1], (fact for entry in line_of_play(log) for fact in entry.facts)))


def count_old_questions(store: Store) -> None:
    """An older release did not count doubtful findings, and upgrading the tables cannot: it takes the cards."""
    for row in store.rows("SELECT match FROM summaries WHERE doubtful IS NULL"):
        # A damaged log must not stop a server. Verifying reports it.
        with suppress(InputError, LookupError, TypeError, ValueError), store.writing(row["match"]):
            log = read_entries(store, row["match"])
            counted = Tally().counting(log, played_with(store, log)[1]).totals
            store.execute("UPDATE summaries SET doubtful = ? WHERE match = ?", counted.doubtful, row["match"])
