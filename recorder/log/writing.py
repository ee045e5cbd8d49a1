"""New entries, chained and hashed in memory, and how many a match may have."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from engine.facts import Fact
from recorder.errors import TooLargeError
from recorder.log.entries import latest_position
from recorder.store.database import Store
from recorder.store.stamps import new_salt, timestamp
from schemas.log.entries import (
    BODY_SCHEMAS,
    ENTRY_VERSION,
    POSITION_KINDS,
    Entry,
    EntryKind,
    as_row,
    hash_of,
    text_digest,
)
from schemas.words.phrases import phrase

_OF_A_PLAIN_MOVE: Final = {"line", "cards", "implied"}


class LogWriter:
    """Chains new entries in memory, so that they are stored together or not at all.

    To continue a match, pass its `earlier` entries, read in the transaction that will save these.
    """

    def __init__(self, match: str, author: str, earlier: Sequence[Entry] = ()) -> None:
        self.match = match
        self.author = author
        self._first_seq, self._previous = len(earlier), earlier[-1].hash if earlier else None
        # The entry that the next one continues. Setting it further back is how anything is undone.
        self.position = latest_position(earlier).seq if earlier else None
        self.entries: list[Entry] = []
        self._texts: dict[str, tuple[str, str]] = {}

    def keep_text(self, text: str) -> str:
        """The salted digest by which an entry refers to this text, which can then be erased."""
        salt = new_salt()
        key = text_digest(salt, text)
        self._texts[key] = (salt, text)
        return key

    def append(
        self, kind: EntryKind, body: dict[str, Any], facts: list[Fact], replaces: int | None = None, author: str = ""
    ) -> None:
        # A move that has only what the engine gave it has crossed no boundary.
        if kind != "move" or body.keys() != _OF_A_PLAIN_MOVE:
            BODY_SCHEMAS[kind].load(body)
        seq, author = self._first_seq + len(self.entries), author or self.author
        entry = Entry(
            self.match,
            seq,
            self.position,
            replaces,
            None,
            kind,
            ENTRY_VERSION,
            body,
            facts,
            author,
            timestamp(),
            new_salt(),
            None,
        )
        self.entries.append(entry)
        if kind in POSITION_KINDS:
            self.position = seq

    def answer(self, client_id: str, request: str) -> None:
        """Marks the last entry as the one that completes a request."""
        # The digest of a request that had free text could confirm a guess at it, so it too must be erasable.
        entry, request = self.entries[-1], self.keep_text(request) if self._texts else request
        entry.client_id, entry.body = client_id, entry.body | {"request": request}

    def sealed(self) -> "Sealed":
        """Gives the entries their hashes."""
        rows, previous = [], self._previous
        for entry in self.entries:
            entry.previous = previous
            values = entry.hashed_fields()
            previous = entry.hash = values["hash"] = hash_of(values)
            rows.append(as_row(values))
        return Sealed(rows, self._texts)


@dataclass(frozen=True, slots=True)
class Sealed:
    """Entries as they are stored, with the salt and text of each digest."""

    rows: list[dict[str, Any]]
    texts: dict[str, tuple[str, str]]

    def save(self, store: Store) -> None:
        last = self.rows[-1]
        with store.writing():
            store.insert("entries", self.rows)
            if self.texts:
                texts = self.texts.items()
                store.insert(
                    "texts", [{"match": last["match"], "digest": k, "salt": s, "text": t} for k, (s, t) in texts]
                )
            sql = "UPDATE matches SET last_seq = ?, last_hash = ? WHERE id = ?"
            store.execute(sql, last["seq"], last["hash"], last["match"])


# A long Partida has 400, and a correction of its first move as many again.
MOST_ENTRIES: Final = 20_000


# So that a match which has reached the limit can still be ruled on and given its result.
KEPT_FOR_JUDGES: Final = 1_000


def require_room(entries: int, for_a_judge: bool = False) -> None:
    if entries > MOST_ENTRIES + KEPT_FOR_JUDGES * for_a_judge:
        raise TooLargeError(phrase("store.too_many_entries", number=MOST_ENTRIES))
