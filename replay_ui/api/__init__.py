"""The JSON API."""

from collections.abc import Iterator
from typing import Any

from flask import Flask
from flask_smorest import Api

from replay_ui.api import accounts, links, matches, play, proof, rules
from replay_ui.api.judging import disputes, findings, penalties, precedents, whatif
from replay_ui.api.organising import rounds, tournaments, trying
from replay_ui.api.organising import setup as organising
from replay_ui.api.routes import REFUSAL
from replay_ui.web.access import ANYONE, allow
from replay_ui.web.context import API_ROOT
from schemas.api.common import Refusal


class _Api(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = REFUSAL

    def _register_error_handlers(self) -> None:
        """Registers none: smorest's would also answer for the pages, and in a shape of their own."""


def blueprints() -> Iterator[Any]:
    judging = (disputes, findings, whatif, penalties, precedents, proof, rules)
    setting_up = (tournaments, organising, trying, rounds)
    return (each.route.blueprint for each in (accounts, *setting_up, matches, play, links, *judging))


def install(app: Flask) -> None:
    about = "Send an account's token, or the token of a link to a match, as `Authorization: Bearer TOKEN`."
    document = {"title": "acta", "version": "1", "openapi_version": "3.1.0", "info": {"description": about}}
    api = _Api(app, spec_kwargs=document | {"security": [{"token": []}]})
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    refusal = {"description": "Nothing was stored.", "content": {"application/json": {"schema": Refusal}}}
    api.spec.components.response(REFUSAL, refusal)
    for blueprint in blueprints():
        api.register_blueprint(blueprint)

    @app.get(f"{API_ROOT}/openapi.json")
    @allow(ANYONE)
    def openapi() -> dict[str, Any]:
        return dict(api.spec.to_dict())
