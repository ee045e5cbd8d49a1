"""Polls that wait for their match to change. They hold no thread, and learn nothing but that they should ask again."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

from recorder.errors import StoreError
from replay_ui.web.serving import Watched

# Another server, or a command, may append too.
_SECONDS_BETWEEN_LOOKS: Final = 0.3
_MOST_NOTED, _MOST_NOTED_OF_A_MATCH = 1_000, 32

LastHashes = Callable[[list[str]], Awaitable[dict[str, str]]]


class Waiting:
    def __init__(self, last_hashes: LastHashes) -> None:
        self._last_hashes = last_hashes
        # By match, each waiter with the hash that it has seen.
        self._waiters: dict[str, dict[asyncio.Future[None], str]] = {}
        self._given: dict[str, dict[tuple[str, str], Watched]] = {}
        self._looking: asyncio.Task[None] | None = None
        self.is_closed = False

    def note(self, path: str, watched: Watched) -> None:
        if len(self._given) >= _MOST_NOTED:
            self._given.clear()
        known = self._given.setdefault(watched.match, {})
        if len(known) >= _MOST_NOTED_OF_A_MATCH:
            known.clear()
        known[path, watched.version] = watched

    def given(self, match: str, path: str, version: str) -> Watched | None:
        """What a poll there was given with that version, unless the match is known to have changed since."""
        return self._given.get(match, {}).get((path, version))

    async def until_changed(self, watched: Watched, seconds: float, gone: asyncio.Future[object]) -> None:
        """Waits until the match changes, the time is up, or the client has gone."""
        match, seen, _ = watched
        if self.is_closed:
            return
        woken = asyncio.get_running_loop().create_future()
        self._waiters.setdefault(match, {})[woken] = seen
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._look())
        try:
            await asyncio.wait((woken, gone), timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        finally:
            del self._waiters[match][woken]
            if not self._waiters[match]:
                del self._waiters[match]

    def wake(self, match: str, unless_seen: str | None = None) -> None:
        if unless_seen is None:
            self._given.pop(match, None)
        for woken, seen in self._waiters.get(match, {}).items():
            if seen != unless_seen and not woken.done():
                woken.set_result(None)

    def close(self) -> None:
        self.is_closed = True
        for match in self._waiters:
            self.wake(match)

    async def _look(self) -> None:
        while self._waiters:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            with suppress(StoreError):
                for match, last in (await self._last_hashes([*self._waiters])).items():
                    self.wake(match, unless_seen=last)
