"""The match page, in Chromium at phone size, from a real server on loopback."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, Request, sync_playwright

from benchmarks.measuring import SAMPLES, Figure
from recorder import replay
from recorder.accounts import create_account
from recorder.importing import import_replay
from recorder.stamps import new_token
from recorder.store.database import Store

PARTIDA = SAMPLES / "matches" / "paper-1.acta"
_STEP_THROUGH = (Path(__file__).parent / "steps.js").read_text("utf-8").rstrip().removesuffix(";")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


@contextmanager
def _server(database: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "replay_ui", "serve", "--db", str(database), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout is not None
            yield next(word for word in server.stdout.readline().split() if word.startswith("http"))
        finally:
            server.terminate()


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
    chromium = shutil.which("chromium")
    if chromium is None:
        yield Figure("the viewer", "not measured: chromium is not on PATH")
        return
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        database, password = Path(folder) / "acta.db", new_token()
        with Store(database) as store:
            create_account(store, "bench", password, is_owner=True)
            match = import_replay(store, replay(PARTIDA))
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        page = browser.new_page(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)
        with _server(database) as url:
            page.goto(url)
            page.fill("[name=name]", "bench")
            page.fill("[name=password]", password)
            page.click("form button")
            page.wait_for_url(url, wait_until="networkidle")
            yield from _measure(page, f"{url}matches/{match}")
        browser.close()
