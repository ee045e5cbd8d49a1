"""The typed bodies of entries, against what is stored."""

import json

import pytest

from recorder.log.writing import LogWriter
from schemas.log.bodies import BODIES, DisputeBody, dump_body
from schemas.log.entries import canonical, load_entry
from schemas.log.log_files import checked_entry, read_log
from schemas.log.upgrades import upgraded
from schemas.words.errors import UnreadableError
from tests.support.paths import ROOT

STORED = [entry for log in ROOT.glob("tests/released/*.jsonl") for entry in read_log(log.read_bytes()).entries]


def first(kind):
    return json.loads(json.dumps(next(each for each in STORED if each["kind"] == kind)))


def test_every_released_body_is_loaded_whole():
    assert len({each["kind"] for each in STORED}) > 6
    for raw in STORED:
        assert canonical(dump_body(load_entry(raw).body)) == canonical(upgraded(raw)[0])


def test_every_kind_is_documented():
    page = (ROOT / "docs" / "log.md").read_text("utf-8")
    assert [kind for kind in BODIES if f"`{kind}`" not in page] == []


@pytest.mark.parametrize(
    ("kind", "spoil"),
    [
        ("start", lambda body: body["readings"].pop("dano")),
        ("start", lambda body: body["readings"].update(nueva="si")),
        ("start", lambda body: body["readings"].update(dano="otro")),
        ("start", lambda body: body.update(cards="abc")),
        ("move", lambda body: body.update(implied=-1)),
        ("move", lambda body: body.update(cards=["1"])),
        ("move", lambda body: body.update(more=1)),
        ("ruling", lambda body: body.update(remedies={"new": 1})),
        ("ruling", lambda body: body.update(remedies={"minutes": "5"})),
    ],
)
def test_a_body_of_another_shape_is_refused_and_never_guessed_at(kind, spoil):
    raw = first(kind)
    assert checked_entry(raw).body.kind == kind
    spoil(raw["body"])
    with pytest.raises(UnreadableError):
        checked_entry(raw)


def test_a_body_that_could_not_be_read_back_is_never_stored():
    log = LogWriter("match", "test")
    log.append(DisputeBody(0, note="the text itself"))
    with pytest.raises(ValueError, match="note"):
        log.sealed()
