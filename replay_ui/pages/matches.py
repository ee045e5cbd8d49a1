"""The list of matches, and the viewer as staff see it."""

from flask import Blueprint, Response, render_template, request, url_for

from recorder.accounts import JUDGES
from recorder.matches import Match, as_record, is_recorded_live, load_match
from recorder.projection import Seen, project
from recorder.search import Query, search
from recorder.staff import tournaments_of
from replay_ui.pages import context
from replay_ui.pages.access import SIGNED_IN, account, allow
from replay_ui.viewer import offline_file, viewer_values
from schemas.api.audiences import ROLES
from schemas.api.forms import SearchForm, ViewForm
from schemas.notation.writer import write_acta

blueprint = Blueprint("matches", __name__)


def viewer_page(template: str, stored: Match, seen: Seen, **values: object) -> str:
    shown = viewer_values(seen, context.language(), url_for("public.rules"))
    shown["data"]["live"] = is_recorded_live(stored.log) and not stored.summary.winner
    if seen.view == "judge":
        shown["data"]["judgeUrl"] = url_for("matches.show", match=stored.summary.id)
        shown["proof_url"] = url_for("proof.as_judge", match=stored.summary.id)
    elif token := values.get("token"):
        shown["proof_url"] = url_for("proof.by_link", token=token)
    shown["precedents_url"] = url_for("precedents.index", tournament=stored.summary.tournament)
    return render_template(template, match=stored.summary.id, is_over=stored.summary.winner, **shown, **values)


def download(content: str | bytes, mimetype: str, name: str) -> Response:
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"})


def offline_download(match: str, seen: Seen) -> Response:
    return download(offline_file(seen, context.language()), "text/html", f"acta-{match}-{seen.view}.html")


def record_download(match: str) -> Response:
    return download(write_acta(as_record(load_match(context.store(), match))), "text/plain", f"{match}.acta")


@blueprint.get("/")
@allow(SIGNED_IN)
def index() -> str:
    store, query = context.store(), Query(**SearchForm().load(request.args))
    values = {"query": query, "searching": query != Query(before=query.before), "judges": JUDGES}
    return render_template(
        "matches.html", page=search(store, account(), query), tournaments=tournaments_of(store, account()), **values
    )


@blueprint.get("/matches/<match>")
@allow(ROLES)
def show(match: str) -> str:
    stored = load_match(context.store(), match)
    judging = account().role_in(stored.summary.tournament) in JUDGES
    seen = project(stored, "judge" if judging else "table")
    return viewer_page("staff_match.html", stored, seen, may_record=judging or stored.setup.seed is None)


@blueprint.get("/matches/<match>/offline")
@allow(JUDGES)
def offline(match: str) -> Response:
    return offline_download(match, project(load_match(context.store(), match), **ViewForm().load(request.args)))


@blueprint.get("/matches/<match>/acta")
@allow(JUDGES)
def acta(match: str) -> Response:
    return record_download(match)
