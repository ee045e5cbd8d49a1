"""Working out again, from a match's log, all that is derived from it."""

from engine.state import State
from recorder.judging.evidence import index_ruling
from recorder.log import line_of_play
from recorder.store.database import Store
from recorder.summaries import count_disputes, find_match, summarise
from schemas.entries import Entry


def derive(store: Store, log: list[Entry], state: State) -> None:
    """`state` is where its line of play leads."""
    match = log[0].match
    with store.writing():
        if store.execute("DELETE FROM summaries WHERE match = ?", match):
            store.execute("DELETE FROM search_terms WHERE number = (SELECT number FROM matches WHERE id = ?)", match)
        summarise(store, match, state, line_of_play(log))
        summary = find_match(store, match)
        count_disputes(store, summary, log)
        for body in (entry.body for entry in log if entry.kind == "ruling"):
            index_ruling(store, summary, body["dispute"], body.get("rules", []), body.get("cards", []))
