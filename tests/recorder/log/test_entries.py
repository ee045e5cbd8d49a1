import hashlib
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import rfc8785

from engine.model.rulebook import READINGS
from recorder import replay
from recorder.log.matches import load_match
from recorder.proof.chain import stored_log
from recorder.replaying import importing
from recorder.replaying.importing import import_replay
from recorder.store.database import Store
from tests.support.paths import CONFORMANCE

PARTIDA = CONFORMANCE / "matches" / "seeded-3.acta"


@pytest.fixture
def match(store):
    return import_replay(store, replay(PARTIDA))


def test_entries_are_chained_by_sha256_of_rfc_8785_json(store, match):
    previous = None
    for seq, row in enumerate(store.rows("SELECT * FROM entries ORDER BY seq")):
        stated = row.pop("hash")
        row.update(body=json.loads(row["body"]), facts=json.loads(row["facts"]))
        assert (row["seq"], row["after"], row["previous"]) == (seq, seq - 1 if seq else None, previous)
        assert hashlib.sha256(rfc8785.dumps(row)).hexdigest() == stated
        previous = stated
    assert seq == len(replay(PARTIDA).moves) + 1


def test_every_window_has_its_opening_and_its_closing(store, match):
    windows = [
        fact for entry in load_match(store, match).line for fact in entry.facts if "Window" in type(fact).__name__
    ]
    assert len(windows) > 100
    assert [type(each).__name__ for each in windows] == ["WindowOpened", "WindowClosed"] * (len(windows) // 2)
    assert [each.player for each in windows[::2]] == [each.player for each in windows[1::2]]


CHANGES = [
    "UPDATE entries SET author = 'x' WHERE seq = 3",
    "DELETE FROM entries WHERE seq = 3",
    "DELETE FROM entries",
    "UPDATE card_sets SET cards = '[]'",
    "DELETE FROM card_sets",
]
OWN_CHANGES = {
    "sqlite": [
        "INSERT OR REPLACE INTO entries SELECT * FROM entries WHERE seq = 3",
        "REPLACE INTO entries (rowid, match, seq, kind, version, body, facts, author, at, nonce, hash)"
        " VALUES (1, 'x', 0, '', 1, '', '', '', '', '', '')",
    ],
    "postgres": ["TRUNCATE entries", "TRUNCATE card_sets CASCADE"],
}


def test_the_database_itself_refuses_to_change_the_log(store, back_end, match):
    for sql in CHANGES + OWN_CHANGES[back_end]:
        with pytest.raises(store.connection.misfits, match="append-only"):
            store.connection.execute(sql)


def test_cards_lists_and_readings_are_pinned(store, write_acta, tmp_path):
    path = write_acta("Mazo A: norte.txt", "Lecturas: dano = se_cura", "Asalto 1: empieza A")
    first = import_replay(store, replay(path))
    cards = tmp_path / "cartas.csv"
    cards.write_text(cards.read_text("utf-8").replace("Monje,1,entidad,4", "Monje,1,entidad,9"), "utf-8")
    second = import_replay(store, replay(path))
    setups = [load_match(store, each).setup for each in (first, second)]
    assert [setup.cards["Monje"].agresor for setup in setups] == [4, 9]
    assert (setups[0].readings.dano, len(setups[0].lists["A"].tangible)) == ("se_cura", 30)
    assert stored_log(store, first).entries[0]["body"]["readings"].keys() == READINGS.keys()


def test_names_and_comments_are_kept_beside_the_log_not_in_it(store, write_acta):
    stored = load_match(store, import_replay(store, replay(write_acta("A: Anacleta", "Asalto 1: empieza A # secreto"))))
    assert (stored.headers, stored.note(stored.line[1])) == ([("A", "Anacleta")], "secreto")
    log = json.dumps(store.rows("SELECT * FROM entries"))
    assert "Anacleta" not in log and "secreto" not in log


def test_matches_share_their_tournament_and_players_by_name(store, write_acta):
    headers = (["Torneo: Copa", "Ronda: 1", "Mesa: 4", "A: Ana", "B: Beto"], ["Torneo: COPA", "A: beto", "B: Cris"])
    first, second = (load_match(store, import_replay(store, replay(write_acta(*lines)))).summary for lines in headers)
    assert (first.ronda, first.mesa, second.torneo, second.names) == ("1", "4", "Copa", {"A": "Beto", "B": "Cris"})
    assert [len(store.rows(f"SELECT * FROM {table}")) for table in ("tournaments", "players")] == [1, 3]


def test_an_import_that_fails_at_the_end_stores_nothing(store, monkeypatch):
    def fail(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(importing, "summarise", fail)
    with pytest.raises(KeyboardInterrupt):
        import_replay(store, replay(PARTIDA))
    assert not any(
        store.rows(f"SELECT * FROM {table}") for table in ("entries", "matches", "players", "texts", "card_sets")
    )


def test_importers_racing_on_a_new_database_get_one_match(database):
    played = replay(PARTIDA)

    def run(_):
        with Store(database) as store:
            return import_replay(store, played)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(run, range(4)))) == 1
