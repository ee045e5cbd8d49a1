"""A position as the flat set of values that the board renderer draws."""

from typing import Any

from engine.model.state import Agresion, Card, State
from engine.model.terms import PLAYERS, RECURSOS, Stat
from engine.rules.unread import doubtful
from engine.script.hidden import known_cards
from replay_ui.story.lasting import in_force
from replay_ui.story.narration import Narrator
from replay_ui.story.of_texts import counters_words

_KEYWORDS: tuple[Stat, ...] = ("penetrar", "infeccion", "no_agresion")


def _card(card: Card, narrator: Narrator) -> dict[str, Any]:
    values: dict[str, Any] = {
        "area": card.area,
        "cadaver": card.cadaver,
        "infected": card.infected,
        "damage": card.damage,
        "agresor": card.agresor,
        "defensor": card.defensor,
        "vitalidad": card.vitalidad,
        "keywords": [each for each in _KEYWORDS if card.has(each)] if card.modifiers or card.spec.keywords else [],
        "joined": [[each.id, each.is_recipiente] for each in card.joined],
    }
    if card.counters:
        values["contadores"] = sum(count for _, count in card.counters)
        values["counted"] = [[*each] for each in card.counters]
        values["counters"] = [counters_words(*each).say(narrator.language) for each in card.counters]
    if card.held_by:
        values["borrowed"] = True
    if card.lost_since():
        values["silenced"] = True
    return values


def agresion_view(agresion: Agresion, stage: str) -> dict[str, Any]:
    return {
        "attacker": agresion.attacker.id,
        "target": agresion.target.id if agresion.target else None,
        "defender": agresion.defender,
        "stage": "fallen" if agresion.fallen else stage,
    }


def board(state: State, narrator: Narrator) -> dict[str, Any]:
    """Flat, so that a frame need carry only the keys that changed. A standing card's key is its id."""
    values: dict[str, Any] = {
        "moment": {"asalto": state.asalto, "turn": state.turn, "active": state.active, "phase": state.phase},
        "result": {"score": dict(state.score), "asalto": state.winner, "partida": state.partida_winner},
        "unread": doubtful(state),
        "window": state.window or "",
        "chain": [[text, link.player, link.negated] for text, link in zip(narrator.chain, state.chain, strict=False)],
        "triggers": [[each.card.id, narrator.name_of(each)] for each in state.triggers],
    }
    # Most boards have none of these, and then no key for them.
    if state.wait:
        values["wait"] = narrator.awaited(state.wait)
    if lasting := [[holder, what.say(narrator.language)] for holder, what in in_force(state, narrator.names)]:
        values["lasting"] = lasting
    for player in PLAYERS:
        side = state.sides[player]
        values[f"{player}.vida"] = side.vida
        values[f"{player}.recursos"] = [[kind, side.recursos[kind]] for kind in RECURSOS if kind in side.recursos]
        for zone in ("mano", "intangible"):
            values[f"{player}.{zone}"] = [
                side.size(zone),
                [card.spec.name for card in known_cards(state, player, zone)],
            ]
        values[f"{player}.tangible"] = [side.size("tangible"), []]
        values[f"{player}.sepultura"] = [card.id for card in side.shown["sepultura"]]
        for key, cards in {"retirada": side.shown["retirada"], "revealed": side.shown["mano"]}.items():
            if cards:
                values[f"{player}.{key}"] = [card.id for card in cards]
        values[f"{player}.tablero"] = [card.id for card in side.shown["standing"]]
        values.update((str(card.id), _card(card, narrator)) for card in side.shown["standing"])
    return values


def changes(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """A key that has gone is null."""
    changed = {key: value for key, value in after.items() if before.get(key) != value}
    return changed | {key: None for key in before if key not in after}


def boards_by_step(frames: list[dict[str, Any]]) -> dict[int, dict[str, Any]]:
    """The board at the end of each step."""
    values: dict[str, Any] = {}
    boards = {}
    for frame in frames:
        values = {key: value for key, value in (values | frame.get("changes", {})).items() if value is not None}
        boards[frame["at"][0]] = values
    return boards
