"""Receipts, whether a log holds, the deal, and erasing."""

from typing import Any

from recorder.access.accounts import JUDGES, MANAGERS
from recorder.errors import RefusedError
from recorder.live.views import seen_by
from recorder.log.actors import takes_part
from recorder.log.current import snapshot
from recorder.log.matches import load_match
from recorder.organising.setup.roster import find_entrant
from recorder.proof import erasing
from recorder.proof.chain import stored_log
from recorder.proof.deals import deal_of
from recorder.proof.receipts import check_receipt, ends_of_asaltos
from recorder.visibility.matches import redact_match
from replay_ui.api.routes import Routes
from replay_ui.presenting.verification import Verification, verification_of
from replay_ui.web import context
from replay_ui.web.access import ANYONE, actor
from replay_ui.words.catalogue import words
from schemas.api import proof
from schemas.api.audiences import ROLES
from schemas.log.receipts import read_receipts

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
    to_come = live.as_it_will_stand().scratch.facts
    steps = seen_by(context.store(), live, actor(), to_come if takes_part(live, actor()) else None).steps
    ends = ends_of_asaltos(steps).items()
    asaltos = [{"asalto": asalto, "receipt": signer.receipt(live.log, entry)} for asalto, entry in ends]
    return {"asaltos": asaltos, "latest": signer.receipt(live.log, steps[-1].seq)}


@route("GET /matches/<match>/verdict", JUDGES, answer=proof.Verification)
def verify(match: str) -> Verification:
    """Check its hashes and replay its moves."""
    return verification_of(stored_log(context.store(), match), context.language(), is_our_own=True)


@route("POST /matches/<match>/receipts/check", JUDGES, body=proof.KeptReceipt, answer=proof.ReceiptCheck)
def check_a_receipt(sent: dict[str, str], match: str) -> dict[str, Any]:
    """Hold the log to a receipt."""
    [receipt, *_] = read_receipts(sent["receipt"])
    finding = check_receipt(receipt, stored_log(context.store(), match))
    return {"finding": finding, "is_this_servers": receipt.key == context.signer().public}


@route("GET /matches/<match>/deal", ROLES, links=True, answer=proof.SeededDeal)
def read_deal(match: str) -> dict[str, Any]:
    """For a judge or the open view, a seeded match's seed and the deal that it gives."""
    stored = load_match(context.store(), match)
    if (seed := redact_match(stored, actor().view).setup.seed) is None:
        raise RefusedError(words("proof.no_seed"))
    deal = deal_of(stored, seed)
    return {"seed": seed, "coin": deal.coin, "shuffles": deal.shuffles, "holds": deal.holds}


@route("GET /matches/<match>/notes", MANAGERS, answer=proof.Notes)
def list_notes(match: str) -> dict[str, Any]:
    """Its free text, which can be erased."""
    return {"notes": erasing.notes_of(context.store(), match)}


@route("DELETE /matches/<match>/notes/<int:entry>", MANAGERS)
def erase_notes(match: str, entry: int) -> None:
    """Erase an entry's free text, for good."""
    erasing.erase_notes(context.store(), match, entry)


@route("DELETE /tournaments/<tournament>/players/<player>/name", MANAGERS, answer=proof.Notes)
def erase_name(tournament: str, player: str) -> dict[str, Any]:
    """Erase a player's name, for good. Gives the notes that still mention it."""
    if not erasing.is_being_erased(context.store(), tournament, player):
        find_entrant(context.store(), tournament, player)
    return {"notes": erasing.erase_player(context.store(), player)}
