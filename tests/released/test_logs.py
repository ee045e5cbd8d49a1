"""Log files of each format version, with disputes, corrections and effects by hand, open whole."""

import json
from pathlib import Path

import pytest

from tests.released.test_formats import holds


@pytest.mark.parametrize("log", sorted(Path(__file__).parent.glob("format-*.jsonl")), ids=lambda path: path.stem)
def test_it_is_imported_with_all_that_it_held(acta, site, log):
    held = json.loads(log.with_name(f"{log.stem}-log.json").read_text("utf-8"))
    assert acta("import", "--json", log).json == [{"match": held["match"]}]
    assert acta("export", held["match"], "--format", "log").stdout == log.read_text("utf-8")
    answers = {path: site.program().get(f"matches/{held['match']}/{path}").json for path in held["answers"]}
    assert holds(answers, held["answers"])
    receipt = log.with_name(f"{log.stem}-receipt.json")
    verdict, held_to = acta("verify", "--json", log, "--receipt", receipt).json
    assert (verdict["result"], held_to["receipt"]) == ("intact", "holds"), verdict["message"]
