"""Uploading records."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from recorder.accounts import JUDGES
from recorder.organising.uploading import upload_records
from replay_ui.pages import context
from replay_ui.pages.access import account, allow
from replay_ui.pages.organising.home import page
from replay_ui.pages.security import takes_files
from replay_ui.pages.sent import sent_files

blueprint = Blueprint("records", __name__)


@blueprint.route("/tournaments/<tournament>/records", methods=["GET", "POST"])
@allow(JUDGES)
@takes_files
def upload(tournament: str) -> ResponseReturnValue:
    done = upload_records(context.store(), tournament, account().id, sent_files(), "lenient" in request.form)
    return page("records.html", tournament, done=done), 422 if any(each.error for each in done) else 200
