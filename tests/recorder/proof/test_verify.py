import json
import re
import sqlite3
from contextlib import closing

import pytest

from engine.rules import combat
from tests.support.forging import overwrite, rechained, rehashed
from tests.support.paths import CARTAS, ROOT, WHOLE_MATCHES
from tests.support.seats import Seats
from tests.support.site import said_in


def with_entry(log, seq, change, rehash=False):
    changed = log[seq] | change
    return [*log[:seq], rehashed(changed) if rehash else changed, *log[seq + 1 :]]


def following(log):
    last = log[-1]
    return rehashed(last | {"seq": last["seq"] + 1, "previous": last["hash"], "client_id": None})


# Each gives the altered log, the entry to be named (from the end, if negative) and what is said of it.
ALTERATIONS = {
    "line": (lambda log: with_entry(log, 4, {"body": log[4]["body"] | {"line": "B termina"}}), 4, "was modified"),
    "fact": (lambda log: with_entry(log, 4, {"facts": log[4]["facts"][1:]}), 4, "was modified"),
    "time": (lambda log: with_entry(log, 4, {"at": "2020-01-01T00:00:00.000Z"}), 4, "was modified"),
    "rehashed": (lambda log: with_entry(log, 4, {"author": "x"}, rehash=True), 5, "does not follow entry 4"),
    "last rehashed": (lambda log: with_entry(log, len(log) - 1, {"author": "x"}, rehash=True), -1, "was rewritten"),
    "dropped": (lambda log: log[:4] + log[5:], 4, "is missing"),
    "last dropped": (lambda log: log[:-1], -1, "cut short"),
    "swapped": (lambda log: [*log[:3], log[4] | {"seq": 3}, log[3] | {"seq": 4}, *log[5:]], 3, "was modified"),
    "appended": (lambda log: [*log, following(log)], None, "was added"),
}
OF_A_FILE = {
    "lines swapped": (lambda log: [*log[:3], log[4], log[3], *log[5:]], 3, "out of its place"),
    "repeated": (lambda log: [*log, log[-1]], None, "is repeated"),
    "first dropped": (lambda log: log[1:], 0, "is missing"),
    "damaged": (lambda log: [*log[:4], "{", *log[5:]], 4, "damaged"),
    "name": (lambda log: json.loads(json.dumps(log).replace('"Beto"', '"Bea"')), 0, "A name or a note"),
    "card": (lambda log: json.loads(json.dumps(log).replace('"agresor": 10', '"agresor": 1')), 0, "The cards"),
}


def documents_verifier():
    [code] = re.findall(r"```python\n(.*?)\nverify\(", (ROOT / "docs" / "log.md").read_text("utf-8"), re.DOTALL)
    assert re.findall(r"import .*", code) == ["import hashlib, json"]
    exec(code, names := {})
    return names["verify"]


def test_a_live_match_verifies_in_its_database_and_as_a_file(acta, entries, log_file, tmp_path):
    assert {each["kind"] for each in entries} == {"start", "move", "strike", "card", "dispute", "ruling"}
    assert any(each["replaces"] for each in entries)
    assert acta("verify").exit_code == 0
    assert acta("verify", "--db", tmp_path / "none.db", log_file(entries)).exit_code == 0
    assert not (tmp_path / "none.db").exists()
    documents_verifier()(log_file(entries))


def test_each_alteration_of_a_file_is_caught_and_named(acta, entries, log_file, tmp_path):
    for name, (alter, entry, says) in (ALTERATIONS | OF_A_FILE).items():
        path = log_file(alter(entries))
        result = acta("verify", "--json", path)
        [found], seq = result.json, len(entries) if entry is None else entry % len(entries)
        assert (found["result"], found["entry"], result.exit_code) == ("altered", seq, 1), name
        assert says in found["message"] and f"ntry {seq}" in found["message"], name
        assert acta("import", "--json", "--db", tmp_path / "other.db", path).json[0]["error"]["kind"] == "altered"
        with pytest.raises((AssertionError, KeyError, AttributeError)):
            documents_verifier()(path)


def test_each_alteration_of_a_database_is_caught_and_named(acta, database, entries):
    for name, (alter, entry, says) in ALTERATIONS.items():
        overwrite(database, alter(entries))
        result = acta("verify", "--json")
        [found], seq = result.json, len(entries) if entry is None else entry % len(entries)
        assert (found["result"], found["entry"], says in found["message"], result.exit_code) == (
            "altered",
            seq,
            True,
            1,
        ), name


