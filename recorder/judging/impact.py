"""Which of a tournament's matches would have gone differently under other readings.

It is worked out in short slices that the caller asks for one by one. So it has progress to show, holds no lock, and
leaves the server to the live tables in between.
"""

import time
from dataclasses import dataclass
from typing import Final

from recorder.log.matches import load_match
from recorder.log.summaries import Summary
from recorder.replaying.stored import replay_of
from recorder.replaying.whatif import Changes, Divergence, first_divergence
from recorder.store.database import Store

SECONDS_IN_A_SLICE: Final = 0.04
_MOST_IN_A_SLICE: Final = 200
_LISTED: Final = "matches WHERE tournament = ? AND successor IS NULL AND replaced_by IS NULL"


@dataclass(frozen=True, slots=True)
class Slice:
    """Some of the matches that differ. `rest` is the next slice's `after`, or None when all are `done`."""

    differing: list[tuple[Summary, Divergence]]
    done: int
    total: int
    rest: int | None


def impact(store: Store, tournament: str, changes: Changes, after: int = 0) -> Slice:
    deadline, differing = time.monotonic() + SECONDS_IN_A_SLICE, []
    sql = f"SELECT id, number FROM {_LISTED} AND number > ? ORDER BY number LIMIT ?"
    for row in store.rows(sql, tournament, after, _MOST_IN_A_SLICE):
        match, after = load_match(store, row["id"]), row["number"]
        if divergence := first_divergence(replay_of(match), changes):
            differing.append((match.summary, divergence))
        if time.monotonic() > deadline:
            break
    counts = f"SELECT count(*) AS total, count(CASE WHEN number <= ? THEN 1 END) AS done FROM {_LISTED}"
    [row] = store.rows(counts, after, tournament)
    return Slice(differing, row["done"], row["total"], after if row["done"] < row["total"] else None)
