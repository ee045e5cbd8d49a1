"""The files that a page or a route gives."""

from typing import Final

from flask import Response

from recorder.log.matches import as_record, load_match
from recorder.organising.reports import penalty_rows, result_rows
from recorder.proof.chain import stored_log
from recorder.regression.exporting import CaseScope, export_case
from recorder.visibility.matches import Seen
from replay_ui.presenting.viewer import offline_file
from replay_ui.web import context
from schemas.files.spreadsheets import Cells, write_csv, write_xlsx
from schemas.log.log_files import write_log
from schemas.notation.writer import write_acta


def download(content: str | bytes, mimetype: str, name: str) -> Response:
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"})


def offline_download(match: str, seen: Seen) -> Response:
    return download(offline_file(seen, context.language()), "text/html", f"acta-{match}-{seen.view}.html")


def record_download(match: str) -> Response:
    return download(write_acta(as_record(load_match(context.store(), match))), "text/plain", f"{match}.acta")


def case_download(match: str, scope: CaseScope) -> Response:
    part = f"-asalto-{scope.asalto}" if scope.asalto else f"-disputa-{scope.dispute}" if scope.dispute else ""
    return download(export_case(context.store(), match, scope), "text/plain", f"caso-{match}{part}.acta")


def log_download(match: str) -> Response:
    return download(write_log(stored_log(context.store(), match)), "text/plain", f"{match}.jsonl")


XLSX: Final = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


REPORTS: Final = {"penalties": penalty_rows, "results": result_rows}


def spreadsheet_download(rows: Cells, name: str, form: str) -> Response:
    content, mimetype = (write_csv(rows), "text/csv") if form == "csv" else (write_xlsx(rows), XLSX)
    return download(content, mimetype, f"{name}.{form}")


def report_download(tournament: str, report: str, form: str) -> Response:
    return spreadsheet_download(
        REPORTS[report](context.store(), tournament, context.language()), f"acta-{report}", form
    )
