"""All that a judge needs before them to rule on one dispute."""

from collections.abc import Iterator
from typing import Final, TypedDict, get_args

from engine.facts import AsaltoStarted
from engine.model.rulebook import basis_of, rule_of
from engine.model.terms import PLAYERS, Player
from recorder.judging.evidence import Earlier, cards_in, earlier_rulings, step_at
from recorder.judging.penalties import Penalty, Suggestion, penalties_in, policy_of, suggestions
from recorder.log.current import LiveMatch
from recorder.log.disputes import Dispute, position_given
from recorder.log.matches import Match
from recorder.log.tournaments import players_of
from recorder.replaying.steps import Step
from recorder.replaying.stored import replay_of
from recorder.replaying.whatif import Mark, decided_steps
from recorder.store.database import Store
from replay_ui.presenting.judging.findings import findings_json
from replay_ui.presenting.judging.view import seen_by_a_judge
from replay_ui.story.boards import board_after
from replay_ui.story.frames import frames_between
from replay_ui.story.printed import printed
from replay_ui.story.shapes import FindingStatus, Frame, MatchFinding, PrintedCard, Still, Story, Window
from schemas.notation.explanations import basis, clauses
from schemas.words.phrases import Language, phrase

# How many moves on either side of a dispute count as near it.
NEAR: Final = 3
MOST_FINDINGS: Final = 10
# Rules that nearly every step touches, and so say nothing of a dispute.
_ROUTINE: Final = ("3.1", "3.3", "3.5", "4.2", "9.3")


class ToldStep(TypedDict):
    move: int
    line: str
    # Whether it had been taken out of the record. It is then told as it was played.
    struck: bool
    told: list[str]


class ClosedWindow(Window):
    """A window as it closed, with the move that opened it."""

    move: int


class NamedCard(PrintedCard):
    name: str


class CitedClause(TypedDict):
    rule: str
    basis: str
    text: str


class Evidence(TypedDict):
    # The move in which it happened and, if that is another, the one in which it was noticed.
    steps: list[ToldStep]
    # Those near either move.
    windows: list[ClosedWindow]
    cards: list[NamedCard]
    rules: list[CitedClause]
    findings: list[MatchFinding]
    dismissed: list[MatchFinding]
    # The steps near either move that a reading decided.
    readings: list[Mark]
    # Each player's so far in the tournament, and what the policy would give them next.
    penalties: dict[Player, list[Penalty]]
    suggestions: dict[Player, list[Suggestion]]
    earlier: list[Earlier]
    # The board just after it happened.
    drawing: Still


def _as_it_was_ruled_on(live: LiveMatch, dispute: Dispute) -> tuple[LiveMatch, int, int]:
    """The match before any remedy, and the dispute's two moves in it."""
    live = live.at(dispute.rulings[0].found) if dispute.rulings else live
    line = {entry.seq for entry in live.line}

    def original(seq: int) -> int:
        replaced = live.log[seq].replaces
        return seq if seq in line or replaced is None else original(replaced)

    if given := position_given(live.line, dispute):
        return live, given, given
    return live, original(dispute.happened), original(dispute.noticed)


def _with_struck_moves(live: LiveMatch, happened: int, noticed: int) -> LiveMatch:
    """The match, or if one of the two moves has left its line of play, the match as that move left it."""
    for move in (noticed, happened):
        if move and move not in live.lines:
            live = live.at(move)
    return live


def _windows(frames: list[Frame]) -> Iterator[ClosedWindow]:
    told = [frame for frame in frames if "window" in frame]
    for frame, following in zip(told, [*told[1:], None], strict=False):
        if frame["window"]["closed"] == "open":
            closed = following["window"]["closed"] if following else "open"
            yield {**frame["window"], "move": frame["at"][0], "closed": closed}


