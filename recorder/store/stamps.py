"""The two things that the engine never sees: chance and the clock."""

import secrets
from datetime import UTC, datetime, timedelta

# No letter or digit that is mistaken for another when read aloud or typed.
_ID_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def new_id() -> str:
    return "".join(secrets.choice(_ID_ALPHABET) for _ in range(10))


def new_salt() -> str:
    return secrets.token_hex(16)


def new_token() -> str:
    """A secret of 192 bits. Only its digest is stored, so a copy of the database opens no link."""
    return secrets.token_urlsafe(24)


def timestamp(from_now: timedelta = timedelta()) -> str:
    """The time in UTC, in a form that sorts as text."""
    return (datetime.now(UTC) + from_now).isoformat(timespec="milliseconds").replace("+00:00", "Z")
