"""The tables of a round. A log is never edited, so changing one that has not started makes a match in its place."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.model.moves import Move
from engine.model.rulebook import Readings
from engine.model.setup import DeckList, Setup
from engine.model.terms import PLAYERS, Player
from recorder.errors import RefusedError
from recorder.log.deriving import unlist
from recorder.log.entries import read_start, read_texts
from recorder.log.match_rows import mark_paired, set_successor
from recorder.log.summaries import SUMMARIES, Summary, find_match, summaries, term
from recorder.log.tournaments import players_of, tournament_name
from recorder.organising.card_versions import cards_of
from recorder.organising.roster import registered_decks
from recorder.organising.settings import starting_readings
from recorder.replaying.driver import replay_record
from recorder.replaying.importing import import_replay
from recorder.store.database import Store
from recorder.store.stamps import new_id
from schemas.cards.card_files import CardSet
from schemas.files.text import normalise
from schemas.log.entries import canonical, digest
from schemas.notation.record import Line, Record
from schemas.words.phrases import phrase


@dataclass(frozen=True, slots=True)
class Seating:
    """Who plays where. With no `b`, it is a bye."""

    ronda: str
    mesa: str
    a: str
    b: str

    @classmethod
    def of(cls, match: Summary) -> "Seating":
        return cls(match.ronda, match.mesa, match.name_a, match.name_b)

    def lists(self, decks: Mapping[str, DeckList | None]) -> dict[Player, DeckList]:
        """Its players' lists, among those by normalised name."""
        found = zip(PLAYERS, (decks.get(normalise(name)) for name in (self.a, self.b)), strict=True)
        return {player: deck for player, deck in found if deck}

    def clashes_with(self, other: "Seating") -> bool:
        players, others = ({normalise(each.a), normalise(each.b)} - {""} for each in (self, other))
        is_same_table = bool(self.mesa) and normalise(self.mesa) == normalise(other.mesa)
        return normalise(self.ronda) == normalise(other.ronda) and (is_same_table or not players.isdisjoint(others))


def blank_record(setup: Setup, cards: CardSet, torneo: str, at: Seating) -> Record:
    """The record of a match that has no moves yet. A list that breaks a rule is a finding, and no refusal."""
    given = {"Torneo": torneo, "Ronda": at.ronda, "Mesa": at.mesa, "A": at.a, "B": at.b}
    headers = [(name, value) for name, value in given.items() if value]
    return Record(setup, cards, headers, list_lines=dict.fromkeys(setup.lists, (0, True)))


class TableMaker:
    """Makes a tournament's tables, with its cards, lists and readings as they are now."""

    def __init__(self, store: Store, tournament: str, author: str) -> None:
        self.store, self.tournament, self.author = store, tournament, author
        self.name, self.cards = tournament_name(store, tournament), cards_of(store, tournament)
        self.readings = Readings(**starting_readings(store, tournament))
        self.decks = registered_decks(store, tournament, self.cards)
        self.pinned = (digest(canonical(self.cards.pinned_rows())), self.cards.edition)

    def _record(self, at: Seating) -> Record:
        setup = Setup(self.cards.specs, at.lists(self.decks) if at.b else {}, self.readings)
        record = blank_record(setup, self.cards, self.name, at)
        record.lines = [] if at.b else [Line(1, Move("gana_partida", "A", score=(2, 0), cause="bye"))]
        return record

    def is_up_to_date(self, match: Summary) -> bool:
        record, start = self._record(Seating.of(match)), read_start(self.store, match.id)
        texts = read_texts(self.store, match.id)
        headers = [(name, texts.get(key)) for name, key in start.headers]
        pinned = ((start.cards, start.language), start.readings, start.lists, headers)
        return pinned == (self.pinned, self.readings, record.setup.lists, record.headers)

    def make(self, at: Seating, in_place_of: Summary | None = None) -> str:
        with self.store.writing():
            match = import_replay(self.store, replay_record(self._record(at)), self.author, new_id(), self.tournament)
            mark_paired(self.store, match)
            if in_place_of:
                withdraw(self.store, in_place_of, match)
        return match


