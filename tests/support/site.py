"""A server's database with ways to fill it, and browsers that keep cookies and send forms as a page does."""

import html
import json
import re
from itertools import count

from flask.testing import FlaskClient

from recorder import replay
from recorder.access import staff
from recorder.access.accounts import authenticate, create_account
from recorder.access.api_tokens import make_token
from recorder.access.links import make_link
from recorder.judging.rulings import rule_on
from recorder.log.matches import as_record, load_match
from recorder.log.summaries import find_match
from recorder.replaying.importing import import_replay
from replay_ui.app import attach, create_app
from replay_ui.web.sent_forms import Answers
from schemas.notation.writer import write_acta

PASSWORD = "caballo batería grapa"
_client_ids = count()


class Visitor(FlaskClient):
    def submit(self, url, **fields):
        """Posts a form, with the CSRF token that any page with a form would give this browser."""
        page = self.get("/login", follow_redirects=False)
        page = page if page.status_code == 200 else self.get("/account")
        token = re.search(r'name="csrf_token" value="([^"]+)"', page.text)
        return self.post(url, data=fields | {"csrf_token": token[1]})


class Program:
    """Another program, with a token, at one match's part of the API."""

    def __init__(self, app, token, match=None):
        self.client = app.test_client()
        self.token = token
        self.client.environ_base |= {"HTTP_AUTHORIZATION": f"Bearer {token}", "HTTP_ACCEPT_LANGUAGE": "en"}
        self.root = f"/api/v1/matches/{match.id}" if match else "/api/v1"

    def get(self, path, /, **query):
        return self.client.get(f"{self.root}/{path}", query_string=query)

    def seen(self, path):
        """Without the match's id or any hash, to compare two matches."""
        return re.sub(f"{self.root.rpartition('/')[2]}|[0-9a-f]{{64}}", "*", self.get(path).text)

    def post(self, path, **body):
        return self.client.post(f"{self.root}/{path}", json=body)

    def send(self, path, **body):
        """With a new client id and, where one is taken, the present position."""
        if path in ("moves", "undo", "corrections", "permissions") and "after" not in body:
            body["after"] = self.get("state").json["position"]
        return self.post(path, **{"client_id": f"request-{next(_client_ids)}"} | body)

    def play(self, *lines):
        """Returns the last line's entry."""
        for line in lines:
            response = self.send("moves", line=line)
            assert response.status_code == 200, (line, response.json)
        return response.json["entry"]

    def refusal(self, line):
        return self.send("moves", line=line).json["error"]

    @property
    def state(self):
        return self.get("state").json["state"]

    @property
    def lines(self):
        return [move["line"] for move in self.get("moves").json["moves"] if "struck" not in move]


class Site:
    """Making an application takes longer than most tests, so one serves each site in turn, unless it is `apart`."""

    _shared = None

    def __init__(self, store, apart=False):
        self.store = store
        if apart or not Site._shared:
            self.app = create_app(store.location)
        else:
            attach(Site._shared, store.location)
            self.app = Site._shared
        Site._shared = Site._shared if apart else self.app
        self.app.test_client_class = Visitor
        self.owner = create_account(store, "Olga", PASSWORD, is_owner=True)

    def add_match(self, path, lenient=False):
        return find_match(self.store, import_replay(self.store, replay(path, lenient)))

    def add_staff(self, name, tournament, role):
        staff.accept_as_new(self.store, staff.invite(self.store, self.owner, tournament, role), name, PASSWORD)
        return authenticate(self.store, name, PASSWORD)

    def link(self, match, view, **options):
        return f"/s/{make_link(self.store, match.id, view, **options)}"

    def program(self, match=None, view=None, account=None, token=None):
        """With a link's token if a view is given, and otherwise with an account's: by default the owner's."""
        if view or token:
            return Program(self.app, token or make_link(self.store, match.id, view), match)
        return Program(self.app, make_token(self.store, account or self.owner, "test")[1], match)

    def rule(self, match, dispute, reason, **more):
        return rule_on(self.store, match.id, "test", dispute, {"reason": reason, **more})

    def forget_answers(self):
        """As if the next form reached another server."""
        self.app.extensions["answers"] = Answers()

    def exported(self, match):
        return write_acta(as_record(load_match(self.store, match.id)))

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
