"""Makes pytest collect `.acta` cases. Nothing else of acta is imported until one is run."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return CaseFile.from_parent(parent, path=file_path) if file_path.suffix.lower() == ".acta" else None


class CaseFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield CaseItem.from_parent(self, name=self.path.stem)


class CaseItem(pytest.Item):
    def runtest(self) -> None:
        from replay_ui.presenting.case_runs import run_case
        from replay_ui.words.catalogue import usual_language

        _, report = run_case(self.path, self.nodeid.partition("::")[0] or self.path.name, usual_language())
        if report:
            pytest.fail(report, pytrace=False)

    def reportinfo(self) -> tuple[Any, int, str]:
        return self.path, 0, self.path.name
