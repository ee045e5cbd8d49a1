"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

from recorder.errors import StoreError
from schemas.phrases import phrase


@contextmanager
def _draft(path: Path, content: bytes) -> Iterator[Path]:
    """Beside the path, and readable only by its owner."""
    try:
        with NamedTemporaryFile(dir=path.parent, prefix=".acta-", delete=False) as draft:
            try:
                draft.write(content)
                draft.flush()
                os.fsync(draft.fileno())
                draft.close()
                yield Path(draft.name)
            finally:
                Path(draft.name).unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(phrase("store.cannot_write", cause=error.strerror), file=str(path)) from None


def replace_file(path: Path, content: bytes) -> None:
    path = path.resolve()
    with _draft(path, content) as draft:
        shutil.copymode(path, draft)
        draft.replace(path)


def create_private_file(path: Path, content: bytes) -> None:
    """If another process makes it first, that one's stays."""
    with _draft(path, content) as draft:
        try:
            os.link(draft, path)
        except OSError:
            # It exists, or this is a file system with no links, such as a memory stick's.
            if not path.exists():
                draft.replace(path)
