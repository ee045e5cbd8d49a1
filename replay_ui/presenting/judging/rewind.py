"""The rewind planner's answer, in words."""

from typing import TypedDict

from engine.model.terms import Player
from recorder.judging.rewind import rewind_plan
from recorder.log.current import LiveMatch
from recorder.store.database import Store
from replay_ui.presenting.judging.view import seen_by_a_judge
from schemas.words.phrases import Language


class MoveToUndo(TypedDict):
    """A move, and what must be done on the table to take it back."""

    move: int
    line: str
    tasks: list[str]


class ToldPlan(TypedDict):
    moves: list[MoveToUndo]
    # What each player has seen since, and cannot be made to forget.
    learned: dict[Player, list[str]]
    can_reshuffle: bool


def plan_of(store: Store, live: LiveMatch, before: int, language: Language) -> ToldPlan:
    """What it takes to go back to before a move."""
    seen = seen_by_a_judge(store, live)
    plan, lines = rewind_plan(seen.setup, seen.steps, seen.heading.names, before), live.lines
    return {
        "moves": [
            {"move": each.move, "line": lines[each.move], "tasks": [task.say(language) for task in each.tasks]}
            for each in plan.moves
            if each.move in lines
        ],
        "learned": {player: [each.say(language) for each in found] for player, found in plan.learned.items()},
        "can_reshuffle": live.has_seats,
    }
