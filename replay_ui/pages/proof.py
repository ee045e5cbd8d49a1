"""A match's proof: whether its log holds, its receipts and its deal, and the files that it can become."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recorder.access.accounts import JUDGES, MANAGERS
from recorder.access.links import follow_link
from recorder.errors import NotFoundError, UnfinishedError
from recorder.log.entries import seed_hash_of
from recorder.log.matches import load_match
from recorder.log.summaries import find_match
from recorder.log.tournaments import players_of
from recorder.proof import erasing
from recorder.proof.chain import stored_log
from recorder.proof.deals import deal_of
from recorder.proof.receipts import check_receipt, ends_of_asaltos
from recorder.regression.exporting import CaseScope
from recorder.visibility.matches import redact_match
from replay_ui.presenting.verification import receipt_words, verification_of
from replay_ui.web import context
from replay_ui.web.access import ANYONE, account, allow
from replay_ui.web.downloads import match_download
from schemas.api.audiences import View
from schemas.api.forms import CaseForm, ErasureForm, ProofForm
from schemas.log.entries import digest
from schemas.log.log_files import RawLog
from schemas.log.receipts import read_receipts
from schemas.words.errors import InputError

blueprint = Blueprint("proof", __name__)


def _receipts_checked(text: str, log: RawLog, is_judge: bool) -> list[tuple[bool, str]]:
    own, language, told = context.signer().public, context.language(), []
    try:
        receipts = read_receipts(text) if text else []
    except InputError as error:
        return [(False, error.reason.say(language))]
    for receipt in receipts:
        # With a key of their own, anybody could ask how long the log is, and so whether there is a private dispute.
        finding = check_receipt(receipt, log) if is_judge or receipt.key == own else "other_key"
        told.append((finding == "holds", receipt_words(receipt, finding, own).say(language)))
    return told


def _proof(match: str, view: View, turns_behind: int = 0) -> dict[str, Any]:
    store, asked, signer = context.store(), ProofForm().load(request.args), context.signer()
    log = stored_log(store, match)
    verification = verification_of(log, context.language(), is_our_own=True)
    values: dict[str, Any] = {
        "summary": find_match(store, match),
        "view": view,
        "verification": verification,
        "key": signer.public,
    }
    values |= {"asked": asked, "checked": _receipts_checked(asked["receipt"], log, view == "judge")}
    if verification.result == "altered":
        return values
    stored = load_match(store, match)
    seen = redact_match(stored, view, turns_behind)
    ends, last, seed = ends_of_asaltos(seen.steps), seen.steps[-1].seq, seen.setup.seed
    signed = [*ends.items(), *[(0, last)] * (last not in ends.values())]
    values |= {"receipts": [(asalto, signer.receipt(stored.log, entry)) for asalto, entry in signed]}
    values |= {"pledge": seed_hash_of(stored.log), "disputes": stored.disputes if view == "judge" else []}
    if seed is not None:
        values |= {"seed": seed, "seed_hash": digest(seed), "deal": deal_of(stored, seed)}
    return values | {"asaltos": sorted({*ends, max(ends, default=0) + (not stored.summary.winner)} - {0})}


@blueprint.get("/s/<token>/proof")
@allow(ANYONE)
def by_link(token: str) -> str:
    link = follow_link(context.store(), token)
    values = _proof(link.match, link.view, link.turns_behind)
    return render_template("viewer/proof.html", back=url_for("links.show", token=token), **values)


@blueprint.get("/matches/<match>/proof")
@allow(JUDGES)
def as_judge(match: str) -> str:
    values = _proof(match, "judge")
    if account().manages(values["summary"].tournament) and values["verification"].result != "altered":
        values |= {"notes": erasing.notes_of(context.store(), match), "may_erase": True}
        values |= {"is_unfinished": bool(erasing.unfinished(context.store()))}
    return render_template("viewer/proof.html", back=url_for("matches.show", match=match), **values)


@blueprint.get("/matches/<match>/test")
@allow(JUDGES)
def case(match: str) -> Response:
    return match_download(match, "test", scope=CaseScope(**CaseForm().load(request.args)))


@blueprint.get("/matches/<match>/log")
@allow(JUDGES)
def log(match: str) -> Response:
    return match_download(match, "log")


@blueprint.post("/matches/<match>/erase")
@allow(MANAGERS)
def erase(match: str) -> ResponseReturnValue:
    store, form = context.store(), ErasureForm().load(request.form)
    # The page says what is unfinished, and a second tap finds its note already gone.
    with suppress(UnfinishedError, NotFoundError):
        if form["finish"]:
            erasing.finish_erasing(store)
        elif "seat" in form:
            erasing.erase_player(store, players_of(store, match)[form["seat"]])
        else:
            erasing.erase_notes(store, match, form["entry"], form["key"])
    return redirect(url_for("proof.as_judge", match=match, _anchor="erase"), 303)
