"""A full venue over real HTTP: tables that record and poll as their page does, and viewers that follow them."""

import asyncio
import gc
import os
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any, Final

import orjson
import psutil
from aiohttp import ClientError, ClientSession, TCPConnector

from recorder.access.links import make_link
from recorder.store.database import Store
from tools.benchmarks.measuring import Figure
from tools.benchmarks.servers import Server
from tools.benchmarks.tables import Table, open_tables

TABLES, VIEWERS = 128, 256
SECONDS: Final = int(os.environ.get("ACTA_VENUE_SECONDS", "300"))
SECONDS_BETWEEN_MOVES: Final = 2
# As in the pages' scripts.
SECONDS_BETWEEN_POLLS, WAIT = 0.4, 10
# Phones arrive over this long, and play begins at each as it does.
SECONDS_TO_ARRIVE: Final = 20


def _last_quiet_step(frames: list[dict[str, Any]]) -> int:
    """The latest step that began with nothing pending, from which a viewer asks."""
    board: dict[str, Any] = {}
    quiet: int = frames[0]["at"][0]
    for before, frame in pairwise(frames):
        board |= before.get("changes", {})
        is_pending = board.get("chain") or (board.get("agresion") and board["agresion"]["stage"] != "result")
        if frame["at"][0] != before["at"][0] and not is_pending:
            quiet = frame["at"][0]
    return quiet


@dataclass
class Venue:
    session: ClientSession
    ends: float
    requests: int = 0
    errors: Counter[str] = field(default_factory=Counter)
    append_times: list[float] = field(default_factory=list)
    # From a move's acknowledgement until a viewer has it.
    viewer_delays: list[float] = field(default_factory=list)
    acknowledged_at: dict[tuple[str, int], float] = field(default_factory=dict)

    async def ask(self, method: str, path: str, token: str, **options: Any) -> Any:
        self.requests += 1
        try:
            headers = {"Authorization": f"Bearer {token}"}
            async with self.session.request(method, path, headers=headers, **options) as response:
                if response.status in (200, 204):
                    return await response.json(loads=orjson.loads) if response.status == 200 else None
                self.errors[str(response.status)] += 1
        except (ClientError, TimeoutError) as error:
            self.errors[type(error).__name__] += 1
        return None

    async def record(self, table: Table, starts: float) -> None:
        """On the clock, however long the last move took."""
        for number in range(int((self.ends - starts) / SECONDS_BETWEEN_MOVES)):
            due = starts + number * SECONDS_BETWEEN_MOVES
            await asyncio.sleep(due - time.monotonic())
            if answer := await self.ask("POST", f"{table.route}/moves", table.token, json=table.next_move()):
                self.acknowledged_at[table.match, answer["entry"]] = time.monotonic()
                self.append_times.append(time.monotonic() - due)
                table.acknowledge(**answer)

    async def follow(self, table: Table, route: str, token: str, starts: float) -> None:
        await asyncio.sleep(starts - time.monotonic())
        query: dict[str, Any] = {"since": "", "wait": WAIT}
        while time.monotonic() < self.ends:
            if answer := await self.ask("GET", f"{table.route}/{route}", token, params=query):
                if answer.get("frames"):
                    self._note_delay(table, answer["frames"], is_first=not query["since"])
                    query["step"] = _last_quiet_step(answer["frames"])
                query["since"] = answer["version"]
            await asyncio.sleep(SECONDS_BETWEEN_POLLS)

    def _note_delay(self, table: Table, frames: list[dict[str, Any]], is_first: bool) -> None:
        if not is_first and frames[-1]["at"][0] == table.position:
            self.viewer_delays.append(time.monotonic() - self.acknowledged_at[table.match, table.position])


async def _hold(url: str, tables: list[Table], viewers: list[tuple[Table, str]]) -> Venue:
    chance, now = Random(1), time.monotonic()
    arrivals = {table.match: now + chance.uniform(0, SECONDS_TO_ARRIVE) for table in tables}
    async with ClientSession(url, connector=TCPConnector(limit=0)) as session:
        venue = Venue(session, now + SECONDS_TO_ARRIVE + SECONDS)
        await asyncio.gather(
            *(venue.follow(table, "scene", table.token, arrivals[table.match]) for table in tables),
            *(venue.record(table, arrivals[table.match] + 1) for table in tables),
            *(
                venue.follow(table, "story", token, now + chance.uniform(0, SECONDS_TO_ARRIVE))
                for table, token in viewers
            ),
        )
    return venue


def _peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status")
    if not status.exists():
        return psutil.Process(pid).memory_info().rss / 1e6
    return next(int(line.split()[1]) for line in status.read_text().splitlines() if line.startswith("VmHWM")) * 1024e-6


def _spread(seconds: list[float]) -> str:
    return ", ".join(f"{1000 * each:,.0f} ms" for each in (median(seconds), quantiles(seconds, n=20)[-1], max(seconds)))


def figures() -> Iterator[Figure]:
    whole = SECONDS + SECONDS_TO_ARRIVE
    with TemporaryDirectory() as folder, Store(Path(folder) / "acta.db") as store:
        tables = open_tables(store, TABLES, moves_left=whole // SECONDS_BETWEEN_MOVES)
        viewers = [(each, make_link(store, each.match, "spectator")) for each in tables * (VIEWERS // TABLES)]
        with (Path(folder) / "log").open("w") as log, Server("serve", "--db", store.location, log=log) as server:
            # Or this process's own pauses, of half a second, would be counted as the server's.
            gc.disable()
            venue = asyncio.run(_hold(server.url, tables, viewers))
            memory, busy = _peak_megabytes(server.process.pid), sum(psutil.Process(server.process.pid).cpu_times()[:2])
        gc.enable()
        damaged = sum(not table.is_stored_whole(store) for table in tables)
    times, errors = venue.append_times, venue.errors.total()
    yield Figure(f"moves from {TABLES} tables with {VIEWERS} viewers, in {whole} s", f"{len(times):,}")
    yield Figure("requests a minute", f"{60 * venue.requests / whole:,.0f}")
    yield Figure("errors", f"{errors} {dict(venue.errors)}" if errors else "0", "0", errors == 0)
    yield Figure("matches with a move lost, doubled or out of place", str(damaged), "0", damaged == 0)
    is_fast = quantiles(times, n=20)[-1] <= 0.1
    yield Figure("an append: median, 95th percentile, slowest", _spread(times), "95% within 100 ms", is_fast)
    yield Figure("from then until a viewer has it, likewise", _spread(venue.viewer_delays))
    yield Figure("the server's memory at its peak", f"{memory:.0f} MB", "under 300 MB", memory < 300)
    yield Figure("the server's use of one core", f"{busy / whole:.0%}")
