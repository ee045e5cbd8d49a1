"""Recording a match at a table, and playing one from a seat."""

from functools import partial
from typing import Any

from recorder.live import calls, moves, permissions, seats
from recorder.live.correcting import corrections, undoing
from recorder.live.roles import require_seat
from recorder.live.views import lists_shown_to, recorded_lines
from recorder.log.appending import Appended, Request, require_fresh
from recorder.log.current import current, snapshot
from replay_ui.api.errors import line_json, problem_json
from replay_ui.api.routes import Routes
from replay_ui.presenting.live.catalogue import CardCatalogue, catalogue_for
from replay_ui.presenting.live.scene import table_scene
from replay_ui.presenting.live.seat_options import seat_choice, seat_options
from replay_ui.web import context
from replay_ui.web.access import actor
from replay_ui.web.security import takes_files
from replay_ui.web.serving import is_move
from schemas.api import play
from schemas.api.audiences import ROLES

route = Routes("play", "Recording and playing a match")
_appends = partial(route, audience=ROLES, links=True, answer=play.Receipt)


def _request(sent: dict[str, Any], match: str) -> Request:
    return Request(match, actor(), sent.get("client_id", ""), sent.get("after"))


def _changes(sent: dict[str, Any]) -> list[corrections.Change]:
    return [corrections.Change(**each) for each in sent.get("changes", ())]


@route("GET /matches/<match>/moves", ROLES, links=True, answer=play.RecordedLines)
def list_moves(match: str) -> dict[str, Any]:
    """The line of play, with what was struck from it."""
    with current(context.store(), match) as live:
        return {"position": live.position, "moves": [line_json(each) for each in recorded_lines(live, actor())]}


@_appends("POST /matches/<match>/moves", body=play.NewMove)
@is_move
def record_move(sent: dict[str, Any], match: str) -> Appended:
    """Record a line. On paper an illegal one is kept, as a finding; from a seat it is refused."""
    return moves.record_move(context.store(), _request(sent, match), sent["line"])


@_appends("POST /matches/<match>/undo", body=play.Undo)
@is_move
def undo(sent: dict[str, Any], match: str) -> Appended:
    """Undo the last move or correction of a paper match, or strike its last `count` moves."""
    return undoing.undo(context.store(), _request(sent, match), sent.get("count"))


@route("POST /matches/<match>/corrections/preview", ROLES, links=True, body=play.CorrectionTrial, answer=play.Problems)
@takes_files
def preview_correction(sent: dict[str, Any], match: str) -> dict[str, Any]:
    """The moves that a correction would break, or else all that would come out otherwise. Nothing is stored."""
    store, request, until = context.store(), _request(sent, match), sent.get("before")
    preview = corrections.preview_correction(store, request, _changes(sent), sent.get("card"), until)
    answer = {"problems": map(problem_json, preview.problems), "outcomes": context.said(preview.outcomes)}
    return answer | ({"drawing": table_scene(store, preview.match, actor(), context.language())} if until else {})


@_appends("POST /matches/<match>/corrections", body=play.Correction)
@takes_files
def correct(sent: dict[str, Any], match: str) -> Appended:
    """Change earlier moves or an added card of a paper match, and play the later ones again: all or nothing."""
    return corrections.correct(context.store(), _request(sent, match), _changes(sent), sent.get("card"))


@_appends("POST /matches/<match>/permissions", body=play.Permission)
def permit_move(sent: dict[str, Any], match: str) -> Appended:
    """Say that a card allows a recorded move of a paper match, which is corrected to end with `por` and that card."""
    return permissions.permit(context.store(), _request(sent, match), sent["entry"], sent["card"])


@_appends("POST /matches/<match>/calls", body=play.TableCall)
@is_move
def call_judge(sent: dict[str, Any], match: str) -> Appended:
    """Call a judge, which opens a dispute at the latest move, or at the one that the caller saw."""
    said = {name: sent[name] for name in ("note", "at", "earlier") if name in sent}
    return calls.call_judge(context.store(), _request(sent, match), **said)


@route("GET /matches/<match>/cards", ROLES, links=True, answer=play.Cards)
def list_cards(match: str) -> CardCatalogue:
    """The cards that a line can name, with the columns of a card file."""
    with current(context.store(), match) as live:
        reader = actor()
    return catalogue_for(live, reader, context.language())


@_appends("POST /matches/<match>/cards", body=play.NewCard)
def add_card(sent: dict[str, Any], match: str) -> Appended:
    """Add a card that the card file lacks, to this paper match only. Given again, it is corrected."""
    return corrections.add_card(context.store(), _request(sent, match), sent["card"], sent.get("unless_played", False))


@route("GET /matches/<match>/lists", ROLES, links=True, answer=play.DeckLists)
def read_lists(match: str) -> dict[str, Any]:
    """Both deck lists for staff, their own for a seat, and none for a table's link."""
    with current(context.store(), match) as live:
        return {"lists": lists_shown_to(live, actor())}


@route("GET /matches/<match>/choices", ROLES, links=True, query=play.ChoiceQuery, answer=play.Choice)
def read_choice(query: dict[str, Any], match: str) -> dict[str, Any]:
    """A seat's moves, one choice at a time. Follow an option's `path` until one has none, and send its `line`."""
    live, language = snapshot(context.store(), match), context.language()
    seat = require_seat(live, actor())
    require_fresh(live, query.get("after"))
    if path := query.get("path"):
        choice = seat_choice(live, seat, [int(each) for each in path.split(".")], language)
        return {**choice, "position": live.position}
    por = live.cards.name(query["por"]) if query.get("por") else ""
    return {"asks": "move", "options": seat_options(live, seat, language, por), "position": live.position}


@_appends("POST /matches/<match>/auto-pass", body=play.AutoPass)
def set_auto_pass(sent: dict[str, Any], match: str) -> Appended:
    """Choose which windows a seat passes without being asked."""
    return seats.set_auto_pass(context.store(), _request(sent, match), sent["choice"])


@_appends("POST /matches/<match>/proposals/<int:proposal>", body=play.ProposalAnswer)
@is_move
def answer_proposal(sent: dict[str, Any], match: str, proposal: int) -> Appended:
    """Accept or reject the other seat's effects by hand or its move `por` a card, or take back one's own."""
    return seats.answer_proposal(context.store(), _request(sent, match), proposal, sent["accept"])
