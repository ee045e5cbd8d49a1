"""The choices from which the ruling's form makes an arreglo, each as a line or a part of one."""

from dataclasses import dataclass, replace

from engine.lines.naming import exact_ref
from engine.model.state import Card, State
from engine.model.terms import CARD_ZONES, HIDDEN_ZONES, PLAYERS, RECURSOS, Player
from engine.script.hidden import known_cards
from replay_ui.words.catalogue import words
from schemas.notation.lines.names import write_ref
from schemas.notation.lines.remedies import DESTINATIONS, MARKS
from schemas.words.phrases import Language

# In a line, this stands for the card or the number that is given beside it.
BLANK = "{}"


@dataclass(frozen=True, slots=True)
class Choices:
    """Each has labels by what they write."""

    cards: dict[str, str]
    fates: dict[str, str]
    values: dict[str, str]
    others: dict[str, str]


def _name(state: State, card: Card) -> str:
    zone = None if card.zone == "standing" else card.zone
    return write_ref(replace(exact_ref(state, card, card.controller), owner=card.controller, zone=zone))


def arreglo_choices(state: State, names: dict[Player, str], language: Language) -> Choices:
    def say(key: str, **values: object) -> str:
        return words(key, **values).say(language)

    def of(what: str, player: Player) -> str:
        return say("ui.of", what=what, name=names[player])

    def label(card: Card) -> str:
        where = (
            f"ui.area.{card.area}" if card.zone == "standing" else "ui.joined" if card.host else f"ui.zone.{card.zone}"
        )
        notes = [say(where), say("ui.cadaver") * card.cadaver, f"−{card.damage}" * bool(card.damage)]
        return f"{of(card.spec.name, card.controller)} ({', '.join(filter(None, notes))})"

    cards = [card for zone in CARD_ZONES for player in PLAYERS for card in known_cards(state, player, zone)]
    measures = {"vida": "ui.stat.vida"} | {each: f"ui.recurso.{each}" for each in RECURSOS}
    measures |= {} if state.setup.seated else {each: f"ui.zone.{each}" for each in HIDDEN_ZONES}
    return Choices(
        {_name(state, card): label(card) for card in cards},
        {f"Juez mueve {BLANK} {text}": say(f"fix.to.{key}") for key, text in DESTINATIONS.items()}
        | {f"Juez marca {BLANK} {text}": say(f"fix.as.{key.replace(' ', '_')}") for key, text in MARKS.items()},
        {f"Juez fija {what} {BLANK} a {each}": of(say(key), each) for each in PLAYERS for what, key in measures.items()}
        | {
            f"Juez fija daño {BLANK} en {_name(state, card)}": f"{say('ui.stat.damage')}: {label(card)}"
            for card in cards
            if card.zone == "standing"
        },
        {f"Juez baraja el Mazo de {each}": say("fix.shuffle", name=names[each]) for each in PLAYERS}
        | {f"Juez devuelve la Bajada a {state.active}": say("fix.bajada", name=names[state.active])},
    )
