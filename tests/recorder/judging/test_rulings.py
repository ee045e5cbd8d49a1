import pytest

from recorder.log.entries import read_entries
from tests.support.eventful import LINES
from tests.support.seats import Seats
from tests.support.site import said_in

WARNING = {"player": "B", "infraction": "jugada ilegal", "level": "warning"}
EVERYTHING = {
    "rewind": {"before": 7},
    "correction": [{"entry": 2, "action": "replace", "line": 'A baja "Monje" en defensor'}],
    "reopen": {"move": 5, "player": "A"},
    "readings": {"escudo": "siempre"},
    "fix": ["Juez fija vida 25 a B"],
    "minutes": 5,
}


def penalties(site, match):
    return site.program().get(f"tournaments/{match.tournament}/penalties").json["penalties"]


def test_a_ruling_applies_every_remedy_at_once_and_survives_export(site, match, judge, table, dispute, tmp_path):
    answer = judge.post(f"{dispute}/ruling", reason="Todo.", rules=["9.2"], remedies=EVERYTHING, penalties=[WARNING])
    assert answer.json["rulings"][0]["remedies"] == EVERYTHING
    assert judge.lines[1:] == [
        'A baja "Monje" en defensor',
        *LINES[2:5],
        "Juez reabre la ventana de A",
        "Juez lee escudo = siempre",
        "Juez fija vida 25 a B",
    ]
    assert (table.state["waiting"], table.state["players"]["B"]["vida"]) == ("window", 25)
    table.play('A responde "Alto"', "B termina")
    (tmp_path / "again.acta").write_text(site.exported(match), "utf-8")
    again = site.add_match(tmp_path / "again.acta")
    assert site.program(again).state == judge.state
    assert "~ retrocedida: B termina" in site.exported(again)


@pytest.mark.parametrize(
    "wrong",
    [
        {"remedies": EVERYTHING | {"fix": ['Juez mueve "Gigante" de B a la Mano']}},
        {"remedies": EVERYTHING | {"fix": ["A termina"]}},
        {"remedies": EVERYTHING | {"rewind": {"before": 3}}},
        {"remedies": {"rewind": {"before": 99}}},
        {"remedies": {"reopen": {"move": 3, "player": "A"}}},
        {"remedies": {"correction": [{"entry": 4, "action": "remove"}]}},
        {"remedies": EVERYTHING, "rules": ["99.1"]},
        {"remedies": EVERYTHING, "penalties": [WARNING, WARNING | {"infraction": "Bostezar"}]},
        {"remedies": EVERYTHING, "after": 5},
    ],
    ids=lambda wrong: str(wrong)[-50:],
)
def test_a_ruling_with_one_bad_part_leaves_nothing(site, match, judge, dispute, wrong):
    before, state = read_entries(site.store, match.id), judge.state
    assert judge.post(f"{dispute}/ruling", **{"reason": "No.", "penalties": [WARNING]} | wrong).status_code == 409
    assert (read_entries(site.store, match.id), penalties(site, match)) == (before, [])
    assert judge.post(f"{dispute}/ruling", reason="Sí.").status_code == 200
    assert judge.state == state


def test_a_ruling_that_changes_nothing_never_conflicts_with_a_scribe(judge, table, dispute):
    position = table.get("state").json["position"]
    assert judge.post(f"{dispute}/ruling", reason="Sigan.", after=2, remedies={"minutes": 3}).status_code == 200
    assert table.send("moves", after=position, line="A termina").status_code == 200


def test_a_retried_ruling_is_applied_once(site, match, judge, dispute):
    request = {"reason": "Una vez.", "client_id": "x", "penalties": [WARNING]}
    assert [judge.post(f"{dispute}/ruling", **request).status_code for _ in range(2)] == [200, 200]
    assert len(penalties(site, match)) == 1


def test_a_table_cannot_undo_or_forge_a_remedy(judge, table, dispute):
    judge.post(f"{dispute}/ruling", reason="Atrás.", remedies={"rewind": {"before": 6}})
    assert table.send("undo").status_code == table.send("moves", line="Juez fija vida 99 a A").status_code == 403
    assert table.get("scene").json["undoable"] == []
    assert "only as part of a ruling" in judge.refusal("Juez fija vida 99 a A")["message"]


def test_a_ruled_reading_outlasts_a_later_retroceso(judge, table, dispute):
    judge.post(f"{dispute}/ruling", reason="Se cura.", remedies={"readings": {"dano": "se_cura"}})
    second = judge.post("disputes", noticed=6).json["id"]
    judge.post(f"disputes/{second}/ruling", reason="Atrás.", remedies={"rewind": {"before": 6}})
    table.play("B termina")
    assert table.state["players"]["A"]["tablero"][0]["damage"] == 0


