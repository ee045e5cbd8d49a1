"""What anyone may open."""

from flask import Blueprint, render_template

from recorder.access.accounts import has_accounts
from replay_ui.web import context
from replay_ui.web.access import ANYONE, allow
from replay_ui.words.rules import rules_text

blueprint = Blueprint("public", __name__)


@blueprint.get("/rules")
@allow(ANYONE)
def rules() -> str:
    return render_template("shared/rules.html", rules=rules_text(context.language()))


@blueprint.get("/healthz")
@allow(ANYONE)
def healthz() -> dict[str, str]:
    has_accounts(context.store())
    return {"status": "ok"}
