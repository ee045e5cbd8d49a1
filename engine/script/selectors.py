"""Which cards a ‹cartas› phrase means, and whether an ability's conditions hold."""

from engine.model.abilities import Ability, Condition, Origin, Selector
from engine.model.state import UNSHOWN, Card, State
from engine.model.terms import OPPONENT, Player, Zone

ORIGIN_ZONES: dict[Origin, Zone] = {
    "entidad": "standing",
    "cadaver": "standing",
    "unida": "joined",
    "mano": "mano",
    "sepultura": "sepultura",
    "intangible": "intangible",
}


def fits(card: Card, selector: Selector, player: Player) -> bool:
    if card.zone != selector.zone or card.spec.kind not in selector.kinds or not selector.traits <= card.spec.traits:
        return False
    if selector.zone != "standing":
        return card.owner == player and selector.whose != "enemy"
    if selector.cadaver is not None and card.cadaver != selector.cadaver:
        return False
    return selector.whose is None or (card.owner == player) == (selector.whose == "own")


def known_cards(state: State, player: Player, zone: Zone) -> list[Card]:
    """A zone's cards as far as the record knows them, shown or not."""
    side = state.sides[player]
    cards = list(side.shown[zone])
    if pile := side.piles.get(zone):
        for name, count in sorted(pile.known.items()):
            cards += [Card(UNSHOWN, state.setup.cards[name], player, zone) for _ in range(count)]
    return cards


def unknown_count(state: State, player: Player, zone: Zone, enough: int) -> int:
    """How many unknown cards a zone holds. A Mazo of unknown size holds `enough`."""
    pile = state.sides[player].piles.get(zone)
    return 0 if pile is None else enough if pile.endless else pile.unknown


def fitting(state: State, selector: Selector, player: Player) -> list[Card]:
    cards = state.in_play if selector.zone == "standing" else known_cards(state, player, selector.zone)
    return [card for card in cards if fits(card, selector, player)]


def referred(state: State, selector: Selector, player: Player, this: Card | None, host: Card | None) -> list[Card]:
    """The cards of a phrase that involves no choice."""
    which = selector.which
    if which == "each":
        return fitting(state, selector, player)
    card = None
    if which == "this":
        card = this
    elif which == "host":
        card = host
    elif state.agresion:
        card = state.agresion.attacker if which == "attacker" else state.agresion.target
    return [card] if card and card.zone != "gone" else []


def in_origin(card: Card, ability: Ability) -> bool:
    """10.1. A Recipiente has no abilities (6.7)."""
    origin = ability.origin
    if card.is_recipiente:
        return False
    if origin is None:
        return True
    if origin == "entidad":
        return card.living
    if origin == "cadaver":
        return card.cadaver
    return card.zone == ORIGIN_ZONES[origin]


def holds(state: State, condition: Condition, card: Card, died_by_agresion: bool) -> bool:
    player = card.owner
    match condition.test:
        case "controls" | "opponent_controls":
            owner = player if condition.test == "controls" else OPPONENT[player]
            return _controlled(state, condition, player, owner) >= condition.amount
        case "vida_at_most":
            return state.sides[player].vida <= condition.amount
        case "encarnada":
            return card.recipiente is not None
        case "maldita":
            return any(each.spec.kind == "maldicion" for each in card.joined)
        case "infectada":
            return card.infected and card.zone != "gone"
        case "died_by_agresion":
            return died_by_agresion
    return _answers(state, condition, player)


def _controlled(state: State, condition: Condition, player: Player, owner: Player) -> int:
    selector = condition.cards
    assert selector is not None
    count = sum(card.owner == owner for card in fitting(state, selector, player))
    # A zone with unknown cards may hold anything.
    return count + (unknown_count(state, player, selector.zone, condition.amount) if owner == player else 0)


def _answers(state: State, condition: Condition, player: Player) -> bool:
    if state.window != player:
        return False
    answered = state.chain[-1]
    if condition.test == "answers_ability":
        return answered.action in ("ability", "trigger") and answered.card.spec.kind != "milagro"
    return condition.test == f"answers_{answered.action}"
