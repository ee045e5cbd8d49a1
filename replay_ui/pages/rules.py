from flask import Blueprint, render_template

from replay_ui.pages import context
from replay_ui.rules_text import rules_text

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def index() -> str:
    return render_template("rules.html", rules=rules_text(context.language()))
