import os
import subprocess
import sys

import pytest

from replay_ui.cli import common
from tests.support.paths import CONFORMANCE

CASES = CONFORMANCE / "cases"
LEGAL, ILLEGAL, UNREADABLE = (CASES / f"{name}.acta" for name in ("6-milagro", "6-one-bajada", "acta-unknown-card"))


@pytest.mark.parametrize("command", ["replay", "import"])
@pytest.mark.parametrize(
    ("files", "status"),
    [([LEGAL], 0), ([ILLEGAL, LEGAL], 1), ([UNREADABLE, ILLEGAL, LEGAL], 2), (["no.acta", CASES], 2)],
)
def test_one_line_per_file_and_the_worst_status(acta, command, files, status):
    result = acta(command, "--json", *files)
    assert result.exit_code == status
    assert ["error" not in line for line in result.json] == [file == LEGAL for file in files]


def test_lenient_turns_an_illegal_line_into_a_finding(acta):
    result = acta("replay", "--json", "--lenient", ILLEGAL)
    assert result.exit_code == 0
    assert result.json[0]["findings"] == [
        {"line": 6, "rule": "6.1", "message": "This turn's Bajada has been used.", "doubtful": []}
    ]


def test_before_asalto_1_the_view_is_empty(acta, write_acta):
    [view] = acta("replay", "--json", write_acta("Mazo A: norte.txt")).json
    assert [view[key] for key in ("asalto", "turn", "active", "phase", "waiting")] == [0, 0, None, None, "asalto"]
    assert (view["players"]["A"]["tangible"], view["players"]["B"]["tangible"]) == (30, None)


def test_replay_tells_the_match(acta):
    told = acta("replay", CONFORMANCE / "matches" / "seeded-3.acta").stdout
    assert "   14  Beto plays Arquera in Área Agresor  [6.1]\n" in told
    assert "Novicio dies and becomes a Cadáver  [8.1]" in told
    assert told.strip().endswith("Ana 2 - 0 Beto. Ana wins the Partida.")
    assert "Ana gana la Partida" in acta("replay", "--lang", "es", CONFORMANCE / "matches" / "seeded-3.acta").stdout


def test_a_refusal_for_people_goes_to_standard_error(acta):
    result = acta("replay", ILLEGAL)
    assert result.stdout == ""
    assert result.stderr.startswith(f"{ILLEGAL}, line 6: Illegal move (rule 6.1")


def test_a_lenient_import_exports_with_its_marks_and_needs_no_other_file(acta, write_acta, tmp_path):
    (tmp_path / "corto.txt").write_text("3 Monje\n3 Lobo\n3 Muro")
    path = write_acta("Juez: Eva", "Mazo A: corto.txt", "Asalto 1: empieza A", "B termina")
    [stored] = acta("import", "--json", "--lenient", path).json
    exported = tmp_path / "elsewhere" / "copia.acta"
    exported.parent.mkdir()
    exported.write_text(acta("export", stored["match"], "--format", "acta").stdout, "utf-8")
    assert "Juez: Eva\n" in exported.read_text("utf-8")
    assert [each["rule"] for each in acta("replay", "--json", exported).json[0]["findings"]] == ["1.1", "1.4", "3.2"]
    assert acta("import", "--json", exported).json == [stored]


def test_a_refused_file_stores_nothing(acta, store):
    acta("import", ILLEGAL)
    assert store.rows("SELECT * FROM matches") == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["export", "nada"], "There is no match “nada”"),
        (["export", "x", "--db", "mysql://ana:clave@localhost/acta"], "a URL such as postgresql://"),
        (["import", LEGAL, "--db", CASES], "cannot be opened"),
    ],
)
def test_database_troubles_are_explained(acta, arguments, words):
    result = acta(*arguments)
    assert result.exit_code == 2
    assert words in result.stderr
    assert "clave" not in result.output


def test_long_work_shows_progress_apart_from_its_output(acta, monkeypatch):
    assert acta("replay", "--json", LEGAL, LEGAL).stderr == ""
    monkeypatch.setattr(common, "SECONDS_BEFORE_PROGRESS", -1)
    result = acta("replay", "--json", LEGAL, LEGAL)
    assert (len(result.json), result.stderr) == (2, "Files: 0/2\n")


def test_replay_imports_neither_flask_nor_sqlite_and_prints_utf8_in_any_locale():
    command = [sys.executable, "-X", "importtime", "-m", "replay_ui", "replay", LEGAL]
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "ACTA_LANG": "es"}
    result = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "engine.game" in imported
    assert not imported & {"flask", "werkzeug", "sqlite3"}
    assert "Guardia recibe 3 de daño" in result.stdout
