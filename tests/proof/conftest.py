import json

import pytest

from tests.judging.conftest import LINES

SECRET = "Parece que Ana miente"


@pytest.fixture
def match(site, paper):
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


@pytest.fixture
def entries(acta, match):
    return [json.loads(line) for line in acta("export", match.id, "--format", "log").stdout.splitlines()]


@pytest.fixture
def log_file(tmp_path):
    def write(entries):
        (tmp_path / "partida.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in entries))
        return tmp_path / "partida.jsonl"

    return write
