"""Making a match, and handing out the links from which it is recorded or played."""

from collections.abc import Sequence

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from engine.model.terms import PLAYERS
from recorder.log.summaries import find_match
from recorder.log.tournaments import player_names, tournament_name
from recorder.organising.rounds.opening import NewMatch, latest_cards, open_match
from recorder.organising.rounds.rounds import current_round
from recorder.organising.setup.roster import roster_of
from recorder.store.stamps import new_id
from replay_ui.pages.handout import handout
from replay_ui.pages.uploads import sent_files, to_keep, typed_answers
from replay_ui.web import context
from replay_ui.web.access import account, allow
from replay_ui.web.security import takes_files
from schemas.api.audiences import ROLES
from schemas.api.forms import NewMatchForm
from schemas.cards.reader import NEWEST_EDITION
from schemas.notation.uploads import Upload
from schemas.words.errors import InputError

blueprint = Blueprint("new_match", __name__)


def _form(tournament: str, problem: InputError | None = None, kept: Sequence[Upload] = ()) -> str:
    store = context.store()
    return render_template(
        "staff/new_match.html",
        torneo=tournament_name(store, tournament),
        cards=latest_cards(store, tournament),
        names=player_names(store, tournament),
        may_seat=account().judges(tournament),
        client_id=new_id(),
        problem=problem,
        roster=roster_of(store, tournament),
        ronda=current_round(store, tournament),
        kept=to_keep(kept),
    )


@blueprint.route("/tournaments/<tournament>/new-match", methods=["GET", "POST"])
@allow(ROLES)
@takes_files
def make(tournament: str) -> ResponseReturnValue:
    if request.method != "POST":
        return _form(tournament)
    files = sent_files()
    lists = {player: text.encode() for player in PLAYERS if (text := request.form.get(f"list_{player}", "")).strip()}
    cards, language = (files[0].data, NEWEST_EDITION) if files else (b"", None)
    new = NewMatch(**NewMatchForm().load(request.form), cards=cards, lists=lists, language=language)
    try:
        opened = open_match(context.store(), account(), tournament, new, answers=typed_answers())
    except InputError as error:
        return _form(tournament, error, files), 422
    return render_template(
        "staff/opened_match.html",
        summary=find_match(context.store(), opened.match),
        handouts={view: handout("play.by_link", token=token) for view, token in opened.tokens.items()},
        warnings=context.said(opened.warnings),
    ), 201
