"""A short match with a plain finding, then a card whose text is not read, a question and a permitted move."""

from tests.support.unread import UNREAD

LINES = (
    UNREAD[0],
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
