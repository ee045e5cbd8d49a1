import os
import shutil
import subprocess

import pytest


def run_node(*arguments, stdin=None):
    """What it prints. Without Node.js the test is skipped, except in CI."""
    node = shutil.which("node")
    if node is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node.js is not on PATH")
    done = subprocess.run([node, *arguments], input=stdin, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
