"""The tournament and the players that a match belongs to, found by name or made on first mention."""

import json
from collections.abc import Collection

from engine.model.terms import PLAYERS, Player
from recorder.errors import NotFoundError
from recorder.store.database import Store
from recorder.store.stamps import new_id, timestamp
from schemas.files.text import normalise
from schemas.tournament.rosters import namesake_names, spelling
from schemas.words.phrases import phrase


def tournament_named(store: Store, name: str) -> str:
    """The id of the tournament of that name, made if need be. Matches that name none share an unnamed one."""
    with store.writing():
        if row := store.row("SELECT id FROM tournaments WHERE name_key = ?", normalise(name)):
            return str(row["id"])
        tournament = new_id()
        store.insert(
            "tournaments", [{"id": tournament, "name": name, "name_key": normalise(name), "made_at": timestamp()}]
        )
    return tournament


def player_named(store: Store, tournament: str, name: str, other_than: Collection[str] = ()) -> str:
    """The id of the player of that name, made if need be. It is none of `other_than`, and an unnamed one is new.

    A new player whose name is taken gets a number after it, so that on a roster a name means one person.
    """
    sql = "SELECT id, name FROM players WHERE tournament = ? AND name_key = ?"
    names = namesake_names(name)
    while (key := normalise(name := next(names))) and (rows := store.rows(sql, tournament, key)):
        for row in rows:
            if row["id"] not in other_than and spelling(row["name"]) == spelling(name):
                return str(row["id"])
    player = new_id()
    store.insert("players", [{"id": player, "tournament": tournament, "name": name, "name_key": key}])
    return player


def tournament_name(store: Store, tournament: str) -> str:
    row = store.row("SELECT name FROM tournaments WHERE id = ?", tournament)
    if row is None:
        raise NotFoundError(phrase("store.no_tournament"))
    return str(row["name"])


def player_names(store: Store, tournament: str) -> list[str]:
    sql = (
        "SELECT min(name) AS name FROM players WHERE tournament = ? AND name != '' GROUP BY name_key ORDER BY name_key"
    )
    return [row["name"] for row in store.rows(sql, tournament)]


def players_of(store: Store, match: str) -> dict[Player, str]:
    [row] = store.rows("SELECT player_a, player_b FROM matches WHERE id = ?", match)
    return dict(zip(PLAYERS, row.values(), strict=True))


def readings_in_force(store: Store, tournament: str, since: str = "") -> dict[str, str]:
    """The readings that precedents set, or with `since`, those of the ones published after that time."""
    sql = """
        SELECT readings FROM precedents WHERE tournament = ? AND withdrawn_at IS NULL AND published_at > ?
        ORDER BY published_at, id DESC
    """
    rows = store.rows(sql, tournament, since)
    return {name: value for row in rows for name, value in json.loads(row["readings"]).items()}
