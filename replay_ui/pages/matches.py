"""The list of matches, and the viewer as staff see it."""

from flask import Blueprint, Response, render_template, request, url_for

from recorder.access.accounts import JUDGES
from recorder.access.search import Query, search
from recorder.access.staff import tournaments_of
from recorder.log.matches import Match, load_match
from recorder.visibility.matches import Seen, redact_match
from replay_ui.presenting.viewer import viewer_values
from replay_ui.web import context
from replay_ui.web.access import SIGNED_IN, account, allow
from replay_ui.web.downloads import match_download
from schemas.api.audiences import ROLES
from schemas.api.forms import SearchForm, ViewForm

blueprint = Blueprint("matches", __name__)


def viewer_page(template: str, stored: Match, seen: Seen, **values: object) -> str:
    shown = viewer_values(seen, context.language(), url_for("public.rules"))
    shown["data"]["live"] = stored.is_recorded_live and not stored.summary.winner
    if seen.view == "judge":
        shown["data"]["judgeUrl"] = url_for("matches.show", match=stored.summary.id)
        shown["proof_url"] = url_for("proof.as_judge", match=stored.summary.id)
    elif token := values.get("token"):
        shown["proof_url"] = url_for("proof.by_link", token=token)
    shown["precedents_url"] = url_for("precedents.index", tournament=stored.summary.tournament)
    return render_template(template, match=stored.summary.id, is_over=stored.summary.winner, **shown, **values)


@blueprint.get("/")
@allow(SIGNED_IN)
def index() -> str:
    store, query = context.store(), Query(**SearchForm().load(request.args))
    values = {"query": query, "searching": query != Query(before=query.before), "judges": JUDGES}
    return render_template(
        "staff/matches.html",
        page=search(store, account(), query),
        tournaments=tournaments_of(store, account()),
        **values,
    )


@blueprint.get("/matches/<match>")
@allow(ROLES)
def show(match: str) -> str:
    stored = load_match(context.store(), match)
    judging = account().judges(stored.summary.tournament)
    seen = redact_match(stored, "judge" if judging else "table")
    counts, may_record = stored.summary.replaced_by is None, judging or stored.setup.seed is None
    return viewer_page("viewer/staff_match.html", stored, seen, counts=counts, may_record=may_record)


@blueprint.get("/matches/<match>/offline")
@allow(JUDGES)
def offline(match: str) -> Response:
    return match_download(match, "html", **ViewForm().load(request.args))


@blueprint.get("/matches/<match>/acta")
@allow(JUDGES)
def acta(match: str) -> Response:
    return match_download(match, "acta")
