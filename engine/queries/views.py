"""The judge's view of a state, as plain data."""

from typing import Literal, TypedDict, cast

from engine.model.state import Card, State
from engine.model.terms import PLAYERS, RECURSOS, Area, Closing, Phase, Player, Reason, Recursos, Winner
from engine.script.hidden import known_cards

Waiting = Literal["asalto", "choice", "window", "effects", "trigger", "play"]


class CardView(TypedDict):
    """A standing card."""

    name: str
    area: Area
    cadaver: bool
    infectada: bool
    damage: int
    agresor: int | None
    defensor: int
    vitalidad: int
    unidas: list[str]
    recipiente: str | None
    contadores: int


class SideView(TypedDict):
    """One player's part. None is an unknown card in the Mano, or the size of a Mazo that nobody has counted."""

    vida: int
    recursos: Recursos
    mano: list[str | None]
    tangible: int | None
    intangible: int | None
    sepultura: list[str]
    tablero: list[CardView]


class WindowView(TypedDict):
    player: Player
    closed: Closing


class PositionView(TypedDict):
    score: dict[Player, int]
    partida_winner: Winner | None
    coin: Player | None
    asalto: int
    turn: int
    active: Player | None
    phase: Phase | None
    winner: Winner | None
    reason: Reason | None
    players: dict[Player, SideView]


class JudgeView(PositionView):
    waiting: Waiting | None
    windows: list[WindowView]


def _card_view(card: Card) -> CardView:
    recipiente = card.recipiente
    return {
        "name": card.spec.name,
        "area": card.area,
        "cadaver": card.cadaver,
        "infectada": card.infected,
        "damage": card.damage,
        "agresor": card.agresor,
        "defensor": card.defensor,
        "vitalidad": card.vitalidad,
        "unidas": [each.spec.name for each in card.joined if each is not recipiente],
        "recipiente": recipiente.spec.name if recipiente else None,
        "contadores": sum(count for _, count in card.counters),
    }


def _side_view(state: State, player: Player) -> SideView:
    side, known = state.sides[player], (card.spec.name for card in known_cards(state, player, "mano"))
    return {
        "vida": side.vida,
        "recursos": {kind: side.recursos[kind] for kind in RECURSOS if kind in side.recursos},
        "mano": [*known, *[None] * side.piles["mano"].unknown],
        "tangible": side.size("tangible"),
        "intangible": side.size("intangible"),
        "sepultura": [card.spec.name for card in side.shown["sepultura"]],
        "tablero": [_card_view(card) for card in side.shown["standing"]],
    }


def _waiting(state: State) -> Waiting | None:
    if not state.under_way:
        return None if state.partida_winner else "asalto"
    if state.wait:
        return "choice"
    if state.window:
        return "window"
    if state.paused:
        return "effects"
    return "trigger" if state.triggers else "play"


def position_view(state: State) -> PositionView:
    """What can be seen on the table, and in the hands."""
    view = judge_view(state)
    return cast("PositionView", {key: value for key, value in view.items() if key not in ("windows", "waiting")})


def judge_view(state: State) -> JudgeView:
    """Everything that the record knows, in the shape that `acta replay --json` prints."""
    started = state.asalto > 0
    return {
        "score": dict(state.score),
        "partida_winner": state.partida_winner,
        "coin": state.coin,
        "asalto": state.asalto,
        "turn": state.turn,
        "active": state.active if started else None,
        "phase": state.phase if started else None,
        "winner": state.winner,
        "reason": state.reason,
        "waiting": _waiting(state),
        "players": {player: _side_view(state, player) for player in PLAYERS},
        "windows": [{"player": player, "closed": how} for player, how in state.windows],
    }
