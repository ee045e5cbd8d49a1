"""Backups, copies, derived tables and upgrades."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from recorder.errors import StoreError
from recorder.store import backups
from recorder.store.copying import fingerprints
from recorder.store.database import Store
from recorder.store.migrations import STEPS
from replay_ui.app import create_app
from tests.support.eventful import record_with_a_ruling
from tests.support.site import Program

only = pytest.mark.parametrize


@pytest.fixture
def match(site, paper):
    return record_with_a_ruling(site, paper)


@pytest.fixture(params=["to sqlite", "to postgres"])
def target(request, tmp_path, monkeypatch):
    if request.param == "to sqlite":
        return str(tmp_path / "new" / "other.db")
    monkeypatch.setenv("ACTA_KEYS", str(tmp_path / "keys"))
    return request.getfixturevalue("cluster").new_database()


def held(location):
    with Store(location) as store, store.reading():
        return fingerprints(store.connection), store.keys.fingerprint()


def test_a_backup_is_restored_with_its_keys_and_play_goes_on(acta, database, match, table, target, tmp_path):
    (tmp_path / "recibo.json").write_text(table.get("receipts").text.partition('"latest":')[2])
    assert acta("backup", tmp_path / "copia.zip").exit_code == 0
    assert acta("restore", tmp_path / "copia.zip", "--db", target).exit_code == 0
    assert held(target) == held(database)
    assert Program(create_app(target), table.token, match).play("B termina") == table.play("B termina")
    assert acta("verify", "--db", target, "--receipt", tmp_path / "recibo.json").exit_code == 0


def test_a_copy_has_every_row_and_the_keys(acta, database, match, target):
    result = acta("copy", target)
    assert (result.exit_code, "row for row" in result.stdout, held(target)) == (0, True, held(database))


@only("back_end", ["sqlite"])
def test_a_copy_that_differs_is_discarded(acta, match, target, monkeypatch):
    def lossy(source, copy, progress, whole=backups.copy_tables):
        whole(source, copy, progress)
        copy.execute("DELETE FROM texts")

    monkeypatch.setattr(backups, "copy_tables", lossy)
    assert "discarded" in acta("copy", target).stderr
    with Store(target) as store:
        assert store.rows("SELECT id FROM matches") == []


def test_a_backup_made_while_a_table_records_is_of_one_moment(acta, table, tmp_path):
    enough = Event()

    def record():
        while not enough.is_set():
            table.play("B termina", "A termina")

    with ThreadPoolExecutor(1) as thread:
        recording = thread.submit(record)
        made = [acta("backup", tmp_path / f"{number}.zip").exit_code for number in range(3)]
        enough.set()
        recording.result()
    restored = [acta("restore", tmp_path / f"{n}.zip", "--db", tmp_path / f"{n}.db").exit_code for n in range(3)]
    assert made == restored == [0, 0, 0]


def test_nothing_is_overwritten_or_made_by_mistake(acta, database, match, tmp_path):
    acta("backup", backup := tmp_path / "copia.zip")
    before = backup.read_bytes(), held(database)
    (tmp_path / "rota.zip").write_bytes(before[0][:500])
    refusals = {
        "already exists": ("backup", backup),
        "already has data": ("restore", backup),
        "it is damaged": ("restore", tmp_path / "rota.zip", "--db", tmp_path / "slip.db"),
        "no database there": ("backup", tmp_path / "slip.zip", "--db", tmp_path / "slip.db"),
    }
    for words, arguments in refusals.items():
        result = acta(*arguments)
        assert (result.exit_code, words in result.stderr) == (2, True)
    assert ((backup.read_bytes(), held(database)), list(tmp_path.glob("slip*"))) == (before, [])


def test_derived_tables_are_rebuilt_from_the_log(acta, store, database, match):
    before, _ = held(database)
    store.execute("UPDATE summaries SET winner = 'B'")
    for table in ("search_terms", "ruling_terms"):
        store.execute(f"DELETE FROM {table}")
    store.execute("DELETE FROM shown_cards WHERE name = 'Lobo'")
    assert acta("rebuild").stdout == "Matches rebuilt: 1.\n"
    # Only until a rebuild does a search also suggest the cards of moves that were struck.
    assert [table for table, rows in held(database)[0].items() if rows != before[table]] == ["shown_cards"]
    assert {row["name"] for row in store.rows("SELECT name FROM shown_cards")} == {"Guardia", "Lobo", "Ñandú"}


def m999_later(db):
    db.define("CREATE TABLE later (name TEXT)")


def m999_broken(db):
    m999_later(db)
    raise RuntimeError


def test_an_upgrade_begins_with_a_backup_and_the_older_release_then_refuses_it(database, match):
    before = held(database)[0]
    with Store(database, [*STEPS, m999_later]) as upgraded:
        assert held(upgraded.backed_up_to)[0] == before
        with pytest.raises(StoreError, match="later release"):
            Store(database)
        with upgraded.reading():
            assert fingerprints(upgraded.connection) == before | {"later": 0}


def test_an_upgrade_that_fails_changes_nothing(database, match):
    before = held(database)
    with pytest.raises(RuntimeError):
        Store(database, [*STEPS, m999_broken])
    assert held(database) == before


def test_a_file_of_another_program_or_a_later_release_keeps_its_bytes(tmp_path):
    Store(tmp_path / "later.db", [*STEPS, m999_later]).close()
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    (tmp_path / "notes.txt").write_text("not a database, but long enough to be mistaken for one\n" * 9)
    for name, words in {"later.db": "later release", "other.db": "not an acta", "notes.txt": "not an acta"}.items():
        before = (tmp_path / name).read_bytes()
        with pytest.raises(StoreError, match=words):
            Store(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_a_server_notices_that_the_last_one_had_other_keys(store):
    assert [backups.has_changed_keys(store) for _ in range(2)] == [False, False]
    store.keys.signing_file.unlink()
    assert [backups.has_changed_keys(store) for _ in range(2)] == [True, False]
