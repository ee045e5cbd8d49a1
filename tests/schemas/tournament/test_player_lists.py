import pytest

from engine.model.setup import DeckList
from schemas.cards.card_files import read_cards
from schemas.tournament.player_lists import read_player_lists
from tests.support.paths import CARTAS
from tests.support.saving import ENCODINGS, TABLE_FORMS, saved, workbook

CARDS = read_cards(CARTAS.read_bytes())
ANA, INES = DeckList(("Monje",) * 3, (), ("Rayo",)), DeckList(("Lobo",) * 2)
BOTH = [("Ana", ANA), ("Inés", INES)]
TABLE = [
    ["Jugador", "Cantidad", "Carta", "Mazo"],
    ["Ana", "3", "Monje", ""],
    ["Inés", "2", "Lobo", ""],
    ["ANA", "1", "Rayo", "Apoyo"],
]


def read(data, roster=()):
    return read_player_lists(data.encode() if isinstance(data, str) else data, CARDS, roster)


def decks(data, roster=()):
    lists = read(data, roster)
    assert [str(error) for each in lists for error in each.file.errors] == []
    return [(each.player, each.file.deck) for each in lists]


def two_lists(start):
    return f"{start.format('Ana')}3 Monje\nMazo de Apoyo:\n1 Rayo\n\n{start.format('Inés')}Entidades:\n2 Lobo"


@pytest.mark.parametrize(
    "start",
    [
        *("Jugador: {}\n", "PLAYER: {}\n", "Nombre:{}\n", "*Jugadora:* {}\n", "// Jugador 1: {}\n", "Mazo de {}\n"),
        *("{}’s deck\n", "== {} ==\n", "--- {} ---\n", "{}:\n", "[12:03, 25/12/2026] {}: ", "25/12/26, 12:03 - {}: "),
        *("\u200e[25/12/26, 1:03:45\u202fp. m.] {}: ", "{}, [25.12.2026 12:03]\n"),
        *("[12:03, 25/12/2026] Juez: Jugador: {}\n", "Jugador: {0}\nMazo de {0}\n", "Jugador: {}\nMazo de fuego\n"),
        *("[12:03, 25/12/2026] {}: Hola, aquí va:\n", "Jugador: {}\nLista:\n"),
    ],
)
def test_ways_to_start_a_list(start):
    assert decks(two_lists(start)) == BOTH


@pytest.mark.parametrize("start", ["{}\n", "*{}*\n", "## {}\n", "{}: "])
def test_a_name_alone_starts_a_list_if_it_is_on_the_roster(start):
    assert decks(two_lists(start), ["ana", "Ines"]) == BOTH


@pytest.mark.parametrize("form", ENCODINGS)
def test_text_reads_the_same_in_any_encoding(form):
    assert decks(ENCODINGS[form](two_lists("Mazo de {}\n"))) == BOTH


@pytest.mark.parametrize("form", TABLE_FORMS)
def test_a_table_reads_the_same_however_it_is_saved(form):
    assert decks(saved(TABLE, form)) == BOTH


def test_other_tables_of_lists():
    assert decks(saved([["Nombre", *TABLE[0][1:]], *TABLE[1:]], "tabs")) == BOTH
    assert decks('Hora,Nombre,Lista\n12:03,Ana,"3 Monje\nApoyo\nRayo"\n12:04,Inés,2 Lobo') == BOTH
    header = ["Cantidad", "Nombre"]
    assert decks(workbook(Ana=[header, ["3", "Monje"], ["Apoyo"], ["1", "Rayo"]], Inés=[header, ["2", "Lobo"]])) == BOTH


def test_a_row_with_no_player_belongs_to_the_one_above_with_a_warning():
    [only] = read("Jugador,Cantidad,Carta,Mazo\nAna,3,Monje,\n,1,Rayo,Apoyo")
    assert (only.player, only.file.deck) == ("Ana", ANA)
    assert "From line 3" in only.file.warnings[0].say("en")


def test_a_senders_messages_in_a_row_are_one_list():
    assert decks("[12:03, 25/12/2026] Ana: 3 Monje\n[12:04, 25/12/2026] Ana: SB: 1 Rayo") == [("Ana", ANA)]


def test_cards_that_come_before_any_name_are_nobodys():
    assert decks("2 Lobo") == [("", INES)]
    assert decks("2 Lobo\nJugador: Inés\n2 Lobo") == [("", INES), ("Inés", INES)]


def test_a_title_above_the_first_player_is_a_warning():
    [only] = read("Copa de Navidad\nJugador: Inés\n2 Lobo")
    assert (only.player, only.line, only.file.errors) == ("Inés", 2, ())
    assert "“Copa de Navidad”" in only.file.warnings[0].say("en")


def test_one_bad_list_does_not_stop_the_rest_and_lines_are_those_of_the_file():
    lists = read("Jugador: Eva\nJugador: Ana\n3 Monge\n1 Rayo\n2 Nada\nJugador: Inés\n2 Lobo")
    found = [(each.player, each.line, [error.line for error in each.file.errors]) for each in lists]
    assert found == [("Eva", 1, [None]), ("Ana", 2, [3, 5]), ("Inés", 6, [])]
    assert lists[2].file.deck == INES


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("Ana\n3 Monje\nLobo\n1 Rayo", 3, "could be a player or part of the list"),
        ("Ana\n3 Monje\nCarla\n1 Rayo", 3, "“Carla” is not in the card file"),
        (f"Jugador: {'A' * 101}\n1 Rayo", 1, "limit of 100 characters"),
        ("", None, "no cards"),
    ],
)
def test_whose_a_line_is_is_never_guessed(text, line, words):
    [error] = [error for each in read(text, ["Ana", "Lobo"]) for error in each.file.errors]
    assert error.line == line
    assert words in str(error)
