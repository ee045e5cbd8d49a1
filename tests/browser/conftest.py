import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from recorder.judging.hearings import open_dispute
from tests.support.site import PASSWORD
from tests.support.taps import Scribe
from tools.benchmarks.browsing import CHROMIUM

# A name for loopback that the browser does not trust, as it does not trust a venue's plain HTTP.
VENUE = "venue.test"
QUIET = [
    f"--host-resolver-rules=MAP {VENUE} 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="package")
def browser():
    """Playwright runs an event loop in this thread, which must be gone before other tests start theirs."""
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def new_page(browser):
    """Opens a phone with no cookies. Any script error or blocked resource fails the test."""
    errors = []
    with ExitStack() as contexts:

        def open_page(**options):
            page = contexts.enter_context(browser.new_context(**PHONE | {"locale": "es"} | options)).new_page()
            page.set_default_timeout(15_000)
            page.on("pageerror", lambda error: errors.append(error))
            page.on(
                "console", lambda message: "Content Security Policy" in message.text and errors.append(message.text)
            )
            return page

        yield open_page
    assert errors == []


@pytest.fixture
def signed_in(server, new_page):
    def open_as(name, path="/", **options):
        page = new_page(**options)
        page.goto(server + path)
        page.locator("[name=name]").fill(name)
        page.locator("[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url(lambda url: "/login" not in url)
        return page

    return open_as


@pytest.fixture
def eventful(site, write_acta):
    """A short match with a chain, an implied window, deaths, a finding, a dispute and a second Asalto."""
    lines = [
        *("Torneo: Copa", "Ronda: 2", "Mesa: 7", "A: Ana", "B: Beto", "Turno: 3", "Vida B: 12"),
        *(
            'Mano A: "Espada", "Capitana", "Novicio", "Gigante"',
            'Intangible A: "Silencio"',
            "Recursos A: 1 conocimiento",
        ),
        *('Agresor A: "Monje", "Rata"', 'Defensor A: "Guardia" (cadáver)', 'Sepultura B: "Muro"'),
        *(
            'Agresor B: "Lobo" (daño 1), "Mártir"',
            'Mano B: "Escolta"',
            'Intangible B: "Alto", "Alto"',
            "Recursos B: 2 fe",
        ),
        'A une "Espada" a "Monje"',  # 1
        "B pasa",
        'A baja "Capitana" en defensor',
        '! A baja "Novicio" en agresor',  # 4
        'A agrede con "Monje" a B',
        'B responde "Alto"',  # 6
        'A responde "Silencio"',
        "B pasa",  # 8
        'A agrede con "Rata" a "Mártir"',
        "A termina",  # 10
        "B concede",
        "Asalto 2: empieza B",  # 12
        "B concede",
    ]
    match = site.add_match(write_acta(*lines))
    open_dispute(site.store, match.id, "test", 9, "No le preguntaron")
    return match


@pytest.fixture
def scribe_of(site, server, new_page):
    """Opens a match's table on a phone, from a link of its own."""

    def open_table(match, url=server, **options):
        scribe = Scribe(new_page(**options))
        scribe.page.goto(f"{url}{site.link(match, 'table')}/play")
        scribe.wait_until_sent()
        return scribe

    return open_table
