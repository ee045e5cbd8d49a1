"""A state with the cards that a seat may not know redacted, on which its moves are judged."""

from dataclasses import replace
from functools import lru_cache

from engine.lines.checking import check
from engine.model.abilities import Ability, Options
from engine.model.copying import copy_of
from engine.model.moves import IllegalMoveError, Move, UnclearMoveError
from engine.model.nodes import within
from engine.model.rulebook import Violation
from engine.model.state import Pile, State
from engine.model.terms import HIDDEN_ZONES, OPPONENT, Player
from engine.rules.triggers import ability_of
from engine.script.effects.flow import Scaled
from engine.script.hidden import known_cards
from engine.script.phrases.selectors import Cards


def redact_state(state: State, player: Player) -> State:
    """A copy that knows nothing of the opponent's hidden cards, so that no option or refusal can tell of them."""
    state = copy_of(state)
    # An answer is judged only against the cards that its player has been let see.
    if state.wait and state.wait.player == player:
        return state
    state.decks.pop(OPPONENT[player], None)
    side = state.sides[OPPONENT[player]]
    side.piles = {
        zone: Pile(unknown=pile.unknown + sum(pile.known.values()), endless=pile.endless)
        for zone, pile in side.piles.items()
    }
    side.order, side.copies = [None] * len(side.order), {}
    # Effects by hand are tried out in full, and must not show what a draw, a shuffle or a die would bring.
    state.sides[player].order.sort(key=str)
    if state.setup.seed is not None:
        state.setup = replace(state.setup, seed="redacted")
    return state


def evident_violations(state: State, move: Move, is_line_redacted: bool) -> list[Violation]:
    """What anybody who watches could tell that the move breaks."""
    try:
        broken = check(redact_state(redact_state(state, "A"), "B"), move)
    except (IllegalMoveError, UnclearMoveError):
        return []
    # Section 1 would tell of a list, and what is wrong with the cards that a line hides would name them.
    return [each for each in broken if not (each.rule.startswith("1.") or (is_line_redacted and each.rule == "10.4"))]


@lru_cache(maxsize=4096)
def _counts_hidden_cards(ability: Ability) -> bool:
    amounts = [each.amount for each in within(ability, Scaled) if within(each.effect, Cards)]
    counted = within((*amounts, *(each.only_if for each in within(ability, Options))), Cards)
    places = (place for each in counted if each.is_filtered for place in each.places)
    return any(place.zone in HIDDEN_ZONES and place.whose != "you" for place in places)


def counting_cards(state: State, player: Player) -> set[str]:
    """The player's cards whose text counts the opponent's hidden cards to say how much is to be chosen.

    The text tells that number, and a redacted copy would get it wrong, so they are judged on the true position.
    """
    held = (*known_cards(state, player, "mano"), *known_cards(state, player, "intangible"))
    own = {card.spec for card in (*held, *state.cards.values()) if card.controller == player}
    names = {spec.name for spec in own if any(map(_counts_hidden_cards, spec.abilities))}
    waiting = (each for each in state.triggers if each.player == player)
    return names | {each.card.spec.name for each in waiting if _counts_hidden_cards(ability_of(each))}


def is_of(move: Move, names: set[str]) -> bool:
    return move.card is not None and move.card.name in names and move.card.owner in (None, move.player)
