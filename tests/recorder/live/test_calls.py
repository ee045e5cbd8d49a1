"""Where a call from a table or a seat lands, and who it says called."""

import pytest

from tests.support.site import said_in

MOVES = ("Asalto 1: empieza A", 'A baja "Monje" en agresor', "A termina", 'B baja "Lobo" en agresor')


def marks(judge):
    return [(each["happened"], each["noticed"]) for each in judge.get("disputes").json["disputes"]]


def test_a_call_that_arrives_late_is_about_the_move_that_its_caller_saw(table, judge):
    table.play(*MOVES)
    assert table.send("calls", at=99).status_code == 409
    table.send("calls", at=2)
    assert marks(judge) == [(2, 2)]


def test_a_call_that_went_ahead_of_its_moves_is_taken_to_them(table, judge):
    table.play(MOVES[0])
    table.post("calls", client_id="ahead", note="Faltan tres")
    last = table.play(*MOVES[1:])
    table.play("B termina")
    table.send("calls", earlier="ahead", at=last)
    assert marks(judge) == [(last, last)]


@pytest.mark.parametrize("judged", ["placed", "ruled"])
def test_a_table_cannot_move_a_call_that_a_judge_has_dealt_with(table, judge, judged):
    table.play(*MOVES[:2])
    dispute = table.post("calls", client_id="ahead").json["entry"]
    if judged == "placed":
        judge.client.patch(f"{judge.root}/disputes/{dispute}", json={"happened": 1})
    else:
        judge.post(f"disputes/{dispute}/ruling", reason="Se sigue.")
    before = marks(judge)
    table.play(*MOVES[2:])
    assert table.send("calls", earlier="ahead").status_code == 200
    assert marks(judge) == before


@pytest.mark.parametrize("is_ruled", [False, True])
def test_a_call_whose_move_is_undone_shows_that_move_struck_on_its_own_board(site, match, table, judge, is_ruled):
    table.play(*MOVES)
    dispute = table.send("calls").json["entry"]
    table.send("undo")
    table.play('B baja "Rata" en agresor')
    if is_ruled:
        judge.post(f"disputes/{dispute}/ruling", reason="Se sigue.")
    evidence = judge.get(f"disputes/{dispute}/evidence").json
    assert [(each["move"], each["line"], each["struck"]) for each in evidence["steps"]] == [(4, MOVES[3], True)]
    assert sorted(name for name, _ in evidence["drawing"]["cards"].values()) == ["Lobo", "Monje"]
    for page in ("", "/report"):
        text = site.visitor("Olga").get(f"/matches/{match.id}/disputes/{dispute}{page}").text
        assert "<s><code>B baja &#34;Lobo&#34; en agresor</code></s>" in text


def test_a_struck_move_is_shown_with_the_later_one_at_which_it_was_noticed(table, judge):
    table.play(*MOVES)
    dispute = table.send("calls").json["entry"]
    table.send("undo")
    noticed = table.play("B termina")
    judge.client.patch(f"{judge.root}/disputes/{dispute}", json={"noticed": noticed})
    steps = judge.get(f"disputes/{dispute}/evidence").json["steps"]
    assert [(each["line"], each["struck"]) for each in steps] == [(MOVES[3], True), ("B termina", False)]


def test_a_seats_call_says_who_called(site, seated):
    seats, olga = seated("Turno: 3"), site.visitor("Olga")
    dispute = seats.B.send("calls").json["entry"]
    assert seats.A.get("scene").json["callers"] == ["B"]
    assert "Beto calls a judge" in said_in(olga.get(f"/matches/{seats.match.id}").text)
    for page in ("", "/report"):
        assert "Beto called:" in olga.get(f"/matches/{seats.match.id}/disputes/{dispute}{page}").text
