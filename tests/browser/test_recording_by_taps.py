from collections import defaultdict

from playwright.sync_api import expect

from engine import Game, judge_view
from recorder import replay
from schemas import read_acta
from tests.support.paths import CONFORMANCE
from tests.support.taps import play_of

PARTIDA = CONFORMANCE / "matches" / "paper-1.acta"
BUDGETS = {"agrede": 2, "termina": 1, "pasa": 1, "avanza": 1, "empieza": 1}
USUAL_PLAY = 3


def is_usual(state, move):
    """A play with one thing to say after its card: an Área, a host or a chosen card."""
    if move.verb in ("apoyo", "responde"):
        return False
    play = play_of(state, move) if move.card else None
    return play is None or sum(map(len, play.picks)) + bool(move.area) + bool(play.target) <= 1


def test_a_whole_partida_is_recorded_by_taps_within_the_budgets(site, paper, scribe_of, tmp_path):
    record, match = read_acta(PARTIDA), paper("Mazo A: norte.txt", "Mazo B: sur.txt")
    scribe, game, taps = scribe_of(match), Game(record.setup), defaultdict(list)
    for move in (line.move for line in record.lines):
        taps[move.verb if is_usual(game.state, move) else "other"].append(scribe.record(game.state, move))
        game.play(move)
    expect(scribe.page.locator("#offers")).to_contain_text("gana la Partida")

    (tmp_path / "recorded.acta").write_text(site.exported(match), "utf-8")
    recorded, original = replay(tmp_path / "recorded.acta"), replay(PARTIDA)
    assert judge_view(recorded.game.state) == judge_view(original.game.state)
    assert (len(recorded.record.lines), recorded.findings) == (len(record.lines), [])
    assert len(taps.pop("other")) < len(record.lines) / 20
    assert {verb: max(counts) for verb, counts in taps.items() if max(counts) > BUDGETS.get(verb, USUAL_PLAY)} == {}
