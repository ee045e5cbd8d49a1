"""Making and revoking links, and what a link opens."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recorder.access.accounts import JUDGES
from recorder.access.links import (
    change_delay,
    delay_of,
    follow_link,
    has_seats,
    is_for_playing,
    links_of,
    make_link,
    revoke_link,
    token_to_pass_on,
)
from recorder.log.matches import load_match
from recorder.log.summaries import find_match
from recorder.visibility.matches import redact_match
from replay_ui.pages.forms import asked_step
from replay_ui.pages.handout import handout
from replay_ui.pages.matches import viewer_page
from replay_ui.web import context
from replay_ui.web.access import ANYONE, account, allow, opening_page
from replay_ui.web.downloads import match_download
from schemas.api.audiences import LINK_VIEWS
from schemas.api.forms import DelayForm, LinkForm, StepForm, without_judges_part

blueprint = Blueprint("links", __name__)


@blueprint.route("/matches/<match>/links", methods=["GET", "POST"])
@allow(JUDGES)
def manage(match: str) -> ResponseReturnValue:
    store, made = context.store(), {}
    if request.method == "POST":
        form = LinkForm().load(request.form)
        at = form.pop("at")
        token = make_link(store, match, made_by=account().id, **form)
        link = follow_link(store, token)
        page = opening_page(link)
        step = without_judges_part(at) if at and page == "links.show" else None
        made = {"handout": handout(page, token=token, at=step), "made": link, "opens_at": step}
    summary = find_match(store, match)
    offered = {"open": summary.winner, "table": not summary.winner and not has_seats(store, match)}
    views = [view for view in LINK_VIEWS if offered.get(view, True)]
    values = {"summary": summary, "views": views, "links": links_of(store, match), **StepForm().load(request.args)}
    return render_template("staff/links.html", delay=delay_of(store, match), **values, **made), 201 if made else 200


@blueprint.post("/matches/<match>/links/delay")
@allow(JUDGES)
def set_delay(match: str) -> ResponseReturnValue:
    change_delay(context.store(), match, **DelayForm().load(request.form))
    return redirect(url_for("links.manage", match=match, _anchor="links"), 303)


@blueprint.post("/matches/<match>/links/<link>/revoke")
@allow(JUDGES)
def revoke(match: str, link: str) -> ResponseReturnValue:
    revoke_link(context.store(), match, link)
    return redirect(url_for("links.manage", match=match, _anchor="links"), 303)


@blueprint.get("/s/<token>")
@allow(ANYONE)
def show(token: str) -> str:
    store = context.store()
    link = follow_link(store, token)
    stored = load_match(store, link.match)
    seen = redact_match(stored, link.view, link.turns_behind)
    values = {"token": token, "expires_at": link.expires_at, "may_record": is_for_playing(store, link)}
    return viewer_page("viewer/shared_match.html", stored, seen, **values)


@blueprint.get("/s/<token>/share")
@allow(ANYONE)
def pass_on(token: str) -> str:
    """Offers a link for others. To an unfinished match it follows play, unless `here` asks for the step."""
    store, at = context.store(), asked_step()
    link = follow_link(store, token)
    summary, passed_on = find_match(store, link.match), token_to_pass_on(link, token)
    opens_at = at if summary.winner or "here" in request.args else None
    values = {"summary": summary, "view": link.view, "at": at, "opens_at": opens_at, "token": token}
    offered = {"made": follow_link(store, passed_on), "handout": handout("links.show", token=passed_on, at=opens_at)}
    return render_template("viewer/pass_on.html", passed_on=passed_on, **values, **offered)


@blueprint.get("/s/<token>/offline")
@allow(ANYONE)
def offline(token: str) -> Response:
    link = follow_link(context.store(), token)
    return match_download(link.match, "html", link.view, link.turns_behind)
