"""The one test that mutmut runs. It forks each mutant from its clean run, which leaves `_clean` filled in."""

import linecache
import os
import signal
from collections import defaultdict
from dataclasses import dataclass, field
from time import process_time

from tools.mutation.checks import Check, fresh_checks, options_checks
from tools.mutation.reach import Line, lines_changed_by, lines_run_by

# Exit codes that mutmut knows.
UNTESTED, TIMEOUT = 33, 36


@dataclass
class CleanRun:
    seconds: dict[Check, float] = field(default_factory=dict)
    reaching: dict[Line, set[Check]] = field(default_factory=lambda: defaultdict(set))
    only_for_options: set[Check] = field(default_factory=set)


_clean = CleanRun()


def _read_and_check_all() -> None:
    for check in fresh_checks():
        check()


def _measure(checks: list[Check]) -> None:
    for check in checks:
        start = process_time()
        for line in lines_run_by(check):
            _clean.reaching[line].add(check)
        _clean.seconds[check] = process_time() - start


def _clean_run() -> None:
    _clean.only_for_options = set(options_checks())
    _measure([*fresh_checks(), *_clean.only_for_options])
    # Cards are built while a record is read, so a mutant of that code needs everything read again.
    for line in lines_run_by(fresh_checks):
        _clean.reaching[line].add(_read_and_check_all)
    start = process_time()
    _read_and_check_all()
    _clean.seconds[_read_and_check_all] = process_time() - start
    for file in {file for file, _ in _clean.reaching}:
        linecache.getlines(file)


def _try_mutant(name: str) -> None:
    try:
        lines = lines_changed_by(name)
    except Exception:
        # A fault of the driver must not count as a kill.
        os.abort()
    checks = set().union(*(_clean.reaching[line] for line in lines))
    if not name.startswith("engine.queries.options."):
        checks -= _clean.only_for_options
    if not checks:
        os._exit(UNTESTED)
    signal.signal(signal.SIGPROF, lambda *_: os._exit(TIMEOUT))
    for check in sorted(checks, key=_clean.seconds.__getitem__):
        signal.setitimer(signal.ITIMER_PROF, 1 + 3 * _clean.seconds[check])
        check()


def test_mutant() -> None:
    mutant = os.environ["MUTANT_UNDER_TEST"]
    if mutant.startswith("engine."):
        _try_mutant(mutant)
    elif mutant:
        # mutmut is learning which functions are called, or that a failure is noticed.
        for check in fresh_checks() + options_checks():
            check()
    else:
        _clean_run()