def test_a_result_ends_the_partida(site, match, judge, dispute):
    judge.post(f"{dispute}/ruling", reason="Tiempo.", remedies={"result": {"of": "partida", "winner": "B"}})
    assert site.program().get(f"matches/{match.id}").json["winner"] == "B"


def test_everyone_sees_the_ruling_where_it_fell_and_the_struck_moves_but_only_judges_the_rest(
    site, match, judge, dispute
):
    judge.client.patch(f"{judge.root}/{dispute}", json={"account_a": "SECRETO uno", "note": "SECRETO dos"})
    remedies = {"rewind": {"before": 6}, "minutes": 2}
    judge.post(f"{dispute}/ruling", reason="Atrás.", note="SECRETO tres", remedies=remedies, penalties=[WARNING])
    precedent = judge.post(f"{dispute}/precedent", title="Un título")
    for view in ("A", "B", "spectator", "table"):
        program = site.program(match, view)
        page = site.visitor().get(f"/s/{program.token}").text
        assert said_in(page)[-3:] == [
            "Played, then taken back by a judge: B termina",
            'Played, then taken back by a judge: A baja "Escriba" en defensor',
            "A judge's ruling: Atrás. (+2 min)",
        ]
        seen = page + "".join(program.get(path).text for path in ("state", "story", "scene", "moves"))
        seen += precedent.text + site.visitor().get(f"/tournaments/{match.tournament}/precedents").text
        assert not any(word in seen for word in ("SECRETO", "Jugada ilegal", '"kind":"finding"', '"findings"'))
    assert "SECRETO tres" in site.visitor("Olga").get(f"/matches/{match.id}").text


def test_a_seeded_retroceso_can_reshuffle_and_a_reopened_window_is_not_passed_automatically(site, write_acta):
    draws = []
    for reshuffle in (False, True):
        seats = Seats(site, write_acta, f"Mesa: {reshuffle}")
        seats.B.send("auto-pass", choice="always")
        seats.play("Asalto 1: empieza A")
        seats.A.play(next(line for line in seats.A.get("state").json["legal"] if " baja " in line))
        seats.play("A termina")
        hand, dispute = seats.B.state["players"]["B"]["mano"], seats.judge.post("disputes", noticed=0).json["id"]
        played = next(move["entry"] for move in seats.judge.get("moves").json["moves"] if " baja " in move["line"])
        remedies = {"reopen": {"move": played, "player": "B", "reshuffle": reshuffle}}
        seats.judge.post(f"disputes/{dispute}/ruling", reason="Otra vez.", remedies=remedies)
        assert "B pasa" in seats.B.get("state").json["legal"]
        seats.play("B pasa", "A termina")
        draws.append(seats.B.state["players"]["B"]["mano"] == hand)
    assert draws == [True, False]


def test_an_arreglo_between_hidden_zones_shows_the_opponent_nothing(site, write_acta):
    seen = []
    for held in ("Gigante", "Muro"):
        seats = Seats(site, write_acta, "Turno: 3", f'Mano A: "{held}", "Rata"')
        dispute = seats.judge.post("disputes", noticed=0).json["id"]
        fix = [f'Juez mueve "{held}" de A de la Mano al Mazo Tangible']
        seats.judge.post(f"disputes/{dispute}/ruling", reason="Sobra una.", remedies={"fix": fix})
        assert seats.A.state["players"]["A"]["mano"] == ["Rata"]
        seen.append([seats.B.seen(path) for path in ("state", "story", "scene", "moves")])
    assert seen[0] == seen[1]


