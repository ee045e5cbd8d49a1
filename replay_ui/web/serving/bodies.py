"""Reading a request's body in the event loop.

a2wsgi reads it on a thread. Tried that way, three phones that stalled in sending a move left a fourth unanswered.
"""

from collections.abc import Awaitable, Callable, MutableMapping
from tempfile import SpooledTemporaryFile
from typing import IO, Any, Final, NamedTuple

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_MOST_IN_MEMORY: Final = 256_000


class Body(NamedTuple):
    file: IO[bytes]
    length: int


class HungUpError(Exception):
    """The client has gone."""


async def read_body(receive: Receive, most: int) -> Body:
    """The whole body. One that is too long is read on and thrown away, so that its sender hears why."""
    file, length = SpooledTemporaryFile(_MOST_IN_MEMORY), 0  # noqa: SIM115
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            file.close()
            raise HungUpError
        length += len(chunk := message.get("body", b""))
        if length <= most:
            file.write(chunk)
        if not message.get("more_body") or length > 10 * most:
            return Body(file, length)
