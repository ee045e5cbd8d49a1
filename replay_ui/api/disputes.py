"""Disputes and their rulings."""

from typing import Any

from recorder import disputes
from recorder.accounts import JUDGES
from recorder.live.current import current
from replay_ui.api.routes import Routes
from replay_ui.pages import context
from replay_ui.pages.access import account
from schemas.api import matches

route = Routes("disputes", "Disputes and rulings")


def _disputes(match: str) -> dict[int, disputes.Dispute]:
    with current(context.store(), match) as live:
        return {each.seq: each for each in live.as_match(context.store()).disputes}


@route("GET /matches/<match>/disputes", JUDGES, answer=matches.Disputes)
def list_disputes(match: str) -> dict[str, Any]:
    """Its disputes, oldest first."""
    return {"disputes": _disputes(match).values()}


@route("POST /matches/<match>/disputes", JUDGES, body=matches.NewDispute, answer=matches.Dispute, status=201)
def open_dispute(sent: dict[str, Any], match: str) -> disputes.Dispute:
    """Mark a move as disputed."""
    opened = disputes.open_dispute(context.store(), match, account().id, **sent)
    return _disputes(match)[opened]


@route("POST /matches/<match>/disputes/<int:dispute>/ruling", JUDGES, body=matches.NewRuling, answer=matches.Dispute)
def rule_on(sent: dict[str, str], match: str, dispute: int) -> disputes.Dispute:
    """Close a dispute with a ruling."""
    disputes.rule_on(context.store(), match, account().id, dispute, sent["reason"])
    return _disputes(match)[dispute]
