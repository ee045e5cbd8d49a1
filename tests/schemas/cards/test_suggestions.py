import pytest

from schemas.cards.card_files import CardSet, read_cards
from schemas.cards.card_template import card_template
from schemas.cards.edition_1.abilities import read_ability
from schemas.cards.suggestions import EXAMPLES, nearest_phrase
from schemas.files.rows import Row
from schemas.files.spreadsheets import write_csv, write_xlsx


def suggested(text, kind):
    cards = CardSet([Row({"nombre": "X", "tipo": kind, "vitalidad": 1, "especie": "Muerte", "habilidades": text})])
    return nearest_phrase(cards.specs["X"].abilities[0], cards.specs["X"], cards)


@pytest.mark.parametrize(
    ("text", "kind", "meant"),
    [
        ("Robas dos cartas.", "milagro", "Roba 2 cartas."),
        ("Destruye una criatura enemiga.", "milagro", "Mata una Entidad enemiga."),
        ("Inflije 2 puntos de daño al oponente", "milagro", "Inflige 2 de daño a tu oponente"),
        ("Roba 1 carta. Ganas 3 vidas.", "milagro", "Roba 1 carta y gana 3 de VIDA."),
        ("Mata 1 Entdad “Entdad” de especie Muerte", "milagro", 'Mata 1 Entidad "Entdad" de especie Muerte'),
        ("Si tienes 5 o menos de vida, roba 1 carta", "milagro", "Si tienes 5 o menos de vida: Roba 1 carta"),
        ("Intangible/ RESPUSTA: Anula el ataque.", "milagro", "Intangible/ RESPUESTA: Niega la agresión."),
        ("IGN AL BAJR: Roba 1 carta.", "entidad", "IGN AL BAJAR: Roba 1 carta."),
        ("IGN AL BAJAR Roba 1 carta.", "entidad", "IGN AL BAJAR: Roba 1 carta."),
        ("Al morir, roba 1 carta.", "entidad", "IGN AL MORIR: roba 1 carta."),
        ("Básico: Paga 1 fe: Roba 1 carta.", "entidad", "Entidad/ BÁSICO: Paga 1 fe; Roba 1 carta."),
        ("Entidad/ BÁSICO: [Nucleo2] Roba 1 carta.", "entidad", "Entidad/ BÁSICO: [Núcleo 2] Roba 1 carta."),
        ("Entidad/ PASIVO: Roba 1 carta.", "entidad", "Entidad/ BÁSICO: Roba 1 carta."),
        ("El portador obtiene +2 de ataque", "herramienta", "Unida/ PASIVO: El portador gana 2 de Poder Agresor"),
        ("Penetra", "entidad", "PENETRAR"),
        ("IGN AL BAJAR: Roba 1 carta por cada Cadáver.", "entidad", "IGN AL BAJAR: Roba 1 carta."),
        ("Paga 1 FE; cura 4 heridas a quien quieras.", "milagro", "Paga 1 FE; Cura 4 de daño a 1 Entidad tuya."),
        ("Descarta 1 carta; roba 2 cartas.", "milagro", "Sepulta 1 carta de tu Mano; roba 2 cartas."),
        ("Tu oponente pierde 3 vidas", "milagro", "Inflige 3 de daño a tu oponente"),
        ("Si llueve: Roba 1 carta.", "milagro", "Si controlas 2 o más Entidades: Roba 1 carta."),
        ("Nada es lo que parece.", "milagro", None),
        ("Llueve.", "milagro", None),
        ("Roba 1 carta.", "milagro", None),
    ],
)
def test_the_nearest_phrase(text, kind, meant):
    assert suggested(text, kind) == meant


def test_every_example_is_in_the_phrasebook():
    forms = {"condition": "{}: Roba 1 carta", "cost": "{}; roba 1 carta", "effects": "{}"}
    texts = [forms[part].format(example) for part, examples in EXAMPLES.items() for example in examples]
    assert [text for text in texts if read_ability(1, text, "milagro", ()).level != "automatic"] == []


def test_cards_check_shows_what_stopped_an_ability_and_what_would_work(acta, tmp_path):
    file = tmp_path / "cartas.csv"
    file.write_text("nombre,tipo,habilidades\nIdea,milagro,Roba dos cartas.")
    assert acta("cards", "check", "--json", "--edition", 1, file).json[0]["cards"][0]["abilities"] == [
        {"text": "Roba dos cartas.", "level": "framed", "unread": "dos cartas.", "nearest": "Roba 2 cartas."}
        | {"guion": "", "understood": None}
    ]
    shown = acta("cards", "check", file).output
    assert "from: dos cartas." in shown
    assert "the same): Roba 2 cartas." in shown


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_the_template_reads_back_with_every_ability_automatic(write):
    specs = read_cards(write(card_template())).specs.values()
    assert len(specs) == len(card_template()) - 1
    assert {ability.level for spec in specs for ability in spec.abilities} == {"automatic"}
    assert all(spec.numero.startswith("No oficial") for spec in specs)