def matches_of_round(store: Store, tournament: str, ronda: str) -> list[Summary]:
    sql = f"{SUMMARIES} JOIN search_terms r ON r.number = m.number AND r.term = ? WHERE m.tournament = ?"
    return summaries(store, f"{sql} ORDER BY m.number", term("ronda", ronda), tournament)


def can_be_changed(store: Store, match: Summary) -> bool:
    """Whether it is on paper, and nobody has played at it, added a card or called a judge."""
    if match.moves and match.cause != "bye":
        return False
    start = read_start(store, match.id)
    others = "SELECT 1 FROM entries WHERE match = ? AND kind NOT IN ('start', 'move', 'strike', 'settle')"
    return start.seed is None and not start.position and not store.row(others, match.id)


def withdraw(store: Store, match: Summary, successor: str | None = None) -> None:
    """Takes a table away. Its log stays, and its links, and so its slip, lead to the successor or nowhere."""
    with store.writing(match.id):
        if not can_be_changed(store, find_match(store, match.id)):
            raise RefusedError(phrase("setup.table_started", mesa=match.mesa))
        unlist(store, match)
        set_successor(store, match.id, successor)
        if successor:
            # A seat's link shows its player's list, so it does not pass to another player.
            before, after = players_of(store, match.id), players_of(store, successor)
            for view in ("table", "spectator", *(seat for seat in PLAYERS if before[seat] == after[seat])):
                store.execute("UPDATE links SET match = ? WHERE match = ? AND view = ?", successor, match.id, view)
        store.execute("DELETE FROM links WHERE match = ?", match.id)


def successor_of(store: Store, match: str) -> str | None:
    row = store.row("SELECT successor FROM matches WHERE id = ?", match)
    return (row and row["successor"]) or None


def change_table(store: Store, match: Summary, author: str, mesa: str, a: str, b: str) -> str:
    """Changes who plays where, and returns the new match. A player who is at another table changes places."""
    at, before = Seating(match.ronda, mesa, a, b), Seating.of(match)
    if not a or normalise(a) == normalise(b):
        raise RefusedError(phrase("setup.plays_themselves" if a else "setup.no_player", name=a))
    leaving = [name for name in (before.a, before.b) if normalise(name) not in (normalise(a), normalise(b))]
    with store.writing():
        maker = TableMaker(store, match.tournament, author)
        for name in (each for each in (a, b) if each and normalise(each) not in maker.decks):
            raise RefusedError(phrase("setup.not_on_roster", name=name))
        for other in matches_of_round(store, match.tournament, match.ronda):
            if other.id != match.id and at.clashes_with(Seating.of(other)):
                _make_way(maker, other, at, before.mesa, leaving)
        return maker.make(at, match)


def _make_way(maker: TableMaker, other: Summary, at: Seating, free_mesa: str, leaving: list[str]) -> None:
    taken = {normalise(at.a), normalise(at.b)} - {""}
    names = [(leaving.pop(0) if leaving else "") if normalise(n) in taken else n for n in (other.name_a, other.name_b)]
    a, b = sorted(names, key=lambda name: not name)
    mesa = free_mesa if at.mesa and normalise(other.mesa) == normalise(at.mesa) else other.mesa
    if a:
        maker.make(Seating(at.ronda, mesa, a, b), other)
    else:
        withdraw(maker.store, other)


def refresh_tables(store: Store, tournament: str, author: str) -> None:
    """Gives the paired tables that have not started the cards, lists, readings and names as they are now."""
    sql = (
        f"{SUMMARIES} WHERE m.tournament = ? AND m.is_paired = 1 AND s.winner IS NULL AND a.name != '' AND b.name != ''"
    )
    with store.writing():
        maker = TableMaker(store, tournament, author)
        for match in summaries(store, f"{sql} ORDER BY m.number", tournament):
            if can_be_changed(store, match) and not maker.is_up_to_date(match):
                maker.make(Seating.of(match), match)
