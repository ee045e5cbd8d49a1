"""Spreading long work over the machine's cores."""

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Final, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_FEWEST_WORTH_IT: Final = 8
_SECONDS_IN_A_BATCH: Final = 0.05
_MOST_IN_A_BATCH: Final = 50


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _each(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    return [work(item) for item in items]


def in_parallel(work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """The results, in order. Only a few wait at a time, so memory stays flat."""
    if len(items) < _FEWEST_WORTH_IT or cores() == 1:
        yield from map(work, items)
        return
    # The first fills the caches that the workers inherit, and the second tells how long one takes.
    yield work(items[0])
    started, second = time.perf_counter(), work(items[1])
    size = min(_MOST_IN_A_BATCH, max(1, int(_SECONDS_IN_A_BATCH / (time.perf_counter() - started))))
    yield second
    waiting: deque[Future[list[R]]] = deque()
    with ProcessPoolExecutor(cores(), initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        for at in range(2, len(items), size):
            waiting.append(pool.submit(_each, work, items[at : at + size]))
            if len(waiting) > 2 * cores():
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
