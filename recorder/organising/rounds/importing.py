"""Importing a file where nobody can be asked which table it is of, without counting a table twice."""

from collections.abc import Callable

from recorder.log.match_rows import last_number, set_replacement
from recorder.log.summaries import Summary, find_match
from recorder.organising.rounds.lookup import WhichTableError, matches_of_players
from recorder.organising.rounds.table_records import Placing, table_taken
from recorder.organising.rounds.tables import Seating, has_paired_tables
from recorder.store.database import Store
from schemas.words.phrases import Phrase, phrase


def _in_an_archive(store: Store, match: Summary) -> list[Phrase]:
    at = Seating.of(match)
    others = matches_of_players(store, match.tournament, at) if at.ronda else []
    return [table_taken(each) for each in others if each.id != match.id and at.clashes_with(Seating.of(each))][:1]


def _at_its_table(store: Store, match: Summary) -> list[Phrase]:
    try:
        return Placing(store, match.tournament, Seating.of(match), "", other_than=match.id).settle(match)
    except WhichTableError as question:
        set_replacement(store, match.id, "")
        return [phrase("setup.stored_aside", why=question.reason)]


def import_unasked(store: Store, keep: Callable[[], str]) -> tuple[str, list[Phrase]]:
    """Places the match that `keep` stores, if it is new. Returns its id, and what its importer should know."""
    with store.writing():
        known = last_number(store)
        match = find_match(store, keep())
        if match.number <= known:
            return match.id, []
        place = _at_its_table if has_paired_tables(store, match.tournament) else _in_an_archive
        return match.id, place(store, match)
