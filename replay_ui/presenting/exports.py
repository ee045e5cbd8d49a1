"""The files that a stored match can become."""

from typing import Literal, NamedTuple

from recorder.log.matches import as_record, load_match
from recorder.proof.chain import stored_log
from recorder.regression.exporting import CaseScope, export_case
from recorder.store.database import Store
from recorder.visibility.matches import redact_match
from replay_ui.presenting.viewer import offline_file
from schemas.api.audiences import View
from schemas.log.log_files import write_log
from schemas.notation.writer import write_acta
from schemas.words.phrases import Language

ExportForm = Literal["acta", "test", "log", "html"]


class File(NamedTuple):
    content: str | bytes
    mimetype: str
    name: str


def export_match(
    store: Store,
    match: str,
    form: ExportForm,
    language: Language,
    view: View = "spectator",
    turns_behind: int = 0,
    scope: CaseScope | None = None,
) -> File:
    """The offline viewer in one view, or else a record, a case or the log, which hold all that judges know."""
    if form == "html":
        seen = redact_match(load_match(store, match), view, turns_behind)
        return File(offline_file(seen, language), "text/html", f"acta-{match}-{view}.html")
    if form == "test":
        scope = scope or CaseScope()
        part = f"-asalto-{scope.asalto}" if scope.asalto else f"-disputa-{scope.dispute}" if scope.dispute else ""
        return File(export_case(store, match, scope), "text/plain", f"caso-{match}{part}.acta")
    if form == "log":
        return File(write_log(stored_log(store, match)), "text/plain", f"{match}.jsonl")
    return File(write_acta(as_record(load_match(store, match))), "text/plain", f"{match}.acta")
