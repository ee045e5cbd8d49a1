"""Tournaments and their staff."""

from dataclasses import asdict
from typing import Any

from flask import url_for

from recorder.access import staff
from recorder.access.accounts import MANAGERS
from recorder.log.tournaments import tournament_name, tournament_named
from replay_ui.api.errors import require_found
from replay_ui.api.routes import Routes
from replay_ui.web import context
from replay_ui.web.access import OWNER, SIGNED_IN, account
from schemas.api import people
from schemas.api.audiences import Role

route = Routes("tournaments", "Tournaments and their staff")


def _tournament(tournament: str, name: str) -> dict[str, Any]:
    return {"id": tournament, "name": name, "role": account().role_in(tournament)}


@route("GET /tournaments", SIGNED_IN, answer=people.Tournaments)
def list_tournaments() -> dict[str, Any]:
    """Those in which the account has a role, newest first."""
    return {"tournaments": [_tournament(*each) for each in staff.tournaments_of(context.store(), account()).items()]}


@route("POST /tournaments", OWNER, body=people.NewTournament, answer=people.Tournament, status=201)
def make_tournament(sent: dict[str, str]) -> dict[str, Any]:
    """Make a tournament."""
    tournament = tournament_named(context.store(), sent["name"])
    return _tournament(tournament, tournament_name(context.store(), tournament))


@route("GET /tournaments/<tournament>/staff", MANAGERS, answer=people.Staff)
def list_staff(tournament: str) -> dict[str, Any]:
    """Its staff, and the invitations that have not been used."""
    store = context.store()
    return {"members": staff.members(store, tournament), "invitations": staff.pending_invitations(store, tournament)}


@route("DELETE /tournaments/<tournament>/staff/<member>", MANAGERS)
def dismiss(tournament: str, member: str) -> None:
    """Take somebody's role away."""
    require_found(staff.dismiss(context.store(), account(), tournament, member))


@route(
    "POST /tournaments/<tournament>/invitations",
    MANAGERS,
    body=people.NewInvitation,
    answer=people.Invitation,
    status=201,
)
def invite(sent: dict[str, Role], tournament: str) -> dict[str, Any]:
    """Make a one-time invitation."""
    token = staff.invite(context.store(), account(), tournament, sent["role"])
    return asdict(staff.find_invitation(context.store(), token)) | {"path": url_for("accounts.join", token=token)}


@route("DELETE /tournaments/<tournament>/invitations/<invitation>", MANAGERS)
def withdraw_invitation(tournament: str, invitation: str) -> None:
    """Withdraw an invitation."""
    require_found(staff.withdraw_invitation(context.store(), account(), tournament, invitation))
