"""What the list of matches shows and is searched by. All of it is derived from the log."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final

from engine.facts import ResultReported, RuleBroken, Shown
from engine.state import State
from engine.terms import Cause, Player, Winner
from recorder.errors import NotFoundError
from recorder.judging.disputes import disputes_of
from recorder.store.database import Store
from schemas.entries import Entry
from schemas.errors import excerpt
from schemas.phrases import phrase
from schemas.text import fold

OPEN_DISPUTE_TERM: Final = "dispute"
LONGEST_PREFIX: Final = 12

SUMMARIES: Final = """
    SELECT m.number, m.id, m.tournament, t.name AS torneo, m.ronda, m.mesa, a.name AS name_a, b.name AS name_b,
           s.score_a, s.score_b, s.winner, s.moves, s.findings, s.open_disputes, s.cause, s.extra_minutes
    FROM matches m
    JOIN tournaments t ON t.id = m.tournament
    JOIN players a ON a.id = m.player_a
    JOIN players b ON b.id = m.player_b
    JOIN summaries s ON s.match = m.id
"""


@dataclass(frozen=True, slots=True)
class Heading:
    """Who plays where. Every view may know this much."""

    torneo: str
    ronda: str
    mesa: str
    name_a: str
    name_b: str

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
    findings: int
    open_disputes: int
    # Of a result that a judge reported.
    cause: Cause | None
    extra_minutes: int

    @property
    def heading(self) -> Heading:
        return Heading(self.torneo, self.ronda, self.mesa, self.name_a, self.name_b)


def find_match(store: Store, match: str) -> Summary:
    row = store.row(f"{SUMMARIES} WHERE m.id = ?", excerpt(match))
    if row is None:
        raise NotFoundError(phrase("store.no_match", match=excerpt(match)), file=store.name)
    return Summary(**row)


def term(kind: str, text: str) -> str:
    return f"{kind}:{fold(text)}"


def name_words(name: str) -> list[str]:
    return [word[:LONGEST_PREFIX] for word in re.findall(r"\w+", fold(name))]


def _terms(summary: Summary) -> Iterator[str]:
    yield from (term("tournament", summary.tournament), term("ronda", summary.ronda), term("mesa", summary.mesa))
    yield from _name_terms(f"{summary.name_a} {summary.name_b}")


def _name_terms(names: str) -> Iterator[str]:
    for word in name_words(names):
        yield from (term("player", word[:length]) for length in range(1, len(word) + 1))


def _totals(state: State, line: list[Entry]) -> dict[str, Any]:
    reported = (fact.cause for fact in line[-1].facts if type(fact) is ResultReported)
    return {
        "cause": next(reported, None),
        "score_a": state.score["A"],
        "score_b": state.score["B"],
        "winner": state.partida_winner,
        "moves": sum(entry.kind == "move" for entry in line),
        "findings": sum(type(fact) is RuleBroken for entry in line for fact in entry.facts),
    }


def _shown(line: list[Entry]) -> set[str]:
    """Only these are indexed: a search must not tell a scribe what is in a hand or a list."""
    return {fact.name for entry in line for fact in entry.facts if type(fact) is Shown}


def _index_cards(store: Store, summary: Summary, cards: set[str]) -> None:
    for name in cards:
        store.execute(
            "INSERT INTO search_terms VALUES (?, ?) ON CONFLICT DO NOTHING", term("card", name), summary.number
        )
        store.execute(
            "INSERT INTO shown_cards VALUES (?, ?, ?) ON CONFLICT DO NOTHING", summary.tournament, name, fold(name)
        )


def index_heading(store: Store, summary: Summary, former_name: str = "") -> None:
    for each in set(_name_terms(former_name)):
        store.execute("DELETE FROM search_terms WHERE term = ? AND number = ?", each, summary.number)
    store.insert(
        "search_terms", [{"term": each, "number": summary.number} for each in set(_terms(summary))], unless_there=True
    )


def summarise(store: Store, match: str, state: State, entries: list[Entry]) -> None:
    """Makes a new match appear in the list."""
    store.insert("summaries", [{"match": match, "open_disputes": 0} | _totals(state, entries)])
    summary = find_match(store, match)
    index_heading(store, summary)
    _index_cards(store, summary, _shown(entries))


def resummarise(store: Store, summary: Summary, state: State, line: list[Entry], former_line: list[Entry]) -> None:
    totals, cards, former_cards = _totals(state, line), _shown(line), _shown(former_line)
    sql = f"UPDATE summaries SET {', '.join(f'{column} = ?' for column in totals)} WHERE match = ?"
    store.execute(sql, *totals.values(), summary.id)
    for name in former_cards - cards:
        store.execute("DELETE FROM search_terms WHERE term = ? AND number = ?", term("card", name), summary.number)
    _index_cards(store, summary, cards - former_cards)


def unlist(store: Store, summary: Summary) -> None:
    store.execute("DELETE FROM summaries WHERE match = ?", summary.id)
    store.execute("DELETE FROM search_terms WHERE number = ?", summary.number)


def count_disputes(store: Store, summary: Summary, log: list[Entry]) -> None:
    disputes = disputes_of(store, log, {})
    count, minutes = sum(not each.rulings for each in disputes), sum(each.minutes for each in disputes)
    store.execute(
        "UPDATE summaries SET open_disputes = ?, extra_minutes = ? WHERE match = ?", count, minutes, summary.id
    )
    store.execute("DELETE FROM search_terms WHERE term = ? AND number = ?", OPEN_DISPUTE_TERM, summary.number)
    if count:
        store.insert("search_terms", [{"term": OPEN_DISPUTE_TERM, "number": summary.number}])
