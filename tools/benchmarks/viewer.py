"""The match page, in Chromium at phone size, from a real server on loopback."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, Request

from recorder import replay
from recorder.access.accounts import create_account
from recorder.replaying.importing import import_replay
from recorder.store.database import Store
from recorder.store.stamps import new_token
from tools.benchmarks.browsing import CHROMIUM, browsing, phone
from tools.benchmarks.measuring import SAMPLES, Figure
from tools.benchmarks.servers import Server

PARTIDA = SAMPLES / "matches" / "paper-1.acta"
_STEP_THROUGH = (Path(__file__).parent / "steps.js").read_text("utf-8").rstrip().removesuffix(";")


def _measure(page: Page, url: str) -> Iterator[Figure]:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.clearBrowserCache")
    requests: list[Request] = []
    page.on("request", lambda request: requests.append(request))
    page.goto(url, wait_until="networkidle")
    sizes = [request.sizes() for request in requests]
    kilobytes = sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes) / 1000
    yield Figure(
        "first view, transferred", f"{kilobytes:.0f} kB in {len(requests)} requests", "under 200 kB", kilobytes < 200
    )
    loaded = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd")
    yield Figure("first view, until it is drawn", f"{loaded / 1000:.2f} s")
    requests.clear()
    times = page.evaluate(_STEP_THROUGH)
    yield Figure(f"requests in {len(times)} steps", str(len(requests)), "0", not requests)
    yield Figure(
        "a step, median and slowest", f"{median(times):.0f} ms, {max(times):.0f} ms", "within 50 ms", max(times) <= 50
    )
    page.keyboard.press("Home")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    times = page.evaluate(_STEP_THROUGH)
    yield Figure("the same with the processor slowed 4 times", f"{median(times):.0f} ms, {max(times):.0f} ms")


def figures() -> Iterator[Figure]:
    if CHROMIUM is None:
        yield Figure("the viewer", "not measured: chromium is not on PATH")
        return
    with TemporaryDirectory() as folder, browsing() as browser:
        database, password = Path(folder) / "acta.db", new_token()
        with Store(database) as store:
            create_account(store, "bench", password, is_owner=True)
            match = import_replay(store, replay(PARTIDA))
        page = phone(browser)
        with Server.of(database) as server:
            url = server.url
            page.goto(url)
            page.fill("[name=name]", "bench")
            page.fill("[name=password]", password)
            page.click("form button")
            page.wait_for_url(url, wait_until="networkidle")
            yield from _measure(page, f"{url}/matches/{match}")
