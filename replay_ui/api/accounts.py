"""Who is asking, and their tokens."""

from dataclasses import asdict
from typing import Any, Final

from flask import abort, url_for

from recorder.access import api_tokens, staff
from recorder.access.accounts import Account, authenticate, reset_password
from recorder.access.links import token_to_pass_on
from recorder.errors import RefusedError
from replay_ui.api.errors import require_found
from replay_ui.api.routes import Routes
from replay_ui.web import access, context
from replay_ui.web.access import ANYONE, SIGNED_IN, account
from schemas.api import people

route = Routes("accounts", "Accounts and their tokens")

ASKING_FOR_A_PASSWORD: Final = ("api_accounts.sign_in", "api_accounts.change_password")


def _authenticated(name: str, password: str) -> Account:
    try:
        return authenticate(context.store(), name, password)
    except RefusedError:
        abort(401)


def _token_json(made: api_tokens.ApiToken, token: str) -> dict[str, str]:
    return asdict(made) | {"token": token}


def _new_token(holder: Account, label: str) -> dict[str, str]:
    return _token_json(*api_tokens.make_token(context.store(), holder, label))


@route("GET /me", SIGNED_IN, links=True, answer=people.Me)
def me() -> dict[str, Any]:
    """The account or the link that a token stands for."""
    if link := access.link():
        passed_on = url_for("links.show", token=token_to_pass_on(link, access.bearer_token()))
        return {"link": asdict(link) | {"pass_on": passed_on}}
    return {"account": account()}


@route("POST /sign-in", ANYONE, body=people.SignIn, answer=people.Token, status=201)
def sign_in(sent: dict[str, str]) -> dict[str, str]:
    """Trade a name and password for a token."""
    return _new_token(_authenticated(sent["name"], sent["password"]), sent["label"])


@route("POST /join", ANYONE, body=people.Joining, answer=people.Token, status=201)
def join(sent: dict[str, str]) -> dict[str, str]:
    """Accept an invitation with a new account."""
    return _token_json(*staff.accept_with_token(context.store(), sent.pop("invitation"), **sent))


@route("POST /me/invitations", SIGNED_IN, body=people.Acceptance)
def accept_invitation(sent: dict[str, str]) -> None:
    """Accept an invitation with this account."""
    staff.accept(context.store(), sent["invitation"], account())


@route("POST /me/password", SIGNED_IN, body=people.NewPassword)
def change_password(sent: dict[str, str]) -> None:
    """Change the password, which ends every session and token of the account."""
    reset_password(context.store(), _authenticated(account().name, sent["password"]), sent["new_password"])


@route("GET /me/tokens", SIGNED_IN, answer=people.Tokens)
def list_tokens() -> dict[str, Any]:
    """The account's tokens."""
    return {"tokens": api_tokens.tokens_of(context.store(), account())}


@route("POST /me/tokens", SIGNED_IN, body=people.NewToken, answer=people.Token, status=201)
def make_token(sent: dict[str, str]) -> dict[str, str]:
    """Make a token that can do all that the account can."""
    return _new_token(account(), sent["label"])


@route("DELETE /me/tokens/<token_id>", SIGNED_IN)
def revoke_token(token_id: str) -> None:
    """End a token."""
    require_found(api_tokens.revoke_token(context.store(), account(), token_id))
