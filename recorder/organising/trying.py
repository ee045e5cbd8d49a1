"""Trying a card on a scratch board. Its match is made again for each request, and is never stored."""

from collections.abc import Sequence
from typing import Final

from engine.game import Game
from engine.model.rulebook import ENGINE_VERSION, Readings
from engine.model.setup import Setup
from recorder.judging.scratch import Trial, try_lines
from recorder.log.actors import Actor
from recorder.log.appending import Request
from recorder.log.current import LiveMatch
from recorder.log.matches import Match
from recorder.log.summaries import Summary
from recorder.log.writing import LogWriter
from recorder.organising.setup.card_versions import cards_of
from recorder.organising.setup.settings import starting_readings
from recorder.organising.trial_positions import trial_position
from recorder.store.database import Store
from schemas.log.bodies import StartBody
from schemas.notation.positions import write_position

# Whoever tries a card plays both sides, and so sees every card.
TRIER: Final = Actor("trial", "judge", is_staff=True)
_NOWHERE: Final = Summary("", "", "", "", "", 0, "", "", 0, 0, None, 0, 0, 0, 0, 0)


class _Unstored(LiveMatch):
    def as_match(self, store: Store) -> Match:
        return Match(self.log, self.line, self.cards, self.setup, _NOWHERE, {}, [])


def trial_match(store: Store, tournament: str, card: str, version: int | None = None) -> LiveMatch:
    """A match that starts with the card ready to play, with one version's cards and the tournament's readings."""
    cards, readings = cards_of(store, tournament, version), Readings(**starting_readings(store, tournament))
    position = trial_position(cards, cards.name(card))
    game, log = Game(setup := Setup(cards.specs, {}, readings, None, position)), LogWriter("", TRIER.author)
    log.append(
        StartBody(ENGINE_VERSION, cards.edition, "", {}, readings, None, write_position(position), []), game.facts
    )
    return _Unstored(log.entries, log.entries, cards, setup, game)


def try_card(store: Store, tournament: str, card: str, lines: Sequence[str], version: int | None = None) -> Trial:
    """Plays lines from the start of the card's trial match."""
    trial = try_lines(trial_match(store, tournament, card, version), Request("", TRIER, ""), lines, {})
    played = trial.match
    return Trial(_Unstored(played.log, played.line, played.cards, played.setup, played.game), trial.tried)
