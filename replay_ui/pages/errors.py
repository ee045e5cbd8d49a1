"""Every refusal as a page in the reader's language."""

from flask import Flask, render_template
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException

from recorder.errors import NotFoundError, StoreError
from replay_ui.pages import context

_EXPLAINED = (400, 404, 405, 413, 500)


def _http_error(error: HTTPException) -> tuple[str, int, list[tuple[str, str]]]:
    status = error.code or 500
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    return render_template("error.html", key=status if status in _EXPLAINED else 400), status, headers


def _store_error(error: StoreError) -> tuple[str, int]:
    # Only the reason: the database's path is not for a visitor.
    return render_template("error.html", key=503, advice=error.reason.say(context.language())), 503


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(StoreError, _store_error)
    app.register_error_handler(NotFoundError, lambda _: (render_template("error.html", key=404), 404))
    app.register_error_handler(ValidationError, lambda _: (render_template("error.html", key=400), 400))
