import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Final

SAMPLES: Final = Path(__file__).parents[2] / "tests" / "conformance"


@dataclass(frozen=True)
class Figure:
    """One row of a benchmark's results. `met` is None if it has no goal."""

    what: str
    value: str
    goal: str = ""
    met: bool | None = None


def side_by_side(*works: Callable[[], object], rounds: int = 15) -> list[float]:
    """Each one's median seconds. They take turns, so that a busy moment slows them all alike."""
    seconds: list[list[float]] = [[] for _ in works]
    for _ in range(rounds + 1):
        for work, times in zip(works, seconds, strict=True):
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
    return [median(times[1:]) for times in seconds]
