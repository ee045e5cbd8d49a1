"""Every refusal in the API's one shape."""

from dataclasses import asdict
from typing import Any, Final

from flask import Response, jsonify, request
from werkzeug.exceptions import HTTPException

from recorder.errors import NotFoundError, StaleError, UnclearError
from recorder.live.correcting.corrections import BrokenMovesError, Problem
from recorder.live.views import RecordedLine, recorded_lines
from recorder.log.current import current
from recorder.organising.rounds.lookup import WhichTableError
from replay_ui.web import access, context
from replay_ui.web.errors import STATUSES, for_a_visitor
from replay_ui.web.rates import TooFast
from replay_ui.words.catalogue import words
from schemas.words.errors import InputError

_HTTP_KINDS: Final = {
    400: "not_json",
    401: "unauthorised",
    403: "forbidden",
    404: "not_found",
    405: "method",
    413: "too_large",
    422: "invalid",
    429: "too_many",
    500: "server",
}
_UNDERSTOOD_AND_REFUSED: Final = 409


def problem_json(problem: Problem) -> dict[str, Any]:
    shown = {name: getattr(problem, name) for name in ("entry", "line", "kind", "meanings", "is_new")}
    return shown | {"message": problem.reason.say(context.language())}


def line_json(line: RecordedLine) -> dict[str, Any]:
    return {name: value for name, value in asdict(line).items() if value}


def _refusal(status: int, **error: object) -> Response:
    response = jsonify(error=error)
    response.status_code = status
    return response


def http_error(error: HTTPException) -> Response:
    status = error.code or 500
    kind = _HTTP_KINDS.get(status, "not_json")
    faults = getattr(error, "data", {}).get("messages", {})
    details = {"invalid": faults.get("json") or faults.get("query")} if status == 422 else {}
    message = (
        error.reason
        if isinstance(error, TooFast)
        else words(f"api.{kind}", number=(request.max_content_length or 0) // 1000)
    )
    response = _refusal(status, kind=kind, message=message.say(context.language()), **details)
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _what_changed(error: StaleError) -> dict[str, Any]:
    with current(context.store(), (request.view_args or {})["match"]) as live:
        missed = recorded_lines(live, access.actor(), error.seen)
        return {"position": live.position, "missed": [line_json(each) for each in missed]}


def input_error(error: InputError) -> Response:
    details: dict[str, Any] = {"rule": error.rule} if error.rule else {}
    if isinstance(error, StaleError):
        details = _what_changed(error)
    elif isinstance(error, UnclearError):
        details = {"meanings": error.meanings}
    elif isinstance(error, WhichTableError):
        details = {"tables": [each.id for each in error.tables]}
    elif isinstance(error, BrokenMovesError):
        details = {"problems": [problem_json(each) for each in error.problems]}
    status = STATUSES.get(type(error), _UNDERSTOOD_AND_REFUSED)
    response = _refusal(status, kind=error.kind, message=for_a_visitor(error), **details)
    if status == 503:
        response.headers["Retry-After"] = "1"
    return response


def require_found(was_found: bool) -> None:
    """Refuses an id that was not there, so that a program does not take the wrong one for ended."""
    if not was_found:
        raise NotFoundError(words("api.no_such_id"))
