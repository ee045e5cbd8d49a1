"""Trying one of a tournament's cards on a scratch board."""

from typing import Any

from recorder.access.accounts import MANAGERS
from recorder.organising.trying import TRIER, trial_match, try_card
from replay_ui.api.routes import Routes
from replay_ui.presenting.live.catalogue import CardCatalogue, catalogue_for
from replay_ui.presenting.live.verdicts import trial_json
from replay_ui.web import context
from replay_ui.web.security import takes_files
from schemas.api import organising, play, whatif

route = Routes("trying", "Trying a card. Nothing is stored")


@route("GET /tournaments/<tournament>/trial/cards", MANAGERS, query=organising.TriedCard, answer=play.Cards)
def list_trial_cards(query: dict[str, Any], tournament: str) -> CardCatalogue:
    """The cards that a line can name while a card is tried."""
    live = trial_match(context.store(), tournament, query["card"], query.get("version"))
    return catalogue_for(live, TRIER, context.language())


@route("POST /tournaments/<tournament>/trial/scratch", MANAGERS, body=organising.CardTrial, answer=whatif.Tried)
@takes_files
def try_card_moves(sent: dict[str, Any], tournament: str) -> dict[str, Any]:
    """Play lines from a position that is set up for a card, which A has. With none, see that position."""
    trial = try_card(context.store(), tournament, sent["card"], sent["lines"], sent.get("version"))
    return trial_json(context.store(), trial, TRIER, context.language())
