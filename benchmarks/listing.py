"""The list of matches, with 100 matches stored and with 10,000."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from flask.testing import FlaskClient

from benchmarks.measuring import SAMPLES, Figure, side_by_side
from recorder.accounts import create_account
from recorder.importing import import_replay
from recorder.judging.hearings import open_dispute
from recorder.replaying import replay_record
from recorder.stamps import new_token
from recorder.store.database import Store
from replay_ui.app import create_app
from schemas.notation.reader import parse_acta

MATCHES_PER_TOURNAMENT = 100
CARDS = (
    "Monje",
    "Lobo",
    "Guardia",
    "Novicio",
    "Gigante",
    "Ariete",
    "Rata",
    "Escriba",
    "Arquera",
    "Mártir",
    "Fénix",
    "Furia",
)
NAMES = ("Ana", "Beto", "Cris", "Dani", "Eva", "Fito", "Gema", "Hugo")
# All but the last fill a page at either size, so both draw the same number of matches.
SEARCHES = ("", "before=50", "player=ana", "ronda=2", "card=fen", "disputed=1", "ronda=2&disputed=1&card=lobo&mesa=2")


def _record(number: int, chance: Random) -> str:
    """The list never reads a match's moves, so these are only positions."""
    players = {player: f"{chance.choice(NAMES)} {chance.choice(NAMES)}{chance.randrange(9)}" for player in "AB"}
    boards = {f"Agresor {player}": ", ".join(f'"{name}"' for name in chance.sample(CARDS, 6)) for player in "AB"}
    where = {
        "Torneo": f"Copa {number // MATCHES_PER_TOURNAMENT}",
        "Ronda": number // 25 % 4 + 1,
        "Mesa": number % 25 + 1,
    }
    headers = {"Cartas": "cartas.csv", "Turno": 3, **where, **players, **boards}
    return "\n".join(f"{name}: {value}" for name, value in headers.items())


def _signed_in(database: Path, matches: int) -> FlaskClient:
    chance = Random(1)
    with Store(database) as store, store.writing():
        owner = create_account(store, "bench", new_token(), is_owner=True)
        for number in range(matches):
            match = import_replay(store, replay_record(parse_acta(_record(number, chance), SAMPLES)))
            if number % 25 % 4 == 0:
                open_dispute(store, match, owner.id, 0)
    client = create_app(str(database)).test_client()
    with client.session_transaction() as session:
        session["_user_id"] = owner.session_key
    return client


def _get(client: FlaskClient, search: str) -> None:
    assert client.get(f"/?{search}").status_code == 200


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        clients = [_signed_in(Path(folder) / f"{size}.db", size) for size in (100, 10_000)]
        for search in SEARCHES:
            few, many = side_by_side(*(partial(_get, client, search) for client in clients), rounds=40)
            value = f"{many * 1000:.1f} ms / {few * 1000:.1f} ms = {many / few:.2f}"
            yield Figure(
                f"`/{'?' * bool(search)}{search}` at 10,000 matches / at 100", value, "at most 2", many / few <= 2
            )
