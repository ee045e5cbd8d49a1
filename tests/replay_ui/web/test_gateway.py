"""The gateway, in front of routes whose names it cannot know."""

import asyncio
from threading import Event

import pytest
from flask import Flask, request
from flask.logging import default_handler

from replay_ui.web.serving import is_move, is_poll, kind_of
from replay_ui.web.serving.gateway import Gateway

MORE_THAN_ITS_THREADS = 10


@pytest.fixture
def gateway():
    app, released = Flask(__name__), Event()

    def stall():
        return str(released.wait())

    app.add_url_rule("/page", "page", stall)
    app.add_url_rule("/follow", "follow", is_poll(lambda: stall()))
    app.add_url_rule(
        "/tap", "tap", is_move(lambda: request.data + request.headers.get("X-Who", "").encode()), methods=["POST"]
    )
    app.add_url_rule("/fault", "fault", lambda: 1 / 0)
    yield Gateway(app)
    released.set()


async def ask(gateway, method_and_path, headers=(), stalls_in=None):
    """The body of the answer. The client may stall for good in `sending` or in `reading`."""
    (method, path), sent = method_and_path.split(), []
    unsent = asyncio.Queue()
    unsent.put_nowait({"type": "http.request", "body": b"body ", "more_body": stalls_in == "sending"})

    async def send(message):
        sent.append(message)
        if stalls_in == "reading":
            await asyncio.Future()

    scope = {"type": "http", "http_version": "1.1", "method": method, "path": path, "raw_path": path.encode()}
    await gateway(scope | {"query_string": b"", "headers": headers}, unsent.get, send)
    return sent[-1]["body"]


@pytest.mark.parametrize(
    ("others", "stalls_in"),
    [("GET /page", None), ("GET /follow", None), ("POST /tap", "sending"), ("POST /tap", "reading")],
)
def test_a_move_does_not_queue_behind_pages_viewers_or_slow_phones(gateway, others, stalls_in):
    async def move_after_the_others():
        stalled = [asyncio.create_task(ask(gateway, others, stalls_in=stalls_in)) for _ in range(MORE_THAN_ITS_THREADS)]
        answer = await asyncio.wait_for(asyncio.create_task(ask(gateway, "POST /tap")), 60)
        return answer, any(each.done() for each in stalled)

    assert asyncio.run(move_after_the_others()) == (b"body ", False)


def test_a_header_with_an_underscore_is_dropped(gateway):
    assert asyncio.run(ask(gateway, "POST /tap", [(b"x-who", b"vetted"), (b"x_who", b"other")])) == b"body vetted"


def test_a_fault_is_logged_to_standard_error(gateway, capsys):
    gateway.application.logger.addHandler(default_handler)
    asyncio.run(ask(gateway, "GET /fault"))
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_the_routes_that_are_moves_and_polls(site):
    def marked(kind):
        return {name.partition(".")[2] for name, view in site.app.view_functions.items() if kind_of(view) == kind}

    assert marked("move") == {"record_move", "undo", "call_judge", "answer_proposal"}
    assert marked("poll") == {"read_state", "read_story", "read_scene"}
