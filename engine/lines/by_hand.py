"""`aplica`: effects that people enter themselves. Each effect's names are matched after the one before it applies."""

from collections.abc import Iterator
from dataclasses import replace

from engine import facts
from engine.facts.waiting import NO_CARD
from engine.lines.choices import with_choices
from engine.lines.naming import choose_play, find_anywhere
from engine.model.abilities import CardChoice, Ref
from engine.model.copying import copy_of
from engine.model.moves import Move, UnclearMoveError
from engine.model.nodes import walk, within
from engine.model.rulebook import Violation
from engine.model.state import UNSHOWN, Card, State
from engine.model.terms import CARD_ZONES, ON_TABLERO
from engine.rules.announcing import Play, scope_of
from engine.rules.chain import checkpoint_unless_resolving
from engine.rules.choices import choice_violations, misfits
from engine.rules.decks import copy_violations
from engine.script import zones
from engine.script.effects.flow import Act, Later
from engine.script.effects.on_cards import OnCards
from engine.script.phrases.selectors import Cards
from engine.script.run import Run, UnansweredError, WaitingError


def _one_by_one(move: Move) -> Iterator[Move]:
    """A move for each effect, with its share of the names after `sobre`."""
    assert move.by_hand is not None
    chosen = move.chosen
    for effect in move.by_hand.effects:
        ability = replace(move.by_hand, effects=(effect,))
        counts = (each.selector.count for each in ability.choices if not each.selector.refs)
        count = sum(each if isinstance(each, int) else len(chosen) for each in counts)
        if effect is move.by_hand.effects[-1]:
            count = len(chosen)
        yield replace(move, by_hand=ability, chosen=chosen[:count])
        chosen = chosen[count:]


def _source(state: State, move: Move) -> tuple[Card | None, Card | None]:
    """The card whose effects these are, and its Portador: the one after `por`, or else the one that is resolving."""
    link = state.chain[-1] if state.paused else None
    if link and move.because_of in (None, link.card.spec.name):
        return link.card, link.host
    ref = Ref(move.because_of or "")
    known = find_anywhere(state, ref, ON_TABLERO) or find_anywhere(state, ref, (*CARD_ZONES, "retirada"))[::-1]
    card = min((each for each in known if each.id > 0), key=lambda each: each.controller != move.player, default=None)
    return card, card and card.host


def _violations(state: State, play: Play) -> list[Violation]:
    found = [*choice_violations(state, play), *copy_violations(state, play.named())]
    for effect in play.ability.effects if play.ability else ():
        moves_unseen = isinstance(effect, OnCards | Act) and any(
            each.which == "hidden" for each in within(effect, Cards)
        )
        if moves_unseen and not effect.is_possible(scope_of(state, play)):
            found.append(Violation("4.3:ours", "too_few_unseen"))
    return found


def _meaning(state: State, part: Move) -> tuple[Play, list[Violation]]:
    nobody = Card(UNSHOWN, NO_CARD, part.player, "gone")
    play = Play(part, nobody, None, part.by_hand, source=_source(state, part)[0])
    return choose_play(state, with_choices(state, play), _violations)


def _stays_hidden(choice: CardChoice, card: Card) -> bool:
    """Whether a chosen card is left unshown. A name that says no zone is taken to be of a card that all see."""
    is_said = all(ref.zone for ref in choice.selector.refs)
    return card.zone == "tangible" or (choice.is_secret and is_said)


def _take_choices(run: Run, play: Play) -> None:
    state, ability = run.state, play.ability
    assert ability is not None
    if play.unclear:
        raise play.unclear
    shown: dict[Card, Card] = {}
    for choice, cards in zip(ability.choices, play.picks, strict=False):
        for card in cards:
            if card not in shown:
                shown[card] = card if _stays_hidden(choice, card) else zones.show(state, card)
    play.picks = [[shown[card] for card in cards] for cards in play.picks]
    run.picked = {choice.selector: list(cards) for choice, cards in zip(ability.choices, play.picks, strict=False)}
    run.ability, run.misfits = ability, misfits(state, play)
    run.start_again()


def _apply(state: State, move: Move) -> Iterator[tuple[Play, list[Violation]]]:
    """Applies the effects one by one, yielding each one's play and violations just before it."""
    assert move.by_hand is not None
    run = Run(state, move.by_hand, move.player, *_source(state, move), area=move.area)
    parts = list(_one_by_one(move))
    for index, part in enumerate(parts):
        play, broken = _meaning(state, part)
        yield play, broken
        _take_choices(run, play)
        try:
            run.all(run.ability.effects)
        except UnansweredError:
            return
        except WaitingError:
            if any(later.by_hand and later.by_hand.choices for later in parts[index + 1 :]):
                raise UnclearMoveError("names_after_a_question") from None
            run.ability = replace(move.by_hand, text="", effects=move.by_hand.effects[index:])
            run.set_aside()
            return


def hand_violations(state: State, move: Move) -> list[Violation]:
    assert move.by_hand is not None
    parts = list(walk(move.by_hand.effects))
    needs_source = any(
        isinstance(each, Later) or (isinstance(each, Cards) and each.which in ("this", "host", "recipiente"))
        for each in parts
    )
    if needs_source and _source(state, move)[0] is None:
        raise UnclearMoveError("no_ability_resolving")
    first, *rest = _one_by_one(move)
    _, found = _meaning(state, first)
    if not any(part.by_hand and part.by_hand.choices for part in rest):
        return found
    found = []
    for _, broken in _apply(copy_of(state), move):
        found += broken
        if any(each.impossible for each in broken):
            break
    return found


def apply_by_hand(state: State, move: Move, named: list[Card]) -> None:
    """Plays an `aplica` move, and adds the cards that its names meant to `named`."""
    source, _ = _source(state, move)
    state.emit(facts.EnteredByHand("10.11:ours", move.player, source.id if source else None))
    plays = [play for play, _ in _apply(state, move)]
    named += [card for play in plays for card in play.named()]
    if not state.asides:
        checkpoint_unless_resolving(state, move.player)
