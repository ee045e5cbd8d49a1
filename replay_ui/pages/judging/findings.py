"""A match's findings, where a judge dismisses one or takes that back."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recorder.access.accounts import JUDGES
from recorder.judging import dismissing
from recorder.log.appending import by_judge
from recorder.log.current import snapshot
from recorder.log.findings import permissions_in
from replay_ui.pages.forms import asked_step, or_the_page_again
from replay_ui.story.findings import stored_json
from replay_ui.web import context
from replay_ui.web.access import account, allow
from schemas.api.forms import LONGEST_NOTE, DismissalForm, FindingForm
from schemas.words.errors import InputError

blueprint = Blueprint("findings", __name__)


def _page(match: str, problem: InputError | None = None, sent: dict[str, Any] | None = None) -> str:
    live = snapshot(context.store(), match)
    stored = live.as_match(context.store())
    return render_template(
        "staff/judging/findings.html",
        summary=stored.summary,
        findings=[stored_json(each, context.language()) for each in stored.findings()],
        permitted=permissions_in(stored.line),
        lines=live.lines,
        at=asked_step(),
        problem=problem,
        sent=sent or {},
        longest=LONGEST_NOTE,
    )


def _do(match: str, act: Callable[..., None], sent: dict[str, Any]) -> ResponseReturnValue:
    asking = by_judge(match, account().id, sent.pop("client_id", ""))
    anchor = f"f{sent['entry']}-{sent['rule']}-{sent.get('player', '')}"
    onward = url_for("findings.index", match=match, at=sent["entry"], _anchor=anchor)
    return or_the_page_again(
        lambda: act(context.store(), asking, **sent), lambda error: _page(match, error, sent), onward
    )


@blueprint.get("/matches/<match>/findings")
@allow(JUDGES)
def index(match: str) -> str:
    return _page(match)


@blueprint.post("/matches/<match>/findings/dismiss")
@allow(JUDGES)
def dismiss(match: str) -> ResponseReturnValue:
    return _do(match, dismissing.dismiss, DismissalForm().load(request.form))


@blueprint.post("/matches/<match>/findings/reinstate")
@allow(JUDGES)
def reinstate(match: str) -> ResponseReturnValue:
    return _do(match, dismissing.reinstate, FindingForm().load(request.form))
