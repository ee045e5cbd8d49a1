"""Every refusal as a page in the reader's language: the form that was refused, if there is one."""

from collections.abc import Collection
from functools import partial
from urllib.parse import unquote

from flask import current_app, g, render_template, request
from flask_wtf.csrf import CSRFError
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException

from replay_ui.pages.forms import as_refusal
from replay_ui.web import context
from replay_ui.web.errors import STATUSES, for_a_visitor
from replay_ui.web.rates import TooFast
from replay_ui.web.sent_forms import form_page, in_any_language, sent_from
from schemas.words.errors import InputError

_EXPLAINED = (400, 403, 404, 405, 413, 429, 500)


def http_error(error: HTTPException) -> tuple[str, int, list[tuple[str, str]]]:
    status = error.code or 500
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    key = "stale_form" if isinstance(error, CSRFError) else status if status in _EXPLAINED else 400
    advice = error.reason.say(context.language()) if isinstance(error, TooFast) else None
    return render_template("shared/error.html", key=key, advice=advice), status, headers


def _page_of_the_form(error: InputError, invalid: Collection[str]) -> str | None:
    """Draws the page that the form was sent from, with the refusal and all that was typed but passwords."""
    sent = {name: values for name, values in request.form.lists() if "password" not in name and name != "kept"}
    g.refused = {"advice": for_a_visitor(error), "form": {"path": request.path, "sent": sent, "invalid": [*invalid]}}
    path, _, query = (sent_from() or form_page()).partition("?")
    opening = {"REQUEST_METHOD": "GET", "PATH_INFO": unquote(path, "latin-1"), "QUERY_STRING": query}
    try:
        with current_app.request_context(request.environ | opening | {"CONTENT_LENGTH": "0", "CONTENT_TYPE": ""}):
            page = current_app.make_response(current_app.preprocess_request() or current_app.dispatch_request())
    except (HTTPException, InputError, ValidationError):
        return None
    finally:
        del g.refused
    return page.get_data(as_text=True) if page.status_code == 200 else None


def _refusal(error: InputError, status: int, invalid: Collection[str] = ()) -> str:
    has_a_form = "sent_id" in g and (sent_from() or form_page() != "/")
    # A table that was changed has its own way back.
    can_be_mended = has_a_form and status not in (403, 404) and "changed_table" not in g
    page = _page_of_the_form(error, invalid) if can_be_mended else None
    return page or render_template("shared/error.html", key=status, advice=for_a_visitor(error))


def input_error(error: InputError) -> tuple[str, int]:
    status = STATUSES.get(type(error), 422)
    return in_any_language(partial(_refusal, error, status)), status


def invalid_form(error: ValidationError) -> tuple[str, int]:
    if request.method != "POST":
        return render_template("shared/error.html", key=400), 400
    return in_any_language(partial(_refusal, as_refusal(error), 400, error.messages_dict)), 400