@pytest.mark.parametrize(
    ("sql", "says"),
    [
        ("UPDATE texts SET text = 'Bea' WHERE text = 'Beto'", "A name or a note of entry 0"),
        ("DROP TRIGGER card_sets_no_update; UPDATE card_sets SET cards = '[]'", "The cards"),
        ("DROP TRIGGER entries_no_update; UPDATE entries SET facts = x'00' WHERE seq = 2", "Entry 2 was modified"),
        ("DROP TRIGGER entries_no_delete; DELETE FROM entries", "missing from entry 0"),
        ("DELETE FROM matches", "nothing says where the log ends"),
    ],
)
def test_so_is_one_beside_its_entries(acta, site, paper, database, sql, says):
    paper("Asalto 1: empieza A", "A termina")
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(sql)
    result = acta("verify")
    assert (says in result.stdout, result.exit_code) == (True, 1), result.stdout


def test_another_engine_is_not_an_alteration_and_the_viewer_keeps_the_stored_facts(
    acta, site, match, entries, log_file, monkeypatch, tmp_path
):
    told = said_in(site.visitor("Olga").get(f"/matches/{match.id}").text)
    monkeypatch.setattr(combat, "strikes_back", lambda *_: False)
    result = acta("verify", "--json", match.id)
    assert (result.json[0]["result"], result.exit_code) == ("differs", 1)
    assert re.search(r"Entry \d+, “B termina”, fact \d+. Stored: Lobo takes 4 damage", result.json[0]["message"])
    assert said_in(site.visitor("Olga").get(f"/matches/{match.id}").text) == told
    assert acta("import", "--db", tmp_path / "other.db", log_file(entries)).exit_code == 0


def test_every_kind_of_match_verifies_on_several_cores(acta, site, write_acta):
    acta("import", *WHOLE_MATCHES)
    Seats(site, write_acta).A.play("A concede la partida")
    result = acta("verify")
    assert (result.stdout, result.exit_code) == ("13 intact, 0 played differently, 0 altered\n", 0)


def test_recheck_lists_the_matches_that_new_cards_change(acta, paper, tmp_path):
    position = ("Turno: 3", 'Agresor A: "Monje", "Lobo"')
    changes, _ = (paper(*position, "A avanza", f'A agrede con "{name}" a B', "B pasa") for name in ("Monje", "Lobo"))
    new = tmp_path / "nuevas.csv"
    new.write_text(CARTAS.read_text("utf-8").replace("Monje,1,entidad,4", "Monje,1,entidad,5"), "utf-8")
    result = acta("recheck", "--cards", new)
    first, totals = result.stdout.splitlines()
    assert first.startswith(f"{changes.id}: It changes with these cards. Entry 3,")
    assert "Stored: B loses 4 VIDA" in first and "Now: B loses 5 VIDA" in first
    assert (totals, result.exit_code, acta("recheck").exit_code) == ("1 intact, 1 played differently, 0 altered", 1, 0)
    new.write_text(CARTAS.read_text("utf-8").replace("Monje,", "Monja,"), "utf-8")
    assert acta("recheck", "--cards", new).stdout.count("“Monje” is not in the card file") == 2


@pytest.mark.parametrize("target", ["nosuchmatch", "no/file.jsonl", CARTAS])
def test_what_is_no_log_is_refused(acta, target):
    result = acta("verify", target)
    assert (result.exit_code, result.stdout) == (2, "")


@pytest.mark.parametrize(
    "change",
    [
        {"facts": [["Nothing"]]},
        {"facts": [["Drew", "2.7:book"]]},
        {"facts": [["Died", "8.1:book", 99, True, True]]},
        {"facts": 3},
        {"body": {"line": 3}},
        {"after": 999},
        {"after": None},
        {"kind": "start"},
        {"version": 0},
        {"version": 99},
        {"extra": 1},
    ],
    ids=str,
)
def test_a_log_that_holds_together_and_is_no_match_is_not_imported(acta, site, paper, log_file, tmp_path, change):
    text = acta("export", paper("Asalto 1: empieza A").id, "--format", "log").stdout
    forged = rechained(with_entry([json.loads(line) for line in text.splitlines()], 1, change))
    result = acta("import", "--json", "--db", tmp_path / "other.db", log_file(forged))
    assert (result.json[0]["error"]["kind"], result.exit_code) == ("unreadable", 2)
    assert acta("verify", "--json", "--db", tmp_path / "other.db").json == []


def test_a_slip_in_the_databases_name_is_pointed_out_and_makes_none(acta, tmp_path):
    result = acta("verify", "--db", tmp_path / "slip.db")
    assert ("no database there" in result.stderr, (tmp_path / "slip.db").exists()) == (True, False)
