import csv
from datetime import timedelta

import pytest

from recorder.log.summaries import find_match
from recorder.organising.rounds import rounds
from recorder.store.stamps import new_id, timestamp
from tests.support.site import said_in

ROUND = ("1 Ana vs Beto", "2 Carla vs Darío", "10 Eva vs Félix", "11 Gael vs BYE")
SEATED = {"1": ["Ana", "Beto"], "2": ["Carla", "Darío"], "10": ["Eva", "Félix"], "11": ["Gael", "B"]}


def at(copa, mesa, path):
    return f"matches/{copa.tables[mesa]['id']}/{path}"


def report(copa, mesa, line=None, **more):
    return copa.send("POST", at(copa, mesa, "result"), client_id=new_id(), **more | ({"line": line} if line else {}))


def start(copa, mesa):
    copa.send("POST", at(copa, mesa, "moves"), client_id="x", after=0, line="Asalto 1: empieza A")


def test_pairings_make_a_round_once(copa, acta):
    assert not copa.pair(*ROUND, preview=True)["is_made"] and copa.tables == {}
    copa.pair(*ROUND)
    before = copa.tables
    assert list(copa.seating.items()) == list(SEATED.items())
    assert (before["11"]["winner"], before["11"]["cause"], before["11"]["score"]) == ("A", "bye", {"A": 2, "B": 0})
    assert {each["state"] for each in copa.pair(*ROUND)["tables"]} == {"same"} and copa.tables == before
    assert acta("verify").exit_code == 0


def test_a_name_like_one_on_the_roster_is_asked_about(copa):
    copa.enrol("Ana López", "Beto")
    plan = copa.pair("1 Ana Lopes vs Beto")
    assert (plan["is_made"], plan["strangers"]) == (False, [{"typed": "Ana Lopes", "nearest": "Ana López"}])
    assert copa.pair("1 Ana Lopes vs Beto", who={"Ana Lopes": "Beto"})["tables"][0]["state"] == "refused"
    copa.pair("1 Ana Lopes vs Beto", who={"Ana Lopes": "Ana López"})
    assert copa.seating == {"1": ["Ana López", "Beto"]}
    copa.pair("1 Ana Lopes vs Beto", ronda="2", who={"Ana Lopes": "+"})
    assert list(copa.players) == ["Ana Lopes", "Ana López", "Beto"]


def test_pairing_again_changes_what_has_not_started_or_nothing(site, copa):
    copa.pair(*ROUND)
    token = copa.send("POST", "round/slips", ronda="1")["slips"][1]["link"]["token"]
    start(copa, "1")
    assert not copa.pair("2 Carla vs Gael", "10 Eva vs Ana")["is_made"] and copa.seating == SEATED
    assert copa.pair("1 Beto vs Ana", "2 Carla vs Gael", "11 Darío vs BYE")["is_made"]
    assert copa.seating == SEATED | {"2": ["Carla", "Gael"], "11": ["Darío", "B"]}
    assert site.program(token=token).get("me").json["link"]["match"] == copa.tables["2"]["id"]


@pytest.mark.parametrize(
    ("seating", "becomes"),
    [
        ({"mesa": "1", "a": "Ana", "b": "Carla"}, {"1": ["Ana", "Carla"], "2": ["Beto", "Darío"]}),
        ({"mesa": "2", "a": "Ana", "b": "Beto"}, {"2": ["Ana", "Beto"], "1": ["Carla", "Darío"]}),
        ({"mesa": "1", "a": "Gael", "b": "Beto"}, {"1": ["Gael", "Beto"], "11": ["Ana", "B"]}),
        ({"mesa": "1", "a": "Beto", "b": "Ana"}, {"1": ["Beto", "Ana"]}),
        ({"mesa": "1", "a": "Ana", "b": "Eva"}, {}),
        ({"mesa": "1", "a": "Ana", "b": "ana"}, {}),
        ({"mesa": "1", "a": "Ana", "b": "Nadie"}, {}),
    ],
)
def test_a_table_is_changed_whole_or_not_at_all(copa, seating, becomes):
    copa.pair(*ROUND)
    start(copa, "10")
    assert ("error" in copa.send("PUT", at(copa, "1", "seating"), **seating)) == (not becomes)
    assert copa.seating == SEATED | becomes


