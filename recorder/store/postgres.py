"""The back end that several servers can share."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

import psycopg
from platformdirs import user_data_path
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row

from recorder.errors import StoreError
from recorder.store.connection import SECONDS_TO_WAIT_FOR_A_LOCK, Cause, Step
from schemas.words.phrases import phrase

_CAUSES: Final[dict[str, Cause]] = {
    "55P03": "locked",
    "40P01": "locked",
    "53100": "full",
    "25006": "read_only",
    "42501": "read_only",
    "XX001": "damaged",
}
# Advisory locks. A writer to one match shares the first, and holds one of the second kind for that match.
_WHOLE_DATABASE: Final = "1633907809, 0"
_ONE_MATCH: Final = "1633907810, hashtext(%s)"
_TYPES: Final = {r"\bTEXT\b": 'TEXT COLLATE "C"', r"\bINTEGER\b": "BIGINT", r"\bWITHOUT ROWID\b": ""}


@lru_cache(maxsize=512)
def _with_its_marks(sql: str) -> bytes:
    return sql.replace("%", "%%").replace("?", "%s").encode()


def _comparable(values: Sequence[object]) -> list[object]:
    """It refuses even to look for text with a NUL, which nothing that is stored has."""
    return [each.replace("\x00", "\ufffd") if isinstance(each, str) else each for each in values]


class PostgresConnection:
    errors: tuple[type[Exception], ...] = (psycopg.Error,)
    misfits: tuple[type[Exception], ...] = (psycopg.IntegrityError, psycopg.DataError)

    def __init__(self, url: str) -> None:
        try:
            parts = conninfo_to_dict(url)
        except psycopg.Error:
            # The URL is not repeated, since it may hold a password.
            raise StoreError(phrase("store.bad_url")) from None
        host, port, database = (str(parts.get(each) or "") for each in ("host", "port", "dbname"))
        self.name = f"postgresql://{host}{f':{port}' if port else ''}/{database}"
        folder = Path(os.environ.get("ACTA_KEYS") or user_data_path("acta", appauthor=False))
        self.stem = folder / re.sub(r"\W", "_", f"postgresql_{database}")
        self._url, self._in_transaction = url, False
        # A server that has vanished must be noticed in seconds, not in the hours that TCP would take.
        usual = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 30_000}
        self._options: dict[str, Any] = {name: value for name, value in usual.items() if name not in parts}

    def open(self) -> None:
        self._raw = psycopg.connect(
            self._url, autocommit=True, row_factory=dict_row, client_encoding="utf8", **self._options
        )
        self._raw.execute(f"SET lock_timeout = '{SECONDS_TO_WAIT_FOR_A_LOCK}s'".encode())
        if self.rows("SHOW synchronous_commit") == [{"synchronous_commit": "off"}]:
            self._raw.execute("SET synchronous_commit = on")

    def close(self) -> None:
        if hasattr(self, "_raw"):
            self._raw.close()

    def cause_of(self, error: Exception) -> Cause | None:
        lost: Cause | None = "unreachable" if isinstance(error, psycopg.OperationalError) else None
        return _CAUSES.get(getattr(error, "sqlstate", None) or "", lost)

    def _run(self, sql: bytes, values: Sequence[object] | None = None) -> psycopg.Cursor[dict[str, Any]]:
        try:
            return self._raw.execute(sql, values)
        except psycopg.OperationalError:
            # After a restart, an idle connection only learns of it here. Nothing was under way, so nothing is lost.
            if self._in_transaction or not self._raw.broken:
                raise
        self.open()
        return self._raw.execute(sql, values)

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[dict[str, Any]]:
        return self._run(_with_its_marks(sql), _comparable(values)).fetchall()

    def batches(self, sql: str, size: int) -> Iterator[list[dict[str, Any]]]:
        with self._raw.cursor("batches") as cursor:
            cursor.execute(sql.encode())
            while rows := cursor.fetchmany(size):
                yield rows

    def execute(self, sql: str, values: Sequence[object] = ()) -> int:
        return self._run(_with_its_marks(sql), _comparable(values)).rowcount

    def insert(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        if len(rows) == 1:
            self._run(_with_its_marks(sql), rows[0])
        else:
            self._raw.cursor().executemany(_with_its_marks(sql), rows)

    def begin_reading(self) -> None:
        self._run(b"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        self._in_transaction = True

    def begin_writing(self, match: str | None) -> None:
        self._run(b"BEGIN ISOLATION LEVEL READ COMMITTED")
        self._in_transaction = True
        if match is None:
            self._run(f"SELECT pg_advisory_xact_lock({_WHOLE_DATABASE})".encode())
        else:
            locks = f"pg_advisory_xact_lock_shared({_WHOLE_DATABASE}), pg_advisory_xact_lock({_ONE_MATCH})"
            self._run(f"SELECT {locks}".encode(), _comparable([match]))

    def end(self, commit: bool) -> None:
        self._in_transaction = False
        if commit:
            self._raw.execute("COMMIT")
        else:
            with suppress(psycopg.OperationalError):
                self._raw.execute("ROLLBACK")

    def forget_deleted(self) -> None:
        """Its own vacuum does that, in time."""

    def settle(self) -> None:
        """Nothing is kept with the database but its tables."""

    def _all_tables(self) -> list[str]:
        sql = "SELECT relname FROM pg_class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace"
        return [row["relname"] for row in self.rows(f"{sql} ORDER BY oid")]

    def tables(self) -> list[str]:
        return [name for name in self._all_tables() if name != "migrations"]

    def applied_migrations(self) -> list[str]:
        is_ours = {"migrations", "entries"} <= set(self._all_tables())
        return [row["name"] for row in self.rows("SELECT name FROM migrations ORDER BY name")] if is_ours else []

    def migrate(self, steps: Sequence[Step]) -> None:
        applied = self.applied_migrations()
        self.define("CREATE TABLE IF NOT EXISTS migrations (name TEXT PRIMARY KEY)")
        for step in (each for each in steps if each.__name__ not in applied):
            step(self)
            self.execute("INSERT INTO migrations VALUES (?)", [step.__name__])

    def define(self, statements: str) -> None:
        for pattern, own in _TYPES.items():
            statements = re.sub(pattern, own, statements)
        self._run(statements.encode())

    def make_append_only(self, table: str, same_row: str) -> None:
        self.define(
            f"""
            CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || '' is append-only''; END';
            DROP TRIGGER IF EXISTS append_only ON {table};
            CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} EXECUTE FUNCTION refuse_change()
            """
        )
