"""What every request has: a database connection and a language."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Final, cast
from urllib.parse import urlencode

from flask import Flask, Response, current_app, request

from recorder.proof.receipts import Signer
from recorder.store.database import Store
from recorder.store.stores import Stores
from replay_ui.presenting.templating import equip, speaking
from schemas.words.errors import InputError
from schemas.words.phrases import LANGUAGES, Language, Phrase

API_ROOT: Final = "/api/v1"


def is_api() -> bool:
    return request.path.startswith("/api/")


def store() -> Store:
    return cast("Stores", current_app.extensions["stores"]).own()


def signer() -> Signer:
    return cast("Signer", current_app.extensions["signer"])


def language() -> Language:
    """The one that the link asks for, else the one last asked for, else the browser's, else Spanish."""
    asked = (request.args.get("lang"), request.cookies.get("lang"), request.accept_languages.best_match(LANGUAGES))
    return next((known for each in asked for known in LANGUAGES if known == each), "es")


def said(phrases: Iterable[Phrase | InputError]) -> list[str]:
    return [each.say(language()) for each in phrases]


def _remember_language(response: Response) -> Response:
    if request.args.get("lang") in LANGUAGES:
        response.set_cookie(
            "lang", language(), max_age=timedelta(days=365), httponly=True, samesite="Lax", secure=request.is_secure
        )
    return response


def _with_query(**changes: object) -> str:
    """This page's query, with some values changed."""
    query = {**request.args.to_dict(), "lang": None, **changes}
    return "?" + urlencode({name: value for name, value in query.items() if value})


def install(app: Flask) -> None:
    equip(app.jinja_env)
    app.context_processor(lambda: speaking(language()) | {"with_query": _with_query})
    app.after_request(_remember_language)
