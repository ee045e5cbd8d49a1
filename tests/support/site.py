"""A server's database with ways to fill it, and browsers that keep cookies and send forms as a page does."""

import html
import json
import re

from flask.testing import FlaskClient

from recorder import replay, staff
from recorder.accounts import authenticate, create_account
from recorder.importing import import_replay
from recorder.links import make_link
from recorder.summaries import find_match
from replay_ui.app import create_app

PASSWORD = "caballo batería grapa"


class Visitor(FlaskClient):
    def submit(self, url, **fields):
        """Posts a form, with the CSRF token that any page with a form would give this browser."""
        page = self.get("/login", follow_redirects=False)
        page = page if page.status_code == 200 else self.get("/account")
        token = re.search(r'name="csrf_token" value="([^"]+)"', page.text)
        return self.post(url, data=fields | {"csrf_token": token[1]})


class Site:
    def __init__(self, store):
        self.store = store
        self.app = create_app(str(store.path))
        self.app.test_client_class = Visitor
        self.owner = create_account(store, "Olga", PASSWORD, is_owner=True)

    def add_match(self, path, lenient=False):
        return find_match(self.store, import_replay(self.store, replay(path, lenient)))

    def add_staff(self, name, tournament, role):
        staff.accept_as_new(self.store, staff.invite(self.store, self.owner, tournament, role), name, PASSWORD)
        return authenticate(self.store, name, PASSWORD)

    def link(self, match, view, **options):
        return f"/s/{make_link(self.store, match.id, view, **options)}"

    def visitor(self, name=None):
        client = self.app.test_client()
        client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "en"
        if name:
            assert client.submit("/login", name=name, password=PASSWORD).status_code == 303
        return client


def story_in(page):
    return json.loads(re.search(r'id="match-data">(.*?)</script>', page, re.DOTALL)[1])


def said_in(page):
    return [frame["text"] for frame in story_in(page)["frames"]]


def handed_out(response):
    """The path of the link that a page offers to copy."""
    return html.unescape(re.search(r'id="handout" readonly value="http://localhost([^"]+)"', response.text)[1])
