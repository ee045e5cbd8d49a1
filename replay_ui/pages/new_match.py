"""Making a match, and handing out the links from which it is recorded or played."""

from base64 import b64decode, b64encode

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from engine.terms import PLAYERS
from recorder.accounts import JUDGES
from recorder.live.opening import NewMatch, latest_cards, open_match
from recorder.stamps import new_id
from recorder.summaries import find_match
from recorder.tournaments import tournament_name
from replay_ui.pages import context
from replay_ui.pages.access import account, allow
from replay_ui.pages.handout import handout
from replay_ui.pages.security import takes_files
from schemas.audiences import ROLES
from schemas.errors import InputError
from schemas.forms import NewMatchForm

blueprint = Blueprint("new_match", __name__)

# A browser cannot be given a file back, so a refused form carries it, within Flask's limit for a field.
_MOST_KEPT = 300_000


def _kept_cards() -> bytes:
    try:
        return b64decode(request.form.get("kept_cards", ""))
    except ValueError:
        abort(400)


def _form(tournament: str, problem: str = "", kept: bytes = b"") -> str:
    store = context.store()
    return render_template(
        "new_match.html",
        torneo=tournament_name(store, tournament),
        cards=latest_cards(store, tournament),
        may_seat=account().role_in(tournament) in JUDGES,
        client_id=new_id(),
        problem=problem,
        kept=b64encode(kept).decode() if len(kept) <= _MOST_KEPT else "",
    )


@blueprint.route("/tournaments/<tournament>/new-match", methods=["GET", "POST"])
@allow(ROLES)
@takes_files
def make(tournament: str) -> ResponseReturnValue:
    if request.method != "POST":
        return _form(tournament)
    cards = (request.files["cards"].read() if "cards" in request.files else b"") or _kept_cards()
    lists = {player: text.encode() for player in PLAYERS if (text := request.form.get(f"list_{player}", "")).strip()}
    new = NewMatch(**NewMatchForm().load(request.form), cards=cards, lists=lists)
    try:
        opened = open_match(context.store(), account(), tournament, new)
    except InputError as error:
        return _form(tournament, error.reason.say(context.language()), cards), 422
    return render_template(
        "opened_match.html",
        summary=find_match(context.store(), opened.match),
        handouts={view: handout("play.by_link", token=token) for view, token in opened.tokens.items()},
        warnings=[each.say(context.language()) for each in opened.warnings],
    ), 201
