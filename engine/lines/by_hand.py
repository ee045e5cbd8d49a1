"""`aplica`: effects that people enter themselves. Each effect's names are matched after the one before it applies."""

from collections.abc import Iterator
from dataclasses import replace

from engine import facts
from engine.lines.choices import choice_violations, misfits, with_choices
from engine.lines.naming import Play, settle_on
from engine.model.cards import CardSpec
from engine.model.copying import copy_of
from engine.model.moves import Move, UnclearMoveError
from engine.model.rulebook import Violation
from engine.model.state import UNSHOWN, Card, State
from engine.rules.abilities import show_picks, sought_names
from engine.rules.decks import copy_violations
from engine.script.effects import Resolution
from engine.script.outcomes import checkpoint
from engine.script.pasivos import refresh_pasivos

# Stands for the source of effects that belong to no ability.
_NO_CARD = CardSpec("aplica", "milagro")


def _one_by_one(move: Move) -> Iterator[Move]:
    """A move for each effect, with its share of the names after `sobre`."""
    assert move.by_hand is not None
    chosen = move.chosen
    for effect in move.by_hand.effects:
        ability = replace(move.by_hand, effects=(effect,))
        count = sum(each.selector.count for each in ability.choices if not each.selector.refs)
        if effect is move.by_hand.effects[-1]:
            count = len(chosen)
        yield replace(move, by_hand=ability, chosen=chosen[:count])
        chosen = chosen[count:]


def _violations(state: State, play: Play) -> list[Violation]:
    return [*choice_violations(play), *copy_violations(state, play.named())]


def _meaning(state: State, part: Move) -> tuple[Play, list[Violation]]:
    nobody = Card(UNSHOWN, _NO_CARD, part.player, "gone")
    return settle_on(state, with_choices(state, Play(part, nobody, None, part.by_hand)), _violations)


def _apply(state: State, play: Play) -> None:
    move, ability = play.move, play.ability
    assert ability is not None
    if play.gap:
        raise play.gap
    link = state.chain[-1] if state.paused else None
    text = Resolution(state, move.player, link.card if link else None, link.host if link else None, move.area)
    show_picks(state, play, {})
    picks = [[card for card in group if card.zone != "tangible"] for group in play.picks]
    text.choose(ability, picks, sought_names(play), misfits(ability, picks, move.player))
    text.apply(ability.effects[0])


def hand_violations(state: State, move: Move) -> list[Violation]:
    assert move.by_hand is not None
    selectors = [each for effect in move.by_hand.effects for each in (effect.cards, effect.host) if each]
    if not state.paused and any(each.which in ("this", "host") for each in selectors):
        raise UnclearMoveError("no_ability_resolving")
    first, *rest = _one_by_one(move)
    play, found = _meaning(state, first)
    if not any(part.by_hand and part.by_hand.choices for part in rest):
        return found
    trial, found = copy_of(state), []
    for part in (first, *rest):
        play, broken = _meaning(trial, part)
        found += broken
        if any(each.impossible for each in broken):
            break
        _apply(trial, play)
    return found


def apply_by_hand(state: State, move: Move, named: list[Card]) -> None:
    """Adds the cards that its names meant to `named`."""
    state.emit(facts.EnteredByHand("10.11:ours", move.player, state.chain[-1].card.id if state.paused else None))
    for part in _one_by_one(move):
        play, _ = _meaning(state, part)
        _apply(state, play)
        named += play.named()
    # Within an ability, deaths wait until it has wholly resolved.
    if state.paused:
        refresh_pasivos(state)
    else:
        checkpoint(state)