def test_a_seats_link_does_not_pass_to_another_player_and_a_call_stops_any_change(site, copa):
    copa.pair(*ROUND)
    links = [site.link(find_match(site.store, copa.tables["1"]["id"]), view) for view in "AB"]
    copa.send("PUT", at(copa, "1", "seating"), mesa="1", a="Ana", b="Carla")
    assert [site.visitor().get(each).status_code for each in links] == [200, 404]
    copa.send("POST", at(copa, "1", "calls"), client_id="x")
    assert copa.send("DELETE", at(copa, "1", "seating"))["error"]["kind"] == "refused"
    assert (copa.send("DELETE", at(copa, "2", "seating")), list(copa.tables)) == (None, ["1", "10", "11"])


def test_results_need_no_moves_are_corrected_and_are_exported(site, copa):
    copa.pair(*ROUND, "12 Hugo vs Inés")
    table = site.program(find_match(site.store, copa.tables["1"]["id"]), "table")
    report(copa, "1", "A gana la partida sin acta (2-0)")
    assert table.refusal("Asalto 1: empieza A")["kind"] == "forbidden"
    report(copa, "1", "B gana la partida sin acta (1-2)")
    report(copa, "2", "Empate de la partida sin acta (1-1)")
    report(copa, "10", "Empate de la partida por ausencia")
    report(copa, "12", "A gana la partida por ausencia (2-0)")
    assert report(copa, "12")["winner"] is None
    assert "~ corregida: A gana la partida sin acta (2-0)" in copa.record("1")
    assert "It was played with no record, and ended 1–2" in said_in(site.visitor().get(f"/s/{table.token}").text)
    rows = list(csv.reader(copa.api.get(f"tournaments/{copa.id}/report", of="results", format="csv").text.splitlines()))
    assert [[*row[1:2], *row[4:7], row[9]] for row in rows[1:]] == [
        ["1", "1", "2", "Beto", "No record"],
        ["2", "1", "1", "Draw", "No record"],
        ["10", "0", "0", "Nobody", "No-show"],
        ["11", "2", "0", "Gael", "Bye"],
        ["12", "0", "0", "Unfinished", ""],
    ]


def test_a_result_is_refused_if_the_table_has_moved_on_or_it_is_none(copa):
    copa.pair(*ROUND)
    start(copa, "1")
    refused = [
        report(copa, "1", "A gana la partida sin acta (2-0)", after=0),
        report(copa, "1", "A termina"),
        report(copa, "1"),
    ]
    assert [each["error"]["kind"] for each in refused] == ["stale", "refused", "refused"]


def test_the_round_has_its_calls_and_extra_time_and_a_scribe_sees_no_calls(site, copa):
    copa.pair(*ROUND)
    dispute = copa.send("POST", at(copa, "1", "disputes"), noticed=0)["id"]
    copa.send("POST", at(copa, "1", f"disputes/{dispute}/ruling"), reason="Revisión.", remedies={"minutes": 7})
    copa.send("POST", at(copa, "2", "calls"), client_id="x")
    assert [(each["extra_minutes"], each["open_disputes"]) for each in copa.tables.values()][:2] == [(7, 0), (0, 1)]
    site.add_staff("Eva", copa.id, "scribe")
    pages = [site.visitor(name).get(f"/tournaments/{copa.id}/round").text for name in ("Olga", "Eva")]
    assert [("+7 min" in page, "Calls a judge" in page) for page in pages] == [(True, True), (True, False)]


def test_the_clock_runs_pauses_and_lends_its_length_to_the_next_round(copa, monkeypatch):
    def work(action, **more):
        return copa.send("POST", "round/clock", ronda="1", action=action, **more)

    assert work("set", minutes=40) == {"minutes": 40, "seconds_left": 2400, "is_running": False}
    with monkeypatch.context() as earlier:
        earlier.setattr(rounds, "timestamp", lambda: timestamp(-timedelta(minutes=41)))
        work("start")
    paused = work("pause")
    assert paused["seconds_left"] // 60 in (-1, -2) and copa.send("GET", "round", ronda="1")["clock"] == paused
    assert copa.send("GET", "round", ronda="2")["clock"]["seconds_left"] == 2400


def upload(copa, *headers, **more):
    text = "\n".join([*headers, "Asalto 1: empieza A", ""])
    [stored] = copa.send("POST", "records", files=[{"name": "mesa.acta", "text": text}], **more)["records"]
    return stored


