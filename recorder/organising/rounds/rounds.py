"""A round: its clock, how each table stands, and the links that its slips carry."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Final, Literal

from recorder.access.links import has_seats, make_link
from recorder.log.summaries import Summary
from recorder.organising.rounds.tables import matches_of_round
from recorder.store.database import Store
from recorder.store.stamps import timestamp
from schemas.files.text import normalise

USUAL_MINUTES: Final = 50
ClockAction = Literal["start", "pause", "set"]


@dataclass(frozen=True, slots=True)
class Clock:
    """A round's clock. `seconds_left` goes below zero."""

    minutes: int
    seconds_left: int
    is_running: bool


@dataclass(frozen=True, slots=True)
class Round:
    ronda: str
    tables: int
    finished: int


def natural_order(text: str) -> list[tuple[bool, int, str]]:
    """A key that sorts table 9 before table 10, and one with no number last."""
    parts = re.findall(r"[0-9]{1,9}|[^0-9]+", normalise(text)) or ["\uffff"]
    return [(not part.isdecimal(), int(part) if part.isdecimal() else 0, part) for part in parts]


def rounds_of(store: Store, tournament: str) -> list[Round]:
    """Its rounds, the latest to begin first, and then the matches that name none."""
    sql = """
        SELECT m.ronda, count(s.match) AS tables, count(s.winner) AS finished FROM matches m
        LEFT JOIN summaries s ON s.match = m.id AND m.replaced_by IS NULL WHERE m.tournament = ?
        GROUP BY m.ronda HAVING count(s.match) > 0 ORDER BY m.ronda = '', min(m.number) DESC
    """
    rounds: dict[str, Round] = {}
    for row in store.rows(sql, tournament):
        alike = rounds.get(normalise(row["ronda"]), Round(row["ronda"], 0, 0))
        rounds[normalise(row["ronda"])] = Round(
            alike.ronda, alike.tables + row["tables"], alike.finished + row["finished"]
        )
    return list(rounds.values())


def round_named(rounds: list[Round], ronda: str | None) -> str:
    """The round that was asked for, by default the latest."""
    return ronda if ronda is not None else rounds[0].ronda if rounds else ""


def current_round(store: Store, tournament: str) -> str:
    return round_named(rounds_of(store, tournament), None)


def next_round(rounds: list[Round]) -> str:
    return str(max((int(each.ronda) for each in rounds if re.fullmatch("[0-9]{1,4}", each.ronda)), default=0) + 1)


def tables_of(store: Store, tournament: str, ronda: str) -> list[Summary]:
    return sorted(matches_of_round(store, tournament, ronda), key=lambda match: natural_order(match.mesa))


def clock_of(store: Store, tournament: str, ronda: str) -> Clock:
    """A round's clock. One that was never set is as long as the last one that was."""
    sql = "SELECT * FROM clocks WHERE tournament = ? ORDER BY ronda_key = ? DESC, set_at DESC LIMIT 1"
    row = store.row(sql, tournament, normalise(ronda))
    if row is None or row["ronda_key"] != normalise(ronda):
        minutes = row["minutes"] if row else USUAL_MINUTES
        return Clock(minutes, minutes * 60, False)
    gone = datetime.now(UTC) - datetime.fromisoformat(row["set_at"]) if row["is_running"] else timedelta()
    return Clock(row["minutes"], row["seconds_left"] - round(gone.total_seconds()), bool(row["is_running"]))


def work_clock(store: Store, tournament: str, ronda: str, action: ClockAction, minutes: int | None = None) -> Clock:
    """Starts, pauses or sets a round's clock. Setting it stops it, with all of its minutes left."""
    with store.writing():
        now = clock_of(store, tournament, ronda)
        minutes = (minutes if action == "set" else None) or now.minutes
        clock = Clock(minutes, minutes * 60 if action == "set" else now.seconds_left, action == "start")
        store.execute("DELETE FROM clocks WHERE tournament = ? AND ronda_key = ?", tournament, normalise(ronda))
        values = (tournament, normalise(ronda), minutes, clock.seconds_left, int(clock.is_running), timestamp())
        store.execute("INSERT INTO clocks VALUES (?, ?, ?, ?, ?, ?)", *values)
    return clock


def slip_links(store: Store, tournament: str, ronda: str, author: str) -> list[tuple[Summary, str]]:
    """Makes a link for each paper table with no result, since a token cannot be read back. Old ones work on."""
    with store.writing():
        tables = (
            each for each in tables_of(store, tournament, ronda) if not (each.winner or has_seats(store, each.id))
        )
        return [(each, make_link(store, each.id, "table", made_by=author)) for each in tables]
