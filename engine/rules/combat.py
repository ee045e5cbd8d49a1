"""Section 7: agresión."""

from collections.abc import Iterator

from engine import facts
from engine.lines.naming import Play, absent, find
from engine.model.moves import Move
from engine.model.rulebook import Violation
from engine.model.state import Agresion, Card, State
from engine.model.terms import ENTIDADES, OPPONENT, TANGIBLE_ENTIDADES, Player
from engine.rules.chain import offer_response
from engine.rules.plays import done_this_turn, not_own_living, own_standing
from engine.script.outcomes import checkpoint
from engine.script.pasivos import refresh_pasivos


def guards(state: State, player: Player) -> list[Card]:
    any_kind = state.readings.defienden == "todas"
    return [
        card
        for card in state.sides[player].shown["standing"]
        if card.area == "defensor"
        and card.living
        and not card.is_bare_intangible
        and (any_kind or card.spec.kind in ENTIDADES)
    ]


def attacks(state: State, move: Move) -> list[Play]:
    attackers = own_standing(state, move, move.card)
    if move.target is None:
        return [Play(move, attacker) for attacker in attackers]
    owner = move.target.owner or OPPONENT[move.player]
    targets = find(state, move.target, owner, "standing")
    if not targets:
        raise absent(move.target, "standing", owner)
    return [Play(move, attacker, target) for attacker in attackers for target in targets]


def attack_violations(state: State, play: Play) -> Iterator[Violation]:
    attacker, player = play.card, play.move.player
    names = (attacker.spec.name,)
    if player != state.active:
        yield Violation("3.2:ours", "not_your_turn")
    if state.phase == "nucleo_2":
        yield Violation("3.1:book", "agresion_is_over")
    if state.turn == 1:
        yield Violation("7.1:book", "first_turn")
    if attacker.owner != player or not attacker.living:
        yield not_own_living(attacker, "7.2:book")
    elif attacker.spec.kind not in ENTIDADES or attacker.spec.agresor is None:
        yield Violation("7.2:book", "cannot_attack", names)
    elif attacker.area != "agresor":
        yield Violation("7.2:book", "not_in_agresor", names)
    elif attacker.modifiers and attacker.has("no_agresion"):
        yield Violation("7.2:book", "forbidden_to_attack", names)
    if attacker.attacked_on == state.turn:
        yield done_this_turn(state, attacker, "7.3", "already_attacked")
    yield from _target_violations(state, play)


def _target_violations(state: State, play: Play) -> Iterator[Violation]:
    target, opponent = play.target, OPPONENT[play.move.player]
    if target is None:
        if play.move.target_player != opponent:
            yield Violation("7.4:book", "attacks_self")
        elif blocking := guards(state, opponent):
            why = "7.5:book" if any(each.spec.kind in ENTIDADES for each in blocking) else "7.5:defienden"
            yield Violation(why, "guarded", tuple(each.spec.name for each in blocking))
        if play.card.is_bare_intangible:
            yield Violation("7.6:book", "no_recipiente", (play.card.spec.name,))
    elif target.owner != opponent or not target.living:
        yield Violation("7.4:book", "is_a_cadaver" if target.cadaver else "attacks_own_card", (target.spec.name,))
    elif state.readings.objetivo == "defensores_primero":
        blocking = guards(state, opponent)
        if blocking and target.area != "defensor":
            yield Violation("7.4:objetivo", "defenders_first", tuple(each.spec.name for each in blocking))


def declare(state: State, play: Play) -> None:
    move, target = play.move, play.target
    defender = target.owner if target else move.target_player
    assert defender is not None
    state.emit(facts.Announced("7.7:book", "attack", move.player, play.card.id))
    state.emit(facts.AgresionDeclared("7.7:book", play.card.id, target.id if target else None, defender))
    offer_response(state, move.player)


def continue_agresion(state: State, agresion: Agresion) -> None:
    """The next stage. It outlasts its damage so that the triggers of a death can still speak of the fighters."""
    if agresion.fallen or agresion.stage == "result":
        state.emit(facts.AgresionEnded("7.7:book"))
        refresh_pasivos(state)
        return
    attacker, target = agresion.attacker, agresion.target
    state.emit(facts.AgresionStruck("7.7:book"))
    if target:
        _fight(state, attacker, target)
    elif power := attacker.agresor:
        state.emit(facts.VidaChanged("7.8:book", agresion.defender, -power, attacker.id))
    checkpoint(state, (attacker, target))


def _fight(state: State, attacker: Card, target: Card) -> None:
    readings = state.readings
    defending = target.area == "defensor"
    earlier_damage = target.damage
    dealt = _strike(state, attacker, target)
    if strikes_back(state, target):
        _strike(state, target, attacker, is_counterblow=True)
    if dealt and defending and attacker.has("penetrar") and not attacker.is_bare_intangible:
        absorbed = target.vitalidad
        if readings.penetrar == "restante":
            absorbed = max(0, absorbed - earlier_damage)
        if dealt > absorbed:
            why = "7.10:penetrar" if earlier_damage else "7.10:book"
            state.emit(facts.VidaChanged(why, target.owner, absorbed - dealt, attacker.id))


def strikes_back(state: State, target: Card) -> bool:
    return target.area == "agresor" or state.readings.contragolpe == "siempre"


def damage_from(state: State, striker: Card, struck: Card, is_counterblow: bool = False) -> int:
    """7.8: all of the striker's PA, or nothing."""
    power = striker.agresor or 0
    shield_works = state.readings.escudo == "siempre" or (struck.area == "defensor" and not is_counterblow)
    return 0 if shield_works and struck.defensor >= power else power


def _strike(state: State, striker: Card, struck: Card, is_counterblow: bool = False) -> int:
    """The damage dealt."""
    power, dealt = striker.agresor, damage_from(state, striker, struck, is_counterblow)
    if not power:
        return 0
    # Enough PD outside its own Área's defence works or not by the reading.
    by_reading = struck.defensor >= power and (is_counterblow or struck.area != "defensor")
    why = "7.8:escudo" if by_reading else "7.8:book"
    if not dealt:
        state.emit(facts.Shielded(why, struck.id, power, striker.id))
        return 0
    state.emit(facts.DamageChanged("7.9:contragolpe" if is_counterblow else why, struck.id, dealt, striker.id))
    if striker.has("infeccion") and struck.spec.kind in TANGIBLE_ENTIDADES and not struck.infected:
        state.emit(facts.Infected("7.11:ours" if is_counterblow else "7.11:book", struck.id, striker.id))
    return dealt
