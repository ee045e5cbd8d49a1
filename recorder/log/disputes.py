"""A match's disputes and their rulings, as its log tells them."""

from dataclasses import dataclass, field, replace
from typing import Any

from engine.model.terms import PLAYERS, Player
from recorder.errors import NotFoundError
from recorder.log.entries import name_of_account, read_entries, read_texts, successors
from recorder.store.database import Store
from schemas.log.entries import Entry
from schemas.words.phrases import phrase


@dataclass(frozen=True, slots=True)
class Ruling:
    """`reason` is public and `note` private. One on appeal has an `outcome`, and says what of the first has fallen."""

    seq: int
    reason: str
    note: str
    judge: str
    at: str
    rules: list[str]
    cards: list[str]
    remedies: dict[str, Any]
    penalties: list[dict[str, Any]]
    # The position that it found, and the one that it left.
    found: int
    left: int
    outcome: str = ""
    fallen_remedies: list[str] = field(default_factory=list)
    fallen_penalties: list[str] = field(default_factory=list)

    @property
    def moved_the_position(self) -> bool:
        return bool(set(self.remedies) - {"minutes"} or set(self.fallen_remedies) - {"minutes"})


@dataclass(frozen=True, slots=True)
class Dispute:
    """`happened` and `noticed` are entries of moves, or 0 for the start. `called_by` is "table" or a seat, or empty."""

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
    def minutes(self) -> int:
        """The extra time that stands."""
        given = [int(each.remedies.get("minutes", 0)) for each in self.rulings]
        return sum(given[1:] if any("minutes" in each.fallen_remedies for each in self.rulings) else given)


def _ruling(store: Store, entry: Entry, texts: dict[str, str]) -> Ruling:
    body = entry.body
    said = (texts.get(body.get(name, ""), "") for name in ("reason", "note"))
    ruling = Ruling(
        entry.seq,
        next(said),
        next(said),
        texts.get(body["judge"], "") if "judge" in body else name_of_account(store, entry.author),
        entry.at,
        rules=body.get("rules", []),
        cards=body.get("cards", []),
        remedies=body.get("remedies", {}),
        penalties=body.get("penalties", []),
        found=body.get("found", entry.after or 0),
        left=entry.after or 0,
    )
    return replace(ruling, **body.get("appeal", {}))


def disputes_of(store: Store, entries: list[Entry], texts: dict[str, str]) -> list[Dispute]:
    if not (opened_ones := [each for each in entries if each.kind == "dispute"]):
        return []
    disputes, moved = [], successors(entries)
    later = [each for each in entries if each.kind in ("hearing", "ruling")]
    for opened in opened_ones:
        own, said = [each for each in later if each.body["dispute"] == opened.seq], dict(opened.body)
        for each in own:
            said |= each.body if each.kind == "hearing" else {}
        marks = (moved.get(seq, seq) for seq in (said.get("happened", opened.body["noticed"]), said["noticed"]))
        disputes.append(
            Dispute(
                opened.seq,
                next(marks),
                next(marks),
                texts.get(said.get("note", ""), ""),
                said.get("called_by", ""),
                opened.at,
                {player: texts.get(said.get(f"account_{player.lower()}", ""), "") for player in PLAYERS},
                [_ruling(store, each, texts) for each in own if each.kind == "ruling"],
            )
        )
    return disputes


def find_dispute(disputes: list[Dispute], seq: int) -> Dispute:
    if found := next((each for each in disputes if each.seq == seq), None):
        return found
    raise NotFoundError(phrase("judging.no_dispute"))


def still_open(entries: list[Entry]) -> list[int]:
    ruled = {each.body["dispute"] for each in entries if each.kind == "ruling"}
    return [each.seq for each in entries if each.kind == "dispute" and each.seq not in ruled]


def disputes_in(store: Store, match: str) -> list[Dispute]:
    return disputes_of(store, read_entries(store, match, with_facts=False), read_texts(store, match))
