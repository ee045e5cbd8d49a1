"""A server's connections."""

from threading import local

from recorder.store.database import Store


class _Held:
    """It goes with its thread, and takes the connection with it."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def __del__(self) -> None:
        self.store.close()


class Stores:
    """One for each thread, opened again after any failure, which is how a server recovers by itself."""

    def __init__(self, location: str) -> None:
        self.location, self._threads = location, local()

    def own(self) -> Store:
        held: _Held | None = getattr(self._threads, "held", None)
        if held is None or (held.store.has_failed and not held.store.in_transaction):
            self._threads.held = held = None
            self._threads.held = held = _Held(Store(self.location))
        return held.store
