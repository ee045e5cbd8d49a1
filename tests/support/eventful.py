"""A short match that has something of everything that a log can hold."""

LINES = [
    "Asalto 1: empieza A",
    'A baja "Monje" en agresor',  # 2
    "A termina",
    'B baja "Lobo" en agresor',  # 4
    'B agrede con "Lobo" a "Monje"',
    "B termina",  # 6
    'A baja "Escriba" en defensor',
]
SECRET = "Parece que Ana miente"


def record_with_a_ruling(site, paper):
    """Recorded live, with an undo, an added card, a correction, a dispute, a ruling and its appeal."""
    match = paper("Torneo: Copa", "Mesa: 4")
    table, judge = site.program(match, "table"), site.program(match)
    table.play(*LINES[:4], 'B baja "Rata" en agresor')
    table.send("undo")
    table.send("cards", card={"nombre": "Ñandú", "tipo": "entidad", "agresor": 2, "vitalidad": 2})
    table.play(*LINES[4:6], 'A baja "Ñandú" en agresor  # No está en la lista')
    table.send(
        "corrections",
        changes=[
            {"entry": 2, "action": "replace", "line": 'A baja "Guardia" en agresor'},
            {"entry": 8, "action": "replace", "line": 'B agrede con "Lobo" a "Guardia"'},
        ],
    )
    dispute = judge.post("disputes", noticed=judge.get("state").json["position"], note=SECRET).json["id"]
    penalty = {"player": "A", "infraction": "Jugada ilegal", "level": "warning"}
    ruled = judge.post(
        f"disputes/{dispute}/ruling",
        reason="Se sigue.",
        penalties=[penalty],
        remedies={"fix": ["Juez fija vida 25 a B"]},
    )
    fallen = [ruled.json["rulings"][0]["penalties"][0]["id"]]
    judge.post(f"disputes/{dispute}/appeal", outcome="amended", reason="Sin aviso.", fallen_penalties=fallen)
    table.play("B concede", "Asalto 2: empieza B")
    return match
