"""One card's guion, typed or taken from a rewording, and the edition in which a tournament's cards are read."""

from typing import Final

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from recorder.access.accounts import MANAGERS
from recorder.errors import StoreError
from recorder.organising.editing import ChangedSinceError, change_edition, save_guion, save_one_guion
from recorder.organising.setup.card_versions import diff, newest_cards
from replay_ui.pages.organising.home import page
from replay_ui.pages.organising.review import back_to_review, place_in_review, review_page
from replay_ui.presenting.cards import ability_json, card_json, levels_in
from replay_ui.web import context
from replay_ui.web.access import account, allow
from schemas.api.forms import EditionForm, GuionForm, RewordingForm
from schemas.cards.card_files import CardSet
from schemas.cards.card_rows import LONGEST_TEXT
from schemas.cards.fixed_form import BY_HAND
from schemas.files.text import tidy
from schemas.words.errors import InputError

blueprint = Blueprint("guiones", __name__, url_prefix="/tournaments/<tournament>/cards")

_STATUSES: Final = {ChangedSinceError: 409, StoreError: 503}


def _next_unread(cards: CardSet, name: str) -> str | None:
    """The next card, going round, with an ability that is left to people and that nobody has written a guion for."""
    names = list(cards.specs)
    at = names.index(name)
    others = (cards.specs[each] for each in names[at + 1 :] + names[:at])
    return next((spec.name for spec in others if any(not each.guion for each in spec.unread)), None)


def _editor(tournament: str, card: str, typed: list[str] | None, seen: int | None, problem: InputError | None) -> str:
    cards, version = newest_cards(context.store(), tournament)
    if not (name := cards.find(card)):
        back = back_to_review(tournament, card)
        return page("guion.html", tournament, problem=cards.unknown(card), spare=typed, back=back)
    spec = cards.specs[name]
    abilities = spec.abilities
    try:
        # The card may have gained or lost abilities since the form was shown.
        abilities = abilities if typed is None else cards.tried(name, (typed + [""] * len(abilities))[: len(abilities)])
    except InputError as error:
        problem = problem or error
    is_changed = isinstance(problem, ChangedSinceError)
    return page(
        "guion.html",
        tournament,
        problem=problem,
        is_changed=is_changed,
        card=card_json(spec, cards, reviewed=False),
        place=place_in_review(),
        back=back_to_review(tournament, name),
        tried=[ability_json(each, spec, cards) for each in abilities],
        typed=typed,
        spare=(typed or [])[len(abilities) :],
        # Once they have been shown somebody else's change, saving again replaces it.
        version=version if is_changed or seen is None else seen,
        next_card=_next_unread(cards, name),
        by_hand=BY_HAND,
        longest=LONGEST_TEXT,
    )


@blueprint.route("/guion", methods=["GET", "POST"])
@allow(MANAGERS)
def edit(tournament: str) -> ResponseReturnValue:
    asked = GuionForm().load(request.values)
    card, seen = asked["card"], asked.get("version")
    if request.method != "POST":
        return _editor(tournament, card, None, None, None)
    typed = [tidy(each) for each in request.form.getlist("guion")]
    if "try" in request.form:
        return _editor(tournament, card, typed, seen, None)
    try:
        save_guion(context.store(), tournament, account().id, card, typed, seen)
    except InputError as error:
        # Where the database is, is not for them.
        error.file = None
        return _editor(tournament, card, typed, seen, error), _STATUSES.get(type(error), 422)
    return redirect(url_for("guiones.edit", tournament=tournament, card=card, saved=1, **place_in_review()), 303)


@blueprint.post("/reword")
@allow(MANAGERS)
def reword(tournament: str) -> ResponseReturnValue:
    """Gives one ability a rewording as its guion, or with a blank takes it away again."""
    sent = RewordingForm().load(request.form)
    card, seen = sent["card"], sent["version"]
    try:
        save_one_guion(context.store(), tournament, account().id, card, sent["ability"], sent["guion"], seen)
    except InputError as error:
        error.file = None
        return review_page(tournament, error, about=card), _STATUSES.get(type(error), 422)
    return redirect(back_to_review(tournament, card), 303)


@blueprint.route("/edition", methods=["GET", "POST"])
@allow(MANAGERS)
def edition(tournament: str) -> ResponseReturnValue:
    store, asked, problem = context.store(), EditionForm().load(request.values), None
    if request.method == "POST":
        try:
            change_edition(store, tournament, account().id, asked["edition"], asked.get("version"))
            return redirect(url_for("cards.browse", tournament=tournament), 303)
        except ChangedSinceError as error:
            problem = error
    old, version = newest_cards(store, tournament)
    new = old.in_edition(asked["edition"])
    values = {"diff": diff(old, new), "levels": (levels_in(old), levels_in(new)), "version": version}
    return page("edition.html", tournament, problem=problem, edition=new.edition, **values), 409 if problem else 200
