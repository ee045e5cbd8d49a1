"""Files that were sent to the server, which stand in for a folder."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from schemas.cards.card_files import CardSet
from schemas.files.text import normalise
from schemas.words.errors import UnreadableError, unreadable

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that was sent to the server. Pasted text has no name."""

    name: str
    data: bytes


def _key(path: str) -> str:
    return normalise(re.split(r"[/\\]", path)[-1])


class Uploads:
    """Files sent together, among which a record's paths are looked up by file name.

    `cards` stand for a card file that is not there.
    """

    def __init__(self, files: Sequence[Upload], cards: CardSet) -> None:
        self.files, self.cards = files, cards
        # Whether `cards` are a table's, which are read in their own edition whatever file a record names.
        self.is_pinned = False
        # Those that some record has named.
        self.named: list[Upload] = []

    def pinned_to(self, cards: CardSet) -> "Uploads":
        """The same files, for a record of a table that has these cards."""
        pinned = Uploads(self.files, cards)
        pinned.named, pinned.is_pinned = self.named, True
        return pinned

    def has(self, path: str) -> bool:
        return any(_key(each.name) == _key(path) for each in self.files)

    def read(self, path: str) -> bytes:
        found = [each for each in self.files if _key(each.name) == _key(path)]
        self.named += found
        if len({each.data for each in found}) != 1:
            raise unreadable("uploaded_twice" if found else "not_uploaded")
        return found[0].data


def read_one(files: Sequence[Upload], read: Callable[[bytes], T]) -> T:
    """Reads the first of the files, and names it in any error."""
    if not files:
        raise unreadable("nothing_sent")
    try:
        return read(files[0].data)
    except UnreadableError as error:
        error.locate(file=files[0].name or None)
        raise
