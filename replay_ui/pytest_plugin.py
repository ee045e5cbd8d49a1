"""Makes pytest collect and run `.acta` cases, in any project.

That project may have an `engine`, `schemas` or `recorder` of its own, and a process has room for only one of each name.
So this never brings acta's into pytest's process: unless they are there already, cases run in a second one.
"""

import json
import subprocess
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

import pytest

_INSTALLED_IN: Final = Path(__file__).parents[1]


def _is_acta_imported() -> bool:
    return all(
        getattr(sys.modules.get(name), "__file__", None) == str(_INSTALLED_IN / name / "__init__.py")
        for name in ("engine", "schemas", "recorder")
    )


def _failure_report(path: str, name: str) -> str:
    """Runs a case in this process. The report is empty if it passes."""
    from replay_ui.presenting.case_runs import run_case
    from replay_ui.words.catalogue import usual_language

    return run_case(Path(path), name, usual_language())[1]


class _CaseProcess:
    """This file run as a script, which answers a line of JSON with another. It starts with the first case."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None

    def failure_report(self, path: str, name: str) -> str:
        command = [sys.executable, "-P", __file__]
        process = self._process or subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self._process = process
        assert process.stdin and process.stdout
        try:
            print(json.dumps([path, name]), file=process.stdin, flush=True)
            if not (answer := process.stdout.readline()):
                raise ChildProcessError(f"The process that runs acta's cases ended, with status {process.wait()}.")
            return str(json.loads(answer))
        except BaseException:
            # After a timeout, its late answer would be taken for the next case's.
            self.stop()
            raise

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.communicate()


def _answer_cases() -> None:
    sys.path.insert(0, str(_INSTALLED_IN))
    for line in sys.stdin:
        try:
            report = _failure_report(*json.loads(line))
        except Exception:
            report = traceback.format_exc()
        print(json.dumps(report), flush=True)


_CASE_PROCESS: Final = pytest.StashKey[_CaseProcess]()


def pytest_configure(config: pytest.Config) -> None:
    config.stash[_CASE_PROCESS] = process = _CaseProcess()
    config.add_cleanup(process.stop)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return CaseFile.from_parent(parent, path=file_path) if file_path.suffix.lower() == ".acta" else None


class CaseFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield CaseItem.from_parent(self, name=self.path.stem)


class CaseItem(pytest.Item):
    def runtest(self) -> None:
        run = _failure_report if _is_acta_imported() else self.config.stash[_CASE_PROCESS].failure_report
        if report := run(str(self.path), self.nodeid.partition("::")[0] or self.path.name):
            pytest.fail(report, pytrace=False)

    def reportinfo(self) -> tuple[Any, int, str]:
        return self.path, 0, self.path.name


if __name__ == "__main__":
    _answer_cases()
