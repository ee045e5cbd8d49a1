"""The fixed form: what it reads, how it writes it back, and what it leaves to people."""

import json
import re

import pytest

from engine.model.nodes import decode, encode
from schemas.cards.card_files import read_cards
from schemas.cards.reader import read_ability
from tests.support.paths import CONFORMANCE, ROOT

EDICION = CONFORMANCE / "edicion"
EXAMPLES = re.findall(r"^\| [A-Z][^|`]* \| `(.*)` \|$", (ROOT / "docs" / "guion.md").read_text("utf-8"), re.MULTILINE)


def read(text, kind="entidad"):
    """As a guion, since printed text is also read as prose."""
    return read_ability(1, "", "Monje", kind, {"especie:bestia"}, 2, guion=text)


def test_the_examples_in_the_docs_are_automatic():
    assert len(EXAMPLES) > 20
    assert [each for each in EXAMPLES if read(each).level != "automatic"] == []


def test_a_pinned_guion_is_written_back_as_it_is():
    """These are stored in matches, so a change of spelling or of meaning here breaks them."""
    cards = read_cards((EDICION / "cartas.csv").read_bytes()).in_edition(2)
    abilities = [each for spec in cards.specs.values() for each in spec.abilities]
    assert [each.guion for each in abilities if each.fixed != each.guion] == ["a mano"] * 3
    for each in abilities:
        assert encode(decode(encode(each))) == encode(each)


def test_all_but_two_of_the_cases_of_a_real_card_set_need_no_effect_by_hand():
    by_hand = [case.stem for case in (EDICION / "cases").glob("*.acta") if " aplica" in case.read_text("utf-8")]
    # One of Mboi Tu'i's sets its position up with a line by hand.
    assert sorted(each for each in by_hand if not each.startswith("mboi")) == ["socavon-del-tio", "socavon-del-tio-2"]


@pytest.mark.parametrize(
    ("kind", "text", "understood"),
    [
        ("entidad", "al bajar: puedes robar una carta", "IGN AL BAJAR: Si quieres, roba 1 carta."),
        ("entidad", "(IGN AL MORIR) Mata a un Jefe enemigo", "IGN AL MORIR: Mata 1 Jefe enemigo."),
        ("entidad", "INFECCIÓN / PENETRAR", "INFECCIÓN / PENETRAR"),
        ("entidad", '"Monje" gana 1 de VIDA', "Entidad/ PASIVO: Esta carta gana 1 de Vitalidad."),
        ("entidad", "Paga 2 Recursos; roba 1 carta", "Entidad/ BÁSICO: Paga 2 INCOLORO; roba 1 carta."),
        ("entidad", "Mata cada Entidad de especie Bestias", 'Entidad/ BÁSICO: Mata cada Entidad de especie "Bestia".'),
        ("herramienta", "El Portador gana PENETRAR", "Unida/ PASIVO: El Portador gana PENETRAR."),
        ("intangible", "Intangible/ BÁSICO: Roba 1 carta", "Entidad/ BÁSICO: Roba 1 carta."),
        ("intangible", "Intangible/ BÁSICO: Coloca esta carta", "Intangible/ BÁSICO: Coloca esta carta."),
        ("milagro", "RESPUESTA: Niega la agresión", "Intangible/ RESPUESTA: Niega la agresión."),
        ("entidad", "BÁSICO: Paga 1 FE; canta una copla", "Entidad/ BÁSICO: Paga 1 FE; a mano"),
        ("entidad", "AL BAJAR: Puedes cantar una copla", "IGN AL BAJAR: Si quieres, a mano"),
        ("entidad", "BÁSICO: [Núcleo 1] o [Núcleo 2] canta", "Entidad/ BÁSICO: a mano"),
        ("entidad", "AL BAJAR: Canta. Si no puedes, calla", "IGN AL BAJAR: a mano"),
        ("entidad", "AL BAJAR: Tu oponente puede robar 1 carta", "IGN AL BAJAR: Tu oponente puede robar 1 carta."),
        (
            "entidad",
            "AL BAJAR: Tu oponente pierde 1 de VIDA y tú ganas 1 de VIDA",
            "IGN AL BAJAR: Tu oponente pierde 1 de VIDA y tú ganas 1 de VIDA.",
        ),
        (
            "entidad",
            "RESPUESTA: Cuando tú agredes: Roba 1 carta",
            "Entidad/ PASIVO: Cuando tú agredes: Si quieres, roba 1 carta.",
        ),
        ("milagro", "IGN AL BAJAR: Roba 1 carta", "a mano"),
        ("entidad", "Canta una copla", "a mano"),
    ],
)
def test_what_goes_without_saying_is_written_out(kind, text, understood):
    assert read(text, kind).fixed == understood


