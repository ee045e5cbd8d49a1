"""Receipts, and whether a log holds."""

from typing import Any

from engine.game import foresee
from recorder.accounts import JUDGES
from recorder.live.actors import takes_part
from recorder.live.current import snapshot
from recorder.live.views import seen_by
from recorder.proof.chain import stored_log
from recorder.proof.receipts import ends_of_asaltos
from replay_ui.api.routes import Routes
from replay_ui.pages import context
from replay_ui.pages.access import ANYONE, actor
from replay_ui.proof.verdicts import Verdict, verdict_of
from schemas.api import proof
from schemas.audiences import ROLES

route = Routes("proof", "Receipts, and whether a log holds")


@route("GET /key", ANYONE, answer=proof.Key)
def read_key() -> dict[str, str]:
    """The public key that signs this server's receipts."""
    return {"key": context.signer().public}


@route("GET /matches/<match>/receipts", ROLES, links=True, answer=proof.Receipts)
def list_receipts(match: str) -> dict[str, Any]:
    """One for the end of each Asalto, and one for the latest move that the reader can see."""
    live, signer = snapshot(context.store(), match), context.signer()
    # At a table, nobody records that the last blow went unanswered.
    to_come = [] if live.has_seats else foresee(live.game.state).scratch.facts
    steps = seen_by(context.store(), live, actor(), to_come if takes_part(live, actor()) else None).steps
    ends = ends_of_asaltos(steps).items()
    asaltos = [{"asalto": asalto, "receipt": signer.receipt(live.log, entry)} for asalto, entry in ends]
    return {"asaltos": asaltos, "latest": signer.receipt(live.log, steps[-1].seq)}


@route("GET /matches/<match>/verdict", JUDGES, answer=proof.Verification)
def verify(match: str) -> Verdict:
    """Check its hashes and replay its moves."""
    return verdict_of(stored_log(context.store(), match), context.language(), is_our_own=True)
