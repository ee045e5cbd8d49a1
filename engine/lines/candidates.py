"""The cards that one name after `sobre`, or in `aplica`, could mean."""

from typing import Final

from engine.lines.naming import find, find_anywhere
from engine.model.abilities import CardChoice, Ref
from engine.model.state import UNKNOWN, UNSHOWN, Card, State
from engine.model.terms import CARD_ZONES, OFF_TABLERO, ON_TABLERO, PLAYERS, Player, Zone
from engine.rules.announcing import Play, scope_of
from engine.rules.choices import suits
from engine.script.scope import Scope

# For the effects that move a card, where `aplica` looks for it, in order.
_WHERE_TO_LOOK: Final[dict[str, tuple[tuple[Zone, ...], ...]]] = {
    **dict.fromkeys(("bury", "give_back", "stow", "take_out", "destroy", "later"), (ON_TABLERO, OFF_TABLERO)),
    **dict.fromkeys(("discard", "reveal", "look"), (("mano", "intangible"),)),
    "place": (OFF_TABLERO, ("joined",)),
    "join": (("standing",), OFF_TABLERO, ("joined",)),
}


def candidates(state: State, play: Play, choice: CardChoice, ref: Ref, taken: list[Card]) -> list[Card]:
    """The cards that the name could mean: those in the zone that the text asks for, or else any of that name."""
    player, selector, scope = play.move.player, choice.selector, scope_of(state, play)
    taken = [] if choice.purpose == "while" else taken
    in_use = [play.card, *taken]
    cards: list[Card] = []
    if selector.which == "named" and not selector.places:
        cards = _named_by_hand(scope, choice, ref, taken)
    else:
        for place in selector.where:
            on_tablero = [zone for zone in ON_TABLERO if place.zone in (zone, "tablero")]
            cards += find_anywhere(state, ref, on_tablero)
            for owner, zone in place.piles(scope):
                cards += [card for card in find(state, ref, owner, zone, taken=in_use) if card is not play.card]
    # A card with no id is the same card only as the same object, so one in use is never looked up again.
    again = [
        card for card in in_use if card.spec.name == ref.name and card.zone != "gone" and not (ref.nth or ref.owner)
    ]
    if cards or again or selector.which == "named":
        return cards or ([] if ref.zone == "tangible" else again)
    return [card for card in find_anywhere(state, ref, CARD_ZONES) if card.id > 0] or [
        card for zone in OFF_TABLERO for card in find(state, ref, player, zone, False, in_use)
    ]


def _from_the_top(state: State, ref: Ref, owner: Player, taken: list[Card]) -> list[Card]:
    """The topmost card of the Mazo Tangible that is, or could be, the one that is named."""
    if state.setup.cards[ref.name].home == "intangible":
        return []
    side = state.sides[owner]
    mazo = side.order[::-1] + [None] * (len(taken) + 1) * side.piles["tangible"].endless
    for card in taken:
        if (card.owner, card.zone) == (owner, "tangible"):
            mazo.remove(None if card.id == UNKNOWN else card.spec.name)
    fitting = [name for name in mazo if name in (None, ref.name)]
    return [Card(UNSHOWN if name else UNKNOWN, state.setup.cards[ref.name], owner, "tangible") for name in fitting[:1]]


def _named_by_hand(scope: Scope, choice: CardChoice, ref: Ref, taken: list[Card]) -> list[Card]:
    """The cards that a name in `aplica` could mean: on the Tablero if it can, then known, then unknown."""
    state, player = scope.state, scope.player
    if ref.zone == "tangible":
        return _from_the_top(state, ref, ref.owner or player, taken)

    def known(zones: tuple[Zone, ...]) -> list[Card]:
        # Only its owner discards, reveals or puts back a card of a Mano, so the line must say if it is the other's.
        owners = (ref.owner or player,) if choice.purpose in ("discard", "reveal", "look") else PLAYERS
        return [card for zone in zones for owner in owners for card in find(state, ref, owner, zone, False, taken)]

    def suitable(cards: list[Card]) -> list[Card]:
        return [card for card in cards if suits(card, choice, scope) and card not in taken]

    for zones in (("retirada",),) if ref.zone == "retirada" else _WHERE_TO_LOOK.get(choice.purpose, (ON_TABLERO,)):
        if cards := suitable(known(zones)):
            return cards
    home = ref.zone or state.setup.cards[ref.name].home
    unknown = find(state, ref, ref.owner or player, home, taken=taken) if choice.purpose in _WHERE_TO_LOOK else []
    return suitable(unknown) or known(ON_TABLERO)
