"""The production server: uvicorn in front, and the Flask application on a few threads behind it."""

from typing import Final

# A key of the WSGI environment. A route that polls sets it to the match and the last hash that it answered for.
WATCHED: Final = "acta.watched"
