"""Undoing a correction, and correcting an added card."""

import pytest

from tests.support.corrections import insert, preview, remove, replace
from tests.support.site import story_in

LINES = ["Asalto 1: empieza A", 'A baja "Monje" en agresor', "A termina", 'B baja "Lobo" en agresor', "B termina"]
GUARDIA = replace(2, 'A baja "Guardia" en agresor')
OGRO = {"nombre": "Ogro", "tipo": "entidad", "agresor": 1, "vitalidad": 9}


@pytest.fixture
def match(paper):
    return paper()


def undoable(program):
    return [each["line"] for each in program.get("scene").json["undoable"]]


@pytest.mark.parametrize("change", [GUARDIA, remove(2), remove(5), insert(3, "B pasa")], ids=str)
def test_undo_after_a_correction_undoes_it_and_then_the_moves(table, change):
    table.play(*LINES)
    state = table.state
    table.send("corrections", changes=[change])
    table.play("A tiene vida 20")
    assert undoable(table) == ["A tiene vida 20", "", *reversed(LINES)]
    for _ in range(2):
        table.send("undo")
    assert (table.lines, table.state) == (LINES, state)
    assert table.get("moves").json["moves"][-1]["line"] == "A tiene vida 20"
    table.send("undo")
    assert table.lines == LINES[:-1]


def test_corrections_are_undone_one_at_a_time_and_a_retry_undoes_one(table):
    table.play(*LINES)
    table.send("corrections", changes=[replace(4, 'B baja "Rata" en agresor')])
    once = table.lines
    after = table.send("corrections", changes=[GUARDIA]).json["position"]
    for _ in range(2):
        table.post("undo", client_id="once", after=after)
    assert table.lines == once
    table.send("undo")
    assert table.lines == LINES


def test_an_undo_with_a_count_strikes_moves_and_keeps_the_correction(table):
    table.play(*LINES)
    table.send("corrections", changes=[GUARDIA])
    table.send("undo", count=1)
    assert table.lines == [LINES[0], GUARDIA["line"], *LINES[2:4]]


def test_a_table_cannot_undo_a_rulings_correction(table, judge):
    table.play(*LINES)
    dispute = judge.post("disputes", noticed=2).json["id"]
    judge.post(f"disputes/{dispute}/ruling", reason="Era otra.", remedies={"correction": [GUARDIA]})
    table.send("undo")
    assert table.lines == [LINES[0], GUARDIA["line"], *LINES[2:4]]


def test_a_dispute_and_a_link_made_since_a_correction_follow_their_move_back(site, match, table, judge):
    table.play(*LINES)
    table.send("corrections", changes=[GUARDIA])
    lobo = table.get("moves").json["moves"][-2]["entry"]
    judge.post("disputes", noticed=lobo)
    table.send("undo")
    assert judge.get("disputes").json["disputes"][0]["noticed"] == 4
    assert story_in(site.visitor().get(site.link(match, "spectator")).text)["moved"][str(lobo)] == 4


@pytest.fixture
def ogro_attacked(table):
    table.send("cards", card=OGRO)
    table.play(LINES[0], 'A baja "Ogro" en agresor', *LINES[2:], 'A agrede con "Ogro" a "Lobo"', "A termina")


def is_lobo_dead(program):
    return program.state["players"]["B"]["tablero"][0]["cadaver"]


@pytest.mark.parametrize("path", ["cards", "corrections"])
def test_a_played_cards_stat_is_corrected_and_the_match_is_still_itself(
    site, match, table, ogro_attacked, acta, tmp_path, path
):
    stronger = OGRO | {"nombre": "ogro", "agresor": 8}
    assert "Beto's Lobo now dies." in preview(table, card=stronger)["outcomes"]
    assert not is_lobo_dead(table)
    assert table.send(path, card=stronger).status_code == 200
    assert is_lobo_dead(table)
    assert [each["result"] for each in acta("verify", "--json").json] == ["intact"]
    (tmp_path / "again.acta").write_text(text := site.exported(match), "utf-8")
    again = site.add_match(tmp_path / "again.acta")
    assert (site.exported(again), site.program(again).state) == (text, site.program(match).state)


def test_undoing_a_cards_correction_gives_the_card_back_too(table, ogro_attacked, acta):
    state = table.state
    for agresor in (8, 9):
        table.send("corrections", card=OGRO | {"agresor": agresor})
    assert undoable(table)[:3] == ["", "", "A termina"]
    for _ in range(2):
        table.send("undo")
    assert table.state == state
    table.play("B termina", 'A agrede con "Ogro" a B', "A termina")
    assert table.state["players"]["B"]["vida"] == 29
    assert [each["result"] for each in acta("verify", "--json").json] == ["intact"]


def test_a_cards_correction_that_breaks_a_move_changes_nothing(table, ogro_attacked):
    state = table.state
    assert table.send("cards", card={"nombre": "Ogro", "tipo": "milagro"}).json["error"]["problems"]
    assert table.state == state


def test_a_corrected_card_is_read_as_it_was_while_its_text_is_the_same(table):
    card = {"nombre": "Trueno", "tipo": "milagro", "habilidades": "Inflige 3 de daño a tu oponente."}
    table.send("cards", card=card | {"guion": "a mano"})
    table.play(LINES[0], 'A activa "Trueno"', "A aplica: Inflige 3 de daño a tu oponente", "A termina")
    assert table.send("corrections", card=card | {"numero": "7"}).status_code == 200
    assert table.state["players"]["B"]["vida"] == 27


def test_a_correction_is_not_undone_onto_a_card_that_has_changed_since(table):
    table.send("cards", card=OGRO)
    table.play(LINES[0], 'A baja "Ogro" en agresor', "A termina")
    table.send("corrections", changes=[remove(3)])
    table.send("cards", card=OGRO | {"vitalidad": 1})
    assert undoable(table) == ["A termina", LINES[0]]
