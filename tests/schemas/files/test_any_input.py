"""Each parser either reads its input or refuses it, in both languages, with the product's own error."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.model.terms import KINDS
from schemas import UnreadableError
from schemas.cards.card_files import read_cards
from schemas.files.text import decode
from schemas.notation.reader import parse_acta
from schemas.tournament.deck_lists import read_deck_list
from schemas.tournament.pairings import read_pairings
from schemas.tournament.player_lists import read_player_lists
from schemas.tournament.rosters import read_roster
from tests.schemas.notation.test_records import TEXT as RECORD
from tests.support.paths import CARTAS, CONFORMANCE
from tests.support.saving import workbook
from tools.fuzz.harnesses import check_review

CARDS = read_cards(CARTAS.read_bytes())
LISTS = ["Jugador: Ana\n3 Monje\nApoyo\nRayo x1\n[1:03, 2/3/26] Eva: Lobo", "jugador;cantidad;carta\nAna;3;Monje"]
PARSERS = {
    "notation": (lambda data: parse_acta(decode(data), CONFORMANCE), [RECORD, 'Turno: 2\nMano A: "X", 3 ocultas']),
    "card file": (
        read_cards,
        [
            'nombre,tipo,vida,costo,texto\nOso,jefe,3,"1 fe, 2 alma",PENETRAR',
            '[{"nombre": "Rayo", "tipo": "milagro", "costo": {"fe": 1}, "texto": ["Roba 1 carta."]}]',
            "- nombre: Rayo\n  tipo: milagro\n  texto: [Roba 1 carta.]",
            workbook(Hoja=[["nombre", "tipo"], ["Rayo", "milagro"]]),
        ],
    ),
    "deck list": (lambda data: read_deck_list(data, CARDS), ["Mi mazo\n- 3x Monje # bueno\nSB: Rayo (1)", LISTS[1]]),
    "player lists": (lambda data: read_player_lists(data, CARDS, ["Eva"]), LISTS),
    "pairings": (read_pairings, ["Mesa,Jugador,Rival\n1,Ana,Eva\n,Luis,BYE", "Ronda 1\n1 Ana vs Eva\n2\tLuis\tInés"]),
    "roster": (read_roster, ["1. Ana\n2. Eva", "Nombre;Apellido\nAna;Pérez"]),
}
MARKS = st.lists(st.sampled_from("\n\t ,;:|\"“«'#*-[]{}()!&0x1é²…\u0301\u200b\u2028"), max_size=4).map("".join)
NOISE = st.binary(max_size=4) | MARKS.map(str.encode)
EDITS = st.lists(st.tuples(st.integers(0, 100), st.integers(0, 8), NOISE), min_size=1, max_size=3)


@pytest.mark.parametrize("parser", PARSERS)
@settings(max_examples=80, derandomize=True, deadline=None)
@given(choice=st.integers(0, 3), edits=EDITS)
def test_a_damaged_file_is_read_or_refused_in_words(parser, choice, edits):
    read, samples = PARSERS[parser]
    data = samples[choice % len(samples)]
    data = data.encode() if isinstance(data, str) else data
    for percent, length, noise in edits:
        at = len(data) * percent // 100
        data = data[:at] + noise + data[at + length :]
    try:
        assert read(data)
    except UnreadableError as error:
        assert error.say("es") != error.say("en")


WORDS = "IGN AL MORIR:|Unida/ PASIVO:|Basico|Paga|Robas|dos|1|FE|de especie|y|cada|Entidad|gana|cartas|“X”|[Nucleo]"


@pytest.mark.parametrize("edition", [1, 2])
@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split("|")) | MARKS, max_size=8).map(" ".join), st.sampled_from(KINDS))
def test_any_card_text_is_read_and_any_rewording_of_it_can_be_its_guion(edition, text, kind):
    check_review(text, kind, edition)


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize(
    "text",
    [
        "Al morir, robas dos cartas.",
        "IGN AL BAJAR: Roba dos crtas.",
        "IGN AL BAJAR: Roba una carta, con un suspiro de alivio.",
        "IGN AL BAJAR: Roba una carta. Tu oponente cuenta un secreto.",
    ],
)
def test_the_rewordings_of_a_text_that_is_nearly_read_can_be_its_guion(text, edition):
    check_review(text, "entidad", edition)
