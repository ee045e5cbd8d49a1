import pytest

from schemas import UnreadableError
from schemas.tournament.rosters import read_roster
from tests.support.saving import ENCODINGS, TABLE_FORMS, saved, workbook

NAMES = ["Ana Núñez", "Raúl O’Shea"]
TABLE = [["Nombre", "Apellidos", "Club"], ["Ana", "Núñez", "Faro"], ["Raúl", "O’Shea", ""]]


@pytest.mark.parametrize("form", TABLE_FORMS)
def test_a_table_reads_the_same_however_it_is_saved(form):
    assert read_roster(saved(TABLE, form)) == NAMES


@pytest.mark.parametrize("form", ENCODINGS)
def test_lines_read_the_same_in_any_encoding(form):
    assert read_roster(ENCODINGS[form]("\n".join(NAMES))) == NAMES


@pytest.mark.parametrize(
    "layout",
    [
        *("  {}  \n\n{}", "1. {}\n2) {}", "1.- {}\n2.- {}", "1 {}\n2 {}", "1\t{}\n2\t{}", "- {}\n• {}", "#1 {}\n#2 {}"),
        *(
            "*{}*\n**{}**",
            "Inscritos:\n{}\n{}",
            "Copa de Navidad\n1. {}\n2. {}",
            "# sábado\n{}\n{}",
            "Nombre\n{}\n{}",
            '"{}",\n"{}",',
        ),
        *("#,Player,Email\n1,{},a@b.c\n2,{},", "Jugador;Nombre\n1;{}\n2;{}", '[{{"name": "{}"}}, {{"name": "{}"}}]'),
    ],
)
def test_ways_to_list_players(layout):
    assert read_roster(layout.format(*NAMES).encode()) == NAMES


def test_a_workbook_needs_no_header():
    assert read_roster(workbook(Hoja=[["", name] for name in NAMES])) == NAMES


@pytest.mark.parametrize("header", ["", "Nombre\n"])
def test_a_name_may_hold_a_comma_or_start_with_a_number(header):
    assert read_roster(f"{header}Pérez, Ana\n7 Vidas".encode()) == ["Pérez, Ana", "7 Vidas"]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("Inés\n" * 9 + "INES", 10, "“INES” is there more than 9 times"),
        ("Nombre,Club\nAna,Faro\n,Faro", 3, "name is missing"),
        ("Ana, Beto, Eva", 1, "more than a name"),
        ("Alumno,Club\nAna,Faro", 1, "more than a name"),
        ("Ana\tFaro", 1, "more than a name"),
        ("A" * 101, 1, "limit of 100 characters"),
        ("Nombre\n", None, "no players"),
    ],
)
def test_what_is_unclear_is_refused_at_its_line(text, line, words):
    with pytest.raises(UnreadableError, match=words) as refusal:
        read_roster(text.encode())
    assert refusal.value.line == line
