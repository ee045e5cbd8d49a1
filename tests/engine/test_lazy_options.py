"""`engine.options` where one ability can choose its cards in more ways than could ever be listed."""

import json
from itertools import islice

from engine import Game, check, options
from schemas import write_move
from schemas.notation.reader import parse_acta

CARDS = [
    {"nombre": "Hecatombe", "tipo": "milagro", "habilidades": "Sepulta 6 cartas de tu Mano; roba 1 carta."},
    *({"nombre": f"Carta {number}", "tipo": "entidad", "vitalidad": 1} for number in range(400)),
]


def state_with(mano):
    cards = "".join(f"Carta: {json.dumps(card)}\n" for card in CARDS)
    return Game(parse_acta(f'{cards}Turno: 5\nIntangible A: "Hecatombe"\nMano A: {mano}\n').setup).state


def test_the_other_moves_come_first_and_the_endless_ones_as_they_are_read():
    state = state_with("7 ocultas")
    moves = options(state, "A")
    first = list(islice(moves, 1000))
    assert {"A termina", 'A baja "Carta 399" en defensor'} < set(map(write_move, first))
    assert moves[999] == first[-1]
    assert len({write_move(move) for move in first}) == 1000
    assert (first[-1].verb, len(first[-1].chosen), check(state, first[-1])) == ("activa", 6, [])


def test_with_few_ways_they_are_a_list():
    moves = options(state_with(", ".join(f'"Carta {number}"' for number in range(7))), "A")
    assert isinstance(moves, list)
    assert sum(move.verb == "activa" for move in moves) == 7
