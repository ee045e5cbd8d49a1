import json

import pytest

from engine.model.terms import PLAYERS, TABLERO_SPACES
from recorder.organising.trial_positions import trial_position
from schemas.cards.card_files import read_new_cards
from tests.support.organiser import Organiser
from tests.support.paths import CARTAS, ROOT
from tests.support.reviews import BREATH, DRAWS, card

OTHERS = [
    card("Ruidoso", "PASIVO: Cada Entidad tuya gana 1 de Poder Agresor."),
    *(card(f"Peón {number}") for number in range(8)),
    card("Sapo", especie="Anfibio"),
    card("Torre", tipo="estructura"),
    {"nombre": "Chispa", "tipo": "milagro", "habilidades": ["Roba 1 carta."]},
]


@pytest.fixture
def trying(site):
    copa = Organiser(site)

    def play(tried, *lines):
        copa.cards(json.dumps([tried, *OTHERS]))
        return copa.send("POST", "trial/scratch", card=tried["nombre"], lines=lines)

    play.copa = copa
    return play


def milagro(text, **more):
    return {"nombre": "X", "tipo": "milagro", "habilidades": [text]} | more


@pytest.mark.parametrize(
    ("tried", "line"),
    [
        (card("X", DRAWS, costo="9 fe, 4 karma"), 'A baja "X" en agresor'),
        (card("X", "Entidad/ BÁSICO: Roba 1 carta.", tipo="jefe"), 'A activa "X"'),
        (card("X", "Cadáver/ BÁSICO: Roba 1 carta."), 'A activa "X"'),
        (card("X", "Sepultura/ BÁSICO: Roba 1 carta."), 'A activa "X"'),
        (card("X", "Unida/ BÁSICO: Roba 1 carta.", tipo="herramienta"), 'A activa "X"'),
        (card("X", "IGN AL AGREDIR: Roba 1 carta."), 'A agrede con "X" a "Peón 0"'),
        (card("X", tipo="intangible", costo="2 alma"), 'A coloca "X" en defensor'),
        (milagro('Mata 1 Entidad de especie "Anfibio" enemiga.'), 'A activa "X" sobre "Sapo" de B'),
        (milagro("Devuelve 1 Estructura de tu Sepultura a la Mano."), 'A activa "X" sobre "Torre"'),
        (milagro("Busca 1 Estructura en tu Mazo Tangible."), 'A activa "X" sobre "Torre"'),
        (card("X", "Entidad/ BÁSICO: Quita 2 contadores de nudo de esta carta; roba 1 carta."), 'A activa "X"'),
        (milagro("Si tienes 5 o menos de VIDA: Roba 1 carta."), 'A activa "X"'),
        (milagro("Si controlas 3 o más Entidades: Roba 1 carta."), 'A activa "X"'),
    ],
)
def test_the_position_lets_the_card_be_played(trying, tried, line):
    answer = trying(tried, line)
    assert [(each["played"], each["broken"]) for each in answer.get("verdicts", ())] == [(True, [])], answer


def test_cards_that_act_by_themselves_are_kept_off_the_board():
    position = trial_position(read_new_cards(json.dumps([card("X"), *OTHERS]).encode()), "X")
    assert {each.name.split()[0] for each in position.standing} == {"Peón"}
    assert all(side.mano and side.sepultura and side.intangible and side.tangible for side in position.sides.values())


@pytest.mark.parametrize("file", [CARTAS, ROOT / "tests/cases/guion/cartas.csv"], ids=["base", "guion"])
def test_every_card_gets_a_position_that_fits_on_the_tableros(file):
    cards = read_new_cards(file.read_bytes())
    for name in cards.specs:
        standing = trial_position(cards, name).standing
        assert all(sum(each.owner == player for each in standing) < TABLERO_SPACES for player in PLAYERS), name


def test_a_card_that_is_the_whole_set_can_be_tried(site):
    copa = Organiser(site)
    copa.cards(json.dumps([milagro("Roba 1 carta.")]))
    [verdict] = copa.send("POST", "trial/scratch", card="x", lines=['A activa "X"'])["verdicts"]
    assert verdict["broken"] == []


def test_it_plays_the_guion_of_the_version_that_it_was_opened_on(trying):
    trying(card("X", BREATH))
    trying.copa.send("PUT", "cards/guion", card="X", guion=["IGN AL BAJAR: Gana 2 de VIDA."])
    sent = {"card": "X", "lines": ['A baja "X" en agresor', "A termina"]}
    answers = (trying.copa.send("POST", "trial/scratch", **sent, **version) for version in ({}, {"version": 1}))
    assert [each["state"]["players"]["A"]["vida"] for each in answers] == [22, 20]


def test_trying_stores_nothing(site, trying):
    def counts():
        tables = site.store.connection.tables()
        return {each: site.store.rows(f"SELECT count(*) AS rows FROM {each}") for each in tables}

    trying(card("X", DRAWS))
    olga, copa = site.visitor("Olga"), trying.copa
    before = counts()
    assert "play-data" in olga.get(f"/tournaments/{copa.id}/cards/try?card=X").text
    assert copa.send("GET", "trial/cards", card="X")["cards"]
    assert copa.send("POST", "trial/scratch", card="X", lines=['A baja "X" en agresor', "B concede la partida"])[
        "state"
    ]
    assert counts() == before


def test_a_card_that_is_not_in_the_set_is_refused(site, trying):
    trying(card("X"))
    assert "Sapo" in trying.copa.send("POST", "trial/scratch", card="Sappo", lines=[])["error"]["message"]
    assert "play-data" not in site.visitor("Olga").get(f"/tournaments/{trying.copa.id}/cards/try?card=Sappo").text
