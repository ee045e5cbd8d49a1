"""Polls that wait for their match to change. They hold no thread, and learn nothing but that they should ask again."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

from recorder.errors import StoreError

# Another server, or a command, may append too.
_SECONDS_BETWEEN_LOOKS: Final = 0.3

LastHashes = Callable[[list[str]], Awaitable[dict[str, str]]]


class Waiting:
    def __init__(self, last_hashes: LastHashes) -> None:
        self._last_hashes = last_hashes
        # By match, each waiter with the hash that it has seen.
        self._waiters: dict[str, dict[asyncio.Future[None], str]] = {}
        self._looking: asyncio.Task[None] | None = None
        self.is_closed = False

    async def until_changed(self, match: str, seen: str, seconds: float, gone: asyncio.Future[object]) -> bool:
        """Whether it may have, before the time was up or the client had gone."""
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
        return woken.done() and not gone.done() and not self.is_closed

    def wake(self, match: str, unless_seen: str | None = None) -> None:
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
