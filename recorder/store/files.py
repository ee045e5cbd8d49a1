"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkstemp

from recorder.errors import RefusedError, StoreError
from schemas.words.phrases import phrase


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """An empty file beside the path, readable only by its owner."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, name = mkstemp(dir=path.parent, prefix=".acta-")
        os.close(descriptor)
        try:
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(phrase("store.cannot_write", cause=error.strerror), file=str(path)) from None


def _to_disk(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def replace_file(path: Path, content: bytes) -> None:
    path = path.resolve()
    with _draft(path) as draft:
        draft.write_bytes(content)
        _to_disk(draft)
        shutil.copymode(path, draft)
        draft.replace(path)


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Gives a private draft to write, which then becomes the path. A file that is already there stays."""
    exists = RefusedError(phrase("store.file_exists"), file=str(path))
    if path.exists():
        raise exists
    with _draft(path) as draft:
        yield draft
        _to_disk(draft)
        try:
            os.link(draft, path)
        except OSError:
            # It has appeared since, or this is a file system with no links, such as a memory stick's.
            if path.exists():
                raise exists from None
            draft.replace(path)


def create_private_file(path: Path, content: bytes) -> None:
    """Makes a file that only its owner can read. If another process makes it first, that one's stays."""
    with suppress(RefusedError), new_file(path) as draft:
        draft.write_bytes(content)
