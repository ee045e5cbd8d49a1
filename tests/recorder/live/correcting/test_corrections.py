import pytest

from recorder.log.entries import read_entries
from tests.support.corrections import replace
from tests.support.site import said_in, story_in

LINES = [
    "Asalto 1: empieza A",
    'A baja "Monje" en agresor',  # 2
    "A termina",
    'B baja "Lobo" en agresor',  # 4
    "B termina",
    'A agrede con "Monje" a "Lobo"',  # 6
    "A termina",
]


@pytest.fixture(autouse=True)
def recorded(table):
    table.play(*LINES)


def preview(program, *changes):
    problems = program.post("corrections/preview", after=7, changes=changes).json["problems"]
    return [(each["entry"], each["kind"]) for each in problems]


def test_undoing_only_appends(site, match, table):
    before = read_entries(site.store, match.id)
    assert table.send("undo", count=2).json == {"entry": 8, "position": 8}
    assert table.lines == LINES[:-2]
    assert read_entries(site.store, match.id)[:-1] == before
    assert table.send("undo", count=6).status_code == 409


def test_a_retried_undo_takes_back_one_move(table):
    for _ in range(2):
        table.post("undo", client_id="once", after=7)
    assert table.lines == LINES[:-1]


def test_a_correction_keeps_the_later_moves_and_plays_them_again(table):
    change = replace(4, 'B baja "Lobo" en defensor')
    assert table.state["players"]["A"]["tablero"][0]["damage"] == 3
    assert preview(table, change) == []
    assert table.lines == LINES
    table.send("corrections", changes=[change])
    assert table.lines == [*LINES[:3], change["line"], *LINES[4:]]
    assert table.state["players"]["A"]["tablero"][0]["damage"] == 0


def test_one_that_breaks_a_later_move_is_refused_whole_until_that_is_mended_too(table):
    change = replace(4, 'B baja "Rata" en agresor')
    assert preview(table, change) == [(6, "impossible")]
    assert table.send("corrections", changes=[change]).json["error"]["problems"][0]["line"] == LINES[5]
    assert table.lines == LINES
    assert table.send("corrections", changes=[change, replace(6, 'A agrede con "Monje" a "Rata"')]).status_code == 200


def test_a_later_move_that_becomes_illegal_is_kept_and_only_judges_hear_of_it(table, judge):
    change = replace(2, 'A baja "Monje" en defensor')
    assert (preview(table, change), preview(judge, change)) == ([], [(6, "illegal")])
    table.send("corrections", changes=[change])
    assert len(judge.get("state").json["findings"]) == 1


def test_moves_are_inserted_and_removed(table):
    changes = [{"entry": 3, "action": "insert_before", "line": "B pasa"}, {"entry": 6, "action": "remove"}]
    table.send("corrections", changes=changes)
    assert table.lines == [*LINES[:2], "B pasa", *LINES[2:5], LINES[6]]


@pytest.mark.parametrize(
    "changes",
    [[replace(0, "A termina")], [replace(99, "A termina")], [replace(3, "A termina")] * 2, [replace(3, "")]],
    ids=["the start", "no such move", "twice", "no line"],
)
def test_a_correction_that_makes_no_sense_is_refused(table, changes):
    assert table.send("corrections", changes=changes).json["error"]["kind"] == "refused"


def test_disputes_and_links_follow_a_move_that_was_played_again(site, match, table, judge):
    judge.post("disputes", noticed=6)
    table.send("corrections", changes=[replace(4, 'B baja "Lobo" en defensor')])
    [attack] = [move["entry"] for move in table.get("moves").json["moves"] if move["line"] == LINES[5]]
    assert judge.get("disputes").json["disputes"][0]["noticed"] == attack > 7
    assert story_in(site.visitor().get(site.link(match, "spectator")).text)["moved"]["6"] == attack


def test_only_judges_see_struck_lines_in_the_viewer(site, match, table):
    table.send("undo")
    struck = "Recorded, then undone: A termina"
    assert struck in said_in(site.visitor("Olga").get(f"/matches/{match.id}").text)
    assert struck not in said_in(site.visitor().get(site.link(match, "spectator")).text)


def test_the_list_follows_an_undo(site, table):
    assert len(site.program().get("matches", card="Lobo").json["matches"]) == 1
    table.send("undo", count=4)
    assert site.program().get("matches", card="Lobo").json["matches"] == []


def test_a_dispute_about_a_move_that_is_removed_stays_where_the_move_was(site, match, table, judge):
    judge.post("disputes", noticed=6)
    table.send("corrections", changes=[replace(2, 'A baja "Guardia" en agresor'), {"entry": 6, "action": "remove"}])
    said = said_in(site.visitor("Olga").get(f"/matches/{match.id}").text)
    assert said.index("Beto ends their turn") < said.index("Open dispute")
