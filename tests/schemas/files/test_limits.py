"""Past a limit, a reader refuses the file, and does so within a cap on memory and processor time."""

import io
import re
import struct
import subprocess
import sys
import zipfile

import pytest

from schemas.cards.card_files import read_cards
from tests.support.paths import ROOT
from tests.support.saving import workbook

BOOK = workbook(Hoja=[["nombre", "tipo"], ["Rayo", "milagro"]])
HEADER = b"nombre,tipo,habilidades\n"
STRINGS_TYPE = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
CAPPED_READER = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (200_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60,) * 2)
from schemas import UnreadableError
from schemas.cards.card_files import read_cards
from schemas.tournament.deck_lists import read_deck_list
from schemas.tournament.pairings import read_pairings
from schemas.tournament.player_lists import read_player_lists
from schemas.tournament.rosters import read_roster
cards = read_cards(b"nombre,tipo\\nRayo,milagro")
readers = {
    "cards": read_cards, "roster": read_roster, "pairings": read_pairings,
    "deck": lambda data: read_deck_list(data, cards), "lists": lambda data: read_player_lists(data, cards, []),
}
for file in pathlib.Path(sys.argv[1]).iterdir():
    try:
        readers[file.name.partition(":")[0]](file.read_bytes())
    except UnreadableError as error:
        assert not isinstance(error.__context__, MemoryError), file.name
        print(file.name, error.reason.key.removeprefix("unreadable."), sep="=")
"""


def changed(pattern, change, added=None):
    """The workbook, with each match in any of its parts changed, and with other parts, each given in blocks."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(BOOK)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, True, 1) as new:
        parts = {name: [re.sub(pattern, lambda match: change(match[0]), old.read(name))] for name in old.namelist()}
        for name, blocks in (parts | (added or {})).items():
            with new.open(name, "w") as part:
                part.writelines(blocks)
    return out.getvalue()


def with_rows(xml):
    return changed(b"</sheetData>", lambda end: xml + end)


def with_shared_strings(xml):
    listed = b'<Override PartName="/strings.xml" ContentType="%s"/>' % STRINGS_TYPE
    start = b'<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    return changed(b"</Types>", lambda end: listed + end, {"strings.xml": [start, xml, b"</sst>"]})


def declaring(size, book):
    data = bytearray(book)
    size_in_directory = data.rindex(b"xl/workbook.xml") - 22
    struct.pack_into("<I", data, size_in_directory, size)
    return bytes(data)


def past_the_limits():
    bomb = changed(b"<never>", bytes, {"xl/workbook.xml": [bytes(1_000_000)] * 150})
    return {
        "cards: a big file": (bytes(10_000_001), "too_big"),
        "cards: a big workbook": (bomb, "workbook_too_big"),
        "cards: a zip that lies about its size": (declaring(500, bomb), "bad_workbook"),
        "cards: a huge shared string": (with_shared_strings(b"<si><t>" + b"a" * 2_000_000), "workbook_too_full"),
        "cards: a million cells": (with_rows(b"<row>" + b"<c/>" * 1_000_000 + b"</row>"), "workbook_too_full"),
        "cards: a far row": (with_rows(b'<row r="30000"><c r="A30000"><v>1</v></c></row>'), "too_many_rows"),
        "cards: a far column": (with_rows(b'<row r="3"><c r="XFD3"><v>1</v></c></row>'), "too_many_columns"),
        "cards: many sheets": (changed(b"<sheet .*?/>", lambda sheet: sheet * 101), "too_many_sheets"),
        "cards: many rows": (HEADER + b"a,b\n" * 20_001, "too_many_rows"),
        "cards: many abilities": (HEADER + (b"X,milagro," + b"a|" * 2_000 + b"\n") * 11, "too_much_text"),
        "cards: a long row": (HEADER + b"," * 1_000_000, "line_too_long"),
        "cards: deep JSON": (b'[{"a":' * 50_000, "too_deep"),
        "cards: huge JSON": (b"[" + b"{}," * 3_000_000 + b"{}]", "too_many_rows"),
        "cards: deep YAML": (b"- nombre:\n  " + b"- " * 10_000, "too_deep"),
        "cards: huge YAML": (b"- nombre: a\n" * 100_000, "yaml_too_big"),
        "deck: a long line": (b" #" * 500_000, "line_too_long"),
        "deck: long lines of comments": ((b"1" + b" #" * 9_000 + b"\n") * 100, "unknown_card"),
        "deck: a letter with endless accents": (("a" + "\u0301\u0316" * 200_000).encode(), "not_text"),
        "lists: many lists": (b"Ana:\nEva:\n" * 501, "lists.too_many"),
        "roster: many lines": (b"a\n" * 20_001, "too_many_lines"),
        "pairings: endless blank lines": (b"\n" * 1_000_000, "too_many_lines"),
    }


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_a_file_past_a_limit_is_refused_within_the_caps(tmp_path):
    files = past_the_limits()
    for name, (data, _) in files.items():
        (tmp_path / name).write_bytes(data)
    run = subprocess.run([sys.executable, "-c", CAPPED_READER, tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert run.stderr == ""
    assert dict(line.split("=") for line in run.stdout.splitlines()) == {name: key for name, (_, key) in files.items()}


@pytest.mark.parametrize("claim", [b"A1:XFD1048576", b"A1:A1"])
def test_the_size_that_a_sheet_claims_is_not_believed(claim):
    assert list(read_cards(changed(b"A1:B2", lambda _: claim)).specs) == ["Rayo"]
