"""`acta import` cannot ask which table a file is of, and still gives no table two results."""

import pytest

from tests.recorder.organising.test_rounds import report
from tests.recorder.organising.test_tables import HEADING, results, upload, won_by


@pytest.fixture
def file(write_acta):
    return lambda *lines: write_acta("Torneo: Copa", *lines)


@pytest.fixture
def paired(copa):
    copa.pair("1 Ana López vs Beto")
    report(copa, "1", "A gana la partida sin acta (2-0)")
    return copa


def test_a_record_takes_its_tables_place_and_the_same_file_again_changes_nothing(paired, acta, file):
    first = acta("import", "--json", file(*HEADING, *won_by("A")))
    assert "It is now the record of table 1" in first.stderr
    corrected = acta("import", "--json", file(*HEADING, "# Corregida", *won_by("A")))
    again = acta("import", "--json", file(*HEADING, *won_by("A")))
    assert (again.json, again.stderr) == (first.json, "")
    assert (results(paired), paired.tables["1"]["id"]) == ([("1", "1", "Ana López")], corrected.json[0]["match"])
    assert acta("verify").exit_code == 0


def test_one_that_disagrees_is_kept_and_counts_only_when_somebody_says_so(paired, acta, file):
    path, table = file(*HEADING, *won_by("B")), paired.tables["1"]["id"]
    done = acta("import", "--json", path)
    assert (done.exit_code, results(paired)) == (0, [("1", "1", "Ana López")])
    assert "The results disagree" in done.stderr and "does not count" in done.stderr and path.name in done.stderr
    assert "B gana la partida" in acta("export", done.json[0]["match"]).stdout
    assert upload(paired, path.read_text("utf-8"))["error"]["tables"] == [table]
    upload(paired, path.read_text("utf-8"), tables={"mesa.acta": table})
    assert results(paired) == [("1", "1", "Beto")]


def test_a_log_takes_its_tables_place(paired, acta, file, tmp_path):
    elsewhere = ("--db", tmp_path / "elsewhere.db")
    [stored] = acta("import", "--json", *elsewhere, file(*HEADING, *won_by("A"))).json
    (log := tmp_path / "mesa.jsonl").write_text(
        acta("export", stored["match"], "--format", "log", *elsewhere).stdout, "utf-8"
    )
    assert acta("import", "--json", log).json == [stored]
    assert (results(paired), paired.tables["1"]["id"]) == ([("1", "1", "Ana López")], stored["match"])


def test_an_archive_keeps_every_file_and_warns_of_two_for_one_table(copa, acta, file):
    warnings = [
        acta("import", file(*heading, *won_by(seat))).stderr
        for heading, seat in ((HEADING, "A"), (("Ronda: 2", *HEADING[1:]), "A"), (HEADING, "B"))
    ]
    assert ["Both are kept" in each for each in warnings] == [False, False, True]
    assert len(results(copa)) == 3
