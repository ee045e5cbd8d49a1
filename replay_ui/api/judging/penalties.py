"""A tournament's penalties, its policy and its reports."""

from typing import Any, Final

from flask import Response

from recorder.access.accounts import JUDGES, MANAGERS
from recorder.judging import penalties
from replay_ui.api.routes import Routes
from replay_ui.web import context
from replay_ui.web.access import account
from replay_ui.web.downloads import XLSX, report_download
from schemas.api import penalties as wire
from schemas.tournament.penalty_policy import read_policy

route = Routes("penalties", "Penalties, their policy, and reports")

_FILE: Final[dict[int, dict[str, Any]]] = {200: {"content": {"text/csv": {}, XLSX: {}}}}


def _penalty(tournament: str, penalty: str) -> penalties.Penalty:
    return next(each for each in penalties.penalties_in(context.store(), tournament) if each.id == penalty)


@route("GET /tournaments/<tournament>/penalties", JUDGES, answer=wire.Penalties)
def list_penalties(tournament: str) -> dict[str, Any]:
    """All that were given, oldest first, with those that were lifted."""
    return {"penalties": penalties.penalties_in(context.store(), tournament)}


@route("POST /tournaments/<tournament>/penalties", JUDGES, body=wire.NewPenalty, answer=wire.Penalty, status=201)
def give_penalty(sent: dict[str, Any], tournament: str) -> penalties.Penalty:
    """Give one outside a match."""
    return _penalty(tournament, penalties.give_outside_a_match(context.store(), tournament, account().id, **sent))


@route("POST /tournaments/<tournament>/penalties/<penalty>/lift", MANAGERS, body=wire.Lifting, answer=wire.Penalty)
def lift_penalty(sent: dict[str, str], tournament: str, penalty: str) -> penalties.Penalty:
    """Lift one that was given outside a match. One of a ruling falls on its appeal."""
    penalties.lift(context.store(), tournament, penalty, account().id, sent["reason"])
    return _penalty(tournament, penalty)


@route("GET /tournaments/<tournament>/policy", JUDGES, answer=wire.Policy)
def read_the_policy(tournament: str) -> dict[str, Any]:
    """The penalty policy."""
    store = context.store()
    return {
        "infractions": penalties.policy_of(store, tournament),
        "is_default": not penalties.own_policy(store, tournament),
    }


@route("PUT /tournaments/<tournament>/policy", MANAGERS, body=wire.NewPolicy, answer=wire.Policy)
def replace_policy(sent: dict[str, str], tournament: str) -> dict[str, Any]:
    """Replace the penalty policy."""
    penalties.set_policy(context.store(), tournament, read_policy(sent["file"].encode()))
    return read_the_policy(tournament)


@route("GET /tournaments/<tournament>/report", JUDGES, query=wire.Report, also=_FILE)
def read_report(query: dict[str, str], tournament: str) -> Response:
    """The penalties or the results, for a spreadsheet."""
    return report_download(tournament, query["of"], query["form"])
