"""A precedent's impact, beside one replay of the same stored matches, and what it does to a live table."""

import json
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Any, Final
from urllib.request import Request, urlopen

from recorder.access.accounts import create_account
from recorder.access.api_tokens import make_token
from recorder.judging.impact import impact
from recorder.log.matches import as_record, load_match
from recorder.log.summaries import find_match
from recorder.replaying.driver import replay_record
from recorder.replaying.importing import import_replay
from recorder.store.database import Store
from recorder.store.stamps import new_token
from schemas import read_acta
from tools.benchmarks.measuring import SAMPLES, Figure, side_by_side
from tools.benchmarks.servers import Server

COPIES: Final = 4
# One that changes most matches early, and one that changes hardly any, which is the most work.
READINGS: Final = ({"dano": "se_cura"}, {"penetrar": "restante"})


def _whole_impact(store: Store, tournament: str, changes: dict[str, str]) -> None:
    after: int | None = 0
    while after is not None:
        after = impact(store, tournament, changes, after).rest


def _moves_meanwhile(url: str, token: str, tournament: str) -> Iterator[Figure]:
    def post(path: str, **body: object) -> Any:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        with urlopen(Request(f"{url}/api/v1/{path}", json.dumps(body).encode(), headers)) as answer:
            return json.load(answer)

    def keep_measuring() -> None:
        after = 0
        while not done.is_set():
            after = post(f"tournaments/{tournament}/impact", readings=READINGS[1], after=after)["rest"] or 0

    def time_moves(what: str) -> Figure:
        match, times = post(f"tournaments/{tournament}/matches", client_id=new_token())["id"], []
        for number, line in enumerate(["Asalto 1: empieza A", *["A termina", "B termina"] * 20]):
            start = time.perf_counter()
            post(f"matches/{match}/moves", client_id=new_token(), after=number, line=line)
            times.append(1000 * (time.perf_counter() - start))
        return Figure(f"a live move {what}, median and slowest", f"{median(times):.0f} ms, {max(times):.0f} ms")

    done, measuring = Event(), Thread(target=keep_measuring)
    yield time_moves("with nothing else running")
    measuring.start()
    try:
        yield time_moves("while impact runs")
    finally:
        done.set()
        measuring.join()


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder, Store(Path(folder) / "acta.db") as store:
        token = make_token(store, create_account(store, "bench", new_token(), is_owner=True), "bench")[1]
        records = [read_acta(path) for path in sorted((SAMPLES / "matches").glob("*.acta"))] * COPIES
        numbered = (replace(each, headers=[("Mesa", str(number))]) for number, each in enumerate(records))
        matches = [import_replay(store, replay_record(each)) for each in numbered]
        tournament = find_match(store, matches[0]).tournament
        replaying, *impacts = side_by_side(
            lambda: [replay_record(as_record(load_match(store, each))).game.state.turn for each in matches],
            lambda: _whole_impact(store, tournament, READINGS[0]),
            lambda: _whole_impact(store, tournament, READINGS[1]),
            rounds=5,
        )
        yield Figure(f"loading and replaying {len(matches)} matches", f"{replaying:.2f} s")
        for changes, seconds in zip(READINGS, impacts, strict=True):
            [(name, value)] = changes.items()
            ratio = seconds / replaying
            yield Figure(f"impact of `{name} = {value}` / that", f"{ratio:.2f}", "1, within a tenth", ratio <= 1.1)
        with Server.of(store.location) as server:
            yield from _moves_meanwhile(server.url, token, tournament)
