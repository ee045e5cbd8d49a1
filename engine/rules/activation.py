"""Activating an ability or a Milagro, in one's Núcleo or as a response."""

from collections.abc import Iterator

from engine import facts
from engine.lines.choices import with_choices
from engine.lines.naming import Play, absent, find, find_anywhere, scope_of
from engine.model.abilities import Ability, Ref
from engine.model.cards import CardSpec
from engine.model.moves import Move, UnclearMoveError
from engine.model.rulebook import Violation
from engine.model.state import Card, State
from engine.model.terms import CARD_ZONES, ON_TABLERO, Player
from engine.rules.abilities import forbidden, record_choices, show_choices, text_violations
from engine.rules.chain import close_window, offer_response
from engine.rules.costs import cost_violations, is_milagro_play, pay
from engine.rules.plays import done_this_turn, nucleo_violations
from engine.script import zones
from engine.script.listening import gained_abilities
from engine.script.phrases.selectors import ORIGIN_ZONES, in_origin
from engine.script.restrictions import forbidder


def named_abilities(spec: CardSpec, move: Move) -> tuple[Ability, ...]:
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
    assert move.card is not None
    cards = find_anywhere(state, move.card, ON_TABLERO, (move.card.owner or move.player,)) if state.has_lasting else []
    return [
        Play(move, card, None, ability, script=script)
        for card in cards
        for ability, script in gained_abilities(card)
        if ability.header in ("basico", "respuesta", "sepultar") and move.ability in (None, ability.number)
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
        raise absent(ref, ORIGIN_ZONES[origin] if origin else "record", owner)
    return [play for card, ability in pairs for play in with_choices(state, Play(move, card, None, ability))] + gained


def is_nucleo_play(ability: Ability) -> bool:
    return ability.header not in ("respuesta", "manual")


def may_respond(state: State, ability: Ability) -> bool:
    return not is_nucleo_play(ability) or (ability.header == "inmediato" and state.readings.inmediato == "en_respuesta")


def _response_violations(state: State, play: Play) -> Iterator[Violation]:
    card, ability = play.card, play.ability
    names = (card.spec.name,)
    if state.window != play.move.player:
        yield Violation("9.2:ours", "no_window" if state.readings.respuestas == "en_cadena" else "no_window_una_sola")
    if ability is None or not may_respond(state, ability):
        yield Violation("9.2:ours", "not_a_respuesta", names)
        if ability and ability.header == "inmediato":
            yield Violation("10.6:inmediato", "inmediato_does_not_respond", names)
    elif any(link.card is card and link.ability == ability.number for link in state.chain[1:]):
        yield Violation("9.4:ours", "twice_in_chain", names)


def activation_violations(state: State, play: Play) -> Iterator[Violation]:
    move, card, ability = play.move, play.card, play.ability
    names = (card.spec.name,)
    if move.verb == "responde":
        yield from _response_violations(state, play)
    elif ability is None:
        yield Violation("10.1:book", "nothing_to_activate", names)
    elif is_nucleo_play(ability):
        yield from nucleo_violations(state, move, "3.4:book" if ability.header == "played" else "3.4:ours")
    elif ability.header == "respuesta":
        yield Violation("9.2:ours", "respuesta_outside_window", names)
    elif move.player != state.active:
        yield Violation("3.2:ours", "not_your_turn")
    if ability is None:
        return
    if card.controller != move.player and not ability.is_shared:
        yield Violation("10.1:book", "not_your_card", names)
    elif card.lost_since() and not play.script:
        yield Violation("12.7:ours", "has_lost_its_abilities", names, breaks="10.1")
    elif card.is_recipiente:
        yield Violation("6.7:ours", "recipiente_has_no_abilities", names)
    elif not in_origin(card, ability):
        yield Violation(
            "10.1:ours" if ability.origin == "intangible" else "10.1:book", f"only_from_{ability.origin}", names
        )
    if ability.header == "basico" and card.used_on and card.used_on.get(ability.number) == state.turn:
        yield done_this_turn(state, card, "10.2", "already_used")
    yield from _prohibitions(state, play, ability)
    yield from cost_violations(state, play)
    yield from text_violations(state, play)


def _prohibitions(state: State, play: Play, ability: Ability) -> Iterator[Violation]:
    card, side = play.card, state.sides[play.move.player]
    if is_milagro_play(card, ability):
        found = [forbidder(state, card, "play"), forbidder(state, side, "play", other=card)]
    else:
        found = [forbidder(state, card, "activate"), forbidder(state, side, "activate", other=card)]
    if play.move.verb == "responde":
        found.append(forbidder(state, side, "respond", other=card))
    yield from (forbidden(by) for by in found if by is not None)


def play_activation(state: State, play: Play) -> None:
    player, ability = play.move.player, play.ability
    is_response = play.move.verb == "responde"
    play.scope = scope_of(state, play)
    if state.window:
        close_window(state, "response")
    show_choices(state, play)
    card = play.card
    milagro = ability is not None and is_milagro_play(card, ability)
    why = "9.2:book" if is_response else "6.6:book" if milagro else "10.1:book"
    if is_response and ability and ability.header == "inmediato":
        why = "10.6:inmediato"
    state.emit(
        facts.Announced(why, "milagro" if milagro else "ability", player, card.id, ability.number if ability else 0)
    )
    record_choices(state, play)
    if ability and ability.header == "basico":
        state.emit(facts.AbilityUsed("10.2:book", card.id, ability.number))
    pay(state, play)
    if milagro and card.zone != "gone":
        zones.bury(state, card, "6.6:book")
        state.emit(facts.Followed("10.11:ours"))
    offer_response(state, player, is_response)
