import json
from hashlib import sha256
from random import Random

import pytest

from engine import judge_view
from recorder import replay
from recorder.log.entries import read_entries
from tests.support.paths import DEMO
from tests.support.seats import Seats, answered

BATTLE = ("Turno: 3", 'Agresor A: "Monje", "Oráculo"', 'Mano A: "Escriba", "Lobo"', 'Agresor B: "Lobo"')


def legal(seat):
    return seat.get("state").json["legal"]


def test_the_coins_winner_and_then_the_loser_chooses_who_starts(seated):
    seats = seated()
    assert seats.B.refusal("Asalto 1: empieza B")["rule"] == "2.6"
    seats.play("Asalto 1: empieza B", "B concede")
    assert "Mazos ready" in seats.B.refusal("Asalto 2: empieza B")["message"]
    seats.play("A apoyo: sin cambios", "B apoyo: sin cambios")
    assert [any("empieza" in line for line in legal(seat)) for seat in (seats.A, seats.B)] == [False, True]
    seats.B.play("Asalto 2: empieza A")


def test_each_sees_their_own_hand_and_list_only(seated):
    seats = seated()
    seats.play("Asalto 1: empieza A")
    hands = seats.A.state["players"]
    assert None not in hands["A"]["mano"] and hands["B"]["mano"] == [None] * 5
    assert list(seats.B.get("lists").json["lists"]) == ["B"]


@pytest.mark.parametrize(
    ("before", "line", "refusal"),
    [
        (['A baja "Lobo" en agresor', "B pasa"], 'A baja "Escriba" en agresor', "6.1"),
        (['A baja "Lobo" en agresor', "B pasa"], '! A baja "Escriba" en agresor', "6.1"),
        (['A baja "Lobo" en agresor'], "A termina", "9.2"),
        ([], 'A baja "Gigante" en agresor', "4.3"),
        ([], "A aplica: Gana 9 de VIDA", "10.11"),
        ([], "B termina", "forbidden"),
        ([], "A tiene vida 99", "refused"),
        ([], "Asalto 1: hueco; Turno: 9", "refused"),
        ([], "A gana la partida por decisión", "forbidden"),
    ],
)
def test_a_seat_is_refused_with_the_rule(seated, before, line, refusal):
    seats = seated(*BATTLE)
    seats.play(*before)
    error = seats.A.refusal(line)
    assert error.get("rule", error["kind"]) == refusal
    assert seats.judge.lines == before


def test_a_seat_cannot_undo_and_a_judge_can_only_set_the_result(seated):
    seats = seated(*BATTLE)
    seats.play("A termina")
    assert seats.A.send("undo").status_code == 403
    assert seats.judge.refusal("B termina")["kind"] == "refused"
    seats.judge.play("B gana la partida por decisión")
    assert seats.A.state["partida_winner"] == "B"


def test_every_window_is_put_to_its_player_even_with_nothing_to_answer(seated):
    seats = seated(*BATTLE)
    seats.play('A baja "Escriba" en agresor')
    for _ in ("the Bajada", "its trigger"):
        assert legal(seats.B) == ["B pasa", "B concede", "B concede la partida"]
        seats.play("B pasa")
    assert [each["closed"] for each in seats.A.state["windows"]] == ["pass", "pass"]


@pytest.mark.parametrize("held", ["Alto", "Rayo"])
def test_passing_automatically_ignores_the_hand_and_is_recorded_as_automatic(site, seated, held):
    seats = seated(*BATTLE, f'Intangible B: "{held}"', "Recursos B: 1 fe")
    seats.B.send("auto-pass", choice="except_agresion")
    seats.play('A baja "Lobo" en agresor', 'A agrede con "Monje" a B')
    assert seats.A.state["waiting"] == "window"
    seats.B.send("auto-pass", choice="always")
    assert seats.A.state["windows"] == [{"player": "B", "closed": "automatic"}] * 2
    assert site.exported(seats.match).count("B pasa automáticamente") == 2


def test_effects_by_hand_wait_for_the_opponents_consent(seated):
    seats = seated(*BATTLE)
    seats.play('A activa "Oráculo"', "B pasa")
    assert seats.B.refusal("B aplica: Gana 1 de VIDA")["rule"] == "10.11"
    first = seats.A.play("A aplica: Gana 9 de VIDA")
    assert seats.B.get("state").json["proposal"] == {"id": first, "player": "A", "line": "A aplica: Gana 9 de VIDA"}
    assert seats.A.send(f"proposals/{first}", accept=True).status_code == 403
    assert seats.A.refusal("A sigue")["kind"] == "refused"
    seats.B.send(f"proposals/{first}", accept=False)
    second = seats.A.play("A aplica: Gana 2 de VIDA")
    assert seats.B.send(f"proposals/{first}", accept=True).status_code == 409
    assert seats.A.state["players"]["A"]["vida"] == 30
    seats.B.send(f"proposals/{second}", accept=True)
    seats.play("A sigue")
    assert (seats.A.state["players"]["A"]["vida"], seats.A.state["waiting"]) == (32, "play")


