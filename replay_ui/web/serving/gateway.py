"""The ASGI application: it gives each request to a thread, holds polls, and logs."""

import asyncio
import logging
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from typing import IO, Final

from flask import Flask

from recorder.log.current import last_hashes
from replay_ui.story.priority import with_priority, yield_to_moves
from replay_ui.web.context import stores
from replay_ui.web.security import MOST_WITH_FILES
from replay_ui.web.serving.waiting import Waiting
from replay_ui.web.serving.wsgi import Answer, HungUpError, Message, Receive, Send, answer, read_body

requests_log: Final = logging.getLogger("acta.requests")

LONGEST_WAIT: Final = 25
_WAIT: Final = re.compile(rb"(?:^|&)wait=([0-9]{1,4})(?:&|$)")
_SINCE: Final = re.compile(rb"(?:^|&)since=([0-9a-f.]+)(?:&|$)")
_OF_A_MATCH: Final = re.compile(r"/matches/(\w+)/(\w+)")
_POLLED: Final = ("scene", "story", "state")
_RECORDED: Final = ("moves", "undo", "calls", "proposals")


class _Asked:
    """As much of a request as says which threads take it, and whether it may be held."""

    def __init__(self, scope: Message) -> None:
        of_a_match = _OF_A_MATCH.search(scope["path"])
        wait, since = _WAIT.search(scope["query_string"]), _SINCE.search(scope["query_string"])
        self.scope, self.writes = scope, scope["method"] not in ("GET", "HEAD")
        self.match, part = of_a_match.groups() if of_a_match else ("", "")
        self.kind = "polls" if part in _POLLED else "moves" if part in _RECORDED and self.writes else "rest"
        self.wait = min(int(wait[1]), LONGEST_WAIT) if wait else 0
        self.since = since[1].decode() if since else ""


def _log(asked: _Asked, status: int, seconds: float) -> None:
    # A venue polls hundreds of times a second.
    level, scope = logging.DEBUG if asked.kind == "polls" and status < 400 else logging.INFO, asked.scope
    if requests_log.isEnabledFor(level):
        client, path = (scope.get("client") or ["-"])[0], scope["raw_path"].decode("latin-1")
        requests_log.log(level, "%s %s %s %d %.0f ms", client, scope["method"], path, status, 1000 * seconds)


class Gateway:
    """Each kind of request has its own threads, so that a move never queues behind a page or a viewer."""

    def __init__(self, application: Flask) -> None:
        self.application = application
        self.waiting = Waiting(self._last_hashes)
        self._threads = {"moves": ThreadPoolExecutor(3), "polls": ThreadPoolExecutor(1), "rest": ThreadPoolExecutor(4)}

    async def _last_hashes(self, matches: list[str]) -> dict[str, str]:
        def look() -> dict[str, str]:
            with stores(self.application).lend() as store:
                return last_hashes(store, matches)

        return await asyncio.get_running_loop().run_in_executor(self._threads["polls"], look)

    def _run(self, asked: _Asked, body: tuple[IO[bytes], int]) -> Answer:
        if asked.kind != "moves":
            yield_to_moves()
        return answer(self.application, asked.scope, *body)

    async def _answer(self, asked: _Asked, receive: Receive, body: tuple[IO[bytes], int]) -> Answer:
        """A poll that has the latest version is held before it is answered, since that would only be 204."""
        loop, path = asyncio.get_running_loop(), asked.scope["path"]
        until = loop.time() + asked.wait
        watched = self.waiting.given(asked.match, path, asked.since) if asked.wait else None
        gone: asyncio.Future[object] | None = None
        try:
            while True:
                if watched:
                    gone = gone or asyncio.ensure_future(receive())
                    await self.waiting.until_changed(watched, until - loop.time(), gone)
                    if gone.done():
                        raise HungUpError
                given = await loop.run_in_executor(self._threads[asked.kind], self._run, asked, body)
                if watched := given.watched:
                    self.waiting.note(path, watched)
                if given.status != 204 or not watched or loop.time() >= until or self.waiting.is_closed:
                    return given
        finally:
            if gone:
                gone.cancel()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        started, asked = time.monotonic(), _Asked(scope)
        with suppress(HungUpError):
            body = await read_body(receive, MOST_WITH_FILES)
            with body[0], with_priority() if asked.kind == "moves" else nullcontext():
                given = await self._answer(asked, receive, body)
            await send({"type": "http.response.start", "status": given.status, "headers": given.headers})
            await send({"type": "http.response.body", "body": given.body})
            if asked.match and asked.writes and given.status < 400:
                self.waiting.wake(asked.match)
            _log(asked, given.status, time.monotonic() - started)

    def close(self) -> None:
        for threads in self._threads.values():
            threads.shutdown()
        stores(self.application).close()
