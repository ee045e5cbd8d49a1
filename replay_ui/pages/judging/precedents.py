"""Publishing a ruling, and the page on which anybody reads those that have been."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from recorder.access.accounts import MANAGERS
from recorder.judging import precedents
from recorder.log.disputes import disputes_in, find_dispute
from recorder.log.summaries import find_match
from recorder.log.tournaments import tournament_name
from replay_ui.web import context
from replay_ui.web.access import ANYONE, account, allow, visitor
from replay_ui.words.rules import rules_text
from schemas.api.forms import LONGEST_NOTE, PrecedentForm, WordsForm
from schemas.notation.values import read_reading_values

blueprint = Blueprint("precedents", __name__)


@blueprint.get("/tournaments/<tournament>/precedents")
@allow(ANYONE)
def index(tournament: str) -> str:
    store, query, reader = context.store(), WordsForm().load(request.args).get("q", ""), visitor()
    return render_template(
        "staff/judging/precedents.html",
        tournament=tournament,
        torneo=tournament_name(store, tournament),
        query=query,
        precedents=precedents.precedents_of(store, tournament, query),
        meanings={each.name: each.meanings for each in rules_text(context.language()).readings},
        is_head_judge=reader and reader.manages(tournament),
    )


@blueprint.route("/matches/<match>/disputes/<int:dispute>/precedent", methods=["GET", "POST"])
@allow(MANAGERS)
def publish(match: str, dispute: int) -> ResponseReturnValue:
    store, summary = context.store(), find_match(context.store(), match)
    if request.method == "POST":
        form = PrecedentForm().load(request.form)
        readings = read_reading_values(form.pop("reading", ""))
        precedents.publish(store, summary, dispute, account().id, readings=readings, **form)
        return redirect(url_for("precedents.index", tournament=summary.tournament), 303)
    known, readings_text = find_dispute(disputes_in(store, match), dispute), rules_text(context.language()).readings
    return render_template(
        "staff/judging/publish.html", summary=summary, dispute=known, readings=readings_text, longest=LONGEST_NOTE
    )


@blueprint.post("/tournaments/<tournament>/precedents/<precedent>/withdraw")
@allow(MANAGERS)
def withdraw(tournament: str, precedent: str) -> Response:
    precedents.withdraw(context.store(), tournament, precedent)
    return redirect(url_for("precedents.index", tournament=tournament), 303)
