"""All that a judge needs before them to rule on one dispute."""

from collections.abc import Iterator
from typing import Any, Final, get_args

from engine.facts import AsaltoStarted
from engine.game import foresee
from engine.model.rulebook import basis_of, rule_of
from engine.model.terms import PLAYERS
from recorder.judging.evidence import cards_in, earlier_rulings, step_at
from recorder.judging.penalties import penalties_in, policy_of, suggestions
from recorder.judging.rewind import rewind_plan
from recorder.live.views import seen_by
from recorder.log.actors import Actor
from recorder.log.current import LiveMatch
from recorder.log.disputes import Dispute
from recorder.log.matches import Match
from recorder.log.tournaments import players_of
from recorder.replaying.steps import Step
from recorder.replaying.stored import replay_of
from recorder.replaying.whatif import Mark, decided_steps
from recorder.store.database import Store
from recorder.visibility.matches import Seen
from replay_ui.presenting.findings import findings_json
from replay_ui.story.boards import board_after
from replay_ui.story.frames import frames_between
from replay_ui.story.printed import printed
from replay_ui.story.shapes import FindingStatus, Frame, MatchFinding
from schemas.notation.explanations import basis, clauses
from schemas.words.phrases import Language, phrase

# How many moves on either side of a dispute count as near it.
NEAR: Final = 3
MOST_FINDINGS: Final = 10
_JUDGE: Final = Actor("", "judge", is_staff=True)
# Rules that nearly every step touches, and so say nothing of a dispute.
_ROUTINE: Final = ("3.1", "3.3", "3.5", "4.2", "9.3")


def as_the_table_has_it(store: Store, live: LiveMatch) -> Seen:
    return seen_by(store, live, _JUDGE, None if live.has_seats else foresee(live.game.state).scratch.facts)


def _as_it_was_ruled_on(live: LiveMatch, dispute: Dispute) -> tuple[LiveMatch, int, int]:
    """The match before any remedy, and the dispute's two moves in it."""
    live = live.at(dispute.rulings[0].found) if dispute.rulings else live
    line = {entry.seq for entry in live.line}

    def original(seq: int) -> int:
        replaced = live.log[seq].replaces
        return seq if seq in line or replaced is None else original(replaced)

    first = next((entry for entry in live.line if entry.line), None)
    if not dispute.noticed and first and "hueco" in first.line.partition(";")[0]:
        # A table with no record was given its position after the call.
        return live, first.seq, first.seq
    return live, original(dispute.happened), original(dispute.noticed)


def _windows(frames: list[Frame]) -> Iterator[dict[str, Any]]:
    """Each as it closed, with the move that opened it."""
    told = [frame for frame in frames if "window" in frame]
    for frame, following in zip(told, [*told[1:], None], strict=False):
        if frame["window"]["closed"] == "open":
            closed = following["window"]["closed"] if following else "open"
            yield frame["window"] | {"move": frame["at"][0], "closed": closed}


def _rules(frames: list[Frame], marks: list[Mark], language: Language) -> list[dict[str, str]]:
    cited = {frame["why"] for frame in frames if "why" in frame and frame["rule"] not in _ROUTINE}
    broken = {frame["rule"] for frame in frames if frame["kind"] in get_args(FindingStatus)} - set(map(rule_of, cited))
    readings = {each.reading for each in marks}
    return [
        {"rule": rule_of(each), "basis": basis(each).say(language), "text": phrase(each).say(language)}
        for each in clauses()
        if each in cited or rule_of(each) in broken or basis_of(each) in readings
    ]


def _findings(match: Match, steps: list[Step], last: int, language: Language) -> dict[str, list[MatchFinding]]:
    """Those of the Asalto so far, since an error is often noticed turns later."""
    later_asaltos = (
        step.seq
        for step in steps
        if step.seq <= last and any(isinstance(fact, AsaltoStarted) and fact.number > 1 for fact in step.facts)
    )
    first, told = max(later_asaltos, default=0), findings_json(match, language)
    return {
        key: [each for each in told[key] if first <= each["entry"] <= last][-MOST_FINDINGS:]
        for key in ("findings", "dismissed")
    }


def _marks(store: Store, live: LiveMatch, first: int, last: int) -> list[Mark]:
    replay = replay_of(live.as_match(store))
    return decided_steps(replay.before(replay.index_of(last + 1)), first)


def evidence_of(store: Store, live: LiveMatch, dispute: Dispute, language: Language) -> dict[str, Any]:
    """`live` must be detached."""
    live, happened, noticed = _as_it_was_ruled_on(live, dispute)
    seen, summary = as_the_table_has_it(store, live), live.as_match(store).summary
    numbers = [step.seq for step in seen.steps]
    marked = list(dict.fromkeys(step_at(seen.steps, each).seq for each in (happened, noticed)))
    places = [numbers.index(seq) for seq in marked]
    near = [seq for place, seq in enumerate(numbers) if any(abs(place - each) <= NEAR for each in places)]
    story, boards = frames_between(seen, language, near[0], near[-1])
    frames = [frame for frame in story["frames"] if frame["at"][0] >= near[0]]
    at_the_error = [frame for frame in frames if frame["at"][0] == marked[0]]
    marks = [each for each in _marks(store, live, near[0], near[-1]) if each.number in near]
    cards = cards_in(seen.steps, step_at(seen.steps, happened))
    rules = _rules(at_the_error, [each for each in marks if each.number == marked[0]], language)
    players, policy = players_of(store, summary.id), policy_of(store, summary.tournament)
    earlier = {player: penalties_in(store, summary.tournament, players[player]) for player in PLAYERS}
    told = _findings(live.as_match(store), seen.steps, near[-1], language)
    # A judge must read these before answering a question.
    doubted = (name for each in told["findings"] if each["entry"] in near for name in each["doubtful"])
    board = board_after([each for each in story["frames"] if each["at"][0] <= marked[0] or marked[0] not in boards])
    return {
        "steps": [
            {
                "move": seq,
                "line": live.lines.get(seq, ""),
                "told": [each["text"] for each in frames if each["at"][0] == seq and each["kind"] != "detail"],
            }
            for seq in marked
        ],
        "windows": [each for each in _windows(story["frames"]) if each["move"] in near],
        "cards": [{"name": name} | printed(live.cards.specs[name]) for name in dict.fromkeys([*cards, *doubted])],
        "rules": rules,
        **told,
        "readings": marks,
        "penalties": earlier,
        "suggestions": {player: suggestions(policy, earlier[player]) for player in PLAYERS},
        "earlier": earlier_rulings(store, summary, dispute.seq, [each["rule"] for each in rules], cards),
        "drawing": story | {"frames": [{"at": [0], "kind": "move", "changes": board}], "rules": {}},
    }


def plan_of(store: Store, live: LiveMatch, before: int, language: Language) -> dict[str, Any]:
    """The rewind planner's answer, in words."""
    seen = as_the_table_has_it(store, live)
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
