"""The files that a page or a route gives."""

from typing import Final

from flask import Response

from recorder.organising.reports import penalty_rows, result_rows
from recorder.regression.exporting import CaseScope
from replay_ui.presenting.exports import ExportForm, export_match
from replay_ui.web import context
from schemas.api.audiences import View
from schemas.files.spreadsheets import Cells, write_csv, write_xlsx


def download(content: str | bytes, mimetype: str, name: str) -> Response:
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"})


def match_download(
    match: str, form: ExportForm, view: View = "spectator", turns_behind: int = 0, scope: CaseScope | None = None
) -> Response:
    return download(*export_match(context.store(), match, form, context.language(), view, turns_behind, scope))


XLSX: Final = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


REPORTS: Final = {"penalties": penalty_rows, "results": result_rows}


def spreadsheet_download(rows: Cells, name: str, form: str) -> Response:
    content, mimetype = (write_csv(rows), "text/csv") if form == "csv" else (write_xlsx(rows), XLSX)
    return download(content, mimetype, f"{name}.{form}")


def report_download(tournament: str, report: str, form: str) -> Response:
    return spreadsheet_download(
        REPORTS[report](context.store(), tournament, context.language()), f"acta-{report}", form
    )
