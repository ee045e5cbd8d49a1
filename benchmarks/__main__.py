"""Prints every figure as a Markdown table. Exits 1 if a goal is missed."""

import os
import platform
import sys

from benchmarks import replay

print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
print("| Figure | Measured | Goal |\n|---|---|---|")
missed = False
for figure in replay.figures():
    print(f"| {figure.what} | {figure.value} | {figure.goal}{' (MISSED)' * (figure.met is False)} |", flush=True)
    missed |= figure.met is False
sys.exit(missed)
