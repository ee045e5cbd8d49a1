"""Making and revoking links, and what a link opens."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.terms import PLAYERS
from recorder.accounts import JUDGES
from recorder.links import follow_link, links_of, make_link, revoke_link, spectator_token
from recorder.matches import load_match
from recorder.projection import Seen, project
from recorder.summaries import find_match
from replay_ui.pages import context
from replay_ui.pages.access import ANYONE, account, allow
from replay_ui.pages.handout import handout
from replay_ui.pages.matches import offline_download, viewer_page
from schemas.audiences import SHARED_VIEWS
from schemas.forms import LinkForm, StepForm, without_judges_part

blueprint = Blueprint("links", __name__)


@blueprint.route("/matches/<match>/links", methods=["GET", "POST"])
@allow(JUDGES)
def manage(match: str) -> ResponseReturnValue:
    store, made = context.store(), {}
    if request.method == "POST":
        form = LinkForm().load(request.form)
        at = form.pop("at")
        token = make_link(store, match, made_by=account().id, **form)
        made = {
            "handout": handout("links.show", token=token, at=at and without_judges_part(at)),
            "made": follow_link(store, token),
        }
    summary = find_match(store, match)
    views = [view for view in SHARED_VIEWS if view != "open" or summary.winner]
    values = {"summary": summary, "views": views, "links": links_of(store, match), **StepForm().load(request.args)}
    return render_template("links.html", **values, **made), 201 if made else 200


@blueprint.post("/matches/<match>/links/<link>/revoke")
@allow(JUDGES)
def revoke(match: str, link: str) -> ResponseReturnValue:
    revoke_link(context.store(), match, link)
    return redirect(url_for("links.manage", match=match, _anchor="links"), 303)


def _seen_by(token: str) -> tuple[str, Seen]:
    link = follow_link(context.store(), token)
    return link.match, project(load_match(context.store(), link.match), link.view, link.turns_behind)


@blueprint.get("/s/<token>")
@allow(ANYONE)
def show(token: str) -> str:
    return viewer_page("shared_match.html", _seen_by(token)[1], token=token)


@blueprint.get("/s/<token>/share")
@allow(ANYONE)
def pass_on(token: str) -> str:
    link, at = follow_link(context.store(), token), StepForm().load(request.args)["at"]
    # A player passes on a spectator's view, never their own hand.
    passed_on = spectator_token(token) if link.view in PLAYERS else token
    values = {"heading": find_match(context.store(), link.match).heading, "view": link.view, "at": at}
    handed_out = handout("links.show", token=passed_on, at=at)
    return render_template("pass_on.html", handout=handed_out, token=token, passed_on=passed_on, **values)


@blueprint.get("/s/<token>/offline")
@allow(ANYONE)
def offline(token: str) -> Response:
    return offline_download(*_seen_by(token))
