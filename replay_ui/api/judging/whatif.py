"""A judge's questions of a match. None of them changes it."""

from typing import Any

from recorder.access.accounts import JUDGES
from recorder.judging.scratch import try_lines
from recorder.log.appending import by_judge
from recorder.log.current import snapshot
from recorder.replaying.stored import replay_of
from recorder.replaying.whatif import decided_steps
from replay_ui.api.routes import Routes
from replay_ui.presenting.judging.comparison import Comparison, comparison
from replay_ui.presenting.judging.rewind import ToldPlan, plan_of
from replay_ui.presenting.live.verdicts import trial_json
from replay_ui.web import context
from replay_ui.web.access import account, actor
from replay_ui.web.security import takes_files
from schemas.api import whatif

route = Routes("whatif", "Other readings, trial moves and the rewind planner")


@route("GET /matches/<match>/readings", JUDGES, query=whatif.FromStep, answer=whatif.Marks)
def list_decided_steps(query: dict[str, int], match: str) -> dict[str, Any]:
    """The steps that a reading decided."""
    store = context.store()
    return {"marks": decided_steps(replay_of(snapshot(store, match).as_match(store)), query["step"])}


@route("POST /matches/<match>/whatif", JUDGES, body=whatif.Question, answer=whatif.Comparison)
def compare_readings(sent: dict[str, Any], match: str) -> Comparison:
    """Follow the recorded moves under other readings, as far as they stay legal."""
    stored = snapshot(context.store(), match).as_match(context.store())
    return comparison(replay_of(stored), stored.summary.heading, sent["readings"], sent["start"], context.language())


@route("POST /matches/<match>/scratch", JUDGES, body=whatif.Trial, answer=whatif.Tried)
@takes_files
def try_moves(sent: dict[str, Any], match: str) -> dict[str, Any]:
    """Whether moves are legal at some point, why, and what they would do."""
    live = snapshot(context.store(), match, sent.get("before", 0))
    trial = try_lines(live, by_judge(match, account().id), sent["lines"], sent.get("readings", {}))
    return trial_json(context.store(), trial, actor(), context.language())


@route("GET /matches/<match>/rewind", JUDGES, query=whatif.FromStep, answer=whatif.Plan)
def plan_rewind(query: dict[str, int], match: str) -> ToldPlan:
    """What must be undone on the table to go back to before a move, and what each player has learned since."""
    return plan_of(context.store(), snapshot(context.store(), match), max(1, query["step"]), context.language())
