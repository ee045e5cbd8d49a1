"""From the names in a move to the cards that it means."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from engine.model.abilities import Ability, Ref
from engine.model.moves import IllegalMoveError, Move, UnclearMoveError
from engine.model.rulebook import Violation
from engine.model.state import UNKNOWN, UNSHOWN, Card, State
from engine.model.terms import CARD_ZONES, PLAYERS, Player, Zone
from engine.rules.announcing import Play
from engine.script.hidden import unknown_count
from engine.script.likeness import likeness


def not_there_error(ref: Ref, place: str, owner: Player | None) -> IllegalMoveError:
    """The error for a name whose card is not in that place."""
    whose = (ref.owner or owner or "A/B",)
    if ref.nth:
        return IllegalMoveError([Violation("4.3:ours", "no_such_copy", (ref.name,), ref.nth, whose)])
    return IllegalMoveError([Violation("4.3:ours", f"not_in_{ref.zone or place}", (ref.name,), details=whose)])


def find(
    state: State, ref: Ref, owner: Player, zone: Zone, reveal: bool = True, taken: Sequence[Card] = ()
) -> list[Card]:
    """The cards of one zone that a name could mean, oldest first.

    In a hidden zone that is a known copy if there is one, and otherwise, if `reveal`, an unknown card.
    """
    if ref.owner not in (None, owner) or zone != (ref.zone or ("standing" if ref.nth else zone)):
        return []
    side = state.sides[owner]
    name = ref.name
    cards = [card for card in side.shown[zone] if card.spec.name == name]
    pile = side.piles.get(zone)
    if pile is not None:
        mine = [card for card in taken if card.zone == zone and card.owner == owner]
        if pile.known.get(name, 0) > sum(card.id == UNSHOWN and card.spec.name == name for card in mine):
            cards.append(Card(UNSHOWN, state.setup.cards[name], owner, zone))
        elif reveal and all(card in mine for card in cards):
            revealed = sum(card.id == UNKNOWN for card in mine)
            if unknown_count(state, owner, zone, revealed + 1) > revealed:
                cards.append(Card(UNKNOWN, state.setup.cards[name], owner, zone))
    return cards[ref.nth - 1 : ref.nth] if ref.nth else cards


def find_anywhere(state: State, ref: Ref, zones: Iterable[Zone], owners: Iterable[Player] = PLAYERS) -> list[Card]:
    """Known cards of the name, oldest first."""
    cards = [card for zone in zones for owner in owners for card in find(state, ref, owner, zone, reveal=False)]
    return sorted(cards, key=lambda card: (card.id <= 0, card.arrival)) if len(cards) > 1 else cards


def exact_ref(state: State, card: Card, usual_owner: Player | None) -> Ref:
    """A name for the card that could mean no other. `usual_owner` is whose card the name means unless it says."""
    name = card.spec.name
    ref = Ref(name)
    namesakes = find_anywhere(state, ref, CARD_ZONES, [usual_owner] if usual_owner else PLAYERS)
    if card.zone == "tangible":
        return ref
    whose = card.controller
    if whose != usual_owner and (usual_owner or any(each.controller != whose for each in namesakes)):
        ref = replace(ref, owner=whose)
    neighbours = find(state, ref, whose, card.zone, reveal=False)
    if len({likeness(state, each) for each in neighbours}) > 1:
        nth = neighbours.index(card) + 1 if card.id > 0 else len(neighbours)
        return replace(ref, nth=nth, zone=None if card.zone == "standing" else card.zone)
    return ref


def full_ref(state: State, card: Card) -> Ref:
    """A name for the card that says whose it is, where, and which, for a choice among several zones."""
    ref = Ref(card.spec.name, card.controller, zone=None if card.zone == "standing" else card.zone)
    neighbours = find(state, ref, card.controller, card.zone, reveal=False)
    if card.zone == "standing" or len({likeness(state, each) for each in neighbours}) > 1:
        return replace(ref, nth=neighbours.index(card) + 1 if card.id > 0 else len(neighbours))
    return ref


def numbered_ref(state: State, card: Card) -> Ref:
    """A name for a card that everybody sees, which tells it even from one that is like it in every respect."""
    namesakes = [each for each in state.sides[card.controller].shown[card.zone] if each.spec is card.spec]
    nth = namesakes.index(card) + 1 if len(namesakes) > 1 else None
    return Ref(card.spec.name, card.controller, nth, None if card.zone == "standing" else card.zone)


def _chosen_refs(state: State, play: Play) -> Iterator[Ref]:
    for choice, cards in zip(play.ability.choices if play.ability else (), play.picks, strict=False):
        is_spread = len(choice.selector.where) > 1 or choice.selector.zone == "tablero"
        yield from (full_ref(state, card) if is_spread else exact_ref(state, card, None) for card in cards)


def _meaning(state: State, play: Play) -> tuple[object, ...]:
    return (
        play.card.spec.name if play.trigger else likeness(state, play.card),
        play.target and likeness(state, play.target),
        play.ability and play.ability.number,
        tuple(tuple(sorted(repr(likeness(state, card)) for card in group)) for group in play.picks),
    )


def spelled_out(state: State, play: Play) -> Move:
    """The move, written so that it means only this play."""
    move = play.move
    number = play.ability.number if play.ability and move.verb not in ("baja", "une", "coloca") else None
    spec, target = play.card.spec, play.target
    rivals = len(spec.triggered) if play.trigger else len(spec.activated)
    rivals += bool(play.script or (play.trigger and play.trigger.context.script))
    return replace(
        move,
        card=move.card and (Ref(spec.name) if play.trigger else exact_ref(state, play.card, move.player)),
        target=exact_ref(state, target, None if move.verb == "une" else target.controller) if target else None,
        ability=number if number and rivals > 1 else None,
        chosen=tuple(_chosen_refs(state, play)),
    )


def choose_play(
    state: State, plays: list[Play], violations: Callable[[State, Play], Iterable[Violation]]
) -> tuple[Play, list[Violation]]:
    """Picks the one play that is meant, with the rules that it breaks. `plays` are oldest first.

    If none is legal it is the least wrong. If several are, and they differ, it raises UnclearMoveError.
    """
    judged = [(play, [*play.faults, *violations(state, play)]) for play in plays]
    if len(judged) == 1:
        return judged[0]
    legal = [play for play, broken in judged if not broken and not play.unclear]
    if not legal:
        return min(judged, key=_how_wrong)
    if len(legal) > 1:
        if legal[0].trigger:
            oldest = {_as_named(play.ability): play.trigger for play in reversed(legal)}
            legal = [play for play in legal if oldest[_as_named(play.ability)] is play.trigger]
        distinct = {_meaning(state, play): play for play in reversed(legal)}
        if len(distinct) > 1:
            raise _ambiguity(state, [play for play in legal if play in distinct.values()])
    return legal[0], []


def _as_named(ability: Ability | None) -> Ability | int | None:
    """The abilities of one line are one to a move, which has only their number (12.23)."""
    return ability.number if ability and ability.part else ability


def _ambiguity(state: State, plays: list[Play]) -> UnclearMoveError:
    slots = zip(*(play.named() for play in plays), strict=False)
    rivals = dict.fromkeys(
        card for slot in slots if len({each.id for each in slot}) > 1 for card in slot if card.zone != "gone"
    )
    cards = tuple((replace(exact_ref(state, card, None), owner=card.controller), card) for card in rivals)
    if plays[0].move.by_hand:
        return UnclearMoveError("which_name", cards=cards, number=state.turn)
    meanings = tuple(spelled_out(state, play) for play in plays)
    return UnclearMoveError("which_card", meanings=meanings, cards=cards, number=state.turn)


def _how_wrong(judged: tuple[Play, list[Violation]]) -> tuple[bool, int, bool]:
    play, broken = judged
    return any(each.impossible for each in broken), len({each.rule for each in broken}), play.unclear is not None
