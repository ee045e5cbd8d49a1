"""The key that signs sessions. It is kept beside the database, so that a copy of the database cannot sign in."""

import os
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile

from recorder.errors import StoreError
from schemas.phrases import phrase

_SHORTEST_KEY = 32


def secret_key(database: Path) -> str:
    """Made on first use, readable only by its owner."""
    path = database.with_name(f"{database.name}.key")
    try:
        if not path.exists():
            with NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
                draft.write(secrets.token_hex(32))
                draft.flush()
                os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        key = path.read_text("ascii").strip()
    except (OSError, UnicodeDecodeError):
        key = ""
    if len(key) < _SHORTEST_KEY:
        raise StoreError(phrase("store.bad_key"), file=str(path))
    return key
