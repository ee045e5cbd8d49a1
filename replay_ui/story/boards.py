"""A position as the values that a page draws, and what changes from one to the next."""

from dataclasses import dataclass
from typing import Final

from engine.model.state import Card, State
from engine.model.terms import PLAYERS, RECURSOS, Player, Stat, Zone
from engine.rules.unread import doubtful
from engine.script.hidden import known_cards
from replay_ui.story.narration.card_text import counters_words
from replay_ui.story.narration.lasting import in_force
from replay_ui.story.narration.narrator import Narrator
from replay_ui.story.shapes import Centre, DrawnAgresion, FlatBoard, Frame, HiddenZone, Side, Sight, StandingCard
from schemas.words.phrases import Language

_KEYWORDS: Final[tuple[Stat, ...]] = ("penetrar", "infeccion", "no_agresion")
# Each key of a side, in order, and the key under which it is sent.
_SIDE_KEYS: Final = {player: [(key, f"{player}.{key}") for key in Side.__annotations__] for player in PLAYERS}


@dataclass(frozen=True, slots=True)
class Board:
    centre: Centre
    sides: dict[Player, Side]
    cards: dict[int, StandingCard]
    agresion: DrawnAgresion | None
    sights: list[Sight]

    def flat(self) -> FlatBoard:
        values: FlatBoard = {**self.centre}
        for player, side in self.sides.items():
            for key, sent in _SIDE_KEYS[player]:
                if key in side:
                    values[sent] = side.get(key)
            for card in side["tablero"]:
                values[str(card)] = self.cards[card]
        values["agresion"] = self.agresion or ""
        if self.sights:
            values["sights"] = self.sights
        return values


def _standing_card(card: Card, language: Language) -> StandingCard:
    drawn: StandingCard = {
        "area": card.area,
        "cadaver": card.cadaver,
        "infected": card.infected,
        "damage": card.damage,
        "agresor": card.agresor,
        "defensor": card.defensor,
        "vitalidad": card.vitalidad,
        "keywords": [each for each in _KEYWORDS if card.has(each)] if card.modifiers or card.spec.keywords else [],
        "joined": [(each.id, each.is_recipiente) for each in card.joined],
    }
    if card.counters:
        drawn["contadores"] = sum(count for _, count in card.counters)
        drawn["counted"] = [*card.counters]
        drawn["counters"] = [counters_words(*each).say(language) for each in card.counters]
    if card.held_by:
        drawn["borrowed"] = True
    if card.lost_since():
        drawn["silenced"] = True
    return drawn


def _hidden_zone(state: State, player: Player, zone: Zone) -> HiddenZone:
    return state.sides[player].size(zone), [card.spec.name for card in known_cards(state, player, zone)]


def _side(state: State, player: Player) -> Side:
    side = state.sides[player]
    drawn: Side = {
        "vida": side.vida,
        "recursos": [(kind, side.recursos[kind]) for kind in RECURSOS if kind in side.recursos],
        "mano": _hidden_zone(state, player, "mano"),
        "intangible": _hidden_zone(state, player, "intangible"),
        "tangible": (side.size("tangible"), []),
        "sepultura": [card.id for card in side.shown["sepultura"]],
        "tablero": [card.id for card in side.shown["standing"]],
    }
    if side.shown["retirada"]:
        drawn["retirada"] = [card.id for card in side.shown["retirada"]]
    if side.shown["mano"]:
        drawn["revealed"] = [card.id for card in side.shown["mano"]]
    return drawn


def _centre(narrator: Narrator) -> Centre:
    state = narrator.state
    drawn: Centre = {
        "moment": {"asalto": state.asalto, "turn": state.turn, "active": state.active, "phase": state.phase},
        "result": {"score": dict(state.score), "asalto": state.winner, "partida": state.partida_winner},
        "unread": doubtful(state),
        "window": state.window or "",
        "chain": [(text, link.player, link.negated) for text, link in zip(narrator.chain, state.chain, strict=False)],
        "triggers": [(each.card.id, narrator.name_of(each)) for each in state.triggers if not each.is_offer],
    }
    if state.wait:
        drawn["wait"] = narrator.awaited(state.wait)
    if lasting := [(str(holder), what.say(narrator.language)) for holder, what in in_force(state, narrator.names)]:
        drawn["lasting"] = lasting
    return drawn


def board_of(narrator: Narrator, agresion: DrawnAgresion | None, sights: list[Sight]) -> Board:
    """The position that the narrator has reached."""
    state, language = narrator.state, narrator.language
    cards = {
        card.id: _standing_card(card, language) for side in state.sides.values() for card in side.shown["standing"]
    }
    return Board(_centre(narrator), {player: _side(state, player) for player in PLAYERS}, cards, agresion, sights)


def changes(before: FlatBoard, after: FlatBoard) -> FlatBoard:
    """The keys that differ, with None for one that has gone."""
    changed = {key: value for key, value in after.items() if before.get(key) != value}
    return changed | {key: None for key in before if key not in after}


def board_after(frames: list[Frame]) -> FlatBoard:
    """What the frames' changes add up to."""
    values: FlatBoard = {}
    for frame in frames:
        values = {key: value for key, value in (values | frame.get("changes", {})).items() if value is not None}
    return values
