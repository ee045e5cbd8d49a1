"""A match's links."""

from dataclasses import asdict
from typing import Any

from flask import url_for

from recorder.access import links
from recorder.access.accounts import JUDGES
from replay_ui.api.errors import require_found
from replay_ui.api.routes import Routes
from replay_ui.web import context
from replay_ui.web.access import account, opening_page
from schemas.api import matches

route = Routes("links", "Links to one view of a match")


def new_link_json(token: str) -> dict[str, Any]:
    link = links.follow_link(context.store(), token)
    return asdict(link) | {"works": True, "token": token, "path": url_for(opening_page(link), token=token)}


@route("GET /matches/<match>/links", JUDGES, answer=matches.Links)
def list_links(match: str) -> dict[str, Any]:
    """Its links, newest first."""
    return {"links": links.links_of(context.store(), match)}


@route("POST /matches/<match>/links", JUDGES, body=matches.NewLink, answer=matches.Link, status=201)
def make_link(sent: dict[str, Any], match: str) -> dict[str, Any]:
    """Make a link. A table's link records a paper match, and a seat's plays a seeded one."""
    return new_link_json(links.make_link(context.store(), match, made_by=account().id, **sent))


@route("DELETE /matches/<match>/links/<link>", JUDGES)
def revoke_link(match: str, link: str) -> None:
    """Revoke a link."""
    require_found(links.revoke_link(context.store(), match, link))
