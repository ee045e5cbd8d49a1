"""Real servers, killed and raced."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.remote import ask
from tools.benchmarks.crashes import WRITERS, kill_repeatedly, send_moves
from tools.benchmarks.servers import Server
from tools.benchmarks.tables import open_tables


def test_every_acknowledged_move_survives_a_killed_server(database):
    found = kill_repeatedly(database, kills=3)
    assert (found.damaged_matches, found.verifies) == (0, True)
    assert found.acknowledged > 4 * WRITERS


@pytest.mark.parametrize("back_end", ["sqlite"])
def test_the_check_notices_a_move_that_is_lost_and_one_that_was_never_acknowledged(store, server):
    lost, extra = open_tables(store, 2)
    for table in (lost, extra):
        send_moves(int(server.rpartition(":")[2]), table, most=3)
        assert table.is_stored_whole(store)
    lost.acknowledge(4, 4)
    extra.acknowledged.pop()
    assert [table.is_stored_whole(store) for table in (lost, extra)] == [False, False]


def test_two_servers_racing_on_one_match_give_one_line_of_play(store, acta):
    [table], together = open_tables(store, 1), Barrier(4)

    def submit(server, device):
        move = table.next_move()
        move["client_id"] += f"-{device}"
        together.wait()
        return ask(server, f"{table.route}/moves", move, table.headers).json | move

    with Server.of(store.location) as one, Server.of(store.location) as other, ThreadPoolExecutor(4) as threads:
        for _ in range(30):
            answers = list(threads.map(submit, [one, other] * 2, range(4)))
            assert sorted(each.get("error", {}).get("kind", "taken") for each in answers) == ["stale"] * 3 + ["taken"]
            [taken] = (each for each in answers if "entry" in each)
            table.acknowledged.append((taken["client_id"], taken["entry"]))
            table.position = taken["position"]
        first, second = (ask(each, f"{table.route}/state", headers=table.headers).json for each in (one, other))
    assert (first, table.is_stored_whole(store), acta("verify").exit_code) == (second, True, 0)
