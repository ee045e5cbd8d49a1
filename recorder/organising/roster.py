"""A tournament's players, and the list that each has registered."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass

from engine.model.setup import DeckList
from engine.rules.decks import list_violations
from recorder.errors import NotFoundError, RefusedError
from recorder.log.deriving import index_heading
from recorder.log.match_rows import revise
from recorder.log.summaries import SUMMARIES, name_words, summaries
from recorder.log.tournaments import player_named
from recorder.store.database import Store
from schemas.cards.card_files import CardSet
from schemas.files.text import nearest, normalise
from schemas.notation.explanations import explain_breach
from schemas.words.phrases import Phrase, phrase

_ROSTER = """
    SELECT p.id, p.name, l.mazos FROM players p LEFT JOIN deck_lists l ON l.player = p.id
    WHERE p.tournament = ? AND p.name != ''
"""
_MATCHES_OF_A_PLAYER = f"{SUMMARIES} WHERE m.tournament = ? AND ? IN (a.id, b.id)"
# In a form, the choice that a name which is not on the roster is somebody new.
NEW_PLAYER = "+"


@dataclass(frozen=True, slots=True)
class Entrant:
    id: str
    name: str
    deck: DeckList | None

    def missing_from(self, cards: CardSet) -> list[str]:
        names = (name for mazo in asdict(self.deck or DeckList()).values() for name in mazo)
        return [name for name in dict.fromkeys(names) if not cards.find(name)]

    def deck_in(self, cards: CardSet) -> DeckList | None:
        """Their list as these cards spell it, if they have it all."""
        if self.deck is None or self.missing_from(cards):
            return None
        return DeckList(*(tuple(map(cards.name, mazo)) for mazo in asdict(self.deck).values()))

    def problems(self, cards: CardSet) -> list[Phrase]:
        if deck := self.deck_in(cards):
            return deck_problems(deck, cards)
        return [phrase("setup.cards_gone", names=self.missing_from(cards))] if self.deck else []


@dataclass(frozen=True, slots=True)
class Stranger:
    """A name that is not on the roster, with the one that it is nearest to."""

    typed: str
    nearest: str | None


def deck_problems(deck: DeckList, cards: CardSet) -> list[Phrase]:
    return [explain_breach(each) for each in list_violations(deck, cards.specs)]


def roster_of(store: Store, tournament: str) -> list[Entrant]:
    def deck(mazos: str | None) -> DeckList | None:
        return DeckList(*map(tuple, json.loads(mazos))) if mazos else None

    rows = store.rows(_ROSTER, tournament)
    return sorted(
        (Entrant(row["id"], row["name"], deck(row["mazos"])) for row in rows), key=lambda e: normalise(e.name)
    )


def registered_decks(store: Store, tournament: str, cards: CardSet) -> dict[str, DeckList | None]:
    """Each player's list as these cards spell it, by normalised name."""
    return {normalise(each.name): each.deck_in(cards) for each in roster_of(store, tournament)}


def find_entrant(store: Store, tournament: str, player: str) -> Entrant:
    if found := next((each for each in roster_of(store, tournament) if each.id == player), None):
        return found
    raise NotFoundError(phrase("setup.no_player"))


class Names:
    """Typed names against the roster. `chosen` says who some are: a name on it, or NEW_PLAYER."""

    def __init__(self, roster: Iterable[Entrant], chosen: Mapping[str, str]) -> None:
        self.known = {normalise(each.name): each.name for each in roster}
        self.chosen = {normalise(typed): choice for typed, choice in chosen.items() if choice}

    def stranger(self, typed: str) -> Stranger | None:
        return None if normalise(typed) in self.known else Stranger(typed, self._nearest(typed))

    def _nearest(self, typed: str) -> str | None:
        words = set(name_words(typed))
        # Another program may print the surname first, or only a part of the name.
        own = {name: set(name_words(name)) for name in self.known.values()}
        partly = (name for name, each in own.items() if each and words and (each <= words or words <= each))
        return next(partly, None) or nearest(typed, self.known, 0.75)

    def resolve(self, typed: str) -> str | None:
        """The name that is meant. None while it could be somebody on the roster, and nobody has said."""
        choice = self.chosen.get(normalise(typed))
        if known := self.known.get(normalise(typed)) or self.known.get(normalise(choice or "")):
            return known
        return typed if choice == NEW_PLAYER or not (choice or self._nearest(typed)) else None


def add_players(store: Store, tournament: str, names: Iterable[str]) -> list[str]:
    """Adds names to the roster, and returns those that are new."""
    with store.writing():
        known = {normalise(each.name) for each in roster_of(store, tournament)}
        new = [name for name in names if normalise(name) not in known]
        for name in new:
            player_named(store, tournament, name)
    return new


def register_list(store: Store, tournament: str, name: str, deck: DeckList) -> None:
    sql = "INSERT INTO deck_lists VALUES (?, ?) ON CONFLICT (player) DO UPDATE SET mazos = excluded.mazos"
    with store.writing():
        store.execute(sql, player_named(store, tournament, name), json.dumps(list(asdict(deck).values())))


def set_player_name(store: Store, tournament: str, player: str, name: str) -> None:
    """Changes a name on the roster. The log of a match that has started keeps the name that it was given."""
    with store.writing():
        former = find_entrant(store, tournament, player).name
        if any(normalise(each.name) == normalise(name) and each.id != player for each in roster_of(store, tournament)):
            raise RefusedError(phrase("setup.player_exists", name=name))
        store.execute("UPDATE players SET name = ?, name_key = ? WHERE id = ?", name, normalise(name), player)
        revise(store, tournament)
        for match in summaries(store, _MATCHES_OF_A_PLAYER, tournament, player):
            index_heading(store, match, former)


def remove_player(store: Store, tournament: str, player: str) -> None:
    with store.writing():
        name = find_entrant(store, tournament, player).name
        plays = store.row(_MATCHES_OF_A_PLAYER, tournament, player)
        if plays or store.row("SELECT 1 FROM penalties WHERE tournament = ? AND player = ?", tournament, player):
            raise RefusedError(phrase("setup.player_in_use", name=name))
        store.execute("DELETE FROM deck_lists WHERE player = ?", player)
        # A table that was changed before it started may still refer to the row.
        store.execute("UPDATE players SET name = '', name_key = '' WHERE id = ?", player)
