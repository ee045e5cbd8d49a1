"""A match's append-only, hash-chained stream of entries, and the free text kept beside it."""

from collections.abc import Sequence

import orjson

from recorder.store.database import Store
from schemas.log.entries import (
    POSITION_KINDS,
    Entry,
    digest,
    load_entry,
)


def read_entries(store: Store, match: str, up_to: int = 2**62, with_facts: bool = True, since: int = 0) -> list[Entry]:
    rows = store.rows("SELECT * FROM entries WHERE match = ? AND seq BETWEEN ? AND ? ORDER BY seq", match, since, up_to)
    for row in rows:
        row["body"], row["facts"] = orjson.loads(row["body"]), orjson.loads(row["facts"]) if with_facts else []
    return [load_entry(row) for row in rows]


def read_start(store: Store, match: str) -> Entry:
    return read_entries(store, match, up_to=0)[0]


def read_texts(store: Store, match: str) -> dict[str, str]:
    return {row["digest"]: row["text"] for row in store.rows("SELECT digest, text FROM texts WHERE match = ?", match)}


def latest_position(entries: Sequence[Entry]) -> Entry:
    for entry in reversed(entries):
        if entry.kind in POSITION_KINDS:
            return entry
    raise LookupError("a log begins with its start")


def line_of_play(entries: Sequence[Entry]) -> list[Entry]:
    """The entries that lead to the latest position: the path back through `after`."""
    return line_to(entries, latest_position(entries).seq)


def line_to(entries: Sequence[Entry], position: int) -> list[Entry]:
    line = [entries[position]]
    while (after := line[-1].after) is not None:
        line.append(entries[after])
    return line[::-1]


def successors(entries: Sequence[Entry]) -> dict[int, int]:
    """For each move that a correction replaced or played again, the latest entry that stands for it."""
    latest: dict[int, int] = {}
    for entry in reversed(entries):
        if entry.replaces is not None:
            latest.setdefault(entry.replaces, latest.get(entry.seq, entry.seq))
    # An appeal may have brought the original back.
    standing = {entry.seq for entry in line_of_play(entries)} if latest else set()
    return {old: new for old, new in latest.items() if old not in standing}


def name_of_account(store: Store, account: str) -> str:
    row = store.row("SELECT name FROM accounts WHERE id = ?", account)
    return row["name"] if row else ""


def seed_hash_of(start: Entry) -> str | None:
    """A seed that somebody typed could be guessed from its hash."""
    return digest(start.body["seed"]) if start.body.get("seated") else None
