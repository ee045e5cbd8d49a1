"""A match's findings, where a judge dismisses one or takes that back."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recorder.access.accounts import JUDGES
from recorder.judging import dismissing
from recorder.log.appending import by_judge
from recorder.log.current import snapshot
from recorder.log.findings import permissions_in
from recorder.store.stamps import new_id
from replay_ui.story.findings import stored_json
from replay_ui.web import context
from replay_ui.web.access import account, allow
from schemas.api.forms import LONGEST_NOTE, DismissalForm, FindingForm, StepForm
from schemas.words.errors import InputError

blueprint = Blueprint("findings", __name__)


def _page(match: str, problem: InputError | None = None, sent: dict[str, Any] | None = None) -> str:
    live = snapshot(context.store(), match)
    stored = live.as_match(context.store())
    return render_template(
        "staff/judging/findings.html",
        summary=stored.summary,
        findings=[stored_json(each, context.language()) for each in stored.findings()],
        permitted=permissions_in(stored.entries),
        lines=live.lines,
        at=StepForm().load(request.args)["at"],
        problem=problem,
        sent=sent or {},
        new_id=new_id,
        longest=LONGEST_NOTE,
    )


def _or_the_page_again(match: str, act: Callable[..., None], sent: dict[str, Any]) -> ResponseReturnValue:
    """A refusal keeps the reason that the judge had typed."""
    try:
        act(context.store(), by_judge(match, account().id, sent.pop("client_id", "")), **sent)
    except InputError as error:
        return _page(match, error, sent), 422
    anchor = f"f{sent['entry']}-{sent['rule']}-{sent.get('player', '')}"
    return redirect(url_for("findings.index", match=match, at=sent["entry"], _anchor=anchor), 303)


@blueprint.get("/matches/<match>/findings")
@allow(JUDGES)
def index(match: str) -> str:
    return _page(match)


@blueprint.post("/matches/<match>/findings/dismiss")
@allow(JUDGES)
def dismiss(match: str) -> ResponseReturnValue:
    return _or_the_page_again(match, dismissing.dismiss, DismissalForm().load(request.form))


@blueprint.post("/matches/<match>/findings/reinstate")
@allow(JUDGES)
def reinstate(match: str) -> ResponseReturnValue:
    return _or_the_page_again(match, dismissing.reinstate, FindingForm().load(request.form))
