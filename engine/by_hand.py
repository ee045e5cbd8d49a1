"""`aplica`: effects that people enter themselves."""

from collections.abc import Iterator

from engine import facts, zones
from engine.abilities import sought_names
from engine.cards import CardSpec
from engine.choices import choice_violations, misfits, with_choices
from engine.effects import Resolution
from engine.moves import Move, UnclearMoveError
from engine.naming import Play
from engine.outcomes import checkpoint
from engine.pasivos import refresh_pasivos
from engine.rulebook import Violation
from engine.state import UNSHOWN, Card, State

# Stands for the source of effects that belong to no ability.
_NO_CARD = CardSpec("aplica", "milagro")


def hand_plays(state: State, move: Move) -> list[Play]:
    assert move.by_hand is not None
    if not state.paused:
        selectors = [each for effect in move.by_hand.effects for each in (effect.cards, effect.host) if each]
        if any(each.which in ("this", "host") for each in selectors):
            raise UnclearMoveError("no_ability_resolving")
    return with_choices(state, Play(move, Card(UNSHOWN, _NO_CARD, move.player, "gone"), None, move.by_hand))


def hand_violations(_state: State, play: Play) -> Iterator[Violation]:
    return choice_violations(play)


def apply_by_hand(state: State, play: Play) -> None:
    move, ability = play.move, play.ability
    assert ability is not None
    link = state.chain[-1] if state.paused else None
    text = Resolution(state, move.player, link.card if link else None, link.host if link else None, move.area)
    state.emit(facts.EnteredByHand("10.11:ours", move.player, text.source))
    picks = [[zones.show(state, card) for card in group if card.zone != "tangible"] for group in play.picks]
    text.choose(ability, picks, sought_names(play), misfits(ability, picks, move.player))
    for effect in ability.effects:
        text.apply(effect)
    # Within an ability, deaths wait until it has wholly resolved.
    if link:
        refresh_pasivos(state)
    else:
        checkpoint(state)
