"""Appending, opening and searching, with 100 whole matches stored and with 10,000."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Final

from flask.testing import FlaskClient

from recorder import replay
from recorder.access.accounts import create_account
from recorder.judging.hearings import open_dispute
from recorder.replaying.driver import Replay
from recorder.replaying.importing import Prepared, prepare, store_prepared
from recorder.store.backups import back_up
from recorder.store.database import Store
from recorder.store.stamps import new_token
from replay_ui.app import create_app
from replay_ui.cli.parallel import in_parallel
from tools.benchmarks.appending import record_all
from tools.benchmarks.measuring import SAMPLES, Figure, side_by_side
from tools.benchmarks.tables import open_tables

FEW, MANY = 100, 10_000
MATCHES_PER_TOURNAMENT: Final = 100
NAMES: Final = ("Ana", "Beto", "Cris", "Dani", "Eva", "Fito", "Gema", "Hugo")
# All but the last fill a page at either size, so both draw the same number of matches.
SEARCHES: Final = ("", "player=ana", "ronda=2", "card=mon", "disputed=1", "ronda=2&disputed=1&card=lobo&mesa=1")
_PLAYED: Final[list[Replay]] = []


def _prepared(number: int) -> Prepared:
    if not _PLAYED:
        _PLAYED.extend(map(replay, sorted((SAMPLES / "matches").glob("*.acta"))))
    chance, played = Random(number), _PLAYED[number % len(_PLAYED)]
    names = (f"{chance.choice(NAMES)} {chance.choice(NAMES)}{chance.randrange(9)}" for _ in "AB")
    where = (f"Copa {number // MATCHES_PER_TOURNAMENT}", str(number // 25 % 4 + 1), str(number % 25 + 1))
    record = replace(
        played.record, headers=[*zip(("Torneo", "Ronda", "Mesa", "A", "B"), (*where, *names), strict=True)]
    )
    return prepare(replace(played, record=record), identity=str(number))


@dataclass
class Filled:
    store: Store
    client: FlaskClient
    matches: list[str]


def _filled(store: Store, size: int) -> Filled:
    owner = create_account(store, "bench", new_token(), is_owner=True)
    matches = [store_prepared(store, each) for each in in_parallel(_prepared, range(size))]
    for match in (each for number, each in enumerate(matches) if number % 25 % 4 == 0):
        open_dispute(store, match, owner.id, 0)
    client = create_app(store.location).test_client()
    with client.session_transaction() as session:
        session["_user_id"] = owner.session_key
    return Filled(store, client, matches)


def _get(client: FlaskClient, path: str) -> None:
    assert client.get(path).status_code == 200


def _open_next(client: FlaskClient, matches: Iterator[str]) -> None:
    _get(client, f"/matches/{next(matches)}")


def _compared(what: str, few: float, many: float) -> Figure:
    return Figure(what, f"{many * 1000:.1f} ms / {few * 1000:.1f} ms = {many / few:.2f}", "at most 2", many <= 2 * few)


def _sizes(few: Store, many: Store, folder: Path) -> Iterator[Figure]:
    def bytes_in(path: Path) -> int:
        return path.stat().st_size

    many.connection.forget_deleted()
    [stored] = many.rows("SELECT count(*) AS matches, sum(last_seq + 1) AS entries FROM matches")
    yield Figure("entries in a match", f"{stored['entries'] / MANY:.0f}")
    yield Figure("bytes a match, with its indexes", f"{bytes_in(Path(many.location)) / MANY:,.0f}")
    back_up(few, folder / "backup.zip")
    yield Figure("bytes a match in a backup", f"{bytes_in(folder / 'backup.zip') / FEW:,.0f}")


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder, Store(f"{folder}/few.db") as few, Store(f"{folder}/many.db") as many:
        both = [_filled(few, FEW), _filled(many, MANY)]
        yield from _sizes(few, many, Path(folder))
        for search in SEARCHES:
            times = side_by_side(*(partial(_get, each.client, f"/?{search}") for each in both), rounds=40)
            yield _compared(f"`/{'?' * bool(search)}{search}`, at {MANY:,} matches / at {FEW}", *times)
        # Copies of one Partida, from all over each database.
        alike = [cycle(Random(1).sample(each.matches[:: len(_PLAYED)], 8)) for each in both]
        opening = (partial(_open_next, each.client, own) for each, own in zip(both, alike, strict=True))
        yield _compared("opening a match, likewise", *side_by_side(*opening, rounds=24))
        appending = (partial(record_all, each.store, open_tables(each.store, 1), most=1) for each in both)
        yield _compared("appending a move, likewise", *side_by_side(*appending, rounds=300))
