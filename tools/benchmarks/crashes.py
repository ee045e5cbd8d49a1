"""Killing a real server at random moments, while tables write to it as fast as it answers."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Final

from recorder.store.database import Store
from tools.benchmarks.measuring import Figure
from tools.benchmarks.servers import Server
from tools.benchmarks.tables import Table, open_tables

KILLS: Final = 200
WRITERS: Final = 6


@dataclass
class Survival:
    """What came through the kills. `unanswered` moves were stored by a server that died before it could say so."""

    acknowledged: int = 0
    unanswered: int = 0
    damaged_matches: int = 0
    verifies: bool = False


def send_moves(port: int, table: Table, most: int = sys.maxsize) -> None:
    """Sends a table's moves until it has sent them all, or the server is gone."""
    with suppress(OSError, HTTPException), closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        for _ in range(min(most, len(table.lines) - len(table.acknowledged))):
            headers = table.headers | {"Content-Type": "application/json"}
            connection.request("POST", f"{table.route}/moves", json.dumps(table.next_move()), headers)
            answer = json.loads(connection.getresponse().read())
            table.acknowledge(answer["entry"], answer["position"])


def _is_stored(store: Store, table: Table) -> bool:
    sql = "SELECT 1 AS found FROM entries WHERE match = ? AND client_id = ?"
    return not table.is_done and store.row(sql, table.match, table.next_move()["client_id"]) is not None


def kill_repeatedly(database: str | Path, kills: int) -> Survival:
    """Kills a server again and again. Nothing else opens the database, so each finds it as the last left it."""
    with Store(database) as store:
        tables = open_tables(store, WRITERS * (1 + kills // 8))
    chance, survival, cut_off = Random(1), Survival(), list[Table]()
    for is_last in [False] * kills + [True]:
        with Server.of(database) as server, ThreadPoolExecutor(WRITERS) as threads:
            with Store(database) as store:
                survival.unanswered += sum(_is_stored(store, table) for table in cut_off)
            cut_off = [table for table in tables if not table.is_done][:WRITERS]
            # A move that was never answered is sent again first.
            list(threads.map(lambda table: send_moves(server.port, table, most=1), cut_off))
            if not is_last:
                writing = [threads.submit(send_moves, server.port, table) for table in cut_off]
                time.sleep(chance.uniform(0, 0.4))
                server.kill()
                for each in writing:
                    each.result()
    with Store(database) as store:
        survival.damaged_matches = sum(not table.is_stored_whole(store) for table in tables)
    survival.acknowledged = sum(len(table.acknowledged) for table in tables)
    verify = [sys.executable, "-m", "replay_ui", "verify", "--db", str(database)]
    survival.verifies = subprocess.run(verify, capture_output=True, check=False).returncode == 0
    return survival


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        found = kill_repeatedly(Path(folder) / "acta.db", KILLS)
    yield Figure(f"moves acknowledged to {WRITERS} writers, through {KILLS} kills", f"{found.acknowledged:,}")
    yield Figure("moves stored but never answered, and so sent twice", f"{found.unanswered:,}")
    lost = found.damaged_matches
    yield Figure("matches with a move lost, doubled or out of place", str(lost), "0", lost == 0)
    yield Figure("`acta verify` afterwards", "passes" if found.verifies else "fails", "passes", found.verifies)
