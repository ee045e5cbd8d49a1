"""What a back end must do. All the SQL above it is written once, for both."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Final, Literal, Protocol

SECONDS_TO_WAIT_FOR_A_LOCK: Final = 10

Cause = Literal["locked", "full", "read_only", "not_ours", "damaged", "cannot_open", "unreachable"]


class Connection(Protocol):
    """`name` may be shown: it has no password. Files that belong with the database begin with `stem`."""

    name: str
    stem: Path
    # All that its driver raises, and what it raises for a value or row that does not fit its table.
    errors: tuple[type[Exception], ...]
    misfits: tuple[type[Exception], ...]

    def open(self) -> None: ...

    def close(self) -> None: ...

    def cause_of(self, error: Exception) -> Cause | None:
        """None for a fault of acta's own."""

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[dict[str, Any]]: ...

    def batches(self, sql: str, size: int) -> Iterator[list[dict[str, Any]]]:
        """Inside a transaction, with only so many rows in memory."""

    def execute(self, sql: str, values: Sequence[object] = ()) -> int:
        """The number of rows changed."""

    def insert(self, sql: str, rows: Sequence[Sequence[object]]) -> None: ...

    def begin_reading(self) -> None: ...

    def begin_writing(self, match: str | None) -> None:
        """It has the database to itself, or with a `match` at least that."""

    def end(self, commit: bool) -> None: ...

    def forget_deleted(self) -> None: ...

    def tables(self) -> list[str]: ...

    def applied_migrations(self) -> list[str]: ...

    def migrate(self, steps: Sequence["Step"]) -> None:
        """Applies those that it has not, inside the caller's transaction."""

    def settle(self) -> None:
        """Whatever it must set outside a transaction, once the database is known to be acta's."""

    def define(self, statements: str) -> None:
        """Runs a migration's DDL, which is written as SQLite takes it."""

    def make_append_only(self, table: str, same_row: str) -> None:
        """It may be called again, with what else now makes two rows the same."""


Step = Callable[[Connection], None]
