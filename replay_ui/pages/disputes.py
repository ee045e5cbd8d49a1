"""Marking a move as disputed, and ruling on it."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from recorder.accounts import JUDGES
from recorder.disputes import open_dispute, rule_on
from recorder.matches import load_match
from replay_ui.pages import context
from replay_ui.pages.access import account, allow
from schemas.forms import LONGEST_NOTE, DisputeForm, RulingForm, StepForm

blueprint = Blueprint("disputes", __name__)


@blueprint.get("/matches/<match>/disputes")
@allow(JUDGES)
def index(match: str) -> str:
    stored, at = load_match(context.store(), match), StepForm().load(request.args)["at"]
    lines = {entry.seq: entry.body.get("line") for entry in stored.entries if entry.kind in ("start", "move")}
    noticed = max(seq for seq in lines if at is None or seq <= int(at.partition(".")[0]))
    values = {"summary": stored.summary, "disputes": stored.disputes, "lines": lines, "longest": LONGEST_NOTE}
    return render_template("disputes.html", noticed=noticed, at=at, **values)


@blueprint.post("/matches/<match>/disputes")
@allow(JUDGES)
def open_one(match: str) -> Response:
    form = DisputeForm().load(request.form)
    open_dispute(context.store(), match, account().id, **form)
    return redirect(url_for("matches.show", match=match, at=form["noticed"]), 303)


@blueprint.post("/matches/<match>/disputes/<int:dispute>/ruling")
@allow(JUDGES)
def rule(match: str, dispute: int) -> Response:
    noticed = rule_on(context.store(), match, account().id, dispute, **RulingForm().load(request.form))
    return redirect(url_for("matches.show", match=match, at=noticed), 303)
