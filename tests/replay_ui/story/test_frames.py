"""What the server gives the viewer to draw."""

import pytest

from engine import judge_view
from recorder import replay
from recorder.log.matches import load_match
from recorder.replaying.importing import import_replay
from recorder.visibility.matches import redact_match
from replay_ui.demo.tournament import PAIRINGS, play_out
from replay_ui.story.frames import frames_of
from tests.support.paths import WHOLE_MATCHES


@pytest.fixture
def told(store):
    return lambda played: frames_of(redact_match(load_match(store, import_replay(store, played)), "judge"), "en")


def boards(frames):
    board = {}
    for frame in frames:
        board = {key: value for key, value in (board | frame.get("changes", {})).items() if value is not None}
        yield frame, board


@pytest.mark.parametrize("match", WHOLE_MATCHES, ids=lambda path: path.stem)
def test_every_number_on_the_board_is_the_sum_of_its_ledger(told, match):
    played, sums = replay(match), {}
    story = told(played)
    for frame, board in boards(story["frames"]):
        if frame["kind"] == "asalto":
            sums = {}
        for key, amount, *restart in frame.get("ledger", []):
            sums[key] = amount + (0 if restart else sums.get(key, 0))
        for player in "AB":
            assert sums[f"{player}.vida"] == board[f"{player}.vida"]
            assert all(sums[f"{player}.{kind}"] == amount for kind, amount in board[f"{player}.recursos"])
            for card in board[f"{player}.tablero"]:
                for stat in ("agresor", "defensor", "vitalidad", "damage"):
                    assert board[str(card)][stat] in (None, max(0, sums[f"{card}.{stat}"]))
    for player, side in judge_view(played.game.state)["players"].items():
        assert [story["cards"][card][0] for card in board[f"{player}.tablero"]] == [
            card["name"] for card in side["tablero"]
        ]


def test_a_step_holds_what_went_without_saying_after_its_move(told, write_acta):
    lines = [
        "Turno: 3",
        'Mano A: "Monje"',
        'Intangible B: "Alto"',
        "Recursos B: 1 fe",
        'A baja "Monje" en agresor',
        'A agrede con "Monje" a B',
    ]
    frames = told(replay(write_acta("A: Ana", "B: Beto", *lines)))["frames"]
    assert [(frame["at"][0], frame["text"]) for frame in frames if frame["kind"] != "detail"] == [
        (0, "Asalto 1: starting position"),
        (1, "Ana plays Monje in Área Agresor"),
        (1, "Ana generates 2 Fe (Monje)"),
        (1, "Beto's window: nothing was recorded"),
        (2, "Ana attacks Beto directly with Monje"),
        (2, "Beto's window: nothing was recorded"),
        (2, "Beto loses 4 VIDA, leaving 26 (Monje)"),
    ]
    assert [frame["window"]["held"] for frame in frames if frame["kind"] == "window"] == [[], ["Alto"]]
    stages = [board["agresion"]["stage"] for _, board in boards(frames) if board["agresion"]]
    assert list(dict.fromkeys(stages)) == ["declaration", "waiting", "damage", "result"]


def test_the_demo_plays_whole_partidas_the_same_way_each_time():
    played = [play_out(pairing) for pairing in PAIRINGS]
    assert all(each.game.state.partida_winner for each in played)
    assert [finding.rule for each in played for finding in each.findings] == ["6.1"]
    assert play_out(PAIRINGS[1]).game.facts == played[1].game.facts
    happened = {type(fact).__name__ for each in played for fact in each.game.facts}
    assert happened >= {"ControlChanged", "Counted", "Looked", "Negated", "Replaced", "Rolled", "Shielded"}


def test_a_position_opens_with_its_pasivos_applied(told, write_acta):
    [opening] = told(replay(write_acta("Turno: 3", "Vida A: 12", 'Agresor A: "Lobo" (unida "Espada")')))["frames"]
    assert opening["changes"]["1"]["agresor"] == 5
    assert [line for line in opening["ledger"] if line[0] == "A.vida"][-1] == ("A.vida", 12, "position")


def test_a_modifier_is_told_when_it_starts_and_when_it_ends(told, write_acta):
    boost = 'A aplica: "Monje" gana 2 de Poder Agresor hasta el fin del turno.'
    frames = told(replay(write_acta("Turno: 3", 'Agresor A: "Monje"', boost, "A termina", "B termina")))["frames"]
    assert len([each for each in frames if "Monje" in each["text"] and "+2" in each["text"]]) == 2
