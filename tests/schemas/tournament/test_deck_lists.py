import pytest

from engine.model.setup import DeckList
from schemas import UnreadableError
from schemas.cards.card_files import read_cards
from schemas.tournament.deck_lists import check_deck_list, read_deck_list
from tests.support.paths import CARTAS, CONFORMANCE
from tests.support.saving import ENCODINGS, TABLE_FORMS, saved, workbook

ENTIDADES = ("Mártir", "7 Mares", "Mares", "Unidad 9", "No #1", "Juana d'Arc")
CARDS = read_cards(
    "\n".join(["nombre,tipo,vitalidad", "Rayo,milagro,", *(f"{each},entidad,1" for each in ENTIDADES)]).encode()
)


def read(text):
    return read_deck_list(text.encode(), CARDS)


@pytest.mark.parametrize(
    "line",
    [
        *("3 Mártir", "3x Mártir", "3 x Mártir", "3X MARTIR", "3* Mártir", "x3 Mártir", "3\tMártir", "Mártir\t3"),
        *("Mártir x3", "Mártir (3)", "Mártir × 3", "- 3 Mártir", "• Mártir x3", "3 “Mártir”", "2 Mártir\nMártir"),
        *("3 Mártir # el bueno", "3 Mártir // el bueno", "cantidad;nombre\n3;Mártir", "- Mártir: 3", "---\n3 Mártir"),
    ],
)
def test_ways_to_write_three_of_a_card(line):
    assert read(line).deck == DeckList(("Mártir",) * 3)


@pytest.mark.parametrize("heading", ["Apoyo", "MAZO DE APOYO:", "*Apoyo*", "Sideboard", "Apoyo (10)", "// Apoyo"])
def test_ways_to_start_the_apoyo(heading):
    assert read(f"Mazo Tangible (30)\nMártir\n{heading}\nRayo").deck == DeckList(("Mártir",), (), ("Rayo",))


@pytest.mark.parametrize("form", ENCODINGS)
def test_a_list_reads_the_same_in_any_encoding(form):
    data = ENCODINGS[form]("Mazo Tangible (30)\n• 2 Mártir\n1 Juana d’Arc\nApoyo\n1 “Rayo”")
    assert read_deck_list(data, CARDS).deck == DeckList(("Mártir", "Mártir", "Juana d'Arc"), (), ("Rayo",))


@pytest.mark.parametrize("form", TABLE_FORMS)
def test_a_table_reads_the_same_however_it_is_saved(form):
    table = [["Quantity", "Card name", "Mazo"], ["2", "Mártir", ""], ["1", "Rayo", "Mazo de Apoyo"]]
    assert read_deck_list(saved(table, form), CARDS).deck == DeckList(("Mártir",) * 2, (), ("Rayo",))


def test_a_spreadsheet_needs_no_header():
    table = [["2", "Mártir", ""], ["Apoyo", "", ""], ["1", "Rayo", ""]]
    for form in ("xlsx", "semicolons", "everything quoted", "a sep line"):
        assert read_deck_list(saved(table, form), CARDS).deck == DeckList(("Mártir",) * 2, (), ("Rayo",))


def test_a_heading_of_a_type_leaves_the_mazo_to_the_cards():
    deck = read("Tangible\nEntidades (1)\nMártir\nMilagros:\nRayo\nApoyo\nMilagros\nRayo").deck
    assert deck == DeckList(("Mártir",), ("Rayo",), ("Rayo",))


def test_a_type_tells_the_mazo_unless_a_heading_does():
    assert read("Rayo\nSB: 1 Rayo\nMártir").deck == DeckList(("Mártir",), ("Rayo",), ("Rayo",))
    assert read("Tangible\nRayo").deck == DeckList(("Rayo",))
    assert read("Carta,Cantidad,Mazo\nRayo,1,Apoyo\nRayo,1,").deck == DeckList((), ("Rayo",), ("Rayo",))


def test_a_name_may_hold_a_number_or_a_hash():
    assert read("2 7 Mares\nUnidad 9\nUnidad 9 x1\n1 No #1 # ok").deck.tangible == ("7 Mares",) * 2 + (
        "Unidad 9",
    ) * 2 + ("No #1",)


def test_a_title_is_skipped_with_a_warning():
    file = read("La lista de Ana\n1 Rayo")
    assert file.deck == DeckList((), ("Rayo",))
    assert "Line 1, “La lista de Ana”" in file.warnings[0].say("en")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("1 Rayo\n3 Martyr", 2, "Did you mean “Mártir”"),
        ("Martyr\n1 Rayo", 1, "Did you mean “Mártir”"),
        ("3 Desconocida\n1 Rayo", 1, "“Desconocida” is not in the card file"),
        ("Rayo 3\n1 Rayo", 1, "Did you mean “Rayo”"),
        ("7 Mares", 1, "1 × 7 Mares / 7 × Mares"),
        ("cantidad,nombre\ntres,Rayo", 2, "is “tres”"),
        ("cantidad,nombre\n3,", 2, "names no card"),
        ("9999 Rayo", None, "over the limit"),
        ("# nada", None, "no cards"),
    ],
)
def test_a_line_is_never_dropped_or_guessed(text, line, words):
    with pytest.raises(UnreadableError, match=words) as refusal:
        read(text)
    assert refusal.value.line == line


def test_every_unreadable_line_is_told_and_the_rest_is_read():
    file = check_deck_list(b"3 Martyr\n1 Rayo\n\n7 Mares\n2 Rallo", CARDS)
    assert file.deck == DeckList((), ("Rayo",))
    assert [error.line for error in file.errors] == [1, 4, 5]
    assert "Did you mean “Rayo”" in str(file.errors[2])


def test_errors_in_a_workbook_name_their_cells():
    file = check_deck_list(workbook(Ana=[["Carta", "Copias"], ["Rallo", "1"], ["Rayo", "dos"]]), CARDS)
    assert [str(error).partition(":")[0] for error in file.errors] == ["Sheet “Ana”, cell A2", "Sheet “Ana”, cell B3"]


def test_deck_check_prints_every_unreadable_line(acta, tmp_path):
    (tmp_path / "mal.txt").write_text("3 Monge\n1 Rayo\n2 Lovo")
    as_text = acta("deck", "check", "--cards", CARTAS, tmp_path / "mal.txt")
    as_json = acta("deck", "check", "--json", "--cards", CARTAS, tmp_path / "mal.txt")
    [printed] = as_json.json
    assert (as_text.exit_code, as_json.exit_code) == (2, 2)
    assert (list(printed), printed["error"]["kind"], printed["error"]["line"]) == (["error"], "unreadable", 1)
    assert [each["line"] for each in printed["error"]["all"]] == [1, 3]
    assert as_text.stderr.splitlines() == [each["message"] for each in printed["error"]["all"]]


def test_deck_check_reports_every_problem_at_once(acta, tmp_path):
    legal = acta("deck", "check", "--json", "--cards", CARTAS, CONFORMANCE / "norte.txt")
    assert (legal.exit_code, legal.json) == (0, [{"tangible": 30, "intangible": 8, "apoyo": 10, "problems": []}])
    (tmp_path / "mal.txt").write_text("Tangible\n4 Monje\nRayo\nIntangible\n11 Alto")
    illegal = acta("deck", "check", "--json", "--cards", CARTAS, tmp_path / "mal.txt")
    assert illegal.exit_code == 1
    assert sorted(each["rule"] for each in illegal.json[0]["problems"]) == ["1.1", "1.2", "1.3", "1.4", "1.5"]
