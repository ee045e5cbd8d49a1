"""Both readings side by side."""

from dataclasses import asdict

from flask import Blueprint, render_template, request

from recorder.access.accounts import JUDGES
from recorder.log.current import snapshot
from recorder.replaying.stored import replay_of
from replay_ui.pages.forms import asked_step, dispute_to_return_to
from replay_ui.presenting.judging.comparison import comparison
from replay_ui.presenting.templating import script_words
from replay_ui.web import context
from replay_ui.web.access import allow
from replay_ui.words.rules import rules_text
from schemas.api.forms import move_of
from schemas.notation.values import read_reading_values

blueprint = Blueprint("whatif", __name__)


@blueprint.get("/matches/<match>/compare")
@allow(JUDGES)
def compare(match: str) -> str:
    store, language, at = context.store(), context.language(), asked_step()
    live, start = snapshot(store, match), move_of(at or "0")
    stored, changes = live.as_match(store), read_reading_values(",".join(request.args.getlist("reading")))
    compared = changes and comparison(replay_of(stored), stored.summary.heading, changes, start, language)
    return render_template(
        "staff/judging/compare.html",
        summary=stored.summary,
        start=start,
        dispute=dispute_to_return_to(match),
        changes=changes,
        in_force=asdict(live.before(max(1, start)).game.state.readings),
        readings=rules_text(language).readings,
        data=compared and compared | {"words": script_words(language, "ui.", "compare.") | {"hint": ""}},
    )
