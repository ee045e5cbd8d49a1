"""Runs the `*.test.js` files of this folder, which mirrors `replay_ui/static`, and holds new modules to `tsc`."""

from pathlib import Path

import pytest

from tests.support.node import run_node
from tests.support.paths import STATIC

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", sorted(file.relative_to(HERE).as_posix() for file in HERE.rglob("*.test.js")))
def test_under_node(name):
    run_node("--test", HERE / name)


def test_only_the_listed_modules_go_without_types():
    """The list only shrinks: a new module has JSDoc types, which `tsc` checks."""
    exempt = [file for file in STATIC.rglob("*.js") if "@ts-nocheck" in file.read_text("utf-8")]
    assert {file.relative_to(STATIC).as_posix() for file in exempt} == set((HERE / "untyped.txt").read_text().split())
