"""Checking a log's hashes, from what is stored and with no rule of the game."""

from dataclasses import dataclass
from typing import Any

import orjson

from recorder.errors import NotFoundError
from recorder.store.database import Store
from schemas.log.entries import hash_of, text_digest, text_digests
from schemas.log.log_files import RawLog
from schemas.words.errors import excerpt
from schemas.words.phrases import Phrase, phrase


@dataclass(frozen=True, slots=True)
class AlteredEntry:
    entry: int
    how: str

    @property
    def reason(self) -> Phrase:
        return phrase(f"altered.{self.how}", entry=self.entry, before=self.entry - 1)


def _parsed(text: object) -> Any:
    try:
        return orjson.loads(text) if isinstance(text, str) else None
    except ValueError:
        return None


def stored_matches(store: Store) -> list[str]:
    """The id of every match, and of any whose entries have lost their row."""
    orphans = "SELECT match AS id FROM entries WHERE seq = 0 AND match NOT IN (SELECT id FROM matches)"
    return [row["id"] for sql in ("SELECT id FROM matches ORDER BY number", orphans) for row in store.rows(sql)]


def stored_log(store: Store, match: str) -> RawLog:
    with store.reading():
        rows = store.rows("SELECT * FROM entries WHERE match = ? ORDER BY seq", excerpt(match))
        last = store.row("SELECT last_seq, last_hash FROM matches WHERE id = ?", excerpt(match))
        texts = store.rows("SELECT digest, salt, text FROM texts WHERE match = ?", excerpt(match))
    if not rows and not last:
        raise NotFoundError(phrase("store.no_match", match=excerpt(match)), file=store.name)
    entries = [row | {"body": _parsed(row["body"]), "facts": _parsed(row["facts"])} for row in rows]
    log = RawLog(match, entries, {row["digest"]: (row["salt"], row["text"]) for row in texts})
    log.last = (last["last_seq"], last["last_hash"]) if last else None
    pinned = entries[0]["body"].get("cards") if entries and isinstance(entries[0]["body"], dict) else None
    if row := store.row("SELECT cards FROM card_sets WHERE digest = ?", str(pinned)):
        log.cards = _parsed(row["cards"])
    return log


def _digest_of(value: Any) -> str | None:
    try:
        return hash_of(value)
    except (TypeError, ValueError):
        return None


def _broken_link(log: RawLog, seq: int) -> str | None:
    entry = log.entries[seq]
    if not isinstance(entry, dict) or not isinstance(entry.get("body"), dict):
        return "damaged"
    if _digest_of({key: value for key, value in entry.items() if key != "hash"}) != entry.get("hash", ""):
        return "hash"
    if entry.get("match") != log.match:
        return "foreign"
    if entry.get("seq") != seq:
        numbers = [each.get("seq") for each in log.entries if isinstance(each, dict)]
        return "repeated" if entry.get("seq") in numbers[:seq] else "swapped" if seq in numbers else "dropped"
    return "unlinked" if entry.get("previous") != (log.entries[seq - 1]["hash"] if seq else None) else None


def _wrong_beside(log: RawLog, seq: int) -> str | None:
    body = log.entries[seq]["body"]
    if not seq and _digest_of(log.cards) != body.get("cards", ""):
        return "cards"
    texts = ((key, log.texts[key]) for key in text_digests(body) if key in log.texts)
    return "text" if any(text_digest(*text) != key for key, text in texts) else None


def first_alteration(log: RawLog) -> AlteredEntry | None:
    """The first entry that is not as it was made. Only a receipt shows a log that was rewritten and rehashed."""
    last_seq, last_hash = log.last or (None, None)
    for seq in range(len(log.entries)):
        if how := _broken_link(log, seq) or _wrong_beside(log, seq):
            return AlteredEntry(seq, how)
        if not isinstance(last_seq, int):
            return AlteredEntry(0, "no_end")
        if seq > last_seq:
            return AlteredEntry(seq, "appended")
        if seq == last_seq and log.entries[seq]["hash"] != last_hash:
            return AlteredEntry(seq, "rehashed")
    return AlteredEntry(len(log.entries), "cut_short") if len(log.entries) <= (last_seq or 0) else None
