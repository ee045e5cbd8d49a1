"""A tournament's penalties, its policy, and its reports."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recorder.access.accounts import JUDGES, MANAGERS
from recorder.judging import penalties
from recorder.log.tournaments import player_names, tournament_name
from replay_ui.pages.forms import or_the_page_again
from replay_ui.web import context
from replay_ui.web.access import account, allow
from replay_ui.web.downloads import download, report_download
from replay_ui.web.security import takes_files
from replay_ui.web.sent_forms import sent_id
from schemas.api.forms import PenaltyForm, ReasonForm, SearchForm
from schemas.files.spreadsheets import write_csv
from schemas.files.text import has_words
from schemas.tournament.penalty_policy import LEVELS, read_policy, write_policy
from schemas.tournament.rosters import spelling
from schemas.words.errors import InputError

blueprint = Blueprint("penalties", __name__)


def _page(tournament: str, problem: InputError | None = None) -> str:
    store, player = context.store(), SearchForm().load(request.values).get("player", "")
    policy, names = penalties.policy_of(store, tournament), player_names(store, tournament)
    is_new = spelling(player) not in map(spelling, names)
    others = [each for each in names if player and has_words(each, player) and spelling(each) != spelling(player)]
    # A part of a name shows the penalties of all that it could be, and a penalty is given once one is chosen.
    is_unclear = is_new and bool(others) and request.method != "POST" and "new" not in request.args
    meant = {spelling(each) for each in (others if is_unclear else [player])}
    given = [
        each for each in penalties.penalties_in(store, tournament) if not player or spelling(each.player_name) in meant
    ]
    return render_template(
        "staff/judging/penalties.html",
        tournament=tournament,
        torneo=tournament_name(store, tournament),
        player=player,
        is_new=is_new,
        is_unclear=is_unclear,
        others=others,
        names=names,
        given=given,
        policy=policy,
        suggested=penalties.suggestions(policy, given),
        is_default=not penalties.own_policy(store, tournament),
        is_head_judge=account().manages(tournament),
        levels=LEVELS,
        problem=problem,
    )


def _do(tournament: str, act: Callable[[], object]) -> ResponseReturnValue:
    return or_the_page_again(act, partial(_page, tournament), url_for("penalties.index", tournament=tournament))


@blueprint.route("/tournaments/<tournament>/penalties", methods=["GET", "POST"])
@allow(JUDGES)
def index(tournament: str) -> ResponseReturnValue:
    if request.method != "POST":
        return _page(tournament)
    form = PenaltyForm().load(request.form) | {"client_id": sent_id()}
    return _do(tournament, lambda: penalties.give_outside_a_match(context.store(), tournament, account().id, **form))


@blueprint.post("/tournaments/<tournament>/penalties/<penalty>/lift")
@allow(MANAGERS)
def lift(tournament: str, penalty: str) -> ResponseReturnValue:
    reason = ReasonForm().load(request.form)["reason"]
    return _do(tournament, lambda: penalties.lift(context.store(), tournament, penalty, account().id, reason))


@blueprint.get("/tournaments/<tournament>/policy.csv")
@allow(JUDGES)
def policy_file(tournament: str) -> Response:
    return download(write_csv(write_policy(penalties.policy_of(context.store(), tournament))), "text/csv", "policy.csv")


@blueprint.post("/tournaments/<tournament>/policy")
@allow(MANAGERS)
@takes_files
def replace_policy(tournament: str) -> ResponseReturnValue:
    data = request.files["policy"].read() if "policy" in request.files else b""
    return _do(tournament, lambda: penalties.set_policy(context.store(), tournament, read_policy(data)))


@blueprint.get("/tournaments/<tournament>/<any(penalties, results):report>.<any(csv, xlsx):form>")
@allow(JUDGES)
def report(tournament: str, report: str, form: str) -> Response:
    return report_download(tournament, report, form)
