"""The choices from which the ruling's form makes an arreglo, each as a line or a part of one."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Final

from engine.lines.naming import exact_ref
from engine.model.state import Card, State
from engine.model.terms import CARD_ZONES, HIDDEN_ZONES, PLAYERS, RECURSOS, Player
from engine.script.hidden import known_cards
from replay_ui.words.catalogue import say
from schemas.notation.lines.names import write_ref
from schemas.notation.lines.remedies import DESTINATIONS, MARKS, remedy_line
from schemas.words.phrases import Language

# In a line, this stands for the card or the number that is given beside it.
BLANK: Final = "{}"


@dataclass(frozen=True, slots=True)
class ArregloChoices:
    """Each maps what is written to its label."""

    # The names of the cards that the record knows.
    cards: dict[str, str]
    # Lines that move or mark a card, which is their blank.
    fates: dict[str, str]
    # Lines that set a number, which is their blank.
    values: dict[str, str]
    # Whole lines.
    others: dict[str, str]


def _name(state: State, card: Card) -> str:
    """A name that means this very card, with its player and its zone."""
    zone = None if card.zone == "standing" else card.zone
    return write_ref(replace(exact_ref(state, card, card.controller), owner=card.controller, zone=zone))


def arreglo_choices(state: State, names: dict[Player, str], language: Language) -> ArregloChoices:
    word = partial(say, language)

    def of(what: str, player: Player) -> str:
        return word("ui.of", what=what, name=names[player])

    def label(card: Card) -> str:
        where = (
            f"ui.area.{card.area}" if card.zone == "standing" else "ui.joined" if card.host else f"ui.zone.{card.zone}"
        )
        notes = [word(where), word("ui.cadaver") * card.cadaver, f"−{card.damage}" * bool(card.damage)]
        return f"{of(card.spec.name, card.controller)} ({', '.join(filter(None, notes))})"

    cards = [card for zone in CARD_ZONES for player in PLAYERS for card in known_cards(state, player, zone)]
    fates = {remedy_line("mueve", card=BLANK, becomes=to): word(f"fix.to.{key}") for key, to in DESTINATIONS.items()}
    for key, mark in MARKS.items():
        fates[remedy_line("marca", card=BLANK, becomes=mark)] = word(f"fix.as.{key.replace(' ', '_')}")

    measures = {"vida": "ui.stat.vida"} | {each: f"ui.recurso.{each}" for each in RECURSOS}
    measures |= {} if state.setup.seated else {each: f"ui.zone.{each}" for each in HIDDEN_ZONES}
    values = {
        remedy_line("fija", what=what, number=BLANK, player=player): of(word(key), player)
        for player in PLAYERS
        for what, key in measures.items()
    }
    for card in (each for each in cards if each.zone == "standing"):
        line = remedy_line("fija_dano", number=BLANK, card=_name(state, card))
        values[line] = f"{word('ui.stat.damage')}: {label(card)}"

    others = {remedy_line("baraja", player=each): word("fix.shuffle", name=names[each]) for each in PLAYERS}
    others[remedy_line("devuelve_bajada", player=state.active)] = word("fix.bajada", name=names[state.active])
    return ArregloChoices({_name(state, card): label(card) for card in cards}, fates, values, others)
