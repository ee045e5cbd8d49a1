"""Runs the `*.test.js` files of this folder, which mirrors `replay_ui/static`, and holds new modules to `tsc`."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.paths import STATIC

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", sorted(file.relative_to(HERE).as_posix() for file in HERE.rglob("*.test.js")))
def test_under_node(name):
    node = shutil.which("node")
    if node is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node.js is not on PATH")
    done = subprocess.run([node, "--test", HERE / name], capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr


def test_only_the_listed_modules_go_without_types():
    """The list only shrinks: a new module has JSDoc types, which `tsc` checks."""
    exempt = [file for file in STATIC.rglob("*.js") if "@ts-nocheck" in file.read_text("utf-8")]
    assert {file.relative_to(STATIC).as_posix() for file in exempt} == set((HERE / "untyped.txt").read_text().split())
