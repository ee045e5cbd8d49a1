"""The ASGI application: it gives each request to a thread, holds polls, and logs."""

import asyncio
import logging
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from typing import IO, Final

from flask import Flask

from recorder.live.current import last_hashes
from replay_ui.pages.security import MOST_WITH_FILES
from replay_ui.right_of_way import give_way, right_of_way
from replay_ui.serving.waiting import Waiting
from replay_ui.serving.wsgi import Answer, HungUpError, Message, Receive, Send, answer, read_body

requests_log: Final = logging.getLogger("acta.requests")

LONGEST_WAIT: Final = 25
_WAIT: Final = re.compile(rb"(?:^|&)wait=([0-9]{1,4})(?:&|$)")
_SINCE: Final = re.compile(rb"(?:^|&)since=([0-9a-f.]+)(?:&|$)")
_OF_A_MATCH: Final = re.compile(r"/matches/(\w+)/(\w+)")
_POLLED: Final = ("scene", "story", "state")
_RECORDED: Final = ("moves", "undo", "calls", "proposals")


class Gateway:
    """Each kind of request has its own threads, so that a move never queues behind a page or a viewer."""

    def __init__(self, application: Flask) -> None:
        self.application = application
        self.waiting = Waiting(self._last_hashes)
        self._threads = {"moves": ThreadPoolExecutor(3), "polls": ThreadPoolExecutor(1), "rest": ThreadPoolExecutor(4)}

    async def _last_hashes(self, matches: list[str]) -> dict[str, str]:
        stores = self.application.extensions["stores"]
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads["polls"], lambda: last_hashes(stores.own(), matches))

    def _run(self, kind: str, scope: Message, body: tuple[IO[bytes], int]) -> Answer:
        if kind != "moves":
            give_way()
        return answer(self.application, scope, *body)

    async def _answer(
        self, scope: Message, receive: Receive, match: str, kind: str, body: tuple[IO[bytes], int]
    ) -> Answer:
        """A poll that has the latest version is held before it is answered, since that would only be 204."""
        loop, asked, since = (
            asyncio.get_running_loop(),
            *(each.search(scope["query_string"]) for each in (_WAIT, _SINCE)),
        )
        until = loop.time() + min(int(asked[1]) if asked else 0, LONGEST_WAIT)
        watched = self.waiting.given(match, scope["path"], since[1].decode()) if asked and since else None
        gone: asyncio.Future[object] | None = None
        try:
            while True:
                if watched:
                    gone = gone or asyncio.ensure_future(receive())
                    await self.waiting.until_changed(watched, until - loop.time(), gone)
                    if gone.done():
                        raise HungUpError
                given = await loop.run_in_executor(self._threads[kind], self._run, kind, scope, body)
                if watched := given.watched:
                    self.waiting.note(scope["path"], watched)
                if given.status != 204 or not watched or loop.time() >= until or self.waiting.is_closed:
                    return given
        finally:
            if gone:
                gone.cancel()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        started, of_a_match = time.monotonic(), _OF_A_MATCH.search(scope["path"])
        is_reading, (match, last_part) = (
            scope["method"] in ("GET", "HEAD"),
            of_a_match.groups() if of_a_match else ("", ""),
        )
        kind = "polls" if last_part in _POLLED else "moves" if last_part in _RECORDED and not is_reading else "rest"
        with suppress(HungUpError):
            body = await read_body(receive, MOST_WITH_FILES)
            with body[0], right_of_way() if kind == "moves" else nullcontext():
                given = await self._answer(scope, receive, match, kind, body)
            await send({"type": "http.response.start", "status": given.status, "headers": given.headers})
            await send({"type": "http.response.body", "body": given.body})
            if match and not is_reading and given.status < 400:
                self.waiting.wake(match)
            # A venue polls hundreds of times a second.
            level = logging.DEBUG if kind == "polls" and given.status < 400 else logging.INFO
            if requests_log.isEnabledFor(level):
                client, path = (scope.get("client") or ["-"])[0], scope["raw_path"].decode("latin-1")
                took = 1000 * (time.monotonic() - started)
                requests_log.log(level, "%s %s %s %d %.0f ms", client, scope["method"], path, given.status, took)

    def close(self) -> None:
        for threads in self._threads.values():
            threads.shutdown()
