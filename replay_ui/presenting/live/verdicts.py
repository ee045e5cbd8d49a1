"""What a scratch board is told of the lines that it tried."""

from collections.abc import Iterator
from typing import Any

from engine.facts import AS_SEEN
from engine.model.rulebook import rule_of, rule_order
from engine.queries.views import judge_view
from recorder.judging.scratch import Trial
from recorder.log.actors import Actor
from recorder.store.database import Store
from replay_ui.presenting.live.scene import table_scene
from schemas.notation.explanations import explain_breach
from schemas.words.phrases import Language


def _verdicts(trial: Trial, language: Language) -> Iterator[dict[str, Any]]:
    for each in trial.tried:
        broken = [{"rule": one.rule, "message": explain_breach(one).say(language)} for one in each.broken]
        rules = {rule_of(fact.why) for fact in each.facts or () if fact.why != AS_SEEN}
        yield {"broken": broken, "rules": sorted(rules, key=rule_order), "played": each.facts is not None}


def trial_json(store: Store, trial: Trial, reader: Actor, language: Language) -> dict[str, Any]:
    scene = table_scene(store, trial.match, reader, language)
    return {"verdicts": _verdicts(trial, language), "state": judge_view(trial.match.game.state), "drawing": scene}
