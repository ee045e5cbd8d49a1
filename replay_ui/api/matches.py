"""Finding, making and reading matches."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import partial
from typing import Any, Final

from flask import Response

from engine.model.terms import PLAYERS
from recorder.access.search import Query, search
from recorder.errors import ForbiddenError
from recorder.live.roles import is_closed
from recorder.live.views import seen_by
from recorder.log.actors import Actor
from recorder.log.current import LiveMatch, current
from recorder.log.summaries import Summary, find_match
from recorder.organising.rounds.lookup import Answers
from recorder.organising.rounds.opening import NewMatch, open_match
from recorder.regression.exporting import CaseScope
from recorder.store.database import Store
from replay_ui.api.links import new_link_json
from replay_ui.api.routes import Routes
from replay_ui.presenting.live.scene import scene_of
from replay_ui.presenting.live.state import state_for
from replay_ui.story.frames import frames_from
from replay_ui.story.shapes import MatchStory
from replay_ui.story.versions import versioned
from replay_ui.web import context
from replay_ui.web.access import SIGNED_IN, account, actor
from replay_ui.web.downloads import match_download
from replay_ui.web.security import takes_files
from replay_ui.web.serving import Watched, is_poll, watch
from schemas.api import matches, play
from schemas.api.audiences import ROLES
from schemas.words.phrases import Language, phrase

route = Routes("matches", "Finding, making and reading matches")

_UNCHANGED: Final = {204: {"description": "Nothing that the reader can see has changed."}}
_polls = partial(route, audience=ROLES, links=True, also=_UNCHANGED)
_MOST_REMEMBERED: Final = 32
_FILE: Final = {200: {"content": {kind: {"schema": {"type": "string"}} for kind in ("text/plain", "text/html")}}}


def summary_json(summary: Summary) -> dict[str, Any]:
    shown = asdict(summary) | {"names": summary.names, "score": {"A": summary.score_a, "B": summary.score_b}}
    if not account().judges(summary.tournament):
        del shown["findings"], shown["doubtful"], shown["open_disputes"]
    return shown


@route("GET /matches", SIGNED_IN, query=matches.Search, answer=matches.Matches)
def list_matches(query: dict[str, Any]) -> dict[str, Any]:
    """Search the matches of the account's tournaments, newest first."""
    page = search(context.store(), account(), Query(**query))
    return {"matches": map(summary_json, page.matches), "older": page.older, "cards": page.cards}


@route("POST /tournaments/<tournament>/matches", ROLES, body=matches.NewMatch, answer=matches.OpenedMatch, status=201)
@takes_files
def make_match(sent: dict[str, Any], tournament: str) -> dict[str, Any]:
    """Make a match with no moves, and its table link or its two seat links. A table that has one gets only links."""
    texts = {player: sent.pop(f"list_{player.lower()}", "") for player in PLAYERS}
    sent |= {"cards": sent.get("cards", "").encode(), "lists": {p: text.encode() for p, text in texts.items() if text}}
    answers = Answers(sent.pop("table", ""))
    opened = open_match(context.store(), account(), tournament, NewMatch(**sent), answers=answers)
    warnings = context.said(opened.warnings)
    return {"id": opened.match, "links": map(new_link_json, opened.tokens.values()), "warnings": warnings}


@route("GET /matches/<match>", ROLES, answer=matches.Match)
def read_match(match: str) -> dict[str, Any]:
    """Who plays where, and the score."""
    return summary_json(find_match(context.store(), match))


def _polled(
    match: str, since: str, make: Callable[..., Mapping[str, object]], *details: object, before: int = 0
) -> Response:
    """Answers a poll. The answer is worked out once for all who share a view, and outside the match's lock."""
    store, reader, language = context.store(), actor(), context.language()
    with current(store, match) as live:
        key = (make, details, before, reader.view, reader.is_staff, reader.turns_behind, language, is_closed(live))
        known = live.memo.get(key)
        copy = live if known or before else live.detached()
    if known is None:
        known = versioned(make(store, copy.before(before) if before else copy, reader, language, *details))
        if len(live.memo) < _MOST_REMEMBERED:
            live.memo[key] = known
    version, text = known
    watch(Watched(match, live.log[-1].hash, version))
    return Response(status=204) if version == since else Response(text, mimetype="application/json")


def _story(store: Store, live: LiveMatch, reader: Actor, language: Language, asides: str, step: int) -> MatchStory:
    return frames_from(seen_by(store, live, reader), language, asides, step)


@_polls("GET /matches/<match>/state", query=matches.Since, answer=play.MatchState)
@is_poll
def read_state(query: dict[str, str], match: str) -> Response:
    """The position as the reader may know it, and a seat's legal moves."""
    return _polled(match, query["since"], state_for)


@_polls("GET /matches/<match>/story", query=matches.StoryQuery, answer=matches.Drawing)
@is_poll
def read_story(query: dict[str, Any], match: str) -> Response:
    """The narrated frames that the viewer steps through."""
    return _polled(match, query["since"], _story, query["since"].partition(".")[0], query.get("step", 0))


@_polls("GET /matches/<match>/scene", query=matches.SceneQuery, answer=matches.Drawing)
@is_poll
def read_scene(query: dict[str, Any], match: str) -> Response:
    """What a table's or a seat's page draws and offers."""
    return _polled(match, query["since"], scene_of, before=query.get("before", 0))


@route("GET /matches/<match>/export", ROLES, links=True, query=matches.Export, also=_FILE)
def export(query: dict[str, Any], match: str) -> Response:
    """The offline viewer in the reader's view, or for judges the .acta record, a test or the log."""
    reader, form = actor(), query.pop("form")
    view = query.pop("view", reader.view)
    if not reader.is_judge and (form != "html" or view not in (reader.view, "spectator")):
        raise ForbiddenError(phrase("live.judges_export"))
    return match_download(match, form, view, reader.turns_behind, CaseScope(**query))
