"""A short match with a plain finding, then a card whose text is not read, a question and a permitted move."""

import json

HALCON = {
    "nombre": "Halcón",
    "tipo": "entidad",
    "agresor": 2,
    "defensor": 0,
    "vitalidad": 2,
    "habilidades": "Entidad/ PASIVO: Vuela sobre quienes defienden y alcanza al oponente.",
}
LINES = (
    f"Carta añadida: {json.dumps(HALCON, ensure_ascii=False)}",
    *("Turno: 3", 'Mano A: "Monje", "Lobo", "Halcón"', 'Defensor B: "Muro"'),
    'A baja "Monje" en agresor',
    '! A baja "Lobo" en agresor',
    *("A termina", "B termina"),
    'A baja "Halcón" en agresor',
    '! A agrede con "Halcón" a B',
    'A agrede con "Lobo" a B por "Halcón"',
)
PLAIN = {"entry": 3, "rule": "6.1"}
QUESTION = {"entry": 7, "rule": "7.5"}
