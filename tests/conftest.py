import json
import re
import shutil
import subprocess
import sys
from threading import Thread

import pytest
from click.testing import CliRunner
from werkzeug.serving import make_server

from recorder.store.database import Store
from replay_ui.cli import main
from tests.support.paths import CONFORMANCE
from tests.support.site import Site


@pytest.fixture
def database(tmp_path):
    return tmp_path / "acta.db"


@pytest.fixture
def store(database):
    with Store(database) as opened:
        yield opened


@pytest.fixture
def acta(database):
    """Runs the command in this process, in English, on a database of its own. `.json` is its lines, parsed."""

    def run(*arguments):
        environment = {"ACTA_DB": str(database), "ACTA_LANG": "en"}
        result = CliRunner().invoke(main, [str(each) for each in arguments], env=environment, catch_exceptions=False)
        if "--json" in arguments:
            result.json = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return run


@pytest.fixture
def write_acta(tmp_path):
    """Writes a record beside the sample card file and lists, with the `Cartas` header as its first line."""
    for name in ("cartas.csv", "norte.txt", "sur.txt"):
        shutil.copy(CONFORMANCE / name, tmp_path)

    def write(*lines, name="partida.acta"):
        path = tmp_path / name
        path.write_text("\n".join(["Cartas: cartas.csv", *lines, ""]), encoding="utf-8")
        return path

    return write


@pytest.fixture
def site(store):
    return Site(store)


@pytest.fixture
def paper(site, write_acta):
    """Makes a paper match from headers and lines."""
    return lambda *lines: site.add_match(write_acta("A: Ana", "B: Beto", *lines))


@pytest.fixture
def serve():
    """Runs a serving command on a free port of loopback, and returns the URLs that it prints."""
    servers = []

    def start(*arguments):
        command = [sys.executable, "-m", "replay_ui", *map(str, arguments), "--port", "0"]
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8"))
        urls = []
        for line in servers[-1].stdout:
            urls += re.findall(r"http://\S+", line)
            if "Ctrl+C" in line:
                return urls
        raise AssertionError("the server stopped before it served")

    yield start
    for server in servers:
        server.terminate()
        server.communicate(timeout=20)


@pytest.fixture
def server(site):
    """The URL of the test's site on a real server, in a thread: a process of its own takes seconds to start."""
    with make_server("127.0.0.1", 0, site.app, threaded=True) as running:
        Thread(target=running.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()
