"""Entries are upgraded as they are read, and what is stored stays as it was hashed."""

import json

import pytest

from engine.facts import VidaChanged
from recorder.log.entries import read_entries
from schemas.log import upgrades
from schemas.log.entries import ENTRY_VERSION, hash_of
from schemas.log.upgrades import Upgrade, upgraded
from tests.released.test_formats import RELEASED

LOG = RELEASED / "format-1-paper.jsonl"


@pytest.mark.parametrize(("version", "facts"), [(1, [["New", 20]]), (2, [["Old", 1]]), (3, [["Old", 1]])])
def test_an_entry_takes_each_upgrade_since_its_version_in_order(monkeypatch, version, facts):
    first = Upgrade(facts={"Old": lambda row: ["New", row[1] + 1]})
    second = Upgrade({"move": lambda body: body | {"more": 1}}, {"New": lambda row: ["New", row[1] * 10]})
    monkeypatch.setattr(upgrades, "UPGRADES", (first, second))
    raw = {"version": version, "kind": "move", "body": {}, "facts": [["Old", 1]]}
    assert upgraded(raw) == ({"more": 1} if version < 3 else {}, facts)
    assert (raw["body"], raw["facts"]) == ({}, [["Old", 1]])


def test_a_log_whose_facts_have_since_been_renamed_verifies_and_exports_as_it_was(acta, store, monkeypatch, tmp_path):
    lines, previous = [json.loads(line) for line in LOG.read_text().replace("VidaChanged", "Old").splitlines()], None
    for line in lines:
        line["previous"] = previous
        previous = line["hash"] = hash_of({key: value for key, value in line.items() if key not in ("hash", "beside")})
    lines[0]["beside"]["last"]["hash"] = previous
    (log := tmp_path / "old.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    assert acta("import", log).exit_code == 2

    first, *later = upgrades.UPGRADES
    renaming = Upgrade(first.bodies, {**first.facts, "Old": lambda row: ["VidaChanged", *row[1:]]})
    monkeypatch.setattr(upgrades, "UPGRADES", (renaming, *later))
    match = acta("import", "--json", log).json[0]["match"]
    assert any(isinstance(fact, VidaChanged) for entry in read_entries(store, match) for fact in entry.facts)
    assert acta("verify", "--json").json[0]["result"] == "intact"
    assert [json.loads(line) for line in acta("export", match, "--format", "log").stdout.splitlines()] == lines


def test_a_match_of_version_1_is_of_edition_1_and_new_entries_have_todays_version(acta, store):
    old = acta("import", "--json", LOG).json[0]["match"]
    new = acta("import", "--json", LOG.with_suffix(".acta.txt")).json[0]["match"]
    starts = [read_entries(store, match)[0] for match in (old, new)]
    assert [(start.version, start.body.language) for start in starts] == [(1, 1), (ENTRY_VERSION, 1)]
