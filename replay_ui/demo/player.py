"""A player that picks among the engine's legal moves well enough to make a game worth watching."""

from random import Random

from engine.lines.verbs import judge
from engine.model.abilities import Ability
from engine.model.moves import Move
from engine.model.state import Card, State
from engine.model.terms import TABLERO_SPACES, Player
from engine.queries.options import options
from engine.rules.announcing import Play
from engine.rules.combat import damage_from, strikes_back
from engine.script.effects.moving import Join

_WORTH_OF_WAITING = {"pasa": 1.0, "sigue": 1.0, "avanza": 0.6, "termina": 0.5, "omite": 0.5}


def _attack_worth(state: State, attacker: Card, target: Card | None) -> float:
    if target is None:
        return 6
    dealt = damage_from(state, attacker, target)
    taken = damage_from(state, target, attacker, is_counterblow=True) if strikes_back(state, target) else 0
    dies = attacker.damage + taken >= attacker.vitalidad
    if target.damage + dealt >= target.vitalidad:
        return 2 if dies else 6.5
    return -1 if dies or not dealt else 2


def _ability_worth(play: Play, ability: Ability) -> float:
    heals = any(choice.purpose == "heal" for choice in ability.choices)
    idle = heals and not any(card.damage for cards in play.picks for card in cards)
    incarnates = any(isinstance(each, Join) and each.as_recipiente for each in ability.effects[:1])
    return -1 if idle or (incarnates and play.card.recipiente) else 1.6


def _worth(state: State, move: Move) -> float:
    if move.verb in _WORTH_OF_WAITING:
        return _WORTH_OF_WAITING[move.verb]
    if move.verb == "elige":
        return 1
    play = judge(state, move).play
    if play is None:
        return -9
    card, target = play.card, play.target
    in_its_area = (move.area or card.area) == ("agresor" if (card.agresor or 0) >= 3 else "defensor")
    match move.verb:
        case "agrede":
            return _attack_worth(state, card, target)
        case "baja" | "coloca":
            return 2 + 2 * in_its_area + (card.spec.agresor or 0) / 5
        case "une":
            return 5 if target and target.owner == move.player and target.living and target.agresor else -1
        case "cambia":
            return -1 if in_its_area else 1.2
        case "sepulta":
            return 3 if len(state.sides[move.player].shown["standing"]) >= TABLERO_SPACES else -1
    return _ability_worth(play, play.ability) if play.ability else 0


def choose_move(state: State, player: Player, chance: Random) -> Move:
    moves = options(state, player, next_phase_too=False)
    return max(moves, key=lambda move: _worth(state, move) + chance.random())
