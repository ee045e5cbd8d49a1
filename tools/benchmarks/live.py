"""How soon other screens show a move, late in a long Partida, beside the least that a request can take."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Final

from playwright.sync_api import APIRequestContext, Page

from recorder.access.accounts import create_account
from recorder.access.links import make_link
from recorder.replaying.driver import replay_record
from recorder.replaying.importing import import_replay
from recorder.store.database import Store
from recorder.store.stamps import new_token
from schemas import read_acta, write_move
from tools.benchmarks.browsing import CHROMIUM, browsing, phone
from tools.benchmarks.measuring import SAMPLES, Figure
from tools.benchmarks.servers import Server

PARTIDA: Final = SAMPLES / "matches" / "paper-1.acta"
MOVES_TIMED: Final = 40

# Resolves with the time at which the page has painted its next change.
_WATCH = """id => { window.painted = new Promise(done => new MutationObserver(() => requestAnimationFrame(
    () => setTimeout(() => done(Date.now())))).observe(document.getElementById(id), {childList: true, subtree: true,
    attributes: true})) }"""


def _milliseconds(times: list[float]) -> str:
    return f"{median(times):.0f} ms, {max(times):.0f} ms"


def _time_moves(
    client: APIRequestContext, url: str, route: str, token: str, lines: list[str], screens: dict[str, tuple[Page, str]]
) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {name: [] for name in ("/healthz", "a move, until it is acknowledged", *screens)}
    headers, chance = {"Authorization": f"Bearer {token}"}, Random(0)
    position = client.get(f"{route}/state", headers=headers).json()["position"]
    for line in lines:
        # A judge's page draws a move twice: it then marks what a reading decided.
        time.sleep(1 + chance.random() / 2)
        for page, part in screens.values():
            page.evaluate(_WATCH, part)
        start = time.time() * 1000
        client.get(f"{url}/healthz")
        sent = time.time() * 1000
        body = {"client_id": new_token(), "after": position, "line": line}
        position = client.post(f"{route}/moves", headers=headers, data=body).json()["position"]
        ends = [time.time() * 1000, *(page.evaluate("window.painted") for page, _ in screens.values())]
        assert min(ends) > sent, "a screen changed for another reason"
        for name, taken in zip(times, [sent - start, *(end - sent for end in ends)], strict=True):
            times[name].append(taken)
    return times


def figures() -> Iterator[Figure]:
    if CHROMIUM is None:
        yield Figure("live screens", "not measured: chromium is not on PATH")
        return
    record = read_acta(PARTIDA)
    earlier, timed = record.lines[: -MOVES_TIMED - 2], record.lines[-MOVES_TIMED - 2 : -2]
    with TemporaryDirectory() as folder, browsing() as browser:
        database, password = Path(folder) / "acta.db", new_token()
        with Store(database) as store:
            create_account(store, "bench", password, is_owner=True)
            match = import_replay(store, replay_record(replace(record, lines=earlier)))
            table, spectator = make_link(store, match, "table"), make_link(store, match, "spectator")
        with Server.of(database) as server:
            url = server.url
            other, watcher, judge = (phone(browser) for _ in range(3))
            other.goto(f"{url}/s/{table}/play")
            other.wait_for_selector(".card")
            watcher.goto(f"{url}/s/{spectator}?at=99999")
            judge.goto(f"{url}/matches/{match}?at=99999")
            judge.fill("[name=name]", "bench")
            judge.fill("[name=password]", password)
            judge.click("form button")
            judge.wait_for_selector(".card")
            screens = {
                "on another device at the table": (other, "desk"),
                "in a spectator's viewer": (watcher, "timeline"),
                "in a judge's viewer": (judge, "timeline"),
            }
            lines = [write_move(line.move) for line in timed]
            times = _time_moves(other.request, url, f"{url}/api/v1/matches/{match}", table, lines, screens)
    for name, taken in times.items():
        is_screen = name in screens
        yield Figure(name, _milliseconds(taken), "within 1 s" * is_screen, max(taken) <= 1000 if is_screen else None)
