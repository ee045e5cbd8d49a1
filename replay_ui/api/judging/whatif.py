"""A judge's questions of a match. None of them changes it."""

from collections.abc import Iterator
from typing import Any

from engine.facts import AS_SEEN
from engine.model.rulebook import rule_of, rule_order
from engine.queries.views import judge_view
from recorder.access.accounts import JUDGES
from recorder.judging.scratch import Trial, try_lines
from recorder.log.appending import by_judge
from recorder.log.current import snapshot
from recorder.replaying.stored import replay_of
from recorder.replaying.whatif import decided_steps
from replay_ui.api.routes import Routes
from replay_ui.presenting.judging.comparison import Comparison, comparison
from replay_ui.presenting.judging.rewind import ToldPlan, plan_of
from replay_ui.presenting.live.scene import table_scene
from replay_ui.web import context
from replay_ui.web.access import account, actor
from replay_ui.web.security import takes_files
from schemas.api import whatif
from schemas.notation.explanations import explain_breach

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


def _verdicts(trial: Trial) -> Iterator[dict[str, Any]]:
    for each in trial.tried:
        broken = [{"rule": one.rule, "message": explain_breach(one).say(context.language())} for one in each.broken]
        rules = {rule_of(fact.why) for fact in each.facts or () if fact.why != AS_SEEN}
        yield {"broken": broken, "rules": sorted(rules, key=rule_order), "played": each.facts is not None}


@route("POST /matches/<match>/scratch", JUDGES, body=whatif.Trial, answer=whatif.Tried)
@takes_files
def try_moves(sent: dict[str, Any], match: str) -> dict[str, Any]:
    """Whether moves are legal at some point, why, and what they would do."""
    live = snapshot(context.store(), match, sent.get("before", 0))
    trial = try_lines(live, by_judge(match, account().id), sent["lines"], sent.get("readings", {}))
    scene = table_scene(context.store(), trial.match, actor(), context.language())
    return {"verdicts": _verdicts(trial), "state": judge_view(trial.match.game.state), "drawing": scene}


@route("GET /matches/<match>/rewind", JUDGES, query=whatif.FromStep, answer=whatif.Plan)
def plan_rewind(query: dict[str, int], match: str) -> ToldPlan:
    """What must be undone on the table to go back to before a move, and what each player has learned since."""
    return plan_of(context.store(), snapshot(context.store(), match), max(1, query["step"]), context.language())
