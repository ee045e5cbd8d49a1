"""The list of matches. Summaries are derived from the log."""

from dataclasses import dataclass
from typing import Any, Final

from engine.facts import RuleBroken
from engine.state import State
from engine.terms import Player
from recorder.errors import NotFoundError
from recorder.store.database import Store
from schemas.entries import Entry
from schemas.errors import excerpt
from schemas.phrases import phrase

PAGE_SIZE: Final = 25

_SUMMARIES = """
    SELECT m.number, m.id, m.tournament, t.name AS torneo, m.ronda, m.mesa, a.name AS name_a, b.name AS name_b,
           s.score_a, s.score_b, s.winner, s.moves, s.findings
    FROM matches m
    JOIN tournaments t ON t.id = m.tournament
    JOIN players a ON a.id = m.player_a
    JOIN players b ON b.id = m.player_b
    JOIN summaries s ON s.match = m.id
"""


@dataclass(frozen=True, slots=True)
class Summary:
    number: int
    id: str
    tournament: str
    torneo: str
    ronda: str
    mesa: str
    name_a: str
    name_b: str
    score_a: int
    score_b: int
    winner: Player | None
    moves: int
    findings: int

    @property
    def names(self) -> dict[Player, str]:
        return {"A": self.name_a or "A", "B": self.name_b or "B"}


@dataclass(frozen=True, slots=True)
class Page:
    """`older` is what to pass as `before` for the next page, if there is one."""

    matches: list[Summary]
    older: int | None


def summarise(store: Store, match: str, state: State, entries: list[Entry]) -> None:
    row: dict[str, Any] = {
        "match": match,
        "score_a": state.score["A"],
        "score_b": state.score["B"],
        "winner": state.partida_winner,
        "moves": sum(entry.kind == "move" for entry in entries),
        "findings": sum(type(fact) is RuleBroken for entry in entries for fact in entry.facts),
    }
    store.insert("summaries", [row])


def find_match(store: Store, match: str) -> Summary:
    row = store.row(f"{_SUMMARIES} WHERE m.id = ?", excerpt(match))
    if row is None:
        raise NotFoundError(phrase("store.no_match", match=excerpt(match)))
    return Summary(**row)


def list_matches(store: Store, before: int | None = None) -> Page:
    """Newest first. Paging by key, not by offset, keeps a late page as quick as the first."""
    rows = store.rows(f"{_SUMMARIES} WHERE m.number < ? ORDER BY m.number DESC LIMIT ?", before or 2**62, PAGE_SIZE + 1)
    matches = [Summary(**row) for row in rows[:PAGE_SIZE]]
    return Page(matches, matches[-1].number if len(rows) > PAGE_SIZE else None)
