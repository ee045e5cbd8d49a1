"""One connection to the database. A thread opens its own."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, Final, Self

from sqlite_utils import Database

from recorder.errors import StoreError
from recorder.keys import Keys
from recorder.store.migrations import migrations
from schemas.phrases import phrase

SECONDS_TO_WAIT_FOR_A_LOCK: Final = 10

_CAUSES: Final = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_LOCKED: "locked",
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_NOTADB: "not_ours",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_CANTOPEN: "cannot_open",
    sqlite3.SQLITE_IOERR: "cannot_open",
}


@cache
def _known_migrations() -> frozenset[str]:
    with closing(Database(memory=True, execute_plugins=False)) as empty:
        return frozenset(each.name for each in migrations.pending(empty))


class Store:
    """Opening it creates the database if need be, and brings its tables up to date."""

    integrity_error: Final = sqlite3.IntegrityError

    def __init__(self, location: str | PathLike[str]) -> None:
        if "://" in str(location):
            # The URL is not repeated, since it may hold a password.
            raise StoreError(phrase("store.only_sqlite"))
        self.path = Path(location).expanduser()
        self.name, self.keys = str(self.path), Keys(self.path)
        with self._explaining():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = sqlite3.connect(self.path, timeout=SECONDS_TO_WAIT_FOR_A_LOCK)
            self._db = Database(connection, execute_plugins=False)
            try:
                self._prepare()
            except BaseException:
                connection.close()
                raise

    def _prepare(self) -> None:
        db = self._db
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA secure_delete = ON")
        if not self._is_up_to_date():
            with self.writing():
                migrations.apply(db)
        if db.journal_mode != "wal":
            db.execute("PRAGMA journal_mode = WAL")

    def _is_up_to_date(self) -> bool:
        """Refuses, untouched, a database of another program or of a later release."""
        db = self._db
        tables = db.table_names()
        if not tables:
            return False
        applied = [each.name for each in migrations.applied(db)] if "entries" in tables else []
        if not applied:
            raise self._error("not_ours")
        if not set(applied) <= _known_migrations():
            raise self._error("too_new")
        return len(applied) == len(_known_migrations())

    def _error(self, cause: str) -> StoreError:
        return StoreError(phrase(f"store.{cause}"), file=str(self.path))

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._error("cannot_open") from error
        except sqlite3.Error as error:
            if cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                raise self._error(cause) from error
            raise

    @contextmanager
    def writing(self, match: str | None = None) -> Iterator[None]:
        """Everything written inside is stored, or nothing is. It may be nested."""
        connection = self._db.conn
        if connection.in_transaction:
            yield
            return
        with self._explaining():
            # A deferred transaction that has read cannot wait for another writer: it fails at once.
            connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                connection.commit()
            except BaseException:
                connection.rollback()
                raise

    @contextmanager
    def erasing(self) -> Iterator[None]:
        """As `writing`, and what it deletes is then gone from the files too."""
        with self.writing():
            yield
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Everything read inside is of one moment."""
        connection = self._db.conn
        if connection.in_transaction:
            yield
            return
        connection.execute("BEGIN")
        try:
            yield
        finally:
            connection.rollback()

    def rows(self, sql: str, *values: object) -> list[dict[str, Any]]:
        with self._explaining():
            return list(self._db.query(sql, values))

    def row(self, sql: str, *values: object) -> dict[str, Any] | None:
        return next(iter(self.rows(sql, *values)), None)

    def execute(self, sql: str, *values: object) -> int:
        """The number of rows changed."""
        with self.writing():
            return self._db.execute(sql, values).rowcount

    def insert(self, table: str, rows: Sequence[Mapping[str, object]], unless_there: bool = False) -> None:
        if not rows:
            return
        columns = list(rows[0])
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(f':{each}' for each in columns)})"
        with self.writing():
            self._db.conn.executemany(sql + " ON CONFLICT DO NOTHING" * unless_there, rows)

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
