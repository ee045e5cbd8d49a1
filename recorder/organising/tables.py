"""The tables of a round. A log is never edited, so changing one that has not started makes a match in its place."""

from dataclasses import asdict, dataclass

from engine.model.moves import Move
from engine.model.rulebook import Readings
from engine.model.setup import DeckList, Setup
from engine.model.terms import PLAYERS
from recorder.errors import RefusedError
from recorder.log.entries import read_start, read_texts
from recorder.log.summaries import SUMMARIES, Summary, find_match, term, unlist
from recorder.log.tournaments import players_of, tournament_name
from recorder.organising.card_versions import cards_of
from recorder.organising.roster import roster_of
from recorder.organising.settings import starting_readings
from recorder.replaying.driver import replay_record
from recorder.replaying.importing import heading_headers, import_replay
from recorder.store.database import Store
from recorder.store.stamps import new_id
from schemas.files.text import normalise
from schemas.log.entries import canonical, digest
from schemas.notation.record import Line, Record
from schemas.words.phrases import phrase


@dataclass(frozen=True, slots=True)
class Seating:
    """With no `b`, it is a bye."""

    ronda: str
    mesa: str
    a: str
    b: str

    @classmethod
    def of(cls, match: Summary) -> "Seating":
        return cls(match.ronda, match.mesa, match.name_a, match.name_b)

    def clashes_with(self, other: "Seating") -> bool:
        players, others = ({normalise(each.a), normalise(each.b)} - {""} for each in (self, other))
        is_same_table = bool(self.mesa) and normalise(self.mesa) == normalise(other.mesa)
        return normalise(self.ronda) == normalise(other.ronda) and (is_same_table or not players.isdisjoint(others))


class Dealer:
    """Makes a tournament's tables, with its cards, lists and readings as they are now."""

    def __init__(self, store: Store, tournament: str, author: str) -> None:
        self.store, self.tournament, self.author = store, tournament, author
        self.name, self.cards = tournament_name(store, tournament), cards_of(store, tournament)
        self.readings = Readings(**starting_readings(store, tournament))
        self.decks = {normalise(each.name): each.deck_in(self.cards) for each in roster_of(store, tournament)}
        self.pinned = (digest(canonical(self.cards.pinned_rows())), self.cards.edition)

    def _record(self, at: Seating) -> Record:
        decks = zip(PLAYERS, (self.decks.get(normalise(name)) for name in (at.a, at.b)), strict=True)
        lists = {player: deck for player, deck in decks if deck and at.b}
        headers = heading_headers(self.name, at.ronda, at.mesa, at.a, at.b)
        lines = [] if at.b else [Line(1, Move("gana_partida", "A", score=(2, 0), cause="bye"))]
        setup = Setup(self.cards.specs, lists, self.readings)
        return Record(setup, self.cards, headers, lines, dict.fromkeys(lists, (0, True)))

    def is_up_to_date(self, match: Summary) -> bool:
        record, start = self._record(Seating.of(match)), read_start(self.store, match.id).body
        texts = read_texts(self.store, match.id)
        lists = {
            player: DeckList(*map(tuple, (deck[mazo] for mazo in asdict(DeckList()))))
            for player, deck in start["lists"].items()
        }
        headers = [(name, texts.get(key)) for name, key in start["headers"]]
        pinned = ((start["cards"], start["language"]), start["readings"], lists, headers)
        return pinned == (self.pinned, asdict(self.readings), record.setup.lists, record.headers)

    def make(self, at: Seating, in_place_of: Summary | None = None) -> str:
        with self.store.writing():
            match = import_replay(self.store, replay_record(self._record(at)), self.author, new_id(), self.tournament)
            self.store.execute("UPDATE matches SET is_paired = 1 WHERE id = ?", match)
            if in_place_of:
                withdraw(self.store, in_place_of, match)
        return match


def matches_of_round(store: Store, tournament: str, ronda: str) -> list[Summary]:
    sql = f"{SUMMARIES} JOIN search_terms r ON r.number = m.number AND r.term = ? WHERE m.tournament = ?"
    return [Summary(**row) for row in store.rows(f"{sql} ORDER BY m.number", term("ronda", ronda), tournament)]


def can_be_changed(store: Store, match: Summary) -> bool:
    """It is on paper, and nobody has played at it, added a card or called a judge."""
    if match.moves and match.cause != "bye":
        return False
    start = read_start(store, match.id).body
    others = "SELECT 1 FROM entries WHERE match = ? AND kind NOT IN ('start', 'move', 'strike', 'settle')"
    return start["seed"] is None and not start["position"] and not store.row(others, match.id)


def withdraw(store: Store, match: Summary, successor: str | None = None) -> None:
    """Its log stays. Its links, and so its printed slip, lead to the successor, or nowhere."""
    with store.writing(match.id):
        if not can_be_changed(store, find_match(store, match.id)):
            raise RefusedError(phrase("setup.table_started", mesa=match.mesa))
        unlist(store, match)
        store.execute(
            "UPDATE matches SET successor = ? WHERE id = ? OR successor = ?", successor or "", match.id, match.id
        )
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
    """A player who is at another table that has not started changes places. Returns the new match."""
    at, before = Seating(match.ronda, mesa, a, b), Seating.of(match)
    if not a or normalise(a) == normalise(b):
        raise RefusedError(phrase("setup.plays_themselves" if a else "setup.no_player", name=a))
    leaving = [name for name in (before.a, before.b) if normalise(name) not in (normalise(a), normalise(b))]
    with store.writing():
        dealer = Dealer(store, match.tournament, author)
        for name in (each for each in (a, b) if each and normalise(each) not in dealer.decks):
            raise RefusedError(phrase("setup.not_on_roster", name=name))
        for other in matches_of_round(store, match.tournament, match.ronda):
            if other.id != match.id and at.clashes_with(Seating.of(other)):
                _make_way(dealer, other, at, before.mesa, leaving)
        return dealer.make(at, match)


def _make_way(dealer: Dealer, other: Summary, at: Seating, free_mesa: str, leaving: list[str]) -> None:
    taken = {normalise(at.a), normalise(at.b)} - {""}
    names = [(leaving.pop(0) if leaving else "") if normalise(n) in taken else n for n in (other.name_a, other.name_b)]
    a, b = sorted(names, key=lambda name: not name)
    mesa = free_mesa if at.mesa and normalise(other.mesa) == normalise(at.mesa) else other.mesa
    if a:
        dealer.make(Seating(at.ronda, mesa, a, b), other)
    else:
        withdraw(dealer.store, other)


def refresh_tables(store: Store, tournament: str, author: str) -> None:
    """Gives the paired tables that have not started the cards, lists, readings and names as they are now."""
    sql = (
        f"{SUMMARIES} WHERE m.tournament = ? AND m.is_paired = 1 AND s.winner IS NULL AND a.name != '' AND b.name != ''"
    )
    with store.writing():
        dealer = Dealer(store, tournament, author)
        for match in (Summary(**row) for row in store.rows(f"{sql} ORDER BY m.number", tournament)):
            if can_be_changed(store, match) and not dealer.is_up_to_date(match):
                dealer.make(Seating.of(match), match)
