"""10.4: the cards that an ability's text makes its player choose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Final

from engine.lines.naming import Play, find, find_anywhere, oldest_of_each
from engine.model.abilities import Ability, Choice, Ref
from engine.model.moves import UnclearMoveError
from engine.model.rulebook import Violation
from engine.model.state import Card, State
from engine.model.terms import CARD_ZONES, OFF_TABLERO, ON_TABLERO, PLAYERS, Player, Zone
from engine.script.selectors import fits, fitting, unknown_count

# A line that can be read in more ways than this is too unclear to be worth listing.
_MOST_MEANINGS: Final = 500
# For the effects that move a card, where `aplica` looks for it, in order.
_WHERE_TO_LOOK: Final[dict[str, tuple[tuple[Zone, ...], ...]]] = {
    "bury": (ON_TABLERO, OFF_TABLERO),
    "give_back": (ON_TABLERO, OFF_TABLERO),
    "place": (OFF_TABLERO, ("joined",)),
    "join": (("standing",), OFF_TABLERO, ("joined",)),
}


def _suits(card: Card, choice: Choice, player: Player) -> bool:
    if choice.selector.which == "chosen":
        return fits(card, choice.selector, player) and (choice.purpose != "cost" or card.owner == player)
    match choice.purpose:
        case "damage" | "heal" | "kill" | "switch" | "modify":
            return card.living
        case "revive":
            return card.cadaver
        case "infect" | "host":
            return card.zone == "standing"
        case "bury":
            return card.zone != "sepultura"
        case "give_back":
            return card.zone != card.spec.home
        case "place":
            return card.zone != "standing"
    return True


def may_choose(card: Card, choice: Choice, player: Player) -> bool:
    return _suits(card, choice, player) and not (choice.purpose == "revive" and card.infected)


def has_enough_cards(state: State, ability: Ability, card: Card) -> bool:
    """Whether every choice can have cards of its own. An unknown card may be anything."""
    player = card.owner
    wanted = sum(choice.selector.count for choice in ability.choices)
    slots: list[list[object]] = []
    for choice in ability.choices:
        selector = choice.selector
        spent = card if choice.purpose == "cost" and ability.buries_itself else None
        suitable = [each for each in fitting(state, selector, player) if may_choose(each, choice, player)]
        pool: list[object] = [each for each in suitable if each.id > 0 and each is not spent]
        unshown = [each.spec.name for each in suitable if each.id <= 0]
        pool += [(selector.zone, name, unshown[:index].count(name)) for index, name in enumerate(unshown)]
        pool += [(selector.zone, index) for index in range(unknown_count(state, player, selector.zone, wanted))]
        if len(pool) < selector.count:
            return False
        slots += [pool] * selector.count
    holder: dict[object, int] = {}

    def seat(slot: int, tried: set[object]) -> bool:
        for each in sorted(slots[slot], key=holder.__contains__):
            if each not in tried:
                tried.add(each)
                if each not in holder or seat(holder[each], tried):
                    holder[each] = slot
                    return True
        return False

    return all(seat(slot, set()) for slot in range(len(slots)))


def _candidates(state: State, play: Play, choice: Choice, ref: Ref, taken: list[Card]) -> list[Card]:
    """Those in the zone that the text asks for if there is any, and otherwise whatever has the name."""
    player, selector = play.move.player, choice.selector
    in_use = [play.card, *taken]
    if selector.which == "named" and selector.zone != "tangible":
        cards = _named_by_hand(state, player, choice, ref, taken)
    elif selector.zone == "standing":
        cards = find_anywhere(state, ref, ("standing",))
    else:
        cards = [card for card in find(state, ref, player, selector.zone, taken=in_use) if card is not play.card]
    # A card with no id is the same card only as the same object, so one in use is never looked up again.
    again = [
        card for card in in_use if card.spec.name == ref.name and card.zone != "gone" and not (ref.nth or ref.owner)
    ]
    if cards or again or selector.which == "named":
        return cards or again
    return [card for card in find_anywhere(state, ref, CARD_ZONES) if card.id > 0] or [
        card for zone in OFF_TABLERO for card in find(state, ref, player, zone, False, in_use)
    ]


def _named_by_hand(state: State, player: Player, choice: Choice, ref: Ref, taken: list[Card]) -> list[Card]:
    """A name in `aplica` means a card on the Tablero if it can, then another known card, then an unknown one."""

    def known(zones: tuple[Zone, ...]) -> list[Card]:
        return [card for zone in zones for owner in PLAYERS for card in find(state, ref, owner, zone, False, taken)]

    def suitable(cards: list[Card]) -> list[Card]:
        return [card for card in cards if _suits(card, choice, player) and card not in taken]

    for zones in _WHERE_TO_LOOK.get(choice.purpose, (ON_TABLERO,)):
        if cards := suitable(known(zones)):
            return cards
    home = ref.zone or state.setup.cards[ref.name].home
    unknown = find(state, ref, ref.owner or player, home, taken=taken) if choice.purpose in _WHERE_TO_LOOK else []
    return suitable(unknown) or known(ON_TABLERO)


def _assignments(state: State, play: Play, slots: list[tuple[Choice, Ref]], taken: list[Card]) -> Iterator[list[Card]]:
    """A card for each slot, or for as many as have one."""
    if len(taken) == len(slots):
        yield taken
        return
    slot = choice, ref = slots[len(taken)]
    cards = _candidates(state, play, choice, ref, taken)
    if not cards:
        yield taken
        return
    fresh = [card for card in cards if card not in taken]
    # The order within one choice means nothing, so a repeated name takes its cards in one order only.
    earlier = [cards.index(card) for card, other in zip(taken, slots, strict=False) if other == slot and card in cards]
    onward = [card for card in fresh if cards.index(card) > max(earlier, default=-1)] if fresh else cards[:1]
    if not any(other.nth for _, other in slots):
        onward = oldest_of_each(state, onward, apart=play.card)
    for card in onward:
        yield from _assignments(state, play, slots, [*taken, card])


def with_choices(state: State, play: Play) -> list[Play]:
    """Every way to read the names after `sobre` as the play's choices."""
    ability, move = play.ability, play.move
    if ability is None and move.chosen and move.verb == "une":
        play.gap = UnclearMoveError("extra_choice", play.card.spec.name)
    if ability is None or not (ability.needs_choice or move.chosen):
        return [play]
    name = play.card.spec.name
    given = iter(move.chosen)
    refs = [choice.selector.refs or tuple(islice(given, choice.selector.count)) for choice in ability.choices]
    wanted = sum(choice.selector.count for choice in ability.choices if not choice.selector.refs)
    if len(move.chosen) < wanted:
        if has_enough_cards(state, ability, play.card):
            play.gap = UnclearMoveError("missing_choice", name, wanted)
        else:
            play.faults += (Violation("10.4:ours", "nothing_to_choose", (name,), details=(ability.text,)),)
    elif len(move.chosen) > wanted and ability.level == "automatic":
        play.gap = UnclearMoveError("extra_choice", name, wanted)
    if ability.places and move.area is None and not play.gap:
        play.gap = UnclearMoveError("missing_area", name)
    slots = [(choice, ref) for choice, group in zip(ability.choices, refs, strict=True) for ref in group]
    plays = []
    for cards in _assignments(state, play, slots, []):
        rest = iter(cards)
        meant = replace(play, picks=[list(islice(rest, len(group))) for group in refs])
        if len(cards) < len(slots):
            missing = (slots[len(cards)][1].name,)
            if slots[len(cards)][0].selector.which == "chosen":
                meant.faults += (Violation("10.4:ours", "none_to_choose", missing, details=(ability.text,)),)
            meant.faults += (Violation("4.3:ours", "not_in_record", missing),)
        plays.append(meant)
        if len(plays) > _MOST_MEANINGS:
            raise UnclearMoveError("too_many_meanings", name)
    return plays


def choice_violations(play: Play) -> Iterator[Violation]:
    ability, player = play.ability, play.move.player
    assert ability is not None
    seen: list[Card] = []
    for choice, cards in zip(ability.choices, play.picks, strict=False):
        for card in cards:
            names = (card.spec.name,)
            spent = card is play.card and choice.purpose == "cost" and ability.buries_itself
            if card in seen or spent:
                yield Violation("10.4:ours", "chosen_twice", names)
            elif not _suits(card, choice, player):
                yield Violation("10.4:ours", "does_not_fit", names, details=(ability.text,))
            elif not may_choose(card, choice, player):
                yield Violation("8.4:ours", "infected_cadaver", names)
            seen.append(card)


def misfits(ability: Ability, picks: Sequence[Sequence[Card]], player: Player) -> list[int]:
    pairs = zip(ability.choices, picks, strict=False)
    return [card.id for choice, cards in pairs for card in cards if not may_choose(card, choice, player)]
