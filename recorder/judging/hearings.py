"""Opening a dispute, and keeping what is learned of it. None of this moves the position."""

import json
from dataclasses import dataclass
from typing import Any

from recorder.access.accounts import JUDGES, Account
from recorder.errors import RefusedError
from recorder.log.appending import Draft, append, by_judge
from recorder.log.disputes import find_dispute
from recorder.log.summaries import OPEN_DISPUTE_TERM, SUMMARIES, Summary
from recorder.store.database import Store
from schemas.words.phrases import phrase

_MARKS = ("happened", "noticed")


@dataclass(frozen=True, slots=True)
class Call:
    """A dispute that waits for its ruling."""

    match: Summary
    dispute: int
    opened_at: str
    called_by: str


def _body(draft: Draft, said: dict[str, Any]) -> dict[str, Any]:
    moves = [entry.seq for entry in draft.live.line if entry.kind in ("start", "move")]
    if any(said[mark] not in moves for mark in _MARKS if mark in said):
        raise RefusedError(phrase("refused.no_such_step"))
    return {name: value if name in _MARKS else draft.log.keep_text(value) for name, value in said.items()}


def _require_order(happened: int, noticed: int) -> None:
    if happened > noticed:
        raise RefusedError(phrase("judging.noticed_first"))


def open_dispute(
    store: Store,
    match: str,
    author: str,
    noticed: int,
    note: str = "",
    happened: int | None = None,
    client_id: str = "",
) -> int:
    """Returns the dispute's entry."""
    said: dict[str, Any] = {"noticed": noticed} | ({"note": note} if note else {})
    if happened is not None:
        _require_order(happened, noticed)
        said["happened"] = happened

    def write(draft: Draft) -> None:
        draft.log.append("dispute", _body(draft, said), [])

    return append(store, by_judge(match, author, client_id), ["dispute", said], write).entry


def hear(store: Store, match: str, author: str, dispute: int, **said: Any) -> None:
    """Takes any of `happened`, `noticed`, `note`, `account_a` and `account_b`. What they were stays in the log."""

    def write(draft: Draft) -> None:
        known = find_dispute(draft.live.as_match(store).disputes, dispute)
        before = {"happened": known.happened, "noticed": known.noticed, "note": known.note}
        before |= {f"account_{player.lower()}": text for player, text in known.accounts.items()}
        if new := {name: value for name, value in said.items() if value != before[name]}:
            _require_order(new.get("happened", known.happened), new.get("noticed", known.noticed))
            draft.log.append("hearing", {"dispute": dispute} | _body(draft, new), [])

    append(store, by_judge(match, author), ["hearing"], write)


def open_calls(store: Store, judge: Account) -> list[Call]:
    """In all the tournaments that they judge, the longest waiting first."""
    disputed = f"{SUMMARIES} WHERE m.number IN (SELECT number FROM search_terms WHERE term = ?)"
    entries = "SELECT seq, kind, body, at FROM entries WHERE match = ? AND kind IN ('dispute', 'ruling')"
    calls = []
    for match in (Summary(**row) for row in store.rows(disputed, OPEN_DISPUTE_TERM)):
        if judge.role_in(match.tournament) in JUDGES:
            rows = [row | json.loads(row["body"]) for row in store.rows(entries, match.id)]
            ruled = {row["dispute"] for row in rows if row["kind"] == "ruling"}
            opened = (row for row in rows if row["kind"] == "dispute" and row["seq"] not in ruled)
            calls += [Call(match, row["seq"], row["at"], row.get("called_by", "")) for row in opened]
    return sorted(calls, key=lambda call: call.opened_at)
