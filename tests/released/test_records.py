"""What a release exported plays, is stored and is exported again as it was. As `.acta`, these would be run as cases."""

import json

import pytest

from recorder.log.entries import read_start
from tests.released.test_formats import RELEASED, holds

HELD = {
    name: held
    for file in RELEASED.glob("format-*-records.json")
    for name, held in json.loads(file.read_bytes()).items()
}
EACH = pytest.mark.parametrize("name", sorted(HELD))


@EACH
def test_it_replays_to_the_same_position(acta, name):
    assert holds(acta("replay", "--json", RELEASED / name).json[0], HELD[name]["view"])


@EACH
def test_it_has_the_same_digests_and_the_same_export(acta, store, name):
    match = acta("import", "--json", RELEASED / name).json[0]["match"]
    assert store.rows("SELECT import_digest FROM matches") == [{"import_digest": HELD[name]["import_digest"]}]
    assert read_start(store, match).cards == HELD[name]["cards"]
    assert acta("export", match).stdout == (RELEASED / name).read_text("utf-8")
