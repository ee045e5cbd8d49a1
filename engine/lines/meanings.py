"""For each verb that names a card, every play that its line could mean."""

from dataclasses import replace

from engine.lines.choices import with_choices
from engine.lines.naming import find, find_anywhere, not_there_error
from engine.model.abilities import Ability, Ref
from engine.model.card_state import UNKNOWN, Card
from engine.model.cards import CardSpec
from engine.model.moves import IllegalMoveError, Move, UnclearMoveError
from engine.model.rulebook import Violation
from engine.model.state import State, Trigger
from engine.model.terms import CARD_ZONES, ON_TABLERO, OPPONENT, Player, Zone
from engine.rules.activation import gained_activated
from engine.rules.announcing import Play
from engine.rules.plays import text_of_union
from engine.rules.triggers import as_play, due_triggers
from engine.script.phrases.selectors import ORIGIN_ZONES


def _from_hidden(state: State, move: Move, usual: Zone | None = None) -> list[Card]:
    ref = move.card
    assert ref is not None
    home = state.setup.cards[ref.name].home
    cards = (usual and find(state, ref, move.player, usual, reveal=home == usual)) or find(
        state, ref, move.player, home
    )
    if not cards and usual and usual != home:
        cards = find(state, ref, move.player, usual)
    if not cards:
        raise not_there_error(ref, usual or home, move.player)
    return cards


def own_standing(state: State, move: Move, ref: Ref | None) -> list[Card]:
    assert ref is not None
    owner = ref.owner or move.player
    if cards := find(state, ref, owner, "standing"):
        return cards
    raise not_there_error(ref, "standing", owner)


def _with_prices(state: State, plays: list[Play]) -> list[Play]:
    price = plays[0].card.spec.price
    if not (price or plays[0].move.chosen):
        return plays
    return [each for play in plays for each in with_choices(state, replace(play, ability=price))]


def bajadas(state: State, move: Move) -> list[Play]:
    return _with_prices(state, [Play(move, card) for card in _from_hidden(state, move, "mano")])


def uniones(state: State, move: Move) -> list[Play]:
    cards = _from_hidden(state, move)
    assert move.target is not None
    hosts = find_anywhere(state, move.target, ("standing",))
    if not hosts:
        raise not_there_error(move.target, "standing", None)
    text = text_of_union(cards[0].spec)
    return [play for card in cards for host in hosts for play in with_choices(state, Play(move, card, host, text))]


def placements(state: State, move: Move) -> list[Play]:
    recipientes = own_standing(state, move, move.target) if move.target else (None,)
    return _with_prices(state, [Play(move, card, each) for card in _from_hidden(state, move) for each in recipientes])


def own_cards(state: State, move: Move) -> list[Play]:
    return [Play(move, card) for card in own_standing(state, move, move.card)]


def burials(state: State, move: Move) -> list[Play]:
    assert move.card is not None
    owner = move.card.owner or move.player
    if not find(state, move.card, owner, "standing") and (joined := find(state, move.card, owner, "joined")):
        return [Play(move, card) for card in joined]
    return own_cards(state, move)


def attacks(state: State, move: Move) -> list[Play]:
    attackers = own_standing(state, move, move.card)
    if move.target is None:
        return [Play(move, attacker) for attacker in attackers]
    owner = move.target.owner or OPPONENT[move.player]
    targets = find(state, move.target, owner, "standing")
    if not targets:
        raise not_there_error(move.target, "standing", owner)
    return [Play(move, attacker, target) for attacker in attackers for target in targets]


def named_abilities(spec: CardSpec, move: Move) -> tuple[Ability, ...]:
    """The card's activated abilities that the move could mean."""
    if move.ability is None:
        return spec.activated
    ability = spec.script(move.ability)
    if ability is None:
        raise UnclearMoveError("no_such_ability", spec.name, len(spec.abilities))
    return (ability,) if ability in spec.activated else ()