def test_a_seat_is_told_that_its_effect_was_rejected_until_it_goes_on(seated):
    seats, line = seated(*BATTLE), "A aplica: Gana 9 de VIDA"

    def told():
        return [seat.get("scene").json["rejected"] for seat in (seats.A, seats.B)]

    seats.play('A activa "Oráculo"', "B pasa")
    seats.A.send(f"proposals/{seats.A.play(line)}", accept=False)
    assert told() == [None, None]
    seats.B.send(f"proposals/{seats.A.play(line)}", accept=False)
    assert told() == [line, None]
    seats.play("A sigue")
    assert told() == [None, None]


def test_a_refusal_does_not_tell_what_the_opponent_holds(seated):
    answers = []
    for held in ("Rata", "Muro"):
        seats = seated(*BATTLE, f'Mano B: "{held}"')
        seats.play('A activa "Oráculo"', "B pasa")
        lines = ['A aplica: Sepulta "Rata" de B de la Mano', 'A aplica: Inflige 1 de daño a "Rata"']
        answers.append([seats.A.send("moves", line=line).json for line in lines])
        answers[-1] += [seats.A.seen(path) for path in ("state", "scene")]
    assert answers[0] == answers[1]


def test_the_server_makes_the_seed_and_shows_only_its_hash(site):
    tournament = site.program().post("tournaments", name="Copa").json["id"]
    files = {"cards": "cartas.csv", "list_a": "faro.txt", "list_b": "cienaga.txt"}
    texts = {name: (DEMO / file).read_text("utf-8") for name, file in files.items()}
    made = site.program().post(f"tournaments/{tournament}/matches", client_id="x", seats=True, **texts).json
    seed = read_entries(site.store, made["id"])[0].body.seed
    seat = site.program(token=made["links"][0]["token"])
    answers = {path: seat.get(f"matches/{made['id']}/{path}") for path in ("state", "scene", "story", "moves")}
    assert answers["state"].json["seed_hash"] == sha256(seed.encode()).hexdigest()
    assert not any(seed in answer.text for answer in answers.values())


def test_listed_moves_are_all_taken_and_each_has_its_own_taps(site, write_acta, tmp_path):
    seats, chance = Seats(site, write_acta), Random(1)
    seats.B.send("auto-pass", choice="except_agresion")
    for _ in range(250):
        scenes = [(seat, seat.get("scene").json) for seat in (seats.A, seats.B)]
        moves = [(seat, each) for seat, scene in scenes for each in scene["options"] if "concede" not in each["verb"]]
        if not moves:
            break
        paths = [json.dumps(each["taps"]) for _, each in moves if each["taps"]]
        assert len(paths) == len(set(paths))
        seat, move = chance.choice(moves)
        line = answered(seat, move, chance.choice)[-1]["line"]
        assert seat.send("moves", after=scenes[0][1]["position"], line=line).status_code == 200
    seats.play("B concede la partida")
    (tmp_path / "out.acta").write_text(site.exported(seats.match), "utf-8")
    assert judge_view(replay(tmp_path / "out.acta").game.state)["players"] == seats.judge.state["players"]
    assert seats.judge.get("state").json["findings"] == []
    assert "implied" not in [each["closed"] for each in seats.judge.state["windows"]]


@pytest.mark.parametrize("search", ['Busca "Gigante" en tu Mazo Tangible', "busca «gigante» en tu mazo  tangible"])
def test_a_proposal_hides_only_the_card_that_was_searched_for(seated, search):
    seats = seated(*BATTLE, 'Tangible A: "Gigante", "Rata"')
    seats.play('A activa "Oráculo"', "B pasa", f'A aplica: {search}, luego inflige 2 de daño a "Lobo" de B')
    line = seats.B.get("state").json["proposal"]["line"]
    assert "igante" not in line and line.endswith('inflige 2 de daño a "Lobo" de B')


def test_a_move_that_a_card_allows_waits_for_the_opponents_consent(seated):
    seats = seated(*BATTLE)
    seats.play('A baja "Lobo" en agresor', "B pasa")
    line = 'A baja "Escriba" en agresor por "Oráculo"'
    assert seats.A.refusal('A baja "Escriba" en agresor por "Monje"')["kind"] == "illegal"
    first = seats.A.play(line)
    assert seats.B.get("state").json["proposal"] == {"id": first, "player": "A", "line": line, "breaks": ["6.1"]}
    seats.B.send(f"proposals/{first}", accept=False)
    assert seats.A.state["players"]["A"]["mano"] == ["Escriba"]
    seats.B.send(f"proposals/{seats.A.play(line)}", accept=True)
    judged = seats.judge.get("state").json
    assert (judged["findings"], [each["rule"] for each in judged["permitted"]]) == ([], ["6.1"])
    assert seats.judge.lines[-1] == line


def test_trying_effects_out_does_not_tell_what_chance_will_bring(seated):
    answers = []
    for seed in "acdefg":
        seats = seated(*BATTLE, 'Tangible A: "Gigante", "Rata"', seed=seed)
        seats.play('A activa "Oráculo"', "B pasa")
        line = 'A aplica: Baraja tu Mazo Tangible, luego roba 1 carta, luego descarta "Rata"'
        answers.append(seats.A.send("moves", line=line).status_code)
    assert set(answers) in ({200}, {409})
