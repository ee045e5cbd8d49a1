"""A stored match, read back with what it pinned."""

import json
from dataclasses import dataclass
from functools import lru_cache

from engine.facts import RuleBroken
from engine.model.rulebook import Readings
from engine.model.setup import DeckList, Setup
from recorder.log.disputes import Dispute, disputes_of
from recorder.log.entries import line_of_play, read_entries, read_texts
from recorder.log.findings import FindingKey, StoredFinding, dismissals_in, findings_of
from recorder.log.summaries import Summary, find_match
from recorder.store.database import Store
from schemas.cards.card_files import CardSet
from schemas.files.rows import Row
from schemas.log.entries import POSITION_KINDS, Entry
from schemas.notation.headers import Header, read_position
from schemas.notation.lines.moves import read_move
from schemas.notation.record import Dismissal, Line, Record, Struck


@dataclass(frozen=True, slots=True)
class Match:
    """`entries` are its line of play, `log` every entry, and `texts` its free text by digest."""

    summary: Summary
    cards: CardSet
    setup: Setup
    entries: list[Entry]
    log: list[Entry]
    texts: dict[str, str]
    disputes: list[Dispute]

    @property
    def headers(self) -> list[tuple[str, str]]:
        return [(name, self.texts.get(key, "")) for name, key in self.entries[0].body["headers"]]

    def struck(self) -> list[tuple[int, Struck]]:
        """Each line that was taken out, with the entry of the move before it."""
        found, before = [], 0
        for entry in self.entries:
            if entry.kind == "strike":
                found += [(before, Struck(**each)) for each in entry.body["lines"]]
            else:
                before = entry.seq
        return found

    def dismissals(self) -> dict[FindingKey, Dismissal]:
        return dismissals_in(self.log, self.entries, self.texts)

    def findings(self) -> list[StoredFinding]:
        return findings_of(self.setup, self.entries, self.dismissals())

    def note(self, entry: Entry) -> str:
        return self.texts.get(entry.body.get("note", ""), "")


@lru_cache(maxsize=8)
def card_set_of(rows: str, edition: int = 1) -> CardSet:
    return CardSet(map(Row, json.loads(rows)), edition)


def pinned_cards(store: Store, start: Entry) -> CardSet:
    [pinned] = store.rows("SELECT cards FROM card_sets WHERE digest = ?", start.body["cards"])
    return card_set_of(pinned["cards"], start.body["language"])


def is_recorded_live(log: list[Entry]) -> bool:
    return any((entry.client_id or "ruled" in entry.body) and entry.kind in POSITION_KINDS for entry in log)


def with_added(pinned: CardSet, log: list[Entry]) -> CardSet:
    """An undo takes none of them away. One that another card file has since given is that file's."""
    cards = pinned
    for entry in log:
        if entry.kind == "card" and not pinned.find(entry.body["card"]["nombre"]):
            cards = cards.with_card(entry.body["card"])
    return cards


def setup_of(log: list[Entry], cards: CardSet) -> Setup:
    start = log[0].body
    lists = {
        player: DeckList(**{mazo: tuple(cards.find(name) or name for name in names) for mazo, names in deck.items()})
        for player, deck in start["lists"].items()
    }
    position = read_position([Header(0, name, value) for name, value in start["position"]], cards)
    seated = start["seed"] is not None and (start.get("seated", False) or is_recorded_live(log))
    return Setup(cards.specs, lists, Readings(**start["readings"]), start["seed"], position, seated)


def played_with(store: Store, log: list[Entry]) -> tuple[CardSet, Setup]:
    cards = with_added(pinned_cards(store, log[0]), log)
    return cards, setup_of(log, cards)


def match_of(store: Store, log: list[Entry], cards: CardSet, setup: Setup, line: list[Entry]) -> Match:
    summary, texts = find_match(store, log[0].match), read_texts(store, log[0].match)
    return Match(summary, cards, setup, line, log, texts, disputes_of(store, log, texts))


def load_match(store: Store, match: str) -> Match:
    log = read_entries(store, find_match(store, match).id)
    return match_of(store, log, *played_with(store, log), line_of_play(log))


def as_record(match: Match) -> Record:
    """The match as a record, with `!` on every line that has a finding."""
    record = Record(match.setup, match.cards, match.headers)
    dismissals = match.dismissals()
    for entry in match.entries:
        offenders = {fact.player for fact in entry.facts if isinstance(fact, RuleBroken)}
        if entry.kind == "start":
            record.list_lines = dict.fromkeys(offenders, (0, True))
        elif entry.kind == "move":
            record.lines.append(Line(entry.seq, read_move(entry.body["line"], match.cards), bool(offenders)))
        elif entry.kind == "strike":
            record.struck.setdefault(len(record.lines), []).extend(Struck(**each) for each in entry.body["lines"])
        if dismissed := [each for (seq, _, _), each in dismissals.items() if seq == entry.seq]:
            record.dismissals[len(record.lines)] = dismissed
        if note := match.note(entry):
            record.comments[len(record.lines)] = note
    return record
