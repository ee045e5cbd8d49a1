"""Every line that the sheet of effects can put together reads and plays."""

from itertools import product

import pytest

from engine import Game
from engine.model.cards import CardSpec
from engine.model.terms import RECURSOS
from replay_ui.presenting.live.effects import effect_forms
from schemas import read_acta, write_move
from schemas.notation.lines.moves import read_move
from tests.support.unread import UNREAD, added

HELD = ", ".join(f"2 {each}" for each in RECURSOS)
BOARD = (
    *UNREAD,
    added(
        "Quipu", "estructura", "Pon un contador de nudo en esta carta. Quita 2 contadores de ella, o un contador +1/+1."
    ),
    *("Turno: 3", f"Recursos A: {HELD}", f"Recursos B: {HELD}", "Intangible A: 5 ocultas", "Intangible B: 5 ocultas"),
    *("Mano A: 5 ocultas", "Mano B: 5 ocultas", 'Sepultura A: "Novicio"', 'Sepultura B: "Novicio"'),
    *('Agresor A: "Halcón", "Monje", "Guardia" (cadáver)', 'Agresor B: "Lobo" (daño 1), "Ariete"'),
    'A activa "Conjuro"',
)
# For what does not take just any living card.
STANDING = {"Revivir": ['"Guardia"'], "Ganar el control": ['"Lobo"'], "Unir": ['"Monje"']}


def cards_in(zone, effect):
    """As `static/live/blanks.js` writes them."""
    if zone == "standing":
        return STANDING.get(effect["label"], ['"Monje"', '"Lobo"'])
    where = {"sepultura": "de la Sepultura", "mano": "de la Mano", "tangible": "del Mazo Tangible"}[zone]
    return [f'"Novicio" de {owner} {where}' for owner in "AB"]


def answers(ask, effect):
    match ask["kind"]:
        case "number":
            return [f"{count} {unit}".strip() for count, unit in enumerate(ask.get("unit", [""]), 1)]
        case "change":
            return [f"{text} 1" for text in ask["texts"]]
        case "player":
            return ask["texts"]
        case "word":
            return ["", *(f" {word}" for word in ask["known"]), f"{ask['before']}ponzoña"]
        case "option":
            return [line for _, text, asks in ask["options"] for line in filled(text, asks, effect)]
        case "pile":
            return [line for card in cards_in(ask["zone"], effect) for line in (card, f"{card}, {card}")]
    if ask.get("zone") == "tangible":
        return ['"Rata"']
    if effect["label"] == "Unir" and "zones" in ask:
        return ['"Guardia"', *cards_in("sepultura", effect), *cards_in("mano", effect)]
    return [card for zone in ask.get("zones") or [ask["zone"]] for card in cards_in(zone, effect)]


def filled(text, asks, effect):
    every = product(*(answers(ask, effect) for ask in asks))
    return [text.format(*each, cause=' por "Conjuro"') for each in every]


def forms(specs):
    return {each["label"]: each for seat in (False, True) for each in effect_forms("es", specs, for_a_seat=seat)}


@pytest.mark.parametrize("label", forms([CardSpec("Lobo", "entidad", especie="Bestia")]))
def test_every_line_of_an_effect_reads_and_plays(write_acta, label):
    record = read_acta(write_acta(*BOARD))
    effect = forms(record.setup.cards.values())[label]
    start = Game(record.setup)
    start.play(record.lines[0].move)
    for line in filled(f"A {effect['line']}", effect["asks"], effect):
        move = read_move(line, record.cards)
        outcome = start.copy().play(move)
        assert write_move(move) == line
        assert label.startswith("Negar") or len(outcome.facts) > outcome.implied + 1, line


def test_the_kinds_of_counter_that_the_cards_mention_are_offered(write_acta):
    every = effect_forms("es", read_acta(write_acta(*BOARD)).setup.cards.values())
    assert [ask["known"] for each in every for ask in each["asks"] if ask["kind"] == "word"] == [
        ["+1/+1", "de nudo"]
    ] * 2
