"""A stored match, read back with what it pinned."""

import json
from dataclasses import dataclass
from functools import lru_cache

from engine.facts import RuleBroken
from engine.rulebook import Readings
from engine.setup import DeckList, Setup
from recorder.disputes import Dispute, disputes_of
from recorder.log import line_of_play, read_entries, read_texts
from recorder.steps import Step, steps_of
from recorder.store.database import Store
from recorder.summaries import Summary, find_match
from schemas.card_files import CardSet
from schemas.entries import Entry
from schemas.notation.headers import Header, read_position
from schemas.notation.moves import read_move
from schemas.notation.record import Line, Record
from schemas.tables import Row


@dataclass(frozen=True, slots=True)
class Match:
    """`entries` are its line of play, and `texts` its free text by digest."""

    summary: Summary
    cards: CardSet
    setup: Setup
    entries: list[Entry]
    texts: dict[str, str]
    disputes: list[Dispute]

    @property
    def headers(self) -> list[tuple[str, str]]:
        return [(name, self.texts.get(key, "")) for name, key in self.entries[0].body["headers"]]

    def steps(self) -> list[Step]:
        return steps_of(
            (entry.seq, entry.facts, len(entry.facts) if entry.kind == "settle" else entry.body.get("implied", 0))
            for entry in self.entries
        )

    def note(self, entry: Entry) -> str:
        return self.texts.get(entry.body.get("note", ""), "")


@lru_cache(maxsize=8)
def _card_set(rows: str) -> CardSet:
    return CardSet(Row(row) for row in json.loads(rows))


def load_match(store: Store, match: str) -> Match:
    summary = find_match(store, match)
    entries, texts = read_entries(store, summary.id), read_texts(store, summary.id)
    start = entries[0].body
    [pinned] = store.rows("SELECT cards FROM card_sets WHERE digest = ?", start["cards"])
    cards = _card_set(pinned["cards"])
    lists = {
        player: DeckList(**{mazo: tuple(names) for mazo, names in deck.items()})
        for player, deck in start["lists"].items()
    }
    position = read_position([Header(0, name, value) for name, value in start["position"]], cards)
    setup = Setup(cards.specs, lists, Readings(**start["readings"]), start["seed"], position)
    return Match(summary, cards, setup, line_of_play(entries), texts, disputes_of(store, entries, texts))


def as_record(match: Match) -> Record:
    """The match as a record, with `!` on every line that has a finding."""
    record = Record(match.setup, match.cards, match.headers)
    for entry in match.entries:
        offenders = {fact.player for fact in entry.facts if isinstance(fact, RuleBroken)}
        if entry.kind == "start":
            record.list_lines = dict.fromkeys(offenders, (0, True))
        elif entry.kind == "move":
            record.lines.append(Line(entry.seq, read_move(entry.body["line"], match.cards), bool(offenders)))
        if note := match.note(entry):
            record.comments[len(record.lines)] = note
    return record
