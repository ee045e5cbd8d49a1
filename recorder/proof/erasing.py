"""Erasing a name or a note. The log holds only their salted digests, so its chain is untouched."""

import re
from dataclasses import dataclass

from engine.model.terms import PLAYERS
from recorder.errors import NotFoundError
from recorder.log.deriving import index_heading
from recorder.log.entries import read_entries, read_start, read_texts
from recorder.log.match_rows import erase_texts
from recorder.log.summaries import find_match
from recorder.store.database import Store
from schemas.files.text import normalise, suggestion
from schemas.log.bodies import dump_body
from schemas.log.entries import text_fields
from schemas.words.errors import excerpt
from schemas.words.phrases import phrase

# These say where the match belongs. A player's name is erased for the whole tournament instead.
_HEADING = ("Torneo", "Ronda", "Mesa", *PLAYERS)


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


def erase_notes(store: Store, match: str, entry: int, key: str | None = None) -> list[Note]:
    """Erases an entry's notes, or one of them, and the copies that penalties and precedents keep of a reason."""
    with store.erasing():
        notes = [each for each in notes_of(store, match) if each.entry == entry and key in (None, each.key)]
        if not notes:
            raise NotFoundError(phrase("erase.no_note", entry=entry))
        _erase(store, match, [each.key for each in notes])
        for text in (each.text for each in notes):
            for table, column in (("penalties", "reason"), ("penalties", "lifted_because"), ("precedents", "text")):
                store.execute(f"UPDATE {table} SET {column} = '' WHERE match = ? AND {column} = ?", match, text)
    return notes


def erase_player(store: Store, player: str) -> list[Note]:
    """Erases a name, and returns the notes that still have a word of it. Their matches and penalties stay."""
    with store.erasing():
        [row] = store.rows("SELECT name_key FROM players WHERE id = ?", player)
        store.execute("UPDATE players SET name = '', name_key = '' WHERE id = ?", player)
        words, left = set(re.findall(r"\w{3,}", row["name_key"])), []
        for match in store.rows("SELECT id, player_a FROM matches WHERE ? IN (player_a, player_b)", player):
            seat = "A" if match["player_a"] == player else "B"
            headers = read_start(store, match["id"]).headers
            _erase(store, match["id"], [key for name, key in headers if name == seat])
            if store.row("SELECT 1 FROM summaries WHERE match = ?", match["id"]):
                index_heading(store, find_match(store, match["id"]), former_name=row["name_key"])
            left += [
                each for each in notes_of(store, match["id"]) if words & set(re.findall(r"\w+", normalise(each.text)))
            ]
    return left


def players_called(store: Store, name: str, tournament: str | None = None) -> list[str]:
    """The ids of the players of that name: in every tournament, or only in the one with that name or id."""
    sql = "SELECT p.id, p.name, p.name_key FROM players p JOIN tournaments t ON t.id = p.tournament WHERE p.name != ''"
    within = () if tournament is None else (excerpt(tournament), normalise(excerpt(tournament, 200)))
    rows = store.rows(f"{sql} AND (t.id = ? OR t.name_key = ?)" if within else sql, *within)
    if found := [row["id"] for row in rows if row["name_key"] == normalise(name)]:
        return found
    hint = suggestion(name, {row["name_key"]: row["name"] for row in rows})
    raise NotFoundError(phrase("erase.no_player", name=excerpt(name), hint=hint))
