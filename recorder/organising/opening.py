"""Making a match that has no moves yet, to be recorded, or because a judge was called to its table."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from engine.model.rulebook import Readings
from engine.model.setup import Setup
from engine.model.terms import PLAYERS, Player
from engine.rules.decks import list_violations
from recorder.access.accounts import Account
from recorder.access.links import make_link
from recorder.errors import ForbiddenError, IllegalError, RefusedError
from recorder.judging.penalties import disqualified
from recorder.log.appending import Draft, append, by_judge
from recorder.log.entries import read_start
from recorder.log.history import pinned_cards
from recorder.log.summaries import SUMMARIES
from recorder.log.tournaments import players_of, tournament_name
from recorder.organising.card_versions import cards_of
from recorder.organising.roster import registered_decks
from recorder.organising.settings import starting_readings
from recorder.organising.tables import Seating, blank_record
from recorder.replaying.driver import replay_record
from recorder.replaying.importing import import_replay
from recorder.store.database import Store
from recorder.store.stamps import new_salt
from schemas.api.audiences import View
from schemas.cards.card_files import CardSet, read_cards
from schemas.files.text import normalise
from schemas.log.bodies import DisputeBody
from schemas.notation.record import Record
from schemas.notation.values import read_reading_values
from schemas.tournament.deck_lists import read_deck_list
from schemas.words.errors import InputError
from schemas.words.phrases import Phrase, phrase


@dataclass(frozen=True, slots=True)
class NewMatch:
    """A match to make. `cards` and `lists` are files. With no `cards`, it has the tournament's, or its last match's.

    `language` is the edition in which they are read: by default 1 for its own `cards`, and for others their own.
    """

    client_id: str
    a: str = ""
    b: str = ""
    ronda: str = ""
    mesa: str = ""
    seats: bool = False
    readings: str = ""
    cards: bytes = b""
    lists: Mapping[Player, bytes] = field(default_factory=dict)
    # Out of its repr, by which a request that was first sent to an earlier release is known again.
    language: int | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Opened:
    """A new match, with the `tokens` of links for those who will play or record it."""

    match: str
    tokens: dict[View, str]
    warnings: list[Phrase]


@contextmanager
def _within(key: str, **values: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.reason, error.line = phrase(key, reason=error.located, **values), None
        raise


def latest_cards(store: Store, tournament: str) -> CardSet | None:
    if (own := cards_of(store, tournament)).specs:
        return own
    rows = store.rows("SELECT id FROM matches WHERE tournament = ? ORDER BY number DESC", tournament)
    pinned = (pinned_cards(store, read_start(store, row["id"])) for row in rows)
    return next((cards for cards in pinned if cards.specs), None)


def _record(store: Store, tournament: str, new: NewMatch, is_recorded: bool) -> Record:
    with _within("live.in_cards"):
        cards = read_cards(new.cards, new.language or 1) if new.cards else latest_cards(store, tournament)
    if cards is None and is_recorded:
        raise RefusedError(phrase("live.needs_cards"))
    cards = cards or CardSet()
    cards = cards.in_edition(new.language or cards.edition)
    at = Seating(new.ronda, new.mesa, new.a, new.b)
    lists = at.lists(registered_decks(store, tournament, cards))
    warnings: list[Phrase] = []
    for player, data in sorted(new.lists.items()):
        with _within("live.in_list", player=player):
            file = read_deck_list(data, cards)
        lists[player] = file.deck
        warnings += [phrase("live.in_list", player=player, reason=each) for each in file.warnings]
    for player, deck in lists.items():
        with _within("live.in_list", player=player):
            if new.seats and (broken := next(list_violations(deck, cards.specs), None)):
                raise IllegalError(broken)
    if new.seats and len(lists) < len(PLAYERS):
        raise RefusedError(phrase("live.seats_need_lists"))
    readings = Readings(**starting_readings(store, tournament) | read_reading_values(new.readings))
    setup = Setup(cards.specs, lists, readings, new_salt() if new.seats else None, seated=new.seats)
    return replace(blank_record(setup, cards, tournament_name(store, tournament), at), warnings=warnings)


def open_match(store: Store, account: Account, tournament: str, new: NewMatch, is_recorded: bool = True) -> Opened:
    """Makes a match, or for the same request again only new links. If nobody records it, it needs no cards."""
    if new.seats and not account.judges(tournament):
        raise ForbiddenError(phrase("live.seats_need_a_judge"))
    record = _record(store, tournament, new, is_recorded)
    views: tuple[View, ...] = PLAYERS if new.seats else ("table",) if is_recorded else ()
    identity = f"{account.id}|{tournament}|{new}{new.language or ''}"
    with store.writing():
        match = import_replay(store, replay_record(record), account.id, identity, tournament)
        tokens = {view: make_link(store, match, view, made_by=account.id) for view in views}
    banned = disqualified(store, tournament)
    out = [each for each, player in players_of(store, match).items() if player in banned]
    return Opened(match, tokens, [*record.warnings, *(phrase("judging.is_disqualified", player=each) for each in out)])


def _match_at(store: Store, tournament: str, new: NewMatch) -> str | None:
    rows = store.rows(f"{SUMMARIES} WHERE m.tournament = ? ORDER BY m.number DESC", tournament)
    at_table = (
        row
        for row in rows
        if (normalise(row["ronda"]), normalise(row["mesa"])) == (normalise(new.ronda), normalise(new.mesa))
    )
    named = {normalise(name) for name in (new.a, new.b) if name}
    return next((row["id"] for row in at_table if named <= {normalise(row["name_a"]), normalise(row["name_b"])}), None)


def call_at_table(store: Store, judge: Account, tournament: str, new: NewMatch) -> tuple[str, int]:
    """A dispute at the latest move of that table's match, which is made, with no moves, if there is none."""
    match = _match_at(store, tournament, new) or open_match(store, judge, tournament, new, is_recorded=False).match

    def write(draft: Draft) -> None:
        draft.log.append(DisputeBody(draft.live.last_move))

    return match, append(store, by_judge(match, judge.id, new.client_id), ["call"], write).entry
