"""Signing in and out, and joining by invitation."""

import secrets
from typing import Final

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from recorder.access import staff
from recorder.access.accounts import SHORTEST_PASSWORD, account_named, authenticate, has_accounts, reset_password
from recorder.errors import RefusedError
from replay_ui.web import access, context
from replay_ui.web.access import ANYONE, SIGNED_IN, allow
from replay_ui.web.sent_forms import OWN_PAGE
from schemas.api.forms import CredentialsForm, NewPasswordForm

blueprint = Blueprint("accounts", __name__)

ASKING_FOR_A_PASSWORD: Final = ("accounts.sign_in", "accounts.join", "accounts.change_password")


def _onward() -> Response:
    wanted = request.args.get("next", "")
    return redirect(wanted if OWN_PAGE.fullmatch(wanted) else url_for("matches.index"), 303)


@blueprint.route("/login", methods=["GET", "POST"])
@allow(ANYONE)
def sign_in() -> ResponseReturnValue:
    if request.method != "POST":
        return (
            _onward()
            if access.visitor()
            else render_template("staff/sign_in.html", is_set_up=has_accounts(context.store()))
        )
    try:
        access.sign_in(authenticate(context.store(), **CredentialsForm().load(request.form)))
    except RefusedError as error:
        return render_template("staff/sign_in.html", is_set_up=True, problem=error), 401
    return _onward()


@blueprint.post("/logout")
@allow(SIGNED_IN)
def sign_out() -> Response:
    access.sign_out()
    return redirect(url_for("accounts.sign_in"), 303)


@blueprint.route("/account/password", methods=["GET", "POST"])
@allow(SIGNED_IN)
def change_password() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("staff/password.html", shortest=SHORTEST_PASSWORD)
    store, account, form = context.store(), access.account(), NewPasswordForm().load(request.form)
    status = 401
    try:
        authenticate(store, account.name, form["password"])
        status = 422
        reset_password(store, account, form["new_password"])
    except RefusedError as error:
        return render_template("staff/password.html", shortest=SHORTEST_PASSWORD, problem=error), status
    access.sign_in(account_named(store, account.name))
    return render_template("staff/password.html", changed=True)


@blueprint.route("/join/<token>", methods=["GET", "POST"])
@allow(ANYONE)
def join(token: str) -> ResponseReturnValue:
    store = context.store()
    values = {"invitation": staff.find_invitation(store, token), "shortest": SHORTEST_PASSWORD}
    if request.method != "POST":
        return render_template("staff/join.html", **values)
    account, has_account = access.visitor(), "existing" in request.form
    try:
        if account is None and not has_account:
            account = staff.accept_as_new(store, token, **CredentialsForm().load(request.form))
        else:
            account = account or authenticate(store, **CredentialsForm().load(request.form))
            staff.accept(store, token, account)
    except RefusedError as error:
        return render_template("staff/join.html", problem=error, **values), 401 if has_account else 422
    access.sign_in(account)
    return redirect(url_for("matches.index"), 303)


@blueprint.get("/demo/<token>")
@allow(ANYONE)
def demo(token: str) -> Response:
    """Signs in to the demo. Only `acta demo` sets DEMO_SIGN_IN, to a token and a name, and only in memory."""
    expected, name = current_app.config.get("DEMO_SIGN_IN") or abort(404)
    if not secrets.compare_digest(token.encode(), expected.encode()):
        abort(404)
    access.sign_in(account_named(context.store(), name))
    return redirect(url_for("matches.index"), 303)
