"""A live match as another program reads it."""

from typing import NotRequired, TypedDict

from engine.queries.views import JudgeView, judge_view
from recorder.live.choosing import legal_moves
from recorder.live.seats import auto_pass_of
from recorder.live.views import ShownProposal, proposal_shown_to, seen_by, state_of
from recorder.log.actors import Actor, takes_part
from recorder.log.current import LiveMatch
from recorder.log.entries import seed_hash_of
from recorder.log.findings import PermittedMove
from recorder.store.database import Store
from replay_ui.presenting.judging.findings import findings_json
from replay_ui.story.shapes import MatchFinding
from schemas.log.bodies import AutoPass
from schemas.notation.lines.moves import write_move
from schemas.words.phrases import Language


class ReadState(TypedDict):
    """`schemas.api.play.MatchState` describes each key."""

    position: int
    state: JudgeView
    seed_hash: NotRequired[str]
    # For judges.
    findings: NotRequired[list[MatchFinding]]
    dismissed: NotRequired[list[MatchFinding]]
    permitted: NotRequired[list[PermittedMove]]
    # For a seat.
    legal: NotRequired[list[str]]
    legal_is_whole: NotRequired[bool]
    proposal: NotRequired[ShownProposal | None]
    auto_pass: NotRequired[AutoPass]


def state_for(store: Store, live: LiveMatch, reader: Actor, language: Language) -> ReadState:
    seen = seen_by(store, live, reader)
    position = live.position if takes_part(live, reader) else seen.steps[-1].seq
    answer: ReadState = {"position": position, "state": judge_view(state_of(seen))}
    if pledged := seed_hash_of(live.log):
        answer["seed_hash"] = pledged
    if reader.is_judge:
        answer = {**answer, **findings_json(live.as_match(store), language)}
    if reader.seat and live.has_seats:
        moves, answer["legal_is_whole"] = legal_moves(live, reader.seat)
        answer["legal"] = [write_move(move) for move in moves]
        answer["proposal"] = proposal_shown_to(live, reader)
        answer["auto_pass"] = auto_pass_of(live.log, reader.seat)
    return answer
