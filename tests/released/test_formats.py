"""What users stored with a release opens, whole, in this one. Each `.json` says what its database held."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine import judge_view
from engine.facts import fold
from recorder.log import read_entries
from recorder.matches import load_match
from replay_ui.app import create_app
from schemas.log.entries import hash_of
from tests.support.site import PASSWORD, Program, Visitor, said_in


@pytest.fixture(params=sorted(Path(__file__).parent.glob("format-*.sql")), ids=lambda path: path.stem)
def dump(request):
    return request.param


@pytest.fixture
def database(tmp_path, dump):
    with closing(sqlite3.connect(tmp_path / "acta.db")) as connection:
        connection.executescript(dump.read_text("utf-8"))
    return tmp_path / "acta.db"


@pytest.fixture
def held(dump):
    return json.loads(dump.with_suffix(".json").read_text("utf-8"))


def test_its_entries_keep_their_hashes_and_fold_to_the_same_position(store, held):
    for match, view in held["views"].items():
        assert all(entry.hash == hash_of(entry.hashed_fields()) for entry in read_entries(store, match))
        stored = load_match(store, match)
        assert judge_view(fold(stored.setup, (fact for entry in stored.entries for fact in entry.facts))) == view


def test_its_matches_export_and_import_as_themselves(acta, held, tmp_path):
    for match in held.get("imported", held["views"]):
        (tmp_path / "copia.acta").write_text(acta("export", match).stdout, "utf-8")
        assert acta("import", "--json", tmp_path / "copia.acta").json == [{"match": match}]


def test_its_accounts_links_notes_and_disputes_still_work(database, held):
    app = create_app(str(database))
    app.test_client_class = Visitor
    visitor, match = app.test_client(), next(iter(held["views"]))
    assert "Fallo de un juez: Se mantiene." in said_in(visitor.get(held["link"]).text)
    visitor.submit("/login", name="Eva", password=PASSWORD)
    assert match in visitor.get("/?disputed=1&player=bet&card=monje").text
    page = visitor.get(f"/matches/{match}").text
    assert all(
        text in page for text in ("una nota", "Dos Bajadas", "La Bajada de este turno ya se usó", "Disputa abierta")
    )


def holds(answer, wanted):
    """An answer may have gained fields."""
    if isinstance(wanted, dict):
        return all(key in answer and holds(answer[key], value) for key, value in wanted.items())
    if isinstance(wanted, list):
        return len(answer) == len(wanted) and all(map(holds, answer, wanted))
    return answer == wanted


def test_the_api_gives_its_live_moves_rulings_penalties_and_precedents(acta, database, held):
    program = Program(create_app(str(database)), acta("token", held.get("owner", "Eva")).stdout.strip())
    assert program.get("matches").json["matches"]
    assert [path for path, wanted in held.get("answers", {}).items() if not holds(program.get(path).json, wanted)] == []


def test_it_verifies_as_unaltered(acta, held):
    found = acta("verify", "--json").json
    assert (
        {each["match"] for each in found if each["result"] != "altered"}
        == {each["match"] for each in found}
        >= {*held["views"]}
    )