class TestAppeals:
    @pytest.fixture
    def penalty(self, judge, dispute):
        remedies = {"rewind": {"before": 5}, "fix": ["Juez fija vida 20 a B"], "readings": {"dano": "se_cura"}}
        ruled = judge.post(f"{dispute}/ruling", reason="Primero.", remedies=remedies, penalties=[WARNING])
        return ruled.json["rulings"][0]["penalties"][0]["id"]

    def test_overturning_brings_back_the_position_and_lifts_the_penalty(
        self, site, match, judge, table, dispute, penalty
    ):
        table.play("B termina")
        falls = {"fallen_remedies": ["rewind", "fix", "readings"], "fallen_penalties": [penalty]}
        answer = judge.post(f"{dispute}/appeal", outcome="overturned", reason="Segundo.", **falls).json
        assert [(each["reason"], each["outcome"]) for each in answer["rulings"]] == [
            ("Primero.", ""),
            ("Segundo.", "overturned"),
        ]
        assert judge.lines == LINES
        assert penalties(site, match)[0]["lifted_because"] == "Segundo."
        table.play("A termina")

    def test_amending_keeps_what_does_not_fall(self, site, match, judge, dispute, penalty):
        more = {"remedies": {"fix": ["Juez fija vida 28 a B"]}, "penalties": [WARNING | {"level": "caution"}]}
        judge.post(f"{dispute}/appeal", outcome="amended", reason="Menos.", fallen_remedies=["fix"], **more)
        assert judge.lines == [*LINES[:4], "Juez lee dano = se_cura", "Juez fija vida 28 a B"]
        assert [(each["level"], each["lifted_at"]) for each in penalties(site, match)] == [
            ("warning", None),
            ("caution", None),
        ]

    def test_a_reading_falls_without_taking_play_back(self, judge, table, dispute, penalty):
        table.play("B termina")
        judge.post(f"{dispute}/appeal", outcome="amended", reason="Persiste.", fallen_remedies=["readings"])
        assert judge.lines[-2:] == ["B termina", "Juez lee dano = persiste"]

    def test_there_is_one_appeal_and_upholding_changes_nothing(self, judge, dispute, penalty):
        appeal = {"outcome": "upheld", "reason": "Bien."}
        tries = [{"fallen_penalties": [penalty]}, {"outcome": "amended", "fallen_remedies": ["result"]}, {}, {}]
        assert [judge.post(f"{dispute}/appeal", **appeal | each).status_code for each in tries] == [409, 409, 200, 409]

    def test_the_evidence_stays_as_it_was_ruled_on(self, judge, dispute, penalty):
        assert [step["line"] for step in judge.get(f"{dispute}/evidence").json["steps"]] == [LINES[4], LINES[6]]

    def test_an_appeal_does_not_wipe_out_a_later_ruling_or_correction(self, judge, dispute, penalty):
        judge.send("corrections", changes=EVERYTHING["correction"])
        lines, falls = judge.lines, {"outcome": "amended", "reason": "No.", "fallen_remedies": ["fix"]}
        assert "would lose" in judge.post(f"{dispute}/appeal", **falls).json["error"]["message"]
        second, third = (f"disputes/{judge.post('disputes', noticed=1).json['id']}" for _ in range(2))
        for each, vida in ((second, 11), (third, 12)):
            judge.post(f"{each}/ruling", reason="Sí.", remedies={"fix": [f"Juez fija vida {vida} a A"]})
        assert judge.post(f"{second}/appeal", **falls).status_code == 409
        assert judge.lines == [*lines, "Juez fija vida 11 a A", "Juez fija vida 12 a A"]

    def test_overturning_lets_something_fall_and_withdraws_the_precedent(self, site, match, judge, dispute, penalty):
        judge.post(f"{dispute}/precedent", title="Título")
        appeal = {"outcome": "overturned", "reason": "No."}
        assert judge.post(f"{dispute}/appeal", **appeal).status_code == 409
        judge.post(f"{dispute}/appeal", fallen_penalties=[penalty], **appeal)
        assert site.program().get(f"tournaments/{match.tournament}/precedents").json["precedents"] == []


def test_a_ruled_correction_touches_only_its_own_move(site, match, judge, table, dispute):
    judge.post(f"{dispute}/ruling", reason="Mal anotada.", remedies={"correction": EVERYTHING["correction"]})
    assert len(table.get("scene").json["undoable"]) == 5
    judge.post(f"{dispute}/appeal", outcome="overturned", reason="Bien anotada.", fallen_remedies=["correction"])
    assert [move["line"] for move in judge.get("moves").json["moves"] if "struck" in move] == [
        'A baja "Monje" en defensor'
    ]


def test_a_table_with_no_moves_can_lose_its_first_asalto(site, paper):
    judge = site.program(paper("Mesa: 9"))
    judge.post("disputes", noticed=0)
    judge.post("disputes/1/ruling", reason="Llegó tarde.", remedies={"result": {"of": "asalto", "winner": "B"}})
    assert judge.state["score"] == {"A": 0, "B": 1}


@pytest.mark.parametrize("to", ["al Mazo Tangible", "al Mazo Intangible", "a la Sepultura"])
def test_a_seat_sees_an_arreglo_of_a_card_that_it_drew(site, write_acta, to):
    seats = Seats(site, write_acta, "Asalto 1: empieza A")
    first, *rest = seats.A.state["players"]["A"]["mano"]
    dispute = seats.judge.post("disputes", noticed=0).json["id"]
    fix = [f'Juez mueve "{first}" de A de la Mano {to}']
    seats.judge.post(f"disputes/{dispute}/ruling", reason="Sobra.", remedies={"fix": fix})
    assert seats.A.state["players"]["A"]["mano"] == rest
    assert {seat.get(path).status_code for seat in (seats.A, seats.B) for path in ("story", "scene")} == {200}
