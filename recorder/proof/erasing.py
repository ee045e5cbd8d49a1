"""Erasing a name or a note. The log holds only their salted digests, so its chain is untouched."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from engine.model.terms import PLAYERS
from recorder.errors import NotFoundError, UnfinishedError
from recorder.log.deriving import index_heading
from recorder.log.entries import read_disputes_and_rulings, read_entries, read_start, read_texts
from recorder.log.match_rows import erase_texts, keep_nameless_text
from recorder.log.summaries import find_match
from recorder.proof.names import Name
from recorder.store.database import Store
from schemas.files.text import normalise, suggestion
from schemas.log.bodies import RulingBody, dump_body
from schemas.log.entries import of_kind, text_fields
from schemas.words.errors import excerpt
from schemas.words.phrases import phrase

# These say where the match belongs. A player's name is erased for the whole tournament instead.
_HEADING = ("Torneo", "Ronda", "Mesa", *PLAYERS)
_COPIES_OF_A_REASON = (("penalties", "reason"), ("penalties", "lifted_because"), ("precedents", "text"))


@dataclass(frozen=True, slots=True)
class Note:
    """A free text that can be erased. `field` is its entry's, or the name of a header."""

    match: str
    entry: int
    field: str
    key: str
    text: str


def notes_of(store: Store, match: str) -> list[Note]:
    texts = read_texts(store, match)
    notes = {
        key: Note(match, entry.seq, name, key, texts[key])
        for entry in read_entries(store, match, with_facts=False)
        for name, key in text_fields(dump_body(entry.body))
        if texts.get(key) and name not in _HEADING
    }
    return list(notes.values())


def _erase(store: Store, match: str, keys: list[str]) -> None:
    """Erases texts, and what each request asked for, which could confirm a guess at them."""
    unwanted = {*keys, *(entry.body.request for entry in read_entries(store, match, with_facts=False))}
    erase_texts(store, match, [key for key in read_texts(store, match) if key in unwanted])


def unfinished(store: Store) -> dict[str, list[Note]]:
    """The erasures whose text the files may still hold, by subject, each with the notes that still name it."""
    return {
        row["subject"]: [
            note for match, key in json.loads(row["notes"]) for note in notes_of(store, match) if note.key == key
        ]
        for row in store.rows("SELECT subject, notes FROM unfinished_erasures ORDER BY subject")
    }


def is_being_erased(store: Store, tournament: str, player: str) -> bool:
    sql = "SELECT 1 FROM unfinished_erasures JOIN players ON id = subject WHERE tournament = ? AND id = ?"
    return store.row(sql, tournament, player) is not None


def _leave_unfinished(store: Store, subject: str, left: Iterable[Note] = ()) -> None:
    notes = json.dumps([(each.match, each.key) for each in left])
    store.insert("unfinished_erasures", [{"subject": subject, "notes": notes}], unless_there=True)


def finish_erasing(store: Store) -> list[Note]:
    """Overwrites in the files all that has been erased, and returns the notes that still have a word of a name."""
    erasures = unfinished(store)
    if not store.forget_deleted():
        raise UnfinishedError(phrase("erase.unfinished"))
    for subject in erasures:
        store.execute("DELETE FROM unfinished_erasures WHERE subject = ?", subject)
    return [note for notes in erasures.values() for note in notes]


def erase_notes(store: Store, match: str, entry: int, key: str | None = None) -> list[Note]:
    """Erases an entry's notes, or one of them, and the copies that penalties and precedents keep of a reason."""
    subject = f"{match} {entry}"
    with store.writing():
        notes = [each for each in notes_of(store, match) if each.entry == entry and key in (None, each.key)]
        if not notes and subject not in unfinished(store):
            raise NotFoundError(phrase("erase.no_note", entry=entry))
        _erase(store, match, [each.key for each in notes])
        for text in (each.text for each in notes):
            for table, column in _COPIES_OF_A_REASON:
                store.execute(f"UPDATE {table} SET {column} = '' WHERE match = ? AND {column} = ?", match, text)
        _leave_unfinished(store, subject)
    finish_erasing(store)
    return notes


