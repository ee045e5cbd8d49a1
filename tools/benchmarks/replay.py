"""From `.acta` text to the final state."""

import io
import subprocess
import sys
import time
from collections.abc import Iterator
from random import Random
from statistics import median

import chess.pgn

from engine import Game, judge_view
from recorder import replay
from schemas.notation.reader import parse_acta
from tools.benchmarks.measuring import SAMPLES, Figure, side_by_side

MATCHES = sorted((SAMPLES / "matches").glob("*.acta"))
USUAL_LINES = 300


def _pgn(half_moves: int) -> tuple[str, int]:
    """Random legal games of up to 80 half-moves, and how many half-moves they hold."""
    chance, games, total = Random(1), [], 0
    while total < half_moves:
        board = chess.Board()
        while board.ply() < 80 and not board.is_game_over():
            board.push(chance.choice(list(board.legal_moves)))
        games.append(str(chess.pgn.Game.from_board(board)))
        total += board.ply()
    return "\n\n".join(games), total


def _read_pgn(text: str) -> None:
    stream = io.StringIO(text)
    while chess.pgn.read_game(stream):
        pass


def _against_python_chess() -> Iterator[Figure]:
    lines = sum(len(replay(path).moves) for path in MATCHES)
    pgn, half_moves = _pgn(lines)
    ours, theirs = side_by_side(
        lambda: [judge_view(replay(path).game.state) for path in MATCHES], lambda: _read_pgn(pgn)
    )
    ratio = (lines / ours) / (half_moves / theirs)
    yield Figure("acta, move lines a second", f"{lines / ours:,.0f}")
    yield Figure("python-chess, half-moves a second", f"{half_moves / theirs:,.0f}")
    yield Figure("acta / python-chess", f"{ratio:.2f}", "at least 0.2, aiming for 0.5", ratio >= 0.2)


def _long_record() -> str:
    """One Asalto of identical turns, in which the Sepulturas, the Manos and the list of windows keep growing."""
    turn = [
        '! {0} baja "Escriba" en agresor',
        "{1} pasa",
        '{0} agrede con "Escriba" a {1}',
        '{0} aplica: Sepulta "Escriba" y gana 1 de VIDA',
        "{0} termina",
    ]
    turns = [
        line.format(*("BA" if number % 2 == 0 else "AB")) for number in range(10 * USUAL_LINES // 5) for line in turn
    ]
    return "\n".join(["Cartas: cartas.csv", "Asalto 1: empieza A", "A termina", *turns])


def _late_moves() -> Iterator[Figure]:
    record = parse_acta(_long_record(), SAMPLES)
    ratios = []
    for _ in range(15):
        game, clock = Game(record.setup), []
        for line in record.lines:
            game.play(line.move, line.forced)
            clock.append(time.perf_counter())
        ratios.append((clock[-1] - clock[-1 - USUAL_LINES]) / (clock[1 + USUAL_LINES] - clock[1]))
    ratio = median(ratios)
    yield Figure(
        f"last {USUAL_LINES} moves / first {USUAL_LINES}, of {10 * USUAL_LINES:,}",
        f"{ratio:.2f}",
        "1, within a tenth",
        ratio <= 1.1,
    )


def _start_up() -> Iterator[Figure]:
    def run(*arguments: str) -> None:
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)

    ours, theirs = side_by_side(
        lambda: run("-m", "replay_ui", "replay", "--json", str(MATCHES[0])),
        lambda: run("-c", "import chess.pgn"),
        rounds=5,
    )
    yield Figure("`acta replay` of one match, whole process", f"{ours:.2f} s")
    yield Figure("importing python-chess, whole process", f"{theirs:.2f} s")


def figures() -> Iterator[Figure]:
    yield from _against_python_chess()
    yield from _late_moves()
    yield from _start_up()
