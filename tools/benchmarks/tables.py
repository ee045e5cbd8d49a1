"""Paper tables that have the moves of the sample Partidas still to send."""

from dataclasses import dataclass, field, replace
from functools import cache
from itertools import cycle
from typing import Any, Final

from recorder.access.links import make_link
from recorder.log.current import current
from recorder.log.entries import read_entries
from recorder.replaying.driver import replay_record
from recorder.replaying.importing import import_replay
from recorder.store.database import Store
from recorder.store.stamps import new_token
from schemas import read_acta, write_move
from schemas.notation.record import Record
from tools.benchmarks.measuring import SAMPLES

PAPER_PARTIDAS: Final = sorted((SAMPLES / "matches").glob("paper-*.acta"))


@dataclass
class Table:
    """A table that sends `lines`. `acknowledged` has the client id and entry of each that the server has taken."""

    match: str
    token: str
    position: int
    lines: list[str]
    acknowledged: list[tuple[str, int]] = field(default_factory=list)

    @property
    def is_done(self) -> bool:
        return len(self.acknowledged) == len(self.lines)

    @property
    def route(self) -> str:
        return f"/api/v1/matches/{self.match}"

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}

    def next_move(self) -> dict[str, Any]:
        """The request for its next move, which is the same until it is acknowledged, as a phone sends it."""
        number = len(self.acknowledged)
        return {"client_id": f"{self.match}-{number}", "after": self.position, "line": self.lines[number]}

    def acknowledge(self, entry: int, position: int) -> None:
        self.acknowledged.append((self.next_move()["client_id"], entry))
        self.position = position

    def is_stored_whole(self, store: Store) -> bool:
        """Whether the log has what was acknowledged, once, in order and where it was said to be, and nothing else."""
        log = read_entries(store, self.match, with_facts=False)
        answers = [(entry.client_id, entry.seq) for entry in log if entry.client_id]
        lines = [entry.line for entry in log if entry.line and entry.author != "import"]
        return answers == self.acknowledged and lines == self.lines[: len(answers)]


@cache
def _records() -> list[Record]:
    return [read_acta(path) for path in PAPER_PARTIDAS]


def open_tables(store: Store, number: int, moves_left: int | None = None) -> list[Table]:
    """Makes tables. With `moves_left`, they are at all stages of their Partidas, with at least so many to go."""
    tables = []
    for mesa, record in zip(range(number), cycle(_records())):
        played = 0 if moves_left is None else max(0, len(record.lines) - moves_left) * (mesa + 1) // number
        begun = replay_record(replace(record, lines=record.lines[:played], comments={}))
        match = import_replay(store, begun, identity=new_token())
        with current(store, match) as live:
            lines = [write_move(line.move) for line in record.lines[played:]]
            tables.append(Table(match, make_link(store, match, "table"), live.position, lines))
    return tables
