"""A match whose effects by hand leave something of every kind on the board."""

LINES = (
    *("Turno: 3", 'Mano A: "Rata", "Novicio"', 'Tangible A: "Muro", "Escriba", "Gigante", "Lobo"'),
    *('Agresor A: "Monje" (unida "Espada"), "Ariete"', 'Agresor B: "Lobo", "Gigante", "Mártir"'),
    'A aplica: Pon 2 contadores +1/+1 en "Monje"',
    'A aplica: "Monje" duplica su Poder Agresor hasta el fin del turno',
    'A aplica: Pon 1 contador de veneno en "Gigante"',
    'A aplica: "Gigante" reduce a la mitad su Vitalidad',
    'A aplica: "Ariete" pierde sus habilidades',
    'A aplica: Gana el control de "Lobo"',
    'A aplica: "Lobo" gana la habilidad (IGN AL AGREDIR: Roba 1 carta)',
    'A aplica: Retira "Mártir" del juego',
    'A aplica: Revela "Rata"',
    'A agrede con "Lobo" a "Gigante"',
    "A aplica: Mira 2 cartas de tu Mazo Tangible",
    "A aplica: Lanza una moneda",
)
