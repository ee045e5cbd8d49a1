import pytest

from schemas import UnreadableError
from schemas.tournament.pairings import Pairing, read_pairings
from tests.support.saving import ENCODINGS, TABLE_FORMS, saved, workbook

HEADER = "Mesa,Jugador 1,Jugador 2\n"
TABLE = [["Mesa", "Jugador 1", "Jugador 2"], ["1", "Ana Núñez", "Beto"], ["2", "Inés", "Pérez, Raúl"], ["", "Eva", ""]]
ROUND = [("1", "Ana Núñez", "Beto"), ("2", "Inés", "Pérez, Raúl"), ("", "Eva", "")]


def seats(data):
    return [(each.mesa, each.a, each.b) for each in read_pairings(data.encode() if isinstance(data, str) else data)]


@pytest.mark.parametrize("form", TABLE_FORMS)
def test_a_table_reads_the_same_however_it_is_saved(form):
    assert seats(saved(TABLE, form)) == ROUND


@pytest.mark.parametrize("form", ENCODINGS)
def test_lines_read_the_same_in_any_encoding(form):
    assert seats(ENCODINGS[form]("Copa\n1 Ana Núñez vs Beto\n2 Inés vs Pérez, Raúl\nEva descansa")) == ROUND


@pytest.mark.parametrize(
    "text",
    [
        *("Table,Player 1,Player 2\n1,Ana,Beto", "#,Jugador A,Jugador B\n01,Ana,Beto", HEADER + "Mesa 1,Ana,Beto"),
        "Table\tPlayer\tPoints\tOpponent\tPoints\n1\tAna\t3\tBeto\t0",
        "#;Jugador;Mesa;Rival\n1;Ana;1;Beto\n2;Beto;1;Ana",
        "| Mesa | Jugador | Oponente |\n|---|---|---|\n| 1 | Ana | Beto |",
        "Player   Table   Opponent\n-------------------\nAna      1       Beto",
        '[{"table": 1, "player1": "Ana", "player2": "Beto"}]',
        *("1 Ana vs Beto", "Mesa 1: Ana VS. Beto", "1. Ana - Beto", "1) Ana contra Beto", "1\tAna\tBeto"),
        *("1,Ana,Beto", "1.0;Ana;3;Beto;0", "1\tAna\tvs\tBeto", "1  Ana   Beto", "1 Ana (3 pts) vs Beto (0-1-0)"),
        *("1\tAna vs Beto", "1 Ana  vs  Beto", "# hoy\n1 Ana vs Beto"),
        pytest.param(workbook(Hoja=[["1", "Ana", "Beto"]]), id="a workbook with no header"),
    ],
)
def test_ways_to_write_one_table(text):
    assert seats(text) == [("1", "Ana", "Beto")]


@pytest.mark.parametrize(
    "text",
    [
        *(f"{HEADER},Eva,{bye}" for bye in ("BYE", "*** Bye ***", "Descansa", "Libre", "-", "")),
        *(HEADER + "0,BYE,Eva", "Eva vs BYE", "Eva - Libre", "Descansa: Eva", "\tEva\t", "-\tEva\t*** Bye ***"),
    ],
)
def test_ways_to_write_a_bye(text):
    assert seats(text) == [("", "Eva", "")]


def test_each_round_has_its_own_tables_and_players():
    rounds = [Pairing("1", "Ana", "Beto", "1", 2), Pairing("1", "Ana", "Eva", "2", 4)]
    assert read_pairings(b"Round,Table,Player,Opponent\n1.0,1,Ana,Beto\n\nRound 2,1,Ana,Eva") == rounds
    assert read_pairings(b"Ronda 1\n1 Ana vs Beto\nRonda 2 de 5\n1 Ana vs Eva") == rounds
    assert read_pairings(b"1 Ana vs Beto") == [Pairing("1", "Ana", "Beto", "", 1)]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (HEADER + "1,Ana,Beto\n2,Eva,ANA", 3, "ANA already has another pairing in this round, on line 2"),
        (HEADER + "1,Ana,Beto\n,Ana,BYE", 3, "Ana already has another"),
        (HEADER + "1,Ana,Beto\n1.0,Eva,Luis", 3, "Table 1 already has another"),
        (HEADER + "1,Inés,ines", 2, "on both sides"),
        (HEADER + ",Ana,Beto", 2, "have no table"),
        (HEADER + "1.5,Ana,Beto", 2, "“1.5” is not a table"),
        (HEADER + "1,,", 2, "no players"),
        (HEADER + f"1,Ana,{'B' * 101}", 2, "limit of 100 characters"),
        ("Ronda," + HEADER + "1,1,Ana,Beto\n,2,Eva,Luis", 3, "has no round"),
        (HEADER, None, "no pairings"),
        ("Ana vs Beto", 1, "have no table"),
        ("1 Ana Beto", 1, "not understood as a pairing"),
        ("Ana - Beto\n2 Eva vs Luis", 1, "have no table"),
        ("Ana\tBeto\n2\tEva\tLuis", 1, "have no table"),
        ("2,1,Ana,Beto", 1, "not understood as a pairing"),
        ("1 Ana vs Beto\nEva", 2, "not understood as a pairing"),
    ],
)
def test_what_is_unclear_is_refused_at_its_line(text, line, words):
    with pytest.raises(UnreadableError, match=words) as refusal:
        seats(text)
    assert refusal.value.line == line


def test_a_workbook_is_refused_by_its_sheets_and_cells():
    with pytest.raises(UnreadableError, match="Sheet “R1”, cell C2: Ana is on both sides"):
        seats(workbook(R1=[TABLE[0], ["1", "Ana", "Ana"]]))
    with pytest.raises(UnreadableError, match="Several sheets could be the right one: R1, R2"):
        seats(workbook(R1=TABLE, R2=TABLE))


ONE_TABLE = [TABLE[0], ["1", "Ana", "Beto"]]


@pytest.mark.parametrize(
    ("data", "rounds"),
    [
        (f"Copa 2026 - Ronda 3\n\n{HEADER}1,Ana,Beto".encode(), ["3"]),
        (b"Copa de Navidad, ronda 3\n1 Ana vs Beto", ["3"]),
        (f"Ronda 1\n{HEADER}1,Ana,Beto\nRonda 2\n{HEADER}1,Ana,Eva".encode(), ["1", "2"]),
        (workbook(**{"Ronda 1": ONE_TABLE, "Round 2": ONE_TABLE}), ["1", "2"]),
        (f"Ronda 1 y ronda 2\n{HEADER}1,Ana,Beto".encode(), [""]),
    ],
    ids=["title", "title with no header", "rows", "sheets", "a title that names two"],
)
def test_a_round_may_be_named_above_its_tables(data, rounds):
    assert [each.ronda for each in read_pairings(data)] == rounds
