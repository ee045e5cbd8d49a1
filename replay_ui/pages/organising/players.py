"""The roster, its deck lists, and counting a deck against its list."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from recorder.access.accounts import JUDGES, MANAGERS
from recorder.organising import editing, roster
from recorder.organising.card_versions import cards_of
from recorder.organising.registering import register_lists
from replay_ui.pages.organising.home import page
from replay_ui.pages.uploads import chosen_names, pasted, sent_files, to_keep
from replay_ui.web import context
from replay_ui.web.access import account, allow
from replay_ui.web.security import takes_files
from schemas.api.forms import PlayerForm
from schemas.files.text import normalise
from schemas.notation.uploads import read_one
from schemas.tournament.rosters import read_roster
from schemas.words.errors import InputError, unreadable

blueprint = Blueprint("players", __name__, url_prefix="/tournaments/<tournament>")


def _roster(tournament: str, **values: Any) -> str:
    cards, entrants = cards_of(context.store(), tournament), roster.roster_of(context.store(), tournament)
    problems = {each.id: each.problems(cards) for each in entrants}
    return page("players.html", tournament, roster=entrants, problems=problems, has_cards=bool(cards.specs), **values)


@blueprint.get("/players")
@allow(JUDGES)
def index(tournament: str) -> str:
    return _roster(tournament)


@blueprint.post("/players")
@allow(MANAGERS)
@takes_files
def add(tournament: str) -> ResponseReturnValue:
    store = context.store()
    try:
        names = roster.Names(roster.roster_of(store, tournament), {})
        added = roster.add_players(store, tournament, read_one(sent_files() or pasted(), read_roster))
    except InputError as error:
        return _roster(tournament, problem=error, typed=request.form.get("text")), 422
    alike = [stranger for name in added if (stranger := names.stranger(name)) and stranger.nearest]
    return _roster(tournament, added=added, alike=alike)


@blueprint.route("/lists", methods=["GET", "POST"])
@allow(JUDGES)
@takes_files
def lists(tournament: str) -> ResponseReturnValue:
    store, files, values = context.store(), sent_files(), dict[str, Any]()
    owner = PlayerForm().load(request.values).get("name", "")
    if request.method == "POST":
        try:
            if not (files or pasted()):
                raise unreadable("nothing_sent")
            done = register_lists(store, tournament, account().id, [*files, *pasted()], chosen_names(), owner)
            left = {each.file for each in done if not each.is_saved}
            values = {"done": done, "kept": to_keep(each for each in files if each.name in left), "left": left}
        except InputError as error:
            values = {"problem": error, "kept": to_keep(files), "left": {""}}
    values |= {"roster": roster.roster_of(store, tournament), "has_cards": bool(cards_of(store, tournament).specs)}
    return page("lists.html", tournament, owner=owner, **values), 422 if values.get("left") else 200


@blueprint.get("/players/<player>")
@allow(JUDGES)
def deck_check(tournament: str, player: str) -> str:
    cards, entrant = cards_of(context.store(), tournament), roster.find_entrant(context.store(), tournament, player)
    mazos = asdict(entrant.deck) if entrant.deck else {}
    counted = {mazo: Counter(sorted(names, key=normalise)) for mazo, names in mazos.items()}
    values = {"entrant": entrant, "mazos": counted, "problems": entrant.problems(cards), "names": sorted(cards.specs)}
    return page("deck_check.html", tournament, **values)


@blueprint.post("/players/<player>")
@allow(MANAGERS)
def change(tournament: str, player: str) -> ResponseReturnValue:
    store, form = context.store(), PlayerForm().load(request.form)
    if "remove" in request.form:
        roster.remove_player(store, tournament, player)
    elif normalise(form.get("name", "")):
        editing.rename_player(store, tournament, account().id, player, form["name"])
    return redirect(url_for("players.index", tournament=tournament), 303)
