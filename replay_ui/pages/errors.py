"""Every refusal as a page in the reader's language."""

from flask import render_template
from flask_wtf.csrf import CSRFError
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException

from replay_ui.web import context
from replay_ui.web.errors import STATUSES, for_a_visitor
from replay_ui.web.rates import TooFast
from replay_ui.words.catalogue import words
from schemas.words.errors import InputError

_EXPLAINED = (400, 403, 404, 405, 413, 429, 500)
_TYPED_FIELDS = {
    "name": "user.name",
    "password": "user.password",
    "reason": "dispute.ruling",
    "note": "dispute.note",
    "label": "tokens.label",
}


def http_error(error: HTTPException) -> tuple[str, int, list[tuple[str, str]]]:
    status = error.code or 500
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    key = "stale_form" if isinstance(error, CSRFError) else status if status in _EXPLAINED else 400
    advice = error.reason.say(context.language()) if isinstance(error, TooFast) else None
    return render_template("shared/error.html", key=key, advice=advice), status, headers


def input_error(error: InputError) -> tuple[str, int]:
    status = STATUSES.get(type(error), 422)
    return render_template("shared/error.html", key=status, advice=for_a_visitor(error)), status


def invalid_form(error: ValidationError) -> tuple[str, int]:
    typed = [words(_TYPED_FIELDS[name]) for name in error.messages_dict if name in _TYPED_FIELDS]
    advice = words("error.field", fields=typed).say(context.language()) if typed else None
    return render_template("shared/error.html", key=400, advice=advice), 400
