"""No other user of the machine can read what acta keeps."""

import os
import sqlite3
import stat
from contextlib import closing

import pytest

from recorder.errors import StoreError
from recorder.store.backups import back_up
from recorder.store.database import Store
from recorder.store.files import data_folder

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")


@pytest.fixture(autouse=True)
def generous_umask():
    usual = os.umask(0)
    yield
    os.umask(usual)


def modes(folder):
    return {path.relative_to(folder).as_posix(): stat.S_IMODE(path.stat().st_mode) for path in folder.rglob("*")}


def test_new_files_and_folders_are_private(tmp_path):
    with Store(tmp_path / "a/b/acta.db") as store:
        store.keys.session()
        back_up(store, tmp_path / "c/copia.zip")
        files = ["c/copia.zip", *(f"a/b/acta.db{suffix}" for suffix in ("", "-wal", "-shm", ".key"))]
        assert modes(tmp_path) == dict.fromkeys(["a", "a/b", "c"], 0o700) | dict.fromkeys(files, 0o600)


@pytest.mark.parametrize("is_actas_folder", [True, False])
def test_files_that_were_readable_become_private_and_so_does_only_actas_own_folder(
    tmp_path, monkeypatch, is_actas_folder
):
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    folder = data_folder() if is_actas_folder else tmp_path / "documentos"
    with Store(folder / "acta.db") as running:
        running.insert("server_keys", [{"fingerprint": "x"}])
        for path in (folder, *folder.iterdir()):
            path.chmod(0o755)
        Store(folder / "acta.db").close()
        assert modes(folder) == dict.fromkeys(["acta.db", "acta.db-wal", "acta.db-shm"], 0o700)
    assert stat.S_IMODE(folder.stat().st_mode) == (0o700 if is_actas_folder else 0o755)


def test_another_programs_database_keeps_its_permissions(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE theirs (id)")
    with pytest.raises(StoreError):
        Store(tmp_path / "other.db")
    assert modes(tmp_path) == {"other.db": 0o644}
