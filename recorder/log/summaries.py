"""Reading what the list of matches shows, and the terms that it is searched by."""

import re
from dataclasses import dataclass, field
from typing import Final

from engine.model.terms import Player, ResultCause, Winner
from recorder.errors import NotFoundError, RefusedError
from recorder.store.database import Store
from schemas.files.text import normalise
from schemas.words.errors import excerpt
from schemas.words.phrases import phrase

OPEN_DISPUTE_TERM: Final = "dispute"
LONGEST_PREFIX: Final = 12

EVERY_SUMMARY: Final = """
    SELECT m.number, m.id, m.tournament, t.name AS torneo, m.ronda, m.mesa, a.name AS name_a, b.name AS name_b,
           s.score_a, s.score_b, s.winner, m.last_seq - s.other_entries AS moves,
           s.findings, coalesce(s.doubtful, 0) AS doubtful, s.open_disputes, s.cause, m.replaced_by,
           s.extra_minutes + (
               SELECT coalesce(sum(given.extra_minutes), 0) FROM matches earlier
               JOIN summaries given ON given.match = earlier.id WHERE earlier.replaced_by = m.id
           ) AS extra_minutes
    FROM matches m
    JOIN tournaments t ON t.id = m.tournament
    JOIN players a ON a.id = m.player_a
    JOIN players b ON b.id = m.player_b
    JOIN summaries s ON s.match = m.id
"""
# The matches that count: none that was removed, or whose table has a later record.
SUMMARIES: Final = f"{EVERY_SUMMARY} AND m.replaced_by IS NULL"


@dataclass(frozen=True, slots=True)
class Heading:
    """Who plays where. Every view may know this much."""

    torneo: str
    ronda: str
    mesa: str
    name_a: str
    name_b: str
    # Of a result that a judge reported.
    cause: ResultCause | None = field(default=None, kw_only=True)

    @property
    def is_bye(self) -> bool:
        return self.cause == "bye" and not self.name_b

    @property
    def names(self) -> dict[Player, str]:
        return {"A": self.name_a or "A", "B": self.name_b or "B"}


@dataclass(frozen=True, slots=True)
class Summary(Heading):
    number: int
    id: str
    tournament: str
    score_a: int
    score_b: int
    winner: Winner | None
    moves: int
    # Those that are not dismissed, and how many of them are questions.
    findings: int
    doubtful: int
    open_disputes: int
    # With those given at its earlier records.
    extra_minutes: int
    # The match that took its place, or empty if it was removed.
    replaced_by: str | None = None

    @property
    def heading(self) -> Heading:
        return Heading(self.torneo, self.ronda, self.mesa, self.name_a, self.name_b, cause=self.cause)


def summaries(store: Store, sql: str, *values: object) -> list[Summary]:
    """The rows of a query that begins with SUMMARIES or EVERY_SUMMARY."""
    return [Summary(**row) for row in store.rows(sql, *values)]


def find_match(store: Store, match: str) -> Summary:
    row = store.row(f"{EVERY_SUMMARY} WHERE m.id = ?", excerpt(match))
    if row is None:
        raise NotFoundError(phrase("store.no_match", match=excerpt(match)), file=store.name)
    return Summary(**row)


def require_it_counts(replaced_by: str | None) -> None:
    """Refuses a match that was removed, or whose table has a later record."""
    if replaced_by is not None:
        raise RefusedError(phrase("store.earlier_record" if replaced_by else "store.removed"))


def term(kind: str, text: str) -> str:
    return f"{kind}:{normalise(text)}"


def name_words(name: str) -> list[str]:
    return [word[:LONGEST_PREFIX] for word in re.findall(r"\w+", normalise(name))]


def ruling_terms(rules: list[str], cards: list[str]) -> list[str]:
    return [*(term("rule", each) for each in rules), *(term("card", each) for each in cards)]
