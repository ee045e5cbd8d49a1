"""Guiones that fit the forms, and are refused because they would not be played as they read."""

import pytest

from schemas.cards.fixed_form.reader import CardContext, read_fixed

CARD = CardContext("Monje", "entidad", frozenset())
REFUSED = [
    "BÁSICO: Elige 1 opción: • Paga 1 FE y roba 1 carta. • Gana 1 de VIDA",
    "Mano/ RESPUESTA: Cuando esta carta muere: Roba 1 carta",
    "Mano/ PASIVO: [Fin del Turno] Si quieres, roba 1 carta",
    "BÁSICO: 1 Entidad gana la habilidad (Mano/ RESPUESTA: Cuando 1 Entidad muere: Roba 1 carta)",
    "BÁSICO: Tu oponente no puede jugar cartas nombradas hasta tu próximo turno",
    "PASIVO: Tú pagas 1 más por jugar Milagros hasta un mínimo de 1",
    "BÁSICO: Cambia el objetivo de la agresión a esta carta",
    "RESPUESTA: Cambia el objetivo de la agresión a 2 Entidades tuyas",
    "RESPUESTA: Cambia el objetivo de la agresión a cada Entidad tuya",
    "RESPUESTA: Cambia el objetivo de la agresión a 1 Cadáver",
    "BÁSICO: Si tu oponente controla 2 o más Entidades, pierde el Asalto",
    "PASIVO: Una vez por Asalto, esta carta gana 1 de Vitalidad",
    "BÁSICO: 1 Entidad gana la habilidad (BÁSICO: Una vez por Asalto, roba 1 carta)",
    "PASIVO: Esta carta no puede dejar el Tablero por agresiones",
    "BÁSICO: Roba X cartas, siendo X el número de Entidades dañadas que han muerto este turno",
    "BÁSICO: Roba X cartas, siendo X el daño infligido a un jugador este turno",
    "BÁSICO: Revela cartas de tu Mazo Tangible hasta revelar 1 Milagro",
    "BÁSICO: Revela cartas de tu Mano hasta revelar 1 Entidad",
    "BÁSICO: Revela cartas de tu Mazo Tangible hasta revelar 1 Entidad. Sepulta esa carta",
    "BÁSICO: Elige 3 opciones: • Roba 1 carta. • Gana 3 de VIDA",
    "Para jugar esta carta: Roba 1 carta",
    "Para jugar esta carta: Sepulta esta carta",
    "Para jugar esta carta: Descarta 1 carta al azar",
    "BÁSICO: Reparte 2 de daño entre 3 Entidades",
    "BÁSICO: Reparte 2 de daño entre cada Entidad",
    "BÁSICO: Roba 1 carta. Otra habilidad: BÁSICO: Gana 1 de VIDA",
    "BÁSICO: Roba 1 carta. Otra habilidad: IGN AL MORIR: Una vez por turno, roba 1 carta",
    "IGN AL BAJAR: Roba 1 carta. Otra habilidad: IGN AL MORIR: a mano",
    "IGN AL BAJAR: Mata 1 Entidad. Otra habilidad: IGN AL MORIR: Sepulta esa carta",
    "BÁSICO: Mata cada Entidad con nombres distintos",
    "BÁSICO: Mata 2 Entidades con nombres distintos y cura 1 de daño a 1 Entidad",
    "BÁSICO: Roba 1 carta por cada Entidad con nombres distintos",
    "BÁSICO: Roba X cartas, siendo X el número de nombres distintos entre cartas de tu Mano",
    "BÁSICO: Descarta 1 carta con mayor costo entre cartas de tu Mano",
    "BÁSICO: 1 Entidad intercambia su Vitalidad y su Vitalidad",
    "BÁSICO: Termina la Fase de agresión",
    "BÁSICO: Busca 1 Entidad que haya muerto este turno en tu Mazo Tangible",
    "PASIVO: Si esta carta fuera a ser sepultada, en vez de eso si esta carta era un Cadáver, roba 1 carta",
    "BÁSICO: Genera 1 Recurso del tipo perdido",
    "BÁSICO: Pierde 1 FE; genera 1 Recurso del tipo perdido",
    "BÁSICO: Pierde 2 Recursos cualesquiera y genera 1 Recurso del tipo perdido",
    "BÁSICO: Convierte 2 FE en FE",
    "BÁSICO: Enfrenta esta carta con cada Entidad enemiga",
    "BÁSICO: Enfrenta esta carta con 1 Cadáver",
    "BÁSICO: Enfrenta 1 Entidad con 1 Entidad. Mata esa carta",
    "BÁSICO: Intercambia el control de esta carta y de 1 Entidad tuya",
    "BÁSICO: Esta carta no cuesta nada",
    "PASIVO: Cada Entidad no cuesta nada",
    "BÁSICO: 1 Entidad entra al Tablero con 1 contador",
    "PASIVO: Si es tu turno: Esta carta no ocupa espacio",
    "BÁSICO: 1 Entidad gana la habilidad (PASIVO: Esta carta ocupa 2 espacios)",
]


@pytest.mark.parametrize("text", REFUSED, ids=lambda text: text[:70])
def test_it_is_left_to_people(text):
    assert read_fixed(text, CARD).level != "automatic"


def test_what_is_left_to_people_is_never_put_in_parentheses():
    assert read_fixed("IGN AL BAJAR: Si quieres, a mano", CARD).fixed == "IGN AL BAJAR: Si quieres, a mano"
