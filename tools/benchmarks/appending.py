"""Appending a move and loading a match, beside the `eventsourcing` library on the same disk."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from engine.facts import fold
from recorder.live.moves import record_move
from recorder.log.actors import Actor
from recorder.log.appending import Request
from recorder.log.matches import load_match
from recorder.store.database import Store
from tools.benchmarks.measuring import Figure, side_by_side
from tools.benchmarks.tables import PAPER_PARTIDAS, Table, open_tables

ROUNDS: Final = 9
_SCRIBE: Final = Actor("bench", "table", is_staff=True)
_FULL: Final = 2


class Lines(Aggregate):
    """The least that an aggregate can do with a move: it knows no rules, and hashes nothing."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    @event("Played")
    def play(self, line: str) -> None:
        self.lines.append(line)


def record_all(store: Store, tables: list[Table], most: int | None = None) -> None:
    for table in tables:
        for _ in table.lines[len(table.acknowledged) :][:most]:
            move = table.next_move()
            receipt = record_move(store, Request(table.match, _SCRIBE, move["client_id"], move["after"]), move["line"])
            table.acknowledge(receipt.entry, receipt.position)


def _peer(path: Path) -> Application[UUID]:
    application = Application[UUID]({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})
    recorder: Any = application.recorder
    with recorder.datastore.transaction(commit=False) as cursor:
        for setting, ours in (("journal_mode", "wal"), ("synchronous", _FULL)):
            cursor.execute(f"PRAGMA {setting}")
            assert cursor.fetchone()[0] == ours, "the peer must be as durable as acta"
    return application


def _save_all(peer: Application[UUID], partidas: list[list[str]], saved: list[UUID]) -> None:
    for lines in partidas:
        aggregate = Lines()
        for line in lines:
            aggregate.play(line)
            peer.save(aggregate)
        saved.append(aggregate.id)


def _raw_inserts(connection: sqlite3.Connection, partidas: list[list[str]]) -> Callable[[], None]:
    connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE lines (seq, line)")
    numbers = count()

    def insert() -> None:
        for line in (line for lines in partidas for line in lines):
            connection.execute("INSERT INTO lines VALUES (?, ?)", (next(numbers), line))

    return insert


def load_and_fold(store: Store, tables: list[Table]) -> int:
    """Loads every match and folds it, and returns the number of facts."""
    total = 0
    for match in (load_match(store, table.match) for table in tables):
        facts = [fact for entry in match.line for fact in entry.facts]
        fold(match.setup, facts)
        total += len(facts)
    return total


def figures() -> Iterator[Figure]:
    with (
        TemporaryDirectory() as folder,
        Store(Path(folder) / "acta.db") as store,
        closing(sqlite3.connect(Path(folder) / "raw.db", isolation_level=None)) as raw,
    ):
        sets = [open_tables(store, len(PAPER_PARTIDAS)) for _ in range(ROUNDS + 1)]
        partidas, unplayed = [table.lines for table in sets[0]], iter(sets)
        peer, saved, moves = _peer(Path(folder) / "peer.db"), list[UUID](), sum(map(len, partidas))
        ours, theirs, limit = side_by_side(
            lambda: record_all(store, next(unplayed)),
            partial(_save_all, peer, partidas, saved),
            _raw_inserts(raw, partidas),
            rounds=ROUNDS,
        )
        yield Figure("acta, moves a second", f"{moves / ours:,.0f}")
        yield Figure("eventsourcing, saves a second", f"{moves / theirs:,.0f}")
        yield Figure("a raw insert, rows a second", f"{moves / limit:,.0f}")
        yield Figure("acta / eventsourcing, appending", f"{theirs / ours:.2f}", "at least 1", theirs >= ours)
        facts, events = load_and_fold(store, sets[0]), moves + len(partidas)
        ours, theirs = side_by_side(
            lambda: load_and_fold(store, sets[0]),
            lambda: [peer.repository.get(each) for each in saved[: len(partidas)]],
        )
        ratio = (facts / ours) / (events / theirs)
        yield Figure("acta, facts loaded and folded a second", f"{facts / ours:,.0f}")
        yield Figure("eventsourcing, events a second in rebuilding", f"{events / theirs:,.0f}")
        yield Figure("acta / eventsourcing, loading", f"{ratio:.1f}", "at least 3", ratio >= 3)
        peer.close()
