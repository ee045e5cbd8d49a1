"""Reading a match's findings, and dismissing them."""

from typing import Any

from recorder.access.accounts import JUDGES
from recorder.judging import dismissing
from recorder.log.appending import by_judge
from recorder.log.current import snapshot
from replay_ui.api.routes import Routes
from replay_ui.presenting.judging.findings import MatchFindings, findings_json
from replay_ui.web import context
from replay_ui.web.access import account
from schemas.api import findings

route = Routes("findings", "Reading a match's findings, and dismissing them")


def _findings(match: str) -> MatchFindings:
    return findings_json(snapshot(context.store(), match).as_match(context.store()), context.language())


@route("GET /matches/<match>/findings", JUDGES, answer=findings.Findings)
def list_findings(match: str) -> MatchFindings:
    """Those that count, those that were dismissed, and the moves that a card permitted."""
    return _findings(match)


@route("POST /matches/<match>/findings/dismiss", JUDGES, body=findings.NewDismissal, answer=findings.Findings)
def dismiss_finding(sent: dict[str, Any], match: str) -> MatchFindings:
    """Dismiss one, with a reason. It stays on record, and no longer counts."""
    dismissing.dismiss(context.store(), by_judge(match, account().id, sent.pop("client_id", "")), **sent)
    return _findings(match)


@route("POST /matches/<match>/findings/reinstate", JUDGES, body=findings.WhichFinding, answer=findings.Findings)
def reinstate_finding(sent: dict[str, Any], match: str) -> MatchFindings:
    """Take a dismissal back."""
    dismissing.reinstate(context.store(), by_judge(match, account().id, sent.pop("client_id", "")), **sent)
    return _findings(match)