def _take_out_of_rulings(store: Store, tournament: str, player: str, name: Name, own_matches: Collection[str]) -> None:
    """Takes a name out of all that judges have written for others to read: reasons, penalties and precedents."""
    for table, column in (*_COPIES_OF_A_REASON, ("precedents", "title")):
        for row in store.rows(f"SELECT * FROM {table} WHERE tournament = ? AND {column} != ''", tournament):
            is_about_them = row["match"] in own_matches or row.get("player") == player
            if (text := name.taken_out_of(row[column], is_about_them)) != row[column]:
                store.execute(f"UPDATE {table} SET {column} = ? WHERE id = ?", text, row["id"])
    for match in (row["id"] for row in store.rows("SELECT id FROM matches WHERE tournament = ?", tournament)):
        texts = read_texts(store, match)
        for key in {each.body.reason for each in of_kind(read_disputes_and_rulings(store, match), RulingBody)}:
            if key in texts and (text := name.taken_out_of(texts[key], match in own_matches)) != texts[key]:
                _erase(store, match, [key])
                keep_nameless_text(store, match, key, text)


def _other_names(store: Store, tournament: str, player: str) -> list[str]:
    players = store.rows("SELECT name FROM players WHERE tournament = ? AND id != ?", tournament, player)
    cards = store.rows("SELECT name FROM shown_cards WHERE tournament = ?", tournament)
    return [row["name"] for row in (*players, *cards)]


def _erase_name(store: Store, player: str) -> list[Note]:
    [row] = store.rows("SELECT tournament, name FROM players WHERE id = ?", player)
    store.execute("UPDATE players SET name = '', name_key = '' WHERE id = ?", player)
    sql = "SELECT id, player_a FROM matches WHERE ? IN (player_a, player_b)"
    seats = {each["id"]: "A" if each["player_a"] == player else "B" for each in store.rows(sql, player)}
    # A log keeps the name that it started with, whatever the roster has said since.
    spellings = {row["name"]}
    for match, seat in seats.items():
        keys, texts = [key for name, key in read_start(store, match).headers if name == seat], read_texts(store, match)
        spellings.update(texts.get(key, "") for key in keys)
        _erase(store, match, keys)
        if store.row("SELECT 1 FROM summaries WHERE match = ?", match):
            index_heading(store, find_match(store, match), former_name=row["name"])
    name = Name(spellings, _other_names(store, row["tournament"], player))
    _take_out_of_rulings(store, row["tournament"], player, name, seats)
    return [note for match in seats for note in notes_of(store, match) if name.taken_out_of(note.text) != note.text]


def erase_player(store: Store, *players: str) -> list[Note]:
    """Erases names, and returns the private notes that still have a word of one. Their matches and penalties stay."""
    with store.writing():
        for player in players:
            _leave_unfinished(store, player, _erase_name(store, player))
        erasures = unfinished(store)
    finish_erasing(store)
    return [note for player in players for note in erasures[player]]


def players_called(store: Store, name: str, tournament: str | None = None) -> list[str]:
    """The ids of the players of that name: in every tournament, or only in the one with that name or id."""
    sql = "SELECT p.id, p.name, p.name_key FROM players p JOIN tournaments t ON t.id = p.tournament WHERE p.name != ''"
    within = () if tournament is None else (excerpt(tournament), normalise(excerpt(tournament, 200)))
    rows = store.rows(f"{sql} AND (t.id = ? OR t.name_key = ?)" if within else sql, *within)
    if found := [row["id"] for row in rows if row["name_key"] == normalise(name)]:
        return found
    hint = suggestion(name, {row["name_key"]: row["name"] for row in rows})
    raise NotFoundError(phrase("erase.no_player", name=excerpt(name), hint=hint))
