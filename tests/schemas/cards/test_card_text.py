from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.model.nodes import encode
from engine.model.terms import KINDS
from engine.script.effects.flow import ByHand
from engine.script.phrases.amounts import VidaOf
from engine.script.phrases.conditions import Compares
from schemas.cards.card_files import read_new_cards
from schemas.cards.edition_1 import phrasebook
from schemas.cards.edition_1.abilities import read_ability
from schemas.cards.review import review
from tests.support.paths import CARTAS, CASES, DEMO


def read(text, kind="entidad"):
    return read_ability(1, text, kind, {"especie:no muerto"})


@pytest.mark.parametrize(
    ("text", "kind", "level", "unread"),
    [
        ("penetrar", "entidad", "automatic", ""),
        ("ign al bajar: ROBA UNA CARTA", "entidad", "automatic", ""),
        ("IGN AL MORIR: Puedes robar 2 cartas e infligir 1 de daño al Portador.", "entidad", "automatic", ""),
        ("Entidad/BÁSICO: Mata a 2 Entidades de especie No Muerto enemigas.", "entidad", "automatic", ""),
        ("Unida/ PASIVO: Los Portadores ganan PENETRAR.", "herramienta", "automatic", ""),
        ("Mata 1 Entidad de bandera Sol Negro tuya y roba 1 carta.", "milagro", "automatic", ""),
        ("Mata 1 Entidad de especie distinta.", "milagro", "framed", "de especie distinta."),
        ("IGN AL BAJAR: Puede robar 1 carta.", "entidad", "framed", "Puede robar 1 carta."),
        ("Roba 1 carta.", "milagro", "automatic", ""),
        ("Roba 1 carta.", "entidad", "manual", "Roba 1 carta."),
        ("Entidad/ RÁPIDO: Roba 1 carta.", "entidad", "manual", "Entidad/ RÁPIDO"),
        ("Llueve.", "maldicion", "framed", "Llueve."),
        ("IGN AL BAJAR: Roba 1 carta por cada Cadáver.", "entidad", "framed", "por cada Cadáver."),
        ("IGN AL BAJAR: Mata 1 Entidad de especie Ave que vuele.", "entidad", "framed", "que vuele."),
        ("IGN AL BAJAR: Si llueve: Roba 1 carta.", "entidad", "framed", "llueve"),
        ("IGN AL BAJAR: Mata a “Oso”.", "entidad", "framed", '"Oso".'),
        ("IGN AL BAJAR: Roba 100000 cartas.", "entidad", "framed", "100000 cartas."),
        ("Roba 1 carta y gana +2 (o más).", "milagro", "framed", "+2 (o más)."),
        ("Roba 1 carta y inflige 2 de daño.", "milagro", "framed", "y inflige 2 de daño."),
        ("Mata 1 Entidad de bandera D’Arc si vuela.", "milagro", "framed", "si vuela."),
        ("Intangible/ RESPUSTA: Niega la agresión.", "milagro", "framed", "Intangible/ RESPUSTA"),
        ("IGN AL BAJAR:", "entidad", "framed", "IGN AL BAJAR:"),
        ("Entidad/ BÁSICO: [Mediodía] Roba 1 carta.", "entidad", "framed", "[Mediodía]"),
        ("Entidad/ PASIVO: Roba 1 carta.", "entidad", "framed", "Roba 1 carta."),
        ("Entidad/ PASIVO: 1 Entidad gana PENETRAR.", "entidad", "framed", "1 Entidad gana PENETRAR."),
    ],
)
def test_level(text, kind, level, unread):
    ability = read(text, kind)
    assert (ability.level, ability.unread) == (level, unread)


def test_a_framed_ability_keeps_the_parts_that_are_understood():
    ability = read("Cadáver/ BÁSICO: [Núcleo 2] Si tienes 5 o menos de VIDA: Paga 2 FE y paga 1 de VIDA; canta.")
    assert (ability.level, ability.origin, ability.phase) == ("framed", "cadaver", "nucleo_2")
    assert encode(ability.conditions) == encode((Compares(VidaOf("you"), "<=", 5),))
    assert (ability.cost.recursos, ability.cost.vida) == ({"fe": 2}, 1)


def test_effects_that_are_understood_are_not_played_under_a_cost_that_is_not():
    ability = read("IGN AL BAJAR: Descarta 1 carta; roba 2 cartas.")
    assert [type(effect) for effect in ability.effects] == [ByHand]
    assert ability.optional


@pytest.mark.parametrize(
    ("file", "not_automatic"),
    [
        (CARTAS, {"Oráculo", "Bruma"}),
        (DEMO / "cartas.csv", {"Pregonero", "Mula Terca"}),
        # Égida does not say whose VIDA it gains.
        (CASES / "cartas.csv", {"Adivina", "Astróloga", "Bufón", "Gallo", "Enigma", "Espejismo", "Poeta", "Égida"}),
    ],
)
def test_only_prose_is_left_to_people(acta, file, not_automatic):
    [checked] = acta("cards", "check", "--json", file).json
    levels = {card["name"]: {each["level"] for each in card["abilities"]} for card in checked["cards"]}
    assert {name for name, found in levels.items() if found - {"automatic"}} == not_automatic


def test_the_demo_cards_use_every_type_and_keyword_and_say_that_they_are_unofficial():
    specs = read_new_cards((DEMO / "cartas.csv").read_bytes()).specs.values()
    abilities = [ability for spec in specs for ability in spec.abilities]
    assert {spec.kind for spec in specs} == set(KINDS)
    assert {keyword for each in abilities for keyword in each.keywords} >= {"penetrar", "infeccion"}
    assert {each.header for each in abilities} >= {"basico", "pasivo", "respuesta", "sepultar", "inmediato"}
    assert {each.event for each in abilities} >= {"bajar", "sepultarse", "revivir", "morir", "agredir", "colocarse"}
    assert all(spec.numero.startswith("No oficial") for spec in specs)
    assert not any(each.guion for each in abilities)


def test_a_demo_card_that_is_left_to_people_has_a_rewording_to_try():
    cards = read_new_cards((DEMO / "cartas.csv").read_bytes())
    spec = cards.specs["Mula Terca"]
    [first, *_] = review(spec.abilities[0], spec, cards).rewordings
    assert first.guion == "Entidad/ PASIVO: Esta carta no puede cambiar de Área."


PIECES = 'IGN AL MORIR:|Unida/ PASIVO:|:|;|,|.|[|]|"|“X”|Paga|1|0|un|FE|de|especie|y|a|cada|Entidad|gana|Une|Busca'


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split("|")), min_size=1, max_size=12).map(" ".join), st.sampled_from(KINDS))
def test_any_text_gets_a_level(text, kind):
    ability = read(text, kind)
    assert (ability.level == "automatic") == all(not isinstance(effect, ByHand) for effect in ability.effects)


def test_threads_that_read_their_first_card_together_build_one_parser():
    phrasebook._built.cache_clear()
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda _: phrasebook.vocabulary(), range(6)))
    assert phrasebook._built.cache_info().misses == 1
