"""What the list of matches shows and is searched by. All of it is derived from the log."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, NamedTuple

from engine.facts import ResultReported, Shown, Unearthed
from engine.model.setup import Setup
from engine.model.state import State
from engine.model.terms import Cause, Player, Winner
from recorder.errors import NotFoundError
from recorder.log.disputes import disputes_of
from recorder.log.entries import line_of_play
from recorder.log.findings import dismissals_in, findings_of
from recorder.store.database import Store
from schemas.files.text import normalise
from schemas.log.entries import Entry
from schemas.words.errors import excerpt
from schemas.words.phrases import phrase

OPEN_DISPUTE_TERM: Final = "dispute"
LONGEST_PREFIX: Final = 12

SUMMARIES: Final = """
    SELECT m.number, m.id, m.tournament, t.name AS torneo, m.ronda, m.mesa, a.name AS name_a, b.name AS name_b,
           s.score_a, s.score_b, s.winner, m.last_seq - s.other_entries AS moves,
           s.findings, coalesce(s.doubtful, 0) AS doubtful, s.open_disputes, s.cause, s.extra_minutes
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
    # Those that are not dismissed, and how many of them are questions.
    findings: int
    doubtful: int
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
    return f"{kind}:{normalise(text)}"


def name_words(name: str) -> list[str]:
    return [word[:LONGEST_PREFIX] for word in re.findall(r"\w+", normalise(name))]


def _terms(summary: Summary) -> Iterator[str]:
    yield from (term("tournament", summary.tournament), term("ronda", summary.ronda), term("mesa", summary.mesa))
    yield from _name_terms(f"{summary.name_a} {summary.name_b}")


def _name_terms(names: str) -> Iterator[str]:
    for word in name_words(names):
        yield from (term("player", word[:length]) for length in range(1, len(word) + 1))


class Totals(NamedTuple):
    """A summary keeps how many entries are not moves of the line of play, so that a usual move changes none of it."""

    score_a: int
    score_b: int
    winner: Winner | None
    cause: Cause | None
    other_entries: int
    findings: int
    doubtful: int = 0


_UPDATE_TOTALS: Final = f"UPDATE summaries SET {', '.join(f'{each} = ?' for each in Totals._fields)} WHERE match = ?"


class Tally(NamedTuple):
    """Only cards that were `shown` are indexed: a search must not tell a scribe what is in a hand or a list."""

    totals: Totals = Totals(0, 0, None, None, 0, 0)
    moves: int = 0
    shown: frozenset[str] = frozenset()

    def after(self, entries: list[Entry], state: State, last_seq: int) -> "Tally":
        """The line of play has gained these entries, and leads to this state."""
        moves, shown, cause = self.moves, self.shown, self.totals.cause
        for entry in entries:
            moves, cause = moves + (entry.kind == "move"), None
            for fact in entry.facts:
                if type(fact) is Shown or type(fact) is Unearthed:
                    shown = shown if fact.name in shown else shown | {fact.name}
                elif type(fact) is ResultReported:
                    cause = fact.cause
        score, counted = state.score, (self.totals.findings, self.totals.doubtful)
        return Tally(
            Totals(score["A"], score["B"], state.partida_winner, cause, last_seq - moves, *counted), moves, shown
        )

    def counting(self, log: list[Entry], setup: Setup) -> "Tally":
        """With the findings of the whole log."""
        line = line_of_play(log)
        counted = [each for each in findings_of(setup, line, dismissals_in(log, line, {})) if not each.dismissal]
        totals = self.totals._replace(findings=len(counted), doubtful=sum(bool(each.doubtful) for each in counted))
        return self._replace(totals=totals)


def _index_cards(store: Store, match: str, cards: frozenset[str]) -> None:
    [at] = store.rows("SELECT number, tournament FROM matches WHERE id = ?", match)
    # In order, so that two writers cannot each wait for the other's row.
    names = sorted(cards)
    store.insert("search_terms", [{"term": term("card", n), "number": at["number"]} for n in names], unless_there=True)
    shown = [{"tournament": at["tournament"], "name": name, "name_key": normalise(name)} for name in names]
    store.insert("shown_cards", shown, unless_there=True)


def index_heading(store: Store, summary: Summary, former_name: str = "") -> None:
    for each in set(_name_terms(former_name)):
        store.execute("DELETE FROM search_terms WHERE term = ? AND number = ?", each, summary.number)
    store.insert(
        "search_terms", [{"term": each, "number": summary.number} for each in set(_terms(summary))], unless_there=True
    )


def summarise(store: Store, match: str, tally: Tally) -> None:
    """Makes a new match appear in the list."""
    store.insert("summaries", [{"match": match, "open_disputes": 0} | tally.totals._asdict()])
    index_heading(store, find_match(store, match))
    _index_cards(store, match, tally.shown)


def resummarise(store: Store, match: str, tally: Tally, former: Tally | None) -> None:
    if former is None or tally.totals != former.totals:
        store.execute(_UPDATE_TOTALS, *tally.totals, match)
    if former is None or not former.shown <= tally.shown:
        its_number = "(SELECT number FROM matches WHERE id = ?)"
        store.execute(f"DELETE FROM search_terms WHERE number = {its_number} AND substr(term, 1, 5) = 'card:'", match)
        _index_cards(store, match, tally.shown)
    elif tally.shown is not former.shown:
        _index_cards(store, match, tally.shown - former.shown)


def revise(store: Store, tournament: str) -> None:
    """Tells every server that a name or a text has changed, which no hash shows."""
    store.execute("UPDATE matches SET revision = revision + 1 WHERE tournament = ?", tournament)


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


def ruling_terms(rules: list[str], cards: list[str]) -> list[str]:
    return [*(term("rule", each) for each in rules), *(term("card", each) for each in cards)]


def index_ruling(store: Store, match: Summary, dispute: int, rules: list[str], cards: list[str]) -> None:
    sql = "INSERT INTO ruling_terms VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
    for each in ruling_terms(rules, cards):
        store.execute(sql, match.tournament, each, match.id, dispute)