def holders(state: State, ref: Ref, owner: Player, ability: Ability) -> list[Card]:
    """The cards of the name that are where the ability works."""
    if ability.origin:
        return find(state, ref, owner, ORIGIN_ZONES[ability.origin])
    return (
        find_anywhere(state, ref, ON_TABLERO, (owner,))
        or find_anywhere(state, ref, CARD_ZONES, (owner,))
        or find(state, ref, owner, state.setup.cards[ref.name].home)
    )


def gained_activations(state: State, move: Move) -> list[Play]:
    """The plays that the move could mean with abilities that its card has gained."""
    assert move.card is not None
    cards = find_anywhere(state, move.card, ON_TABLERO, (move.card.owner or move.player,)) if state.has_lasting else []
    return [
        Play(move, card, None, ability, script=script)
        for card in cards
        for ability, script in gained_activated(card)
        if move.ability in (None, ability.number)
    ]


def activations(state: State, move: Move) -> list[Play]:
    ref = move.card
    assert ref is not None
    spec, owner = state.setup.cards[ref.name], ref.owner or move.player
    gained = [each for play in gained_activations(state, move) for each in with_choices(state, play)]
    if gained and (move.ability or not spec.activated):
        return gained
    abilities = named_abilities(spec, move)
    pairs: list[tuple[Card, Ability | None]] = []
    for ability in abilities:
        cards = holders(state, ref, owner, ability)
        # A card in the wrong zone breaks 10.1, but a Milagro that is not in its Mazo cannot be played at all.
        if not cards and not (spec.kind == "milagro" and ability.origin == "intangible"):
            cards = find_anywhere(state, ref, CARD_ZONES, (owner,))[:1]
        pairs += [(card, ability) for card in cards]
    if not abilities:
        cards = find_anywhere(state, ref, CARD_ZONES, (owner,)) or find(state, ref, owner, spec.home)
        pairs = [(card, None) for card in cards[:1]]
    if not pairs:
        origin = abilities[0].origin if abilities else None
        raise not_there_error(ref, ORIGIN_ZONES[origin] if origin else "record", owner)
    return [play for card, ability in pairs for play in with_choices(state, Play(move, card, None, ability))] + gained


def named_triggers(state: State, move: Move) -> list[Trigger]:
    """The due triggers that a `resuelve`, `omite` or `olvida` line could mean."""
    ref = move.card
    assert ref is not None
    if ref.owner not in (None, move.player):
        return []
    named = [
        each
        for each in due_triggers(state)
        if each.player == move.player and each.card.spec.name == ref.name and move.ability in (None, each.ability)
    ]
    if ref.nth:
        cards = find(state, ref, move.player, ref.zone or "standing")
        named = [each for each in named if each.is_offer or state.cards[each.card.id] in cards]
    return named


def _with_its_card(state: State, play: Play, ref: Ref) -> list[Play]:
    """The play of a trigger, or for an offer one with each card of the Mano that could take it up (12.16)."""
    offer = play.trigger
    if offer is None or not offer.is_offer:
        return [play]
    barred = [card for card in state.sides[offer.player].shown["mano"] if card.id in offer.barred]
    cards = find(state, ref, offer.player, "mano", taken=barred)
    return [replace(play, card=card) for card in cards if card not in barred]


def waiting_plays(state: State, move: Move) -> list[Play]:
    assert move.card is not None
    plays = [as_play(trigger, move) for trigger in named_triggers(state, move)]
    if not plays:
        raise IllegalMoveError([Violation("10.9:igniciones", "not_waiting", (move.card.name,))])
    if move.verb != "resuelve":
        return plays
    held = [each for play in plays for each in _with_its_card(state, play, move.card)]
    if not held:
        raise not_there_error(move.card, "mano", move.player)
    # An unknown card is taken for another copy only when no known one will do.
    known = [play for play in held if play.card.id != UNKNOWN]
    return [each for play in known or held for each in with_choices(state, play)]