@pytest.mark.parametrize(
    "text",
    [
        "BÁSICO: Mata esa carta",
        "BÁSICO: Roba X cartas",
        "BÁSICO: Sepulta aquella carta",
        "BÁSICO: Si sale cara, roba 1 carta",
        "BÁSICO: Sepulta 1 carta de entre ellas",
        "BÁSICO: Revive 1 Entidad de tu Sepultura",
        "BÁSICO: Mata 1 Cadáver",
        "BÁSICO: Coloca 1 Entidad",
        "BÁSICO: Lanza una moneda por cada Entidad",
        "BÁSICO: Tu oponente descarta 1 carta, luego roba 1 carta",
        "BÁSICO: Roba 1 carta por cada Entidad de tu Mazo Tangible",
        "BÁSICO: Sepulta 1 Entidad de cualquier Mano",
        "BÁSICO: Roba 100 cartas",
        "BÁSICO: Tu oponente puede descartar 1 carta. Si no lo hace, pierde 3 de VIDA",
        "BÁSICO: Si tu oponente controla 2 o más Entidades, pierde 3 de VIDA",
        "PASIVO: Cuando tu oponente roba una carta, pierde 1 de VIDA",
        "BÁSICO: 1 Entidad gana 2 de Poder Agresor hasta el fin del turno y pierde 1 de VIDA",
        "BÁSICO: [Inicio del Turno] Roba 1 carta",
        "BÁSICO: Niega la activación",
        "IGN AL BAJAR: Si murió por agresión: Roba 1 carta",
        "BÁSICO: Mata al Portador",
        "BÁSICO: Sacrifica 1 Entidad enemiga",
        "BÁSICO: Tu oponente sacrifica 1 Entidad tuya",
        "BÁSICO: Mata 1 Entidad tuya enemiga",
        "BÁSICO: Busca 1 Milagro en tu Mazo Tangible",
        "BÁSICO: Inflige 2 de daño a un jugador",
        "BÁSICO: Mira la Mano de un jugador",
        "PASIVO: Cuando 1 Cadáver muere: Roba 1 carta",
        "BÁSICO: Baraja su Mazo Tangible",
        "BÁSICO: Tu oponente busca 1 carta en tu Mazo Tangible",
        "BÁSICO: Tu oponente roba 1 carta y si quieres, roba 1 carta",
        "IGN AL BAJAR: Roba 1 carta; gana 2 de VIDA",
        "RESPUESTA: Cuando tu oponente juega 1 carta de su Mazo Intangible: Niega la jugada",
        "PASIVO: Roba 1 carta",
        "PASIVO: Esta carta gana 1 de Vitalidad por cada Entidad de tu Mano",
        "Mano/ PASIVO: Cuando 1 Entidad muere: Roba 1 carta",
        "PASIVO: Si esta carta fuera a recibir daño, en vez de eso, si quieres, roba 1 carta",
        "BÁSICO: " + "si quieres, " * 130 + "roba 1 carta",
        "BÁSICO: " + "roba 1 carta y " * 200 + "roba 1 carta",
    ],
    ids=lambda text: text[:60],
)
def test_a_text_that_would_not_be_played_as_it_reads_is_left_to_people(text):
    ability = read(text)
    assert (ability.level, ability.fixed[-6:]) == ("framed", "a mano")
    assert ability.unread


def test_a_name_that_no_card_has_is_pointed_out(acta, tmp_path):
    guion = 'BÁSICO: Mata 1 Entidad de especie Humnao y mata 1 Entidad "Reculta" y mata 1 Entidad "recluta"'
    card = {
        "nombre": "Recluta",
        "tipo": "entidad",
        "vitalidad": 1,
        "especie": "Humano",
        "habilidades": "…",
        "guion": guion,
    }
    (file := tmp_path / "cartas.json").write_text(json.dumps([card]))
    [checked] = acta("cards", "check", "--json", file).json
    assert checked["cards"][0]["abilities"][0]["strangers"] == ["Humnao", "Reculta"]
    assert "Humnao, Reculta" in acta("cards", "check", file).stdout