def test_a_result_meant_for_two_players_does_not_fall_on_others(copa):
    copa.pair(*ROUND)
    changed, moved = (at(copa, mesa, "result") for mesa in ("1", "10"))
    copa.send("PUT", at(copa, "1", "seating"), mesa="1", a="Beto", b="Ana")
    copa.send("PUT", at(copa, "10", "seating"), mesa="9", a="Eva", b="Félix")
    sent = {"client_id": "x", "line": "A gana la partida sin acta (2-0)"}
    assert "changed players" in copa.send("POST", changed, **sent)["error"]["message"]
    assert f'href="/{changed}"' in copa.site.visitor("Olga").submit(f"/{changed}", after=0, **sent).text
    assert (copa.tables["1"]["winner"], copa.send("POST", moved, **sent)["winner"]) == (None, "A")


def test_a_round_or_a_table_is_the_same_however_it_is_typed(copa):
    copa.pair("1 Ana vs Beto", ronda="Ronda 01")
    copa.send("PUT", at(copa, "1", "seating"), mesa="Mesa 07", a="Ana", b="Beto")
    match = upload(copa, "Ronda: 1.0", "Mesa: 07", "A: Ana", "B: Beto")["match"]
    found = copa.send("GET", "round", ronda="R1")
    assert (found["rounds"], [(each["mesa"], each["id"]) for each in found["tables"]]) == (["1"], [("7", match)])


def test_pairing_again_says_who_is_left_with_no_table(copa):
    copa.pair(*ROUND)
    [table] = copa.pair("1 Ana vs Carla", preview=True)["tables"]
    assert table["notes"] == [f"{name} is left with no table in this round." for name in ("Beto", "Darío")]


def test_a_name_keeps_its_number_sign_through_a_record(copa, acta, tmp_path):
    copa.enrol("Ana#1234", "#Beto")
    copa.pair("1 Ana#1234 vs #Beto")
    (tmp_path / "mesa.acta").write_text(copa.record("1") + "Asalto 1: empieza A\n", "utf-8")
    acta("import", tmp_path / "mesa.acta")
    assert (list(copa.players), copa.seating) == (["#Beto", "Ana#1234"], {"1": ["Ana#1234", "#Beto"]})


def test_an_uploaded_name_like_one_on_the_roster_is_asked_about(copa):
    copa.pair("1 Ana López vs Beto", "2 Carla vs Darío")
    headers = ("Ronda: 1", "Mesa: 1", "A: Ana Lopes", "B: Beto")
    asked = upload(copa, *headers)
    assert (asked["match"], asked["strangers"]) == (None, [{"typed": "Ana Lopes", "nearest": "Ana López"}])
    assert upload(copa, *headers, who={"Ana Lopes": "Ana López"})["match"] == copa.tables["1"]["id"]
    assert (len(copa.players), len(copa.send("GET", "round")["tables"])) == (4, 2)
    [warning] = upload(copa, "Ronda: 1", "Mesa: 2", "A: Eva", "B: Félix")["warnings"]
    assert "already has table 2, with Carla, Darío" in warning


def test_extra_time_is_one_tap_and_a_bye_has_no_result_to_give(site, copa, acta):
    copa.pair(*ROUND)
    judge = site.visitor("Olga")
    for client_id, minutes in (("a", 3), ("a", 3), ("b", 5)):
        assert judge.submit(f"/{at(copa, '1', 'extra-time')}", client_id=client_id, minutes=minutes).status_code == 303
    assert (copa.tables["1"]["extra_minutes"], copa.tables["1"]["open_disputes"], acta("verify").exit_code) == (8, 0, 0)
    assert (
        copa.send("POST", at(copa, "2", "extra-time"), client_id="a", minutes=4, reason="Tarde.")["extra_minutes"] == 4
    )
    assert ['name="line"' in judge.get(f"/{at(copa, mesa, 'result')}").text for mesa in ("1", "11")] == [True, False]


def test_results_call_an_unnamed_player_by_their_seat(copa):
    upload(copa, "Ronda: 1")
    rows = copa.api.get(f"tournaments/{copa.id}/report", of="results", format="csv").text.splitlines()
    assert rows[1].split(",")[2:4] == ["A", "B"]
