"""A tournament's name, and the readings that its matches start with."""

import json
from collections.abc import Mapping
from typing import Any

from engine.model.rulebook import Readings
from recorder.errors import RefusedError
from recorder.log.match_rows import revise
from recorder.log.tournaments import readings_in_force
from recorder.store.database import Store
from schemas.files.text import normalise
from schemas.words.phrases import phrase


def rename_tournament(store: Store, tournament: str, name: str) -> None:
    with store.writing():
        if store.row("SELECT 1 FROM tournaments WHERE name_key = ? AND id != ?", normalise(name), tournament):
            raise RefusedError(phrase("setup.tournament_exists", name=name))
        store.execute("UPDATE tournaments SET name = ?, name_key = ? WHERE id = ?", name, normalise(name), tournament)
        revise(store, tournament)


def chosen_readings(store: Store, tournament: str) -> dict[str, Any]:
    [row] = store.rows("SELECT readings FROM tournaments WHERE id = ?", tournament)
    return dict(json.loads(row["readings"]))


def choose_readings(store: Store, tournament: str, chosen: Mapping[str, Any]) -> None:
    readings = json.dumps(Readings(**chosen).not_default())
    store.execute("UPDATE tournaments SET readings = ? WHERE id = ?", readings, tournament)


def starting_readings(store: Store, tournament: str) -> dict[str, Any]:
    """The readings that a new match starts with. A precedent overrides what the organiser chose."""
    return chosen_readings(store, tournament) | readings_in_force(store, tournament)
