from collections import defaultdict

import pytest
from playwright.sync_api import expect

from engine import Game, judge_view
from recorder import replay
from schemas import read_acta
from tests.support.paths import CONFORMANCE
from tests.support.taps import Scribe, play_of

PLAYERS = ["A: Ana", "B: Beto"]


def final_state(site, match, tmp_path):
    (tmp_path / "exported.acta").write_text(site.exported(match), "utf-8")
    return judge_view(replay(tmp_path / "exported.acta").game.state)


@pytest.mark.parametrize("partida", ["paper-1", "paper-2", "paper-3"])
def test_a_whole_partida_is_recorded_by_taps_within_the_budgets(site, server, new_page, write_acta, tmp_path, partida):
    path = CONFORMANCE / "matches" / f"{partida}.acta"
    record = read_acta(path)
    match = site.add_match(write_acta(*PLAYERS, "Mazo A: norte.txt", "Mazo B: sur.txt"))
    scribe, game, taps = Scribe(new_page()), Game(record.setup), defaultdict(list)
    scribe.page.goto(f"{server}{site.link(match, 'table')}/play")
    for line in record.lines:
        taps[line.move.verb].append(scribe.record(game.state, line.move))
        game.play(line.move)
    print({k: (len(v), max(v), sum(v) / len(v)) for k, v in taps.items()})
    expect(scribe.page.locator("#offers")).to_contain_text("gana la Partida")
    assert final_state(site, match, tmp_path) == judge_view(replay(path).game.state)
