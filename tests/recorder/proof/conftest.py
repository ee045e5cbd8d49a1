import json

import pytest

from tests.support.eventful import record_with_a_ruling


@pytest.fixture
def match(site, paper):
    return record_with_a_ruling(site, paper)


@pytest.fixture
def entries(acta, match):
    return [json.loads(line) for line in acta("export", match.id, "--format", "log").stdout.splitlines()]


@pytest.fixture
def log_file(tmp_path):
    def write(entries):
        (tmp_path / "partida.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in entries))
        return tmp_path / "partida.jsonl"

    return write
