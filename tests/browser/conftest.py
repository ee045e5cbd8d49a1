import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def new_page(browser):
    """Opens a phone with no cookies. Any script error or blocked resource fails the test."""
    errors = []
    with ExitStack() as contexts:

        def open_page(**options):
            page = contexts.enter_context(browser.new_context(**PHONE | {"locale": "es"} | options)).new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.on(
                "console", lambda message: "Content Security Policy" in message.text and errors.append(message.text)
            )
            return page

        yield open_page
    assert errors == []


@pytest.fixture
def serve():
    """Runs a serving command on a free port of loopback, and returns the URLs that it prints."""
    servers = []

    def start(*arguments):
        command = [sys.executable, "-m", "replay_ui", *map(str, arguments), "--port", "0"]
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8"))
        urls = []
        for line in servers[-1].stdout:
            urls += re.findall(r"http://\S+", line)
            if "Ctrl+C" in line:
                return urls
        raise AssertionError("the server stopped before it served")

    yield start
    for server in servers:
        server.terminate()
        server.communicate(timeout=20)