def _rules(frames: list[Frame], marks: list[Mark], language: Language) -> list[CitedClause]:
    """The clauses that these frames cite or break, and those of the readings that decided them."""
    cited = {frame["why"] for frame in frames if "why" in frame and frame["rule"] not in _ROUTINE}
    broken = {frame["rule"] for frame in frames if frame["kind"] in get_args(FindingStatus)} - set(map(rule_of, cited))
    readings = {each.reading for each in marks}
    return [
        {"rule": rule_of(each), "basis": basis(each).say(language), "text": phrase(each).say(language)}
        for each in clauses()
        if each in cited or rule_of(each) in broken or basis_of(each) in readings
    ]


def _latest(findings: list[MatchFinding], steps: list[Step], last: int) -> list[MatchFinding]:
    """The last findings of the Asalto up to that move, near or not, since an error is often noticed turns later."""
    later_asaltos = (
        step.seq
        for step in steps
        if step.seq <= last and any(isinstance(fact, AsaltoStarted) and fact.number > 1 for fact in step.facts)
    )
    first = max(later_asaltos, default=0)
    return [each for each in findings if first <= each["entry"] <= last][-MOST_FINDINGS:]


def _marks(match: Match, near: list[int]) -> list[Mark]:
    replay = replay_of(match)
    marks = decided_steps(replay.before(replay.index_of(near[-1] + 1)), near[0])
    return [each for each in marks if each.number in near]


def _still(story: Story, step: int) -> Still:
    """The board after a step, or if that step tells nothing, at the story's end."""
    frames = story["frames"]
    if any(each["at"][0] == step for each in frames):
        frames = [each for each in frames if each["at"][0] <= step]
    return {
        "names": story["names"],
        "frames": [{"at": (0,), "kind": "move", "changes": board_after(frames)}],
        "cards": story["cards"],
        "printed": story["printed"],
        "rules": {},
    }


def evidence_of(store: Store, live: LiveMatch, dispute: Dispute, language: Language) -> Evidence:
    """A dispute's evidence, as it stood when it was ruled on. `live` must be a detached copy, such as a snapshot."""
    standing, happened, noticed = _as_it_was_ruled_on(live, dispute)
    live = _with_struck_moves(standing, happened, noticed)
    seen, match = seen_by_a_judge(store, live), live.as_match(store)
    summary = match.summary
    numbers = [step.seq for step in seen.steps]
    marked = list(dict.fromkeys(step_at(seen.steps, each).seq for each in (happened, noticed)))
    places = [numbers.index(seq) for seq in marked]
    near = [seq for place, seq in enumerate(numbers) if any(abs(place - each) <= NEAR for each in places)]
    story, _ = frames_between(seen, language, near[0], near[-1])
    frames = [frame for frame in story["frames"] if frame["at"][0] >= near[0]]
    at_the_error = [frame for frame in frames if frame["at"][0] == marked[0]]
    marks = _marks(match, near)
    cards = cards_in(seen.steps, step_at(seen.steps, happened))
    rules = _rules(at_the_error, [each for each in marks if each.number == marked[0]], language)
    players, policy = players_of(store, summary.id), policy_of(store, summary.tournament)
    earlier = {player: penalties_in(store, summary.tournament, players[player]) for player in PLAYERS}
    told = findings_json(match, language)
    findings = _latest(told["findings"], seen.steps, near[-1])
    # A judge must read these before answering a question.
    doubted = (name for each in findings if each["entry"] in near for name in each["doubtful"])
    return {
        "steps": [
            {
                "move": seq,
                "line": live.log[seq].line,
                "struck": bool(seq) and seq not in standing.lines,
                "told": [each["text"] for each in frames if each["at"][0] == seq and each["kind"] != "detail"],
            }
            for seq in dict.fromkeys((happened, noticed))
        ],
        "windows": [each for each in _windows(story["frames"]) if each["move"] in near],
        "cards": [{"name": name, **printed(live.cards.specs[name])} for name in dict.fromkeys([*cards, *doubted])],
        "rules": rules,
        "findings": findings,
        "dismissed": _latest(told["dismissed"], seen.steps, near[-1]),
        "readings": marks,
        "penalties": earlier,
        "suggestions": {player: suggestions(policy, earlier[player]) for player in PLAYERS},
        "earlier": earlier_rulings(store, summary, dispute.seq, [each["rule"] for each in rules], cards),
        "drawing": _still(story, marked[0]),
    }
