import csv
import io
import json
import unicodedata
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from schemas import UnreadableError
from schemas.card_files import read_cards
from tests.support.paths import CARTAS

TEXT = CARTAS.read_text("utf-8")
TABLE = list(csv.reader(io.StringIO(TEXT)))
ROWS = read_cards(TEXT.encode()).rows()
HEADER = "nombre,tipo,agresor,vitalidad,costo\n"


def delimited(table, separator=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **options).writerows(table)
    return out.getvalue()


def workbook(table, blank_sheets=0):
    book = openpyxl.Workbook()
    for _ in range(blank_sheets):
        book.active.append(["Notas del torneo"])
        book.active = book.create_sheet()
    for row in table:
        book.active.append([float(cell) if cell.isdigit() else cell or None for cell in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def as_yaml(rows):
    out = io.BytesIO()
    YAML().dump(rows, out)
    return out.getvalue()


def with_headings(headings):
    return delimited([headings.split(","), *TABLE[1:]]).encode()


SAME_CARDS = {
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 without a bom": TEXT.encode("utf-16-le"),
    "windows-1252": TEXT.encode("cp1252"),
    "mac roman": TEXT.encode("mac_roman"),
    "decomposed accents": unicodedata.normalize("NFD", TEXT).encode(),
    "carriage returns": TEXT.replace("\n", "\r").encode(),
    "non-breaking spaces": TEXT.replace(" ", "\xa0").encode(),
    "pasted from a chat": f"```csv\n{TEXT}```\n".encode(),
    "semicolons": delimited(TABLE, ";").encode(),
    "tabs": delimited(TABLE, "\t").encode(),
    "everything quoted": delimited(TABLE, quoting=csv.QUOTE_ALL).encode(),
    "a sep line": f"sep=;\n{delimited(TABLE, ';')}".encode(),
    "title and empty rows": delimited([["Mis cartas"], [], *TABLE[:5], ["", ""], *TABLE[5:]]).encode(),
    "reversed with extra columns": delimited(
        [["", *row[::-1], "arte" if row is TABLE[0] else "x"] for row in TABLE]
    ).encode(),
    "one ability per line": delimited([[cell.replace("|", "\n") for cell in row] for row in TABLE]).encode(),
    "dashes for blanks": delimited([[cell or "-" for cell in row] for row in TABLE]).encode(),
    "decimal commas": delimited(
        [[*row[:3], *(f"{c},0" if c.isdigit() else c for c in row[3:])] for row in TABLE], ";"
    ).encode(),
    "rulebook headings": with_headings(
        "NOMBRE,Número,Tipo,Poder Agresor,Poder Defensor,VIDA,Especie,Bandera,Genera,Coste,Texto"
    ),
    "english headings": with_headings("Name,Number,Type,Attack,Defense,Health,Species,Flag,Generates,Cost,Abilities"),
    "rulebook types": TEXT.replace(",entidad,", ",Entidad Tangible,").replace(",maldicion,", ",Maldición,").encode(),
    "a card twice": delimited([*TABLE, TABLE[1]]).encode(),
    "xlsx": workbook(TABLE),
    "second sheet": workbook(TABLE, blank_sheets=1),
    "json": json.dumps(ROWS).encode(),
    "json of text": json.dumps([dict(zip(TABLE[0], row, strict=True)) for row in TABLE[1:]]).encode(),
    "yaml": as_yaml(ROWS),
}


def test_a_row_is_read_with_its_values():
    serafin = read_cards(TEXT.encode()).specs["Serafín"]
    assert (serafin.kind, serafin.agresor, serafin.defensor, serafin.vitalidad) == ("intangible", 6, 3, 5)
    assert (serafin.costo, serafin.especie, serafin.keywords) == ({"fe": 1, "incoloro": 2}, "Ángel", {"penetrar"})


@pytest.mark.parametrize("form", SAME_CARDS)
def test_an_ordinary_file_gives_the_same_cards_as_a_clean_one(form):
    assert read_cards(SAME_CARDS[form]).rows() == ROWS


def zip_of(size):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * size)
    return out.getvalue()


REFUSED = [
    (HEADER + "Oso,animal,1,1,", 2, "“animal” is not a type"),
    (HEADER + "Oso,entidad,1.5,1,", 2, "“agresor” is “1.5”"),
    (HEADER + "Oso,entidad,1.000,1,", 2, "“agresor” is “1.000”"),
    (HEADER + "Oso,entidad,-1,1,", 2, "“agresor” is “-1”"),
    (HEADER + "Oso,entidad,1,,", 2, "needs a “vitalidad”"),
    (HEADER + ",entidad,1,1,", 2, "has no “nombre”"),
    (HEADER + "Oso,entidad,1,1,2 mana", 2, "“costo” is “2 mana”"),
    (HEADER + "Oso,entidad,1,1,1 fe, 1 alma", 2, "more cells than the header"),
    (HEADER + "Oso,entidad,1,1,\nóso,entidad,2,1,", 3, "already a different card"),
    (HEADER + 'Oso,entidad,1,1,\n"Lobo,entidad,1,1,\n', 3, "quote in this row is not closed"),
    ("nombre,tipo,habilidaes\nRayo,milagro,Roba 1 carta.", 1, "looks like “habilidades”"),
    ("nombre,tipo,vida,health\nOso,entidad,1,2", 1, "two columns"),
    ("Oso,entidad,1,1", None, "no header row"),
    (HEADER, None, "no cards"),
    ('[{"nombre": "Oso",\n"tipo": }]', 2, "JSON is malformed"),
    ('[{"nombre": "Oso", "nombre": "Lobo"}]', None, "two columns or keys"),
    ('[{"nombre": "Oso", "tipo": "entidad", "vitalidad": true}]', None, "Item 1 of the list"),
    ('[{"a":' * 5000, None, "nested too deeply"),
    ("- nombre: &n Oso\n  tipo: *n", 2, "aliases"),
    ("- nombre: Oso\n  nombre: Lobo", 2, "YAML is malformed"),
    (HEADER.encode() + "Ángel,milagro,,,\n".encode() + "Fénix,milagro,,,".encode("cp1252"), 3, "another encoding"),
    (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), None, "not a text file"),
    (b"\xd0\xcf\x11\xe0 old", None, ".xls"),
    (zip_of(10), None, "not an .xlsx workbook"),
    (zip_of(51_000_000), None, "unpacked workbook is over the limit"),
]


@pytest.mark.parametrize(("data", "line", "words"), REFUSED, ids=[each[2] for each in REFUSED])
def test_a_bad_file_is_refused_with_its_line_and_cause(data, line, words):
    with pytest.raises(UnreadableError, match=words) as refusal:
        read_cards(data if isinstance(data, bytes) else data.encode())
    assert refusal.value.line == line


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(["semicolons", "json", "yaml"]), st.integers(0, 900), st.integers(0, 30), st.binary(max_size=6))
def test_a_damaged_file_is_read_or_refused_in_words(form, at, length, noise):
    data = SAME_CARDS[form]
    try:
        assert read_cards(data[:at] + noise + data[at + length : 1200]).specs
    except UnreadableError as error:
        assert error.say("es") != error.say("en")
