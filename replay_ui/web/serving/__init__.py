"""The production server: uvicorn in front, and the Flask application on a few threads behind it."""

from typing import Final, NamedTuple

# A key of the WSGI environment. A route that polls sets it.
WATCHED: Final = "acta.watched"


class Watched(NamedTuple):
    """The version that a poll was given, which holds for as long as its match's log ends in that hash."""

    match: str
    last_hash: str
    version: str
