"""Running one case's file."""

from pathlib import Path

from recorder.regression.cases import Case, read_case
from recorder.regression.checking import first_failure
from replay_ui.presenting.case_reports import failure_report
from schemas.words.errors import UnreadableError
from schemas.words.phrases import Language


def run_case(path: Path, name: str, language: Language) -> tuple[Case | None, str]:
    """The case as it was played, and the report of its failure, which is empty if it passes."""
    try:
        case = read_case(path)
    except UnreadableError as error:
        return None, f"{name}{f':{error.line}' if error.line else ''}: {error.reason.say(language)}"
    failure = first_failure(case)
    return case, failure_report(case, failure, name, language) if failure else ""
