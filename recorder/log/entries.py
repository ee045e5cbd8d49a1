"""Reading a match's entries and the free text beside them, and following its line of play."""

from collections.abc import Sequence
from typing import Any

import orjson

from recorder.store.database import Store
from schemas.log.bodies import SettleBody, StartBody
from schemas.log.entries import (
    Entry,
    digest,
    load_entry,
)


def _loaded(rows: list[dict[str, Any]], with_facts: bool) -> list[Entry]:
    for row in rows:
        row["body"], row["facts"] = orjson.loads(row["body"]), orjson.loads(row["facts"]) if with_facts else []
    return [load_entry(row) for row in rows]


def read_entries(store: Store, match: str, up_to: int = 2**62, with_facts: bool = True, since: int = 0) -> list[Entry]:
    sql = "SELECT * FROM entries WHERE match = ? AND seq BETWEEN ? AND ? ORDER BY seq"
    return _loaded(store.rows(sql, match, since, up_to), with_facts)


def read_disputes_and_rulings(store: Store, match: str) -> list[Entry]:
    sql = "SELECT * FROM entries WHERE match = ? AND kind IN ('dispute', 'ruling') ORDER BY seq"
    return _loaded(store.rows(sql, match), with_facts=False)


def start_of(log: Sequence[Entry]) -> StartBody:
    if not isinstance(start := log[0].body, StartBody):
        raise LookupError("a log begins with its start")
    return start


def read_start(store: Store, match: str) -> StartBody:
    return start_of(read_entries(store, match, up_to=0))


def read_texts(store: Store, match: str) -> dict[str, str]:
    """A match's free text, by digest. One that a name was erased from is given without that name."""
    sql = """
        SELECT digest, text FROM texts WHERE match = ? UNION ALL SELECT digest, text FROM nameless_texts n
        WHERE match = ? AND NOT EXISTS (SELECT 1 FROM texts WHERE match = n.match AND digest = n.digest)
    """
    return {row["digest"]: row["text"] for row in store.rows(sql, match, match)}


def latest_position(entries: Sequence[Entry]) -> Entry:
    for entry in reversed(entries):
        if entry.body.moves_the_position:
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
    """For each move that has left the line of play in a correction or its undoing, the entry that stands for it.

    That is the one in the line of play, which may be the original again, or else the latest.
    """
    originals: dict[int, int] = {}
    for entry in entries:
        if entry.replaces is not None:
            originals[entry.seq] = originals.setdefault(entry.replaces, entry.replaces)
    standing = {entry.seq for entry in line_of_play(entries)} if originals else set()
    best = {originals[seq]: seq for seq in sorted(originals, key=lambda seq: (seq in standing, seq))}
    return {seq: best[original] for seq, original in originals.items() if seq != best[original]}


def name_of_account(store: Store, account: str) -> str:
    row = store.row("SELECT name FROM accounts WHERE id = ?", account)
    return row["name"] if row else ""


def seed_hash_of(log: Sequence[Entry]) -> str | None:
    """The hash that pledges a seated match's seed. A seed that somebody typed has none: it could be guessed from it."""
    start = start_of(log)
    return digest(start.seed) if start.seated and start.seed is not None else None


def unsettled(line: list[Entry]) -> list[Entry]:
    """A line of play without what went without saying at its end, since the next move may still speak up."""
    return line[:-1] if isinstance(line[-1].body, SettleBody) else line
