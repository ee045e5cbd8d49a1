"""`acta import` and `acta verify` of many matches, on one core and on two."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple

import psutil

from schemas import read_acta
from schemas.notation.writer import write_acta
from tools.benchmarks.measuring import SAMPLES, Figure

FEW, MANY = 120, 600
ROUNDS: Final = 3


class Run(NamedTuple):
    seconds: float
    busy_cores: float
    # Of its largest process.
    megabytes: float


def _write_records(folder: Path) -> list[Path]:
    records = [read_acta(path) for path in sorted((SAMPLES / "matches").glob("*.acta"))]
    paths = [folder / f"{number}.acta" for number in range(MANY)]
    for path, record in zip(paths, cycle(records)):
        path.write_text(write_acta(replace(record, headers=[("Mesa", path.stem)])), "utf-8")
    return paths


def _largest_process(process: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        return max(each.memory_info().rss for each in (process, *process.children()))
    return 0


def _worked() -> float:
    return sum(os.times()[2:4])


def _run(cores: list[int], *arguments: object) -> Run:
    worked = _worked()
    command, start, peak = [sys.executable, "-m", "replay_ui", *map(str, arguments)], time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as running:
        os.sched_setaffinity(running.pid, cores)
        process = psutil.Process(running.pid)
        while running.returncode is None:
            peak = max(peak, _largest_process(process))
            with suppress(subprocess.TimeoutExpired):
                running.wait(0.5)
    assert running.returncode == 0
    seconds = time.perf_counter() - start
    return Run(seconds, (_worked() - worked) / seconds, peak / 1e6)


def _import_and_verify(folder: str, cores: list[int], files: list[Path]) -> list[Run]:
    with TemporaryDirectory(dir=folder) as own:
        database = ("--db", Path(own) / "acta.db")
        return [_run(cores, "import", *database, *files), _run(cores, "verify", *database)]


def figures() -> Iterator[Figure]:
    cores = sorted(os.sched_getaffinity(0))[:2] if hasattr(os, "sched_getaffinity") else []
    if len(cores) < 2:
        yield Figure("two cores", "not measured: it needs Linux, and two")
        return
    with TemporaryDirectory() as folder:
        files = _write_records(Path(folder))
        few = _import_and_verify(folder, cores, files[:FEW])
        runs = [[_import_and_verify(folder, cores[:number], files) for number in (1, 2)] for _ in range(ROUNDS)]
    for at, command in enumerate(("import", "verify")):
        one, two = (median(run[number][at].seconds for run in runs) for number in (0, 1))
        value = f"{one:.1f} s / {two:.1f} s = {one / two:.2f}"
        yield Figure(f"`acta {command}` of {MANY} matches, one core / two", value, "at least 1.6", one / two >= 1.6)
        yield Figure("cores that it keeps busy, of two", f"{median(run[1][at].busy_cores for run in runs):.2f}")
        small, large = few[at].megabytes, max(run[1][at].megabytes for run in runs)
        value = f"{large:.0f} MB / {small:.0f} MB = {large / small:.2f}"
        yield Figure(f"its largest process, with {MANY} / with {FEW}", value, "at most 1.2", large / small <= 1.2)
