"""Calls, disputes, rulings and appeals."""

from typing import Any

from recorder.access.accounts import JUDGES, MANAGERS
from recorder.judging import hearings, rulings
from recorder.log.current import snapshot
from recorder.log.disputes import Dispute, disputes_in, find_dispute
from recorder.organising.rounds import opening
from recorder.organising.rounds.lookup import Answers
from recorder.organising.rounds.opening import NewMatch
from recorder.store.stamps import timestamp
from replay_ui.api.routes import Routes
from replay_ui.presenting.judging.evidence import Evidence, evidence_of
from replay_ui.web import context
from replay_ui.web.access import SIGNED_IN, account
from replay_ui.web.security import takes_files
from schemas.api import judging

route = Routes("disputes", "Calls, disputes, rulings and appeals")

_ONE = "/matches/<match>/disputes/<int:dispute>"


def _dispute(match: str, dispute: int) -> Dispute:
    return find_dispute(disputes_in(context.store(), match), dispute)


@route("GET /calls", SIGNED_IN, answer=judging.Calls)
def list_calls() -> dict[str, Any]:
    """The open disputes of every tournament that the account judges, the longest waiting first."""
    return {"calls": hearings.open_calls(context.store(), account()), "now": timestamp()}


@route("POST /tournaments/<tournament>/calls", JUDGES, body=judging.NewCall, answer=judging.OpenedCall, status=201)
def call_at_table(sent: dict[str, Any], tournament: str) -> dict[str, Any]:
    """Open a dispute at a table, or join the one that waits there. Its match is made if it has none."""
    answers = Answers(sent.pop("table", ""))
    match, dispute = opening.call_at_table(context.store(), account(), tournament, NewMatch(**sent), answers)
    return {"match": match, "dispute": dispute}


@route("GET /matches/<match>/disputes", JUDGES, answer=judging.Disputes)
def list_disputes(match: str) -> dict[str, Any]:
    """Its disputes, oldest first."""
    return {"disputes": disputes_in(context.store(), match)}


@route("POST /matches/<match>/disputes", JUDGES, body=judging.NewDispute, answer=judging.Dispute, status=201)
def open_dispute(sent: dict[str, Any], match: str) -> Dispute:
    """Mark a move as disputed."""
    return _dispute(match, hearings.open_dispute(context.store(), match, account().id, **sent))


@route(f"PATCH {_ONE}", JUDGES, body=judging.Hearing, answer=judging.Dispute)
def hear(sent: dict[str, Any], match: str, dispute: int) -> Dispute:
    """Move its marks, or keep a note or a player's account."""
    hearings.hear(context.store(), match, account().id, dispute, **sent)
    return _dispute(match, dispute)


@route(f"GET {_ONE}/evidence", JUDGES, answer=judging.Evidence)
def read_evidence(match: str, dispute: int) -> Evidence:
    """All that the dispute's page gathers, as it stood when it was ruled on."""
    return evidence_of(context.store(), snapshot(context.store(), match), _dispute(match, dispute), context.language())


@route(f"POST {_ONE}/ruling", JUDGES, body=judging.NewRuling, answer=judging.Dispute)
@takes_files
def rule_on(sent: rulings.NewRuling, match: str, dispute: int) -> Dispute:
    """Close it, with any remedies and penalties: all or nothing."""
    rulings.rule_on(context.store(), match, account().id, dispute, sent)
    return _dispute(match, dispute)


@route(f"POST {_ONE}/appeal", MANAGERS, body=judging.NewAppeal, answer=judging.Dispute)
@takes_files
def decide_appeal(sent: rulings.NewRuling, match: str, dispute: int) -> Dispute:
    """Uphold, amend or overturn its ruling. Only what is named falls."""
    rulings.rule_on(context.store(), match, account().id, dispute, sent)
    return _dispute(match, dispute)
