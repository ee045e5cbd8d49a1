"""The page on which a tournament's cards are reviewed, and the way back to a place in it."""

from math import ceil
from typing import Any, Final

from flask import request, url_for

from recorder.access.accounts import MANAGERS
from recorder.organising.setup import card_versions
from recorder.organising.setup.registered_lists import lists_holding
from replay_ui.pages.organising.home import page
from replay_ui.presenting.card_review import card_anchor, in_review_order, taken_rewordings
from replay_ui.presenting.cards import card_json
from replay_ui.presenting.understanding import commonest_unread, share_understood
from replay_ui.web import context
from replay_ui.web.access import account
from schemas.api.forms import CARDS_SHOWN, CardsForm
from schemas.cards.reader import NEWEST_EDITION
from schemas.words.errors import InputError

# Reviewing an unread ability takes tens of milliseconds.
PAGE_SIZE: Final = 20
MOST_REVIEWED_UNASKED: Final = 50


def place_in_review() -> dict[str, Any]:
    """The part of this request's query that says where in the review it came from."""
    asked = CardsForm().load(request.args)
    asked["show"] = asked["show"] or ("by_hand" if asked["by_hand"] else "")
    return {name: asked[name] for name in ("q", "show", "page", "order", "words") if asked.get(name)}


def back_to_review(tournament: str, card: str) -> str:
    return url_for("cards.browse", tournament=tournament, _anchor=card_anchor(card), **place_in_review())


def review_page(tournament: str, problem: InputError | None = None, about: str | None = None) -> str:
    """`problem` is of an upload, or else of a change to the card that it is `about`."""
    store, place = context.store(), place_in_review()
    versions = card_versions.versions(store, tournament)
    version = CardsForm().load(request.args).get("version", len(versions))
    cards = card_versions.cards_of(store, tournament, version)
    can_edit = account().role_in(tournament) in MANAGERS and version == len(versions)
    place["order"] = min(place.get("order", version), version)
    if version != len(versions):
        place["version"] = version
    held, share = lists_holding(store, tournament, cards), share_understood(cards)
    at_first = card_versions.cards_of(store, tournament, place["order"])
    found = in_review_order(cards, at_first, held, place.get("q", ""), place.get("show", ""))
    pages = max(1, ceil(len(found) / PAGE_SIZE))
    place["page"] = min(place.get("page", 1), pages)
    shown = [cards.specs[name] for name in found[(place["page"] - 1) * PAGE_SIZE :][:PAGE_SIZE]]
    return page(
        "cards.html",
        tournament,
        problem=problem if about is None else None,
        refusal=None if about is None else problem,
        about=about,
        place=place,
        pages=pages,
        shows=CARDS_SHOWN,
        versions=versions,
        version=version,
        can_edit=can_edit,
        edition=cards.edition,
        newest_edition=NEWEST_EDITION,
        diff=version > 1 and card_versions.diff(card_versions.cards_of(store, tournament, version - 1), cards),
        share=share,
        unread_words=commonest_unread(cards) if "words" in place or share["unread"] <= MOST_REVIEWED_UNASKED else None,
        held=held,
        found=len(found),
        cards=[card_json(spec, cards) for spec in shown],
        taken={spec.name: taken_rewordings(spec, cards) for spec in shown if can_edit},
    )
