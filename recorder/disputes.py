"""A judge marks a move as disputed, and later rules on it. Both are entries, and neither moves the position."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from recorder.errors import RefusedError
from recorder.log import LogWriter, line_of_play, read_entries, successors
from recorder.store.database import Store
from recorder.summaries import count_open_disputes, find_match
from schemas.entries import Entry
from schemas.phrases import phrase


@dataclass(frozen=True, slots=True)
class Dispute:
    """`noticed` is the entry of a move. `note` is for judges only; `reason` is public, and None while it is open."""

    seq: int
    noticed: int
    note: str
    reason: str | None
    # Who last acted on it, and when.
    judge: str = ""
    at: str = ""
    # "table" or a seat, if it was they who called a judge.
    called_by: str = ""


def disputes_of(store: Store, entries: list[Entry], texts: dict[str, str]) -> list[Dispute]:
    rulings = {each.body["dispute"]: each for each in entries if each.kind == "ruling"}
    disputes, moved = [], successors(entries)
    for opened in (each for each in entries if each.kind == "dispute"):
        last = rulings.get(opened.seq, opened)
        judge = store.row("SELECT name FROM accounts WHERE id = ?", last.author) or {"name": ""}
        note = texts.get(opened.body.get("note", ""), "")
        reason = None if last is opened else texts.get(last.body["reason"], "")
        noticed, called_by = opened.body["noticed"], opened.body.get("called_by", "")
        noticed = moved.get(noticed, noticed)
        disputes.append(Dispute(opened.seq, noticed, note, reason, judge["name"], last.at, called_by))
    return disputes


def still_open(entries: list[Entry]) -> list[int]:
    ruled = {each.body["dispute"] for each in entries if each.kind == "ruling"}
    return [each.seq for each in entries if each.kind == "dispute" and each.seq not in ruled]


@contextmanager
def _appending(store: Store, match: str, author: str) -> Iterator[tuple[LogWriter, list[Entry]]]:
    with store.writing():
        summary = find_match(store, match)
        entries = read_entries(store, summary.id)
        log = LogWriter(summary.id, author, entries)
        yield log, entries
        log.save(store)
        count_open_disputes(store, summary, len(still_open(entries + log.entries)))


def open_dispute(store: Store, match: str, author: str, noticed: int, note: str = "") -> int:
    """Returns the dispute's entry."""
    with _appending(store, match, author) as (log, entries):
        if noticed not in [entry.seq for entry in line_of_play(entries) if entry.kind in ("start", "move")]:
            raise RefusedError(phrase("refused.no_such_step"))
        log.append("dispute", {"noticed": noticed} | ({"note": log.keep_text(note)} if note else {}), [])
    return log.entries[-1].seq


def rule_on(store: Store, match: str, author: str, dispute: int, reason: str) -> int:
    """Returns the entry of the disputed move."""
    with _appending(store, match, author) as (log, entries):
        if dispute not in still_open(entries):
            raise RefusedError(phrase("refused.dispute_not_open"))
        log.append("ruling", {"dispute": dispute, "reason": log.keep_text(reason)}, [])
    return int(entries[dispute].body["noticed"])
