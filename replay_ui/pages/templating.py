"""What templates can use."""

import re
from functools import partial
from typing import Any, Final
from urllib.parse import urlencode

from flask import Flask, request
from jinja2 import Environment
from markupsafe import Markup, escape

from recorder.listing import Summary
from replay_ui.pages import context
from replay_ui.phrases import words
from schemas.phrases import Language

VIEWER_STYLESHEETS: Final = ("base.css", "pages.css", "board.css", "pending.css", "log.css", "viewer.css")


def _say(language: Language, key: str, **values: object) -> str:
    return words(key, **values).say(language)


def _where(language: Language, match: Summary) -> str:
    parts = (
        match.ronda and _say(language, "list.ronda", ronda=match.ronda),
        match.mesa and _say(language, "list.mesa", mesa=match.mesa),
        match.torneo or _say(language, "list.no_tournament"),
    )
    return " · ".join(filter(None, parts))


def _code_spans(text: str) -> Markup:
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", escape(text)))


def _with_query(**changes: object) -> str:
    """This page's query with some values changed. It has no path, so that no page repeats a link's token."""
    query = {**request.args.to_dict(), "lang": None, **changes}
    return "?" + urlencode({name: value for name, value in query.items() if value})


def speaking(language: Language) -> dict[str, Any]:
    return {"language": language, "t": partial(_say, language), "where": partial(_where, language)}


def equip(environment: Environment) -> None:
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters["code_spans"] = _code_spans
    environment.globals["viewer_stylesheets"] = VIEWER_STYLESHEETS
    environment.policies.update(
        {"json.dumps_function": None, "json.dumps_kwargs": {"ensure_ascii": False, "separators": (",", ":")}}
    )


def install(app: Flask) -> None:
    equip(app.jinja_env)
    app.context_processor(lambda: speaking(context.language()) | {"with_query": _with_query})
