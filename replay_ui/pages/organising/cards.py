"""A tournament's cards: browsing them, and seeing how a file is understood before it is saved."""

from typing import Final

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from recorder.access.accounts import MANAGERS
from recorder.organising import editing
from recorder.organising.setup import card_versions
from recorder.organising.setup.roster import roster_of
from replay_ui.pages.organising.home import page
from replay_ui.pages.organising.review import PAGE_SIZE, review_page
from replay_ui.pages.uploads import sent_files, to_keep
from replay_ui.presenting.cards import card_json, levels_in
from replay_ui.presenting.understanding import share_understood
from replay_ui.web import context
from replay_ui.web.access import SIGNED_IN, account, allow
from replay_ui.web.downloads import spreadsheet_download
from replay_ui.web.security import takes_files
from schemas.api.audiences import ROLES
from schemas.api.forms import CardsForm
from schemas.cards.card_files import card_cells, read_new_cards
from schemas.cards.card_template import card_template
from schemas.notation.uploads import read_one
from schemas.words.errors import InputError

blueprint = Blueprint("cards", __name__)

_MOST_PREVIEWED: Final = 1_500


@blueprint.get("/tournaments/<tournament>/cards")
@allow(ROLES)
def browse(tournament: str) -> str:
    return review_page(tournament)


@blueprint.post("/tournaments/<tournament>/cards")
@allow(MANAGERS)
@takes_files
def upload(tournament: str) -> ResponseReturnValue:
    store, files = context.store(), sent_files()[:1]
    try:
        cards = read_one(files, read_new_cards)
    except InputError as error:
        return review_page(tournament, error), 422
    if "save" in request.form:
        editing.save_cards(store, tournament, account().id, cards, files[0].name)
        return redirect(url_for("tournament.home", tournament=tournament), 303)
    old = card_versions.cards_of(store, tournament)
    diff = card_versions.diff(old, cards)
    # Those that need a look come first.
    specs = sorted(cards.specs.values(), key=lambda spec: all(each.level == "automatic" for each in spec.abilities))
    return page(
        "cards_preview.html",
        tournament,
        kept=to_keep(files),
        warnings=cards.warnings,
        levels=levels_in(cards),
        share=share_understood(cards),
        is_first=not old.specs,
        diff=diff,
        stale_guiones=card_versions.stale_guiones(diff, cards),
        broken_lists=[each.name for each in roster_of(store, tournament) if each.missing_from(cards)],
        found=len(specs),
        cards=[card_json(spec, cards, at < PAGE_SIZE) for at, spec in enumerate(specs[:_MOST_PREVIEWED])],
    )


@blueprint.get("/tournaments/<tournament>/cards.<any(csv, xlsx):form>")
@allow(ROLES)
def spreadsheet(tournament: str, form: str) -> Response:
    cards = card_versions.cards_of(context.store(), tournament, CardsForm().load(request.args).get("version"))
    return spreadsheet_download(card_cells(cards), "cartas", form)


@blueprint.get("/card-template.<any(csv, xlsx):form>")
@allow(SIGNED_IN)
def template(form: str) -> Response:
    return spreadsheet_download(card_template(), "plantilla-de-cartas", form)
