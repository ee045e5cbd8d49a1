"""Declaring a route: who may use it, what it takes and gives, and its place in the OpenAPI document."""

from collections.abc import Callable
from typing import Any, Final, TypeVar

from flask import Request, abort
from flask_smorest import Blueprint
from marshmallow import Schema
from webargs.flaskparser import FlaskParser

from replay_ui.web.access import ANYONE, Audience, allow
from replay_ui.web.context import API_ROOT

View = TypeVar("View", bound=Callable[..., Any])

REFUSAL: Final = "Refusal"


class _Parser(FlaskParser):
    def load_json(self, req: Request, schema: Schema) -> Any:
        try:
            return super().load_json(req, schema)
        except (RecursionError, ValueError):
            # Nesting or a number that is beyond Python's own limits.
            abort(400)


class _Blueprint(Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = _Parser()


class Routes:
    def __init__(self, name: str, description: str) -> None:
        self.blueprint = _Blueprint(f"api_{name}", __name__, url_prefix=API_ROOT, description=description)

    def __call__(
        self,
        method_and_path: str,
        audience: Audience,
        *,
        links: bool = False,
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        answer: type[Schema] | None = None,
        status: int = 200,
        also: dict[int, dict[str, Any]] | None = None,
    ) -> Callable[[View], View]:
        """Declares a route, whose view gets the body or query as its first argument. With no `answer` it is 204."""
        blueprint, (method, path) = self.blueprint, method_and_path.split()

        def register(view: View) -> View:
            responses = {422: REFUSAL} | (also or {})
            security: dict[str, object] = {"security": []} if audience == ANYONE else {}
            wrapped = blueprint.response(status if answer or 200 in responses else 204, answer)(view)
            if taken := body or query:
                schema = taken()
                is_needed = body is not None and any(field.required for field in schema.fields.values())
                location = "json" if body else "query"
                wrapped = blueprint.arguments(schema, location=location, required=is_needed)(wrapped)
            wrapped = blueprint.doc(operationId=view.__name__, responses=responses, **security)(wrapped)
            blueprint.route(path, methods=[method])(allow(audience, links)(wrapped))
            return view

        return register
