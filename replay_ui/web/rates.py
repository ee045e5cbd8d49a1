"""How many requests one address, or one link, may send."""

from collections import Counter
from threading import Lock
from time import monotonic
from typing import Final

from flask import Flask, request
from werkzeug.exceptions import TooManyRequests

from replay_ui.web.access import link
from replay_ui.words.catalogue import words

# A whole venue shares one address, and with 128 tables and 256 viewers sends about 11,000 a minute.
PER_ADDRESS: Final = 90_000
# Ten times what a phone sends that was offline for a whole Partida.
WRITES_PER_LINK: Final = 4_000


class TooFast(TooManyRequests):
    def __init__(self, seconds: int) -> None:
        super().__init__(retry_after=seconds)
        self.reason = words("api.too_fast", number=seconds)


class Minute:
    """Counts requests by the minute. Flask-Limiter's store starts a thread a hundred times a second under load."""

    def __init__(self) -> None:
        self._lock, self._ends, self._counts = Lock(), 0.0, Counter[str]()

    def count(self, who: str, most: int) -> None:
        now = monotonic()
        with self._lock:
            if now >= self._ends:
                self._ends, self._counts = now + 60, Counter()
            self._counts[who] += 1
            if self._counts[who] > most:
                raise TooFast(int(self._ends - now) + 1)


def install(app: Flask) -> None:
    @app.before_request
    def limit() -> None:
        minute: Minute = app.extensions["rates"]
        minute.count(request.remote_addr or "", PER_ADDRESS)
        if request.method == "POST" and (held := link()):
            minute.count(held.id, WRITES_PER_LINK)
