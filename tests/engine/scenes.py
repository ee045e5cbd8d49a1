"""Tables of short records, with what a `#=` line cannot see in each.

In a table, a scene is a `# title`, lines of a record with ` / ` between them, and `> expected` lines. Unless it has
`Carta` headers, it uses the cards of tests/cases. Unless it says `Turno` or starts an Asalto, it is on turn 3.
`Turno: ninguno` gives it no position.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pytest

from engine import Game
from schemas.notation.reader import parse_acta
from tests.support.paths import CASES


@dataclass
class Scene:
    title: str
    lines: list[str]
    expected: list[str]

    @cached_property
    def record(self):
        says_when = any(line.startswith("Turno:") or ": empieza" in line for line in self.lines)
        lines = [line for line in self.lines if line != "Turno: ninguno"]
        if not says_when:
            lines.insert(0, "Turno: 3")
        if not any(line.startswith("Carta:") for line in lines):
            lines.insert(0, "Cartas: cartas.csv")
        return parse_acta("\n".join(lines), CASES)

    def game_after(self, moves=None):
        game = Game(self.record.setup)
        for line in self.record.lines[:moves]:
            game.play(line.move, line.forced)
        return game


def _scene(paragraph):
    title, *rows = paragraph.splitlines()
    lines = [line for row in rows if not row.startswith("> ") for line in row.split(" / ")]
    return Scene(title.removeprefix("# "), lines, [row[2:] for row in rows if row.startswith("> ")])


def for_each_scene(table):
    scenes = [_scene(each) for each in (Path(__file__).parent / table).read_text("utf-8").split("\n\n")]
    assert all(scene.expected for scene in scenes)
    return pytest.mark.parametrize("scene", scenes, ids=lambda scene: scene.title)
