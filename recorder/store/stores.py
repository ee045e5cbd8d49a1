"""A server's connections, each lent to one request at a time."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Protocol

from recorder.store.database import Store
from recorder.store.sqlite import SqliteConnection


class Stores(Protocol):
    def lend(self) -> AbstractContextManager[Store]:
        """A store for one request. A connection that fails is replaced, which is how a server recovers by itself."""

    def close(self) -> None: ...


class _SqliteStores:
    """Keeps open those that are given back, since sqlite-utils has no pool."""

    def __init__(self, location: str) -> None:
        self._location, self._idle = location, list[Store]()

    @contextmanager
    def lend(self) -> Iterator[Store]:
        try:
            store = self._idle.pop()
        except IndexError:
            store = Store(self._location)
        try:
            yield store
        finally:
            if store.has_failed:
                # What went wrong with one, such as a file that was replaced, is as true of the others.
                store.close()
                self.close()
            else:
                self._idle.append(store)

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()


class _PostgresStores:
    def __init__(self, location: str) -> None:
        # Imported here because the driver is optional.
        from recorder.store.postgres import PostgresPool

        self._location, self._pool = location, PostgresPool(location)

    @contextmanager
    def lend(self) -> Iterator[Store]:
        with self._pool.lend() as connection:
            yield Store(self._location, lent=connection)

    def close(self) -> None:
        self._pool.close()


def stores_like(store: Store) -> Stores:
    """Connections to the database that this store has opened, and so brought up to date."""
    return (_SqliteStores if isinstance(store.connection, SqliteConnection) else _PostgresStores)(store.location)
