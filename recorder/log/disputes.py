"""A match's disputes and their rulings, as its log tells them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import cast

from engine.facts import Gap
from engine.model.terms import Player
from recorder.errors import NotFoundError
from recorder.log.entries import name_of_account, read_entries, read_texts, successors
from recorder.store.database import Store
from schemas.log.bodies import DisputeBody, GivenPenalty, HearingBody, Remedies, RulingBody
from schemas.log.entries import Entry, of_kind
from schemas.words.phrases import phrase


def moves_the_position(remedies: Iterable[str]) -> bool:
    """Whether any of these kinds of remedy does more than give extra time."""
    return bool(set(remedies) - {"minutes"})


@dataclass(frozen=True, slots=True)
class Ruling:
    """A ruling, with its public `reason` and private `note`. One on appeal has an `outcome`, and says what fell."""

    seq: int
    reason: str
    note: str
    judge: str
    at: str
    rules: list[str]
    cards: list[str]
    remedies: Remedies
    penalties: list[GivenPenalty]
    # The position that it found, and the one that it left.
    found: int
    left: int
    outcome: str = ""
    fallen_remedies: Sequence[str] = ()
    fallen_penalties: Sequence[str] = ()

    @property
    def moved_the_position(self) -> bool:
        return moves_the_position([*self.remedies, *self.fallen_remedies])


@dataclass(frozen=True, slots=True)
class Dispute:
    """A dispute. `happened` and `noticed` are entries of moves, or 0. `called_by` is "table", a seat, or empty."""

    seq: int
    happened: int
    noticed: int
    note: str
    called_by: str
    opened_at: str
    accounts: dict[Player, str]
    # None, the ruling, or that and its appeal.
    rulings: list[Ruling]

    @property
    def standing(self) -> Ruling | None:
        """The ruling whose reason holds: the first, unless its appeal changed it."""
        return next((each for each in reversed(self.rulings) if each.outcome != "upheld"), None)

    @property
    def rules(self) -> list[str]:
        """The rules that were last cited."""
        return next((each.rules for each in reversed(self.rulings) if each.rules), [])

    @property
    def minutes(self) -> int:
        """The extra time that stands."""
        given = [each.remedies.get("minutes", 0) for each in self.rulings]
        return sum(given[1:] if any("minutes" in each.fallen_remedies for each in self.rulings) else given)


def _ruling(store: Store, entry: Entry[RulingBody], texts: dict[str, str]) -> Ruling:
    body, appeal, left = entry.body, entry.body.appeal, entry.after or 0
    return Ruling(
        entry.seq,
        texts.get(body.reason, ""),
        texts.get(body.note or "", ""),
        texts.get(body.judge, "") if body.judge else name_of_account(store, entry.author),
        entry.at,
        body.rules,
        body.cards,
        body.remedies,
        body.penalties,
        left if body.found is None else body.found,
        left,
        *((appeal.outcome, appeal.fallen_remedies, appeal.fallen_penalties) if appeal else ("", [], [])),
    )


def _dispute(
    store: Store, log: list[Entry], opened: Entry[DisputeBody], texts: dict[str, str], moved: dict[int, int]
) -> Dispute:
    first = opened.body
    heard = [each.body for each in of_kind(reversed(log), HearingBody) if each.body.dispute == opened.seq]
    said: list[HearingBody | DisputeBody] = [*heard, first]

    def move(marks: Iterable[int | None]) -> int:
        latest = next((each for each in marks if each is not None), first.noticed)
        return moved.get(latest, latest)

    def text(digests: Iterable[str | None]) -> str:
        return texts.get(next(filter(None, digests), ""), "")

    return Dispute(
        opened.seq,
        move(each.happened for each in said),
        move(each.noticed for each in said),
        text(each.note for each in said),
        first.called_by or "",
        opened.at,
        {"A": text(each.account_a for each in heard), "B": text(each.account_b for each in heard)},
        [_ruling(store, each, texts) for each in of_kind(log, RulingBody) if each.body.dispute == opened.seq],
    )


def disputes_of(store: Store, log: list[Entry], texts: dict[str, str]) -> list[Dispute]:
    if not (opened := list(of_kind(log, DisputeBody))):
        return []
    moved, later = successors(log), [each for each in log if not each.body.moves_the_position]
    return [_dispute(store, later, each, texts, moved) for each in opened]


def disputes_in(store: Store, match: str) -> list[Dispute]:
    """A stored match's disputes, without reading its facts."""
    return disputes_of(store, read_entries(store, match, with_facts=False), read_texts(store, match))


def find_dispute(disputes: list[Dispute], seq: int) -> Dispute:
    if found := next((each for each in disputes if each.seq == seq), None):
        return found
    raise NotFoundError(phrase("judging.no_dispute"))


def is_a_position(entry: Entry) -> bool:
    """Whether it is a move that sets the whole board, after a gap in the record."""
    return any(isinstance(fact, Gap) for fact in entry.facts)


def position_given(line: list[Entry], dispute: Dispute) -> int | None:
    """The move with which a table that had no record was given its position, after the call."""
    positions = [*takewhile(is_a_position, (entry for entry in line if entry.line))]
    return positions[-1].seq if positions and not dispute.noticed else None


def still_open(entries: Sequence[Entry]) -> list[Entry[DisputeBody]]:
    """The disputes among these entries that have no ruling."""
    ruled = {each.body.dispute for each in of_kind(entries, RulingBody)}
    return [each for each in of_kind(entries, DisputeBody) if each.seq not in ruled]


def without_remedies(remedies: Remedies, kinds: Collection[str] = ()) -> Remedies:
    """The remedies that are not empty, and not of those kinds."""
    return cast("Remedies", {kind: each for kind, each in remedies.items() if each and kind not in kinds})
