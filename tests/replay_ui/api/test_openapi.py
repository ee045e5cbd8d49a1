"""schemathesis, with all of its checks, against a real server."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.seats import Seats

SCHEMATHESIS = Path(sys.executable).with_name("schemathesis")


@pytest.fixture
def server(site, database, serve):
    """`acta serve` itself."""
    return serve("serve", "--db", database, "--log", "faults").url


def point_at(match, folder):
    known = f'[parameters]\n"path.match" = "{match.id}"\n"path.tournament" = "{match.tournament}"\n'
    (folder / "schemathesis.toml").write_text(known)


@pytest.mark.parametrize("holder", ["organiser", "seat"])
def test_the_api_keeps_to_its_document(site, server, paper, write_acta, tmp_path, holder):
    if holder == "seat":
        seats = Seats(site, write_acta, "Asalto 1: empieza A")
        match, token, only = seats.match, seats.A.token, ["--include-path-regex", r"/matches/\{match\}/|/me$"]
        # The organiser's run has covered the edges of every schema.
        only += ["--phases", "fuzzing"]
    else:
        match = paper("Asalto 1: empieza A", 'A baja "Monje" en agresor')
        # It would find its own token and end it, and every answer after that would be 401.
        token, only = site.program().token, ["--exclude-operation-id", "revoke_token"]
        # Nor could anything be recorded once it had removed the match.
        only += ["--exclude-operation-id", "remove_match"]
    point_at(match, tmp_path)
    options = ["--checks", "all", "--max-examples", "8", "--seed", "1", "--header", f"Authorization: Bearer {token}"]
    command = [SCHEMATHESIS, "run", f"{server}/api/v1/openapi.json", *options, *only]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 0, result.stdout
    assert "401 Unauthorized" not in result.stdout


def test_ending_a_token_and_removing_a_match_keep_to_it_too(site, server, paper, tmp_path):
    point_at(paper(), tmp_path)
    options = ["--include-operation-id", "revoke_token", "--header", f"Authorization: Bearer {site.program().token}"]
    options += ["--include-operation-id", "remove_match"]
    command = [SCHEMATHESIS, "run", f"{server}/api/v1/openapi.json", "--max-examples", "12", *options]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 0, result.stdout
