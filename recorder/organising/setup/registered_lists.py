"""The list that a player has registered, and those that they had before, which can be restored."""

import json
from collections import Counter
from dataclasses import asdict, dataclass

from engine.model.setup import DeckList
from recorder.errors import NotFoundError
from recorder.log.tournaments import player_named
from recorder.organising.setup.roster import Entrant, roster_of, stored_deck
from recorder.store.database import Store
from recorder.store.stamps import new_id, timestamp
from schemas.cards.card_files import CardSet
from schemas.words.phrases import phrase


@dataclass(frozen=True, slots=True)
class EarlierList:
    id: str
    deck: DeckList
    replaced_at: str


def _as_stored(deck: DeckList) -> str:
    return json.dumps(list(asdict(deck).values()))


def keep_as_earlier(store: Store, player: str, deck: DeckList) -> None:
    row = {"id": new_id(), "player": player, "mazos": _as_stored(deck), "replaced_at": timestamp()}
    store.insert("earlier_lists", [row])


def set_list(store: Store, player: str, deck: DeckList) -> None:
    """Makes a list a player's, and keeps the one that it replaces."""
    sql = "INSERT INTO deck_lists VALUES (?, ?) ON CONFLICT (player) DO UPDATE SET mazos = excluded.mazos"
    with store.writing():
        row = store.row("SELECT mazos FROM deck_lists WHERE player = ?", player)
        if row and (had := stored_deck(row["mazos"])) != deck:
            keep_as_earlier(store, player, had)
        store.execute(sql, player, _as_stored(deck))


def register_list(store: Store, tournament: str, name: str, deck: DeckList) -> None:
    with store.writing():
        set_list(store, player_named(store, tournament, name), deck)


def earlier_lists(store: Store, entrant: Entrant) -> list[EarlierList]:
    """Each other list that they have had, once, the latest first."""
    rows = store.rows("SELECT * FROM earlier_lists WHERE player = ? ORDER BY replaced_at DESC, id", entrant.id)
    found: dict[str, EarlierList] = {}
    for row in rows:
        found.setdefault(row["mazos"], EarlierList(row["id"], stored_deck(row["mazos"]), row["replaced_at"]))
    return [each for each in found.values() if each.deck != entrant.deck]


def set_earlier_list(store: Store, entrant: Entrant, earlier: str) -> None:
    row = store.row("SELECT mazos FROM earlier_lists WHERE player = ? AND id = ?", entrant.id, earlier)
    if row is None:
        raise NotFoundError(phrase("setup.no_earlier_list"))
    set_list(store, entrant.id, stored_deck(row["mazos"]))


def lists_holding(store: Store, tournament: str, cards: CardSet) -> Counter[str]:
    """For each card, how many of the registered lists have it in some Mazo."""
    decks = (each.deck for each in roster_of(store, tournament) if each.deck)
    named = ({cards.find(name) for name in {*deck.tangible, *deck.intangible, *deck.apoyo}} for deck in decks)
    return Counter(name for names in named for name in names if name)
