"""Section 1: what a list may hold, swaps with the Apoyo, and how many copies a player may show."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Final

from engine import facts
from engine.model.cards import CardSpec
from engine.model.moves import Move
from engine.model.rulebook import Violation
from engine.model.setup import DeckList
from engine.model.state import UNKNOWN, Card, State

TANGIBLE_SIZES: Final = range(30, 41)
MOST_INTANGIBLE: Final = 10
APOYO_SIZE: Final = 10
MOST_COPIES: Final = 3


def most_copies(card: CardSpec) -> int:
    """How many copies a list may hold: the card's own limit (12.1), or else that of 1.5."""
    return card.most_copies or MOST_COPIES


def _size_violations(deck: DeckList) -> Iterator[Violation]:
    if len(deck.tangible) not in TANGIBLE_SIZES:
        yield Violation("1.1:book", "tangible_size", number=len(deck.tangible))
    if len(deck.intangible) > MOST_INTANGIBLE:
        yield Violation("1.3:book", "intangible_size", number=len(deck.intangible))


def list_violations(deck: DeckList, cards: Mapping[str, CardSpec]) -> Iterator[Violation]:
    yield from _size_violations(deck)
    misplaced = [name for name in deck.tangible if cards[name].home == "intangible"]
    misplaced += [name for name in deck.intangible if cards[name].home != "intangible"]
    if misplaced:
        yield Violation("1.2:book", "wrong_mazo", tuple(dict.fromkeys(misplaced)))
    if len(deck.apoyo) != APOYO_SIZE:
        yield Violation("1.4:book", "apoyo_size", number=len(deck.apoyo))
    copies = Counter(deck.tangible + deck.intangible + deck.apoyo)
    if too_many := tuple(name for name, count in copies.items() if count > most_copies(cards[name])):
        yield Violation("1.5:book", "too_many_copies", too_many)


def copy_violations(state: State, named: list[Card]) -> Iterator[Violation]:
    """What it breaks of 1.5 and 1.7 to turn these unknown cards into known ones."""
    revealed = [(card.owner, card.spec.name) for card in named if card.id == UNKNOWN]
    for owner, name in revealed:
        copies = state.sides[owner].copies.get(name, 0) + revealed.count((owner, name))
        deck = state.decks.get(owner)
        if deck is None:
            if copies > most_copies(state.setup.cards[name]):
                yield Violation("1.5:book", "too_many_copies", (name,))
            continue
        allowed = deck.cards.tangible.count(name) + deck.cards.intangible.count(name)
        if deck.unrecorded_swaps:
            allowed += deck.cards.apoyo.count(name)
        if copies > allowed:
            yield Violation("1.7:ours", "more_than_listed" if allowed else "not_on_list", (name,), allowed)


def _after_swap(state: State, move: Move) -> DeckList:
    deck = state.decks[move.player].cards
    tangible, intangible, apoyo = list(deck.tangible), list(deck.intangible), list(deck.apoyo)

    def mazo_for(name: str) -> list[str]:
        return intangible if state.setup.cards[name].home == "intangible" else tangible

    # After unrecorded swaps a card may already be listed where it is going, and then stays there.
    for name in move.taken_out:
        if mazo := next((mazo for mazo in (tangible, intangible) if name in mazo), None):
            mazo.remove(name)
            apoyo.append(name)
        elif move.off_list and (mazo := mazo_for(name)):
            # Which listed card it stood for is unknown, but the Mazo is one card shorter.
            apoyo.append(mazo.pop())
    for name in move.put_in:
        if name in apoyo:
            apoyo.remove(name)
        elif not move.off_list:
            continue
        mazo_for(name).append(name)
    return DeckList(tuple(tangible), tuple(intangible), tuple(apoyo))


def swap_violations(state: State, move: Move) -> Iterator[Violation]:
    if state.under_way or not state.asalto or state.partida_winner:
        yield Violation("1.6:book" if state.under_way else "1.6:ours", "swap_out_of_time")
    deck = state.decks.get(move.player)
    size = len(deck.cards.apoyo) if deck else APOYO_SIZE
    if len(move.taken_out) != len(move.put_in) and size + len(move.taken_out) - len(move.put_in) != APOYO_SIZE:
        yield Violation("1.4:book", "apoyo_size", number=size + len(move.taken_out) - len(move.put_in))
    if deck is None:
        return
    if move.off_list:
        yield Violation("1.7:ours", "swap_off_list")
        return
    main, apoyo = Counter(deck.cards.tangible + deck.cards.intangible), Counter(deck.cards.apoyo)
    if deck.unrecorded_swaps:
        main = apoyo = main + apoyo
    if missing := Counter(move.taken_out) - main:
        yield Violation("4.3:ours", "not_in_mazos", tuple(missing))
    elif missing := Counter(move.put_in) - apoyo:
        yield Violation("4.3:ours", "not_in_apoyo", tuple(missing))
    elif not deck.unrecorded_swaps:
        yield from _size_violations(_after_swap(state, move))


def swap(state: State, move: Move) -> None:
    mazos = None
    if move.player in state.decks:
        deck = _after_swap(state, move)
        mazos = [list(deck.tangible), list(deck.intangible), list(deck.apoyo)]
    state.emit(facts.Swapped("1.6:book", move.player, list(move.taken_out), list(move.put_in), mazos))
    if move.off_list and mazos:
        state.emit(facts.SwapsUnrecorded("1.7:ours", move.player))
