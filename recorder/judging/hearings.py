"""Opening a dispute, and keeping what is learned of it. None of this moves the position."""

from dataclasses import dataclass
from typing import Final

from recorder.access.accounts import Account
from recorder.errors import RefusedError
from recorder.log.appending import Draft, append, by_judge
from recorder.log.current import LiveMatch
from recorder.log.disputes import disputes_of, find_dispute, still_open
from recorder.log.entries import read_disputes_and_rulings, read_texts
from recorder.log.summaries import EVERY_SUMMARY, OPEN_DISPUTE_TERM, Summary, summaries
from recorder.store.database import Store
from schemas.log.bodies import DisputeBody, HearingBody
from schemas.words.phrases import phrase

TEXTS: Final = ("note", "account_a", "account_b")


@dataclass(frozen=True, slots=True)
class Call:
    """A dispute that waits for its ruling."""

    match: Summary
    dispute: int
    opened_at: str
    called_by: str


def _require_moves(draft: Draft, *marks: int | None) -> None:
    if not set(marks) <= {None, 0, *draft.live.lines}:
        raise RefusedError(phrase("refused.no_such_step"))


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
    """Opens a dispute at a move, and returns its entry."""
    _require_order(happened or 0, noticed)

    def write(draft: Draft) -> None:
        _require_moves(draft, happened, noticed)
        draft.log.append(DisputeBody(noticed, happened, note=draft.log.keep_any(note)))

    said = {"noticed": noticed, "happened": happened, "note": note or None}
    said = {name: value for name, value in said.items() if value is not None}
    return append(store, by_judge(match, author, client_id), ["dispute", said], write).entry


def said_by(store: Store, live: LiveMatch, dispute: int, entry: int) -> dict[str, int | str]:
    """What was known of a dispute by an entry of the log, under the names that `hear` takes."""
    known = find_dispute(disputes_of(store, live.log[: entry + 1], read_texts(store, live.id)), dispute)
    texts = zip(TEXTS, (known.note, known.accounts["A"], known.accounts["B"]), strict=True)
    return {"happened": known.happened, "noticed": known.noticed, **dict(texts)}


def changed_since(store: Store, live: LiveMatch, dispute: int, seen: int) -> dict[str, int | str]:
    then, now = (said_by(store, live, dispute, entry) for entry in (seen, live.log[-1].seq))
    return {name: value for name, value in now.items() if value != then[name]}


def hear(
    store: Store,
    match: str,
    author: str,
    dispute: int,
    happened: int | None = None,
    noticed: int | None = None,
    note: str | None = None,
    account_a: str | None = None,
    account_b: str | None = None,
    seen: int | None = None,
) -> None:
    """Keeps what is given and is new of a dispute. What it replaces stays in the log.

    Given the last entry that the judge has `seen`, it refuses to replace what was changed after it.
    """
    given = {"happened": happened, "noticed": noticed, "note": note, "account_a": account_a, "account_b": account_b}

    def write(draft: Draft) -> None:
        theirs = {} if seen is None else changed_since(store, draft.live, dispute, seen)
        if any(given[name] not in (None, value) for name, value in theirs.items()):
            raise RefusedError(phrase("judging.changed_meanwhile"))
        known = find_dispute(draft.live.as_match(store).disputes, dispute)
        marks = [None if new == old else new for new, old in ((happened, known.happened), (noticed, known.noticed))]
        texts = ((note, known.note), (account_a, known.accounts["A"]), (account_b, known.accounts["B"]))
        digests = [None if new is None or new == old else draft.log.keep_text(new) for new, old in texts]
        if (body := HearingBody(dispute, marks[0], marks[1], *digests)) != HearingBody(dispute):
            _require_order(
                known.happened if happened is None else happened, known.noticed if noticed is None else noticed
            )
            _require_moves(draft, *marks)
            draft.log.append(body)

    append(store, by_judge(match, author), ["hearing"], write)


def open_calls(store: Store, judge: Account) -> list[Call]:
    """The open disputes of all the tournaments that they judge, the longest waiting first."""
    disputed = f"{EVERY_SUMMARY} WHERE m.number IN (SELECT number FROM search_terms WHERE term = ?)"
    calls = [
        Call(match, each.seq, each.at, each.body.called_by or "")
        for match in summaries(store, disputed, OPEN_DISPUTE_TERM)
        if judge.judges(match.tournament) and match.replaced_by != ""
        for each in still_open(read_disputes_and_rulings(store, match.id))
    ]
    return sorted(calls, key=lambda call: call.opened_at)
