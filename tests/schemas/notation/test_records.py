"""`.acta` files as editors save them and people type them."""

import re
from dataclasses import replace

import pytest

from engine.model.nodes import encode
from schemas import UnreadableError
from schemas.files.text import decode
from schemas.notation.reader import parse_acta, read_acta
from tests.schemas.cards.test_card_files import TABLE
from tests.support.paths import CARTAS, CONFORMANCE
from tests.support.saving import ENCODINGS, delimited, workbook

TEXT = """A: Inés
Cartas: cartas.csv
Mazo A: norte.txt

Asalto 1: empieza A
A baja "Serafín" en agresor  # sin pagar
! B agrede con "Lobo" a "Serafín"
A aplica: Inflige 2 de daño a "Lobo"
"""
FORMS = ENCODINGS | {
    "no accents": lambda text: text.replace("í", "i").replace("ñ", "n").encode(),
    "upper case": lambda text: re.sub(r"(?s)Asalto.*", lambda moves: moves[0].upper(), text).encode(),
    "curly quotes": lambda text: re.sub(r'"(.*?)"', r"“\1”", text).encode("cp1252"),
    "angle quotes": lambda text: re.sub(r'"(.*?)"', r"«\1»", text).encode(),
    "tabs and indents": lambda text: text.replace(" ", "\t").replace("\n", " \n\n  ").encode(),
}


def meaning(record):
    # Effects entered by hand keep their text as it was typed.
    moves = [
        replace(line.move, by_hand=line.move.by_hand and encode(line.move.by_hand.effects)) for line in record.lines
    ]
    return record.headers, record.setup.lists, [repr(move) for move in moves], [line.forced for line in record.lines]


CLEAN = meaning(parse_acta(TEXT, CONFORMANCE))


@pytest.mark.parametrize("form", FORMS)
def test_a_record_reads_the_same_however_it_is_saved(form):
    assert len(CLEAN[2]) == 4
    assert meaning(parse_acta(decode(FORMS[form](TEXT)), CONFORMANCE)) == CLEAN


@pytest.mark.parametrize("cards", [workbook(Hoja=TABLE), delimited(TABLE, ";").encode("cp1252")], ids=["xlsx", "csv"])
def test_a_record_and_the_files_that_it_names_may_each_be_saved_their_own_way(cards, tmp_path):
    (tmp_path / "cartas.csv").write_bytes(cards)
    (tmp_path / "norte.txt").write_text((CONFORMANCE / "norte.txt").read_text("utf-8"), "utf-16")
    (tmp_path / "partida.acta").write_text(TEXT, "mac_roman", newline="\r")
    assert meaning(read_acta(tmp_path / "partida.acta")) == CLEAN


@pytest.mark.parametrize("header", ["Cartas", "Mazo A"])
def test_a_record_with_no_folder_opens_no_file(header):
    with pytest.raises(UnreadableError, match="names another file"):
        parse_acta(f"{header}: {CARTAS}")
