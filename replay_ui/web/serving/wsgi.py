"""Running one request through the Flask application. No thread ever waits for a slow phone."""

import sys
from collections.abc import Awaitable, Callable, Iterable, MutableMapping
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any, Final
from urllib.parse import unquote_to_bytes

from replay_ui.web.serving import WATCHED, Watched

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[..., Iterable[bytes]]

_MOST_IN_MEMORY: Final = 256_000


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    watched: Watched | None


class HungUpError(Exception):
    """The client has gone."""


async def read_body(receive: Receive, most: int) -> tuple[IO[bytes], int]:
    """The body and its length. One that is too long is read on and thrown away, so that its sender hears why."""
    body, length = SpooledTemporaryFile(_MOST_IN_MEMORY), 0  # noqa: SIM115
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            body.close()
            raise HungUpError
        length += len(chunk := message.get("body", b""))
        if length <= most:
            body.write(chunk)
        if not message.get("more_body") or length > 10 * most:
            return body, length


def _environ(scope: Message, body: IO[bytes], length: int) -> dict[str, Any]:
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "CONTENT_LENGTH": str(length),
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
    }
    for name, value in scope["headers"]:
        # The body is whole by now. And with an underscore, a name could pass for another that a proxy has vetted.
        if name not in (b"content-length", b"transfer-encoding") and b"_" not in name:
            key = name.decode("latin-1").upper().replace("-", "_")
            key, text = key if key == "CONTENT_TYPE" else f"HTTP_{key}", value.decode("latin-1")
            environ[key] = f"{environ[key]}{'; ' if name == b'cookie' else ','}{text}" if key in environ else text
    return environ


def answer(application: Application, scope: Message, body: IO[bytes], length: int) -> Answer:
    body.seek(0)
    environ, started = _environ(scope, body, length), []
    chunks = application(environ, lambda *response: started.append(response))
    try:
        content = b"".join(chunks)
    finally:
        getattr(chunks, "close", lambda: None)()
    status, headers, *_ = started[-1]
    sent = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
    return Answer(int(status[:3]), sent, content, environ.get(WATCHED))
