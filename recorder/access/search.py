"""Finding matches, newest first, in a time that does not grow with the database."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Final

from recorder.access.accounts import JUDGES, Account
from recorder.log.summaries import OPEN_DISPUTE_TERM, SUMMARIES, Summary, name_words, summaries, term
from recorder.store.database import Store, marks
from schemas.files.labels import plain_label
from schemas.files.text import normalise, sought_words

PAGE_SIZE: Final = 24
MOST_SUGGESTIONS: Final = 12
# Enough to tell a rare term from a common one.
_COUNT_UP_TO: Final = 500
_PLACES: Final = {"mesa": "mesa", "table": "mesa", "ronda": "ronda", "round": "ronda"}
_PLACE: Final = re.compile(rf"\b({'|'.join(_PLACES)}) ?(\d+)\b")
# At either end, any but the first of these could be the beginning of a name.
_VERSUS: Final = re.compile(r" vs\b| (?:versus|contra|against|and|[vxye])\.?(?= )")


@dataclass(frozen=True, slots=True)
class Query:
    tournament: str = ""
    ronda: str = ""
    mesa: str = ""
    player: str = ""
    card: str = ""
    disputed: bool = False
    before: int = 2**62


@dataclass(frozen=True, slots=True)
class SearchPage:
    """One page of matches. `older` is the next one's `before`, and `cards` are what an unclear name could be."""

    matches: list[Summary] = field(default_factory=list)
    older: int | None = None
    cards: list[str] = field(default_factory=list)


def _scopes(account: Account, query: Query) -> list[list[str]]:
    """The terms that keep a search within what the account may see: one set for each tournament, or none at all."""
    if account.is_owner and not query.tournament:
        return [[]]
    tournaments = [query.tournament] if query.tournament else list(account.roles)
    roles = {each: account.role_in(each) for each in tournaments}
    return [
        [term("tournament", each)] for each, role in roles.items() if role in JUDGES or (role and not query.disputed)
    ]


def _rarity(store: Store, wanted: str) -> int:
    sql = "SELECT count(*) AS found FROM (SELECT 1 FROM search_terms WHERE term = ? LIMIT ?) AS first"
    return int(store.rows(sql, wanted, _COUNT_UP_TO)[0]["found"])


def _numbers(store: Store, terms: list[str], before: int) -> list[int]:
    """Walks down the rarest term's matches, and keeps those that have the other terms too."""
    if not terms:
        rows = store.rows(
            "SELECT number FROM matches WHERE number < ? ORDER BY number DESC LIMIT ?", before, PAGE_SIZE + 1
        )
    else:
        rarest, *others = sorted(terms, key=lambda each: _rarity(store, each)) if terms[1:] else terms
        also = " AND EXISTS (SELECT 1 FROM search_terms WHERE term = ? AND number = found.number)" * len(others)
        sql = f"SELECT number FROM search_terms found WHERE term = ? AND number < ?{also} ORDER BY number DESC LIMIT ?"
        rows = store.rows(sql, rarest, before, *others, PAGE_SIZE + 1)
    return [row["number"] for row in rows]


def _cards_like(store: Store, account: Account, query: Query) -> list[str]:
    """The card of that name, or else those that have its words, among the cards of the matches that are searched."""
    tournaments = [query.tournament] if query.tournament else [] if account.is_owner else [*account.roles]
    within = f" AND tournament IN ({marks(tournaments)})" if tournaments else ""
    scopes = _scopes(account, query)

    def shown(condition: str, *values: str) -> Iterator[str]:
        sql = f"SELECT min(name) AS name FROM shown_cards WHERE {condition}{within} GROUP BY name_key ORDER BY name_key"
        for row in store.rows(sql, *values, *tournaments):
            # A card's row outlasts the move that showed it, if that is struck.
            if any(_numbers(store, [*scope, term("card", row["name"])], Query().before) for scope in scopes):
                yield row["name"]

    words = sought_words(query.card) or [query.card]
    in_part = shown(" AND ".join(["replace(name_key, ?, '') != name_key"] * len(words)), *words)
    return list(shown("name_key = ?", normalise(query.card))) or list(islice(in_part, MOST_SUGGESTIONS))


def _player_terms(typed: str) -> list[str]:
    """The terms of what was typed for a player, which may be a whole pairing: "mesa 3, Inés vs Lucía"."""
    typed = normalise(typed)
    places = [term(_PLACES[kind], plain_label(number)) for kind, number in _PLACE.findall(typed)]
    return places + [term("player", word) for word in name_words(_VERSUS.sub(" ", _PLACE.sub(" ", typed).strip()))]


def search(store: Store, account: Account, query: Query) -> SearchPage:
    scopes = _scopes(account, query)
    terms = _player_terms(query.player)
    terms += [term(kind, plain_label(text)) for kind, text in (("ronda", query.ronda), ("mesa", query.mesa)) if text]
    terms += [OPEN_DISPUTE_TERM] * query.disputed
    if query.card and scopes:
        cards = _cards_like(store, account, query)
        if len(cards) != 1:
            return SearchPage(cards=cards)
        terms.append(term("card", cards[0]))
    numbers = sorted((each for scope in scopes for each in _numbers(store, scope + terms, query.before)), reverse=True)
    shown = numbers[:PAGE_SIZE]
    sql = f"{SUMMARIES} WHERE m.number IN ({marks(shown)}) ORDER BY m.number DESC"
    return SearchPage(summaries(store, sql, *shown), shown[-1] if numbers[PAGE_SIZE:] else None)
