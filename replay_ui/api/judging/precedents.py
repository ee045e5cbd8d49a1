"""Precedents, and the impact of a reading."""

from dataclasses import asdict
from typing import Any

from recorder.access.accounts import JUDGES, MANAGERS
from recorder.judging import precedents
from recorder.judging.impact import impact
from recorder.log.summaries import find_match
from recorder.log.tournaments import tournament_name
from replay_ui.api.matches import summary_json
from replay_ui.api.routes import Routes
from replay_ui.web import context
from replay_ui.web.access import ANYONE, account
from schemas.api import whatif

route = Routes("precedents", "Published rulings, and the impact of a reading")


@route("GET /tournaments/<tournament>/precedents", ANYONE, query=whatif.PrecedentSearch, answer=whatif.Precedents)
def list_precedents(query: dict[str, str], tournament: str) -> dict[str, Any]:
    """Search them, newest first."""
    tournament_name(context.store(), tournament)
    return {"precedents": precedents.precedents_of(context.store(), tournament, query["q"])}


@route(
    "POST /matches/<match>/disputes/<int:dispute>/precedent",
    MANAGERS,
    body=whatif.NewPrecedent,
    answer=whatif.Precedent,
    status=201,
)
def publish(sent: dict[str, Any], match: str, dispute: int) -> precedents.Precedent:
    """Publish the ruling that stands."""
    store, summary = context.store(), find_match(context.store(), match)
    published = precedents.publish(store, summary, dispute, account().id, **sent)
    return next(each for each in precedents.precedents_of(store, summary.tournament) if each.id == published)


@route("DELETE /tournaments/<tournament>/precedents/<precedent>", MANAGERS)
def withdraw_precedent(tournament: str, precedent: str) -> None:
    """Withdraw one. Matches that started under it keep their readings."""
    precedents.withdraw(context.store(), tournament, precedent)


@route("POST /tournaments/<tournament>/impact", JUDGES, body=whatif.ImpactQuery, answer=whatif.Impact)
def read_impact(sent: dict[str, Any], tournament: str) -> dict[str, Any]:
    """Which matches would have differed under other readings, a few at a time. Nothing is stored."""
    found = impact(context.store(), tournament, sent["readings"], sent["after"])
    differing = [{"match": summary_json(match), "move": at.number, "what": at.what} for match, at in found.differing]
    return asdict(found) | {"differing": differing}
