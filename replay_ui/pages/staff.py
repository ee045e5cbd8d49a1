"""An account's tournaments and tokens, and each tournament's staff."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from recorder.access import api_tokens, staff
from recorder.access.accounts import MANAGERS
from recorder.log.tournaments import tournament_name, tournament_named
from replay_ui.pages.handout import handout
from replay_ui.web import context
from replay_ui.web.access import OWNER, SIGNED_IN, account, allow
from schemas.api.forms import InvitationForm, TokenForm, TournamentForm

blueprint = Blueprint("staff", __name__)


def _back_to(tournament: str) -> Response:
    return redirect(url_for("staff.manage", tournament=tournament), 303)


@blueprint.route("/account", methods=["GET", "POST"])
@allow(SIGNED_IN)
def own_account() -> ResponseReturnValue:
    store, token = context.store(), None
    if request.method == "POST":
        _, token = api_tokens.make_token(store, account(), **TokenForm().load(request.form))
    values = {"tournaments": staff.tournaments_of(store, account()), "tokens": api_tokens.tokens_of(store, account())}
    return render_template("staff/account.html", token=token, **values), 201 if token else 200


@blueprint.post("/account/tokens/<token_id>/revoke")
@allow(SIGNED_IN)
def revoke_token(token_id: str) -> Response:
    api_tokens.revoke_token(context.store(), account(), token_id)
    return redirect(url_for("staff.own_account", _anchor="tokens"), 303)


@blueprint.post("/tournaments")
@allow(OWNER)
def new_tournament() -> Response:
    tournament = tournament_named(context.store(), **TournamentForm().load(request.form))
    return redirect(url_for("tournament.home", tournament=tournament), 303)


@blueprint.route("/tournaments/<tournament>/staff", methods=["GET", "POST"])
@allow(MANAGERS)
def manage(tournament: str) -> ResponseReturnValue:
    store, made = context.store(), {}
    if request.method == "POST":
        token = staff.invite(store, account(), tournament, **InvitationForm().load(request.form))
        made = {"handout": handout("accounts.join", token=token), "made": staff.find_invitation(store, token)}
    values = {
        "tournament": tournament,
        "torneo": tournament_name(store, tournament),
        "members": staff.members(store, tournament),
        "invitations": staff.pending_invitations(store, tournament),
        "appoints": account().appoints_in(tournament),
    }
    return render_template("staff/staff.html", **values, **made), 201 if made else 200


@blueprint.post("/tournaments/<tournament>/staff/<member>/dismiss")
@allow(MANAGERS)
def dismiss(tournament: str, member: str) -> Response:
    staff.dismiss(context.store(), account(), tournament, member)
    return _back_to(tournament)


@blueprint.post("/tournaments/<tournament>/invitations/<invitation>/withdraw")
@allow(MANAGERS)
def withdraw(tournament: str, invitation: str) -> Response:
    staff.withdraw_invitation(context.store(), account(), tournament, invitation)
    return _back_to(tournament)
