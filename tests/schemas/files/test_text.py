"""Bytes to text."""

import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schemas import UnreadableError
from schemas.files.text import decode
from tests.support.paths import ALL_CASES, CARTAS
from tests.support.saving import workbook

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
ROSTER = "Nombre\nJosé Pérez\nBegoña Muñoz\nMaría Díaz\n"


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize("text", [ROSTER, CARTAS.read_text("utf-8")], ids=["roster", "cards"])
def test_a_file_reads_the_same_in_every_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_the_only_accent_may_come_at_the_end_of_a_large_file(encoding):
    text = "Lobo,entidad,1,2\n" * 30_000 + "Dragón,entidad,1,2\n"
    assert decode(text.encode(encoding)).splitlines()[-1] == "Dragón,entidad,1,2"


def test_every_case_reads_the_same_as_windows_saves_it():
    texts = (path.read_text("utf-8").encode("cp1252", "ignore").decode("cp1252") for path in ALL_CASES)
    assert [
        text for text in texts if not text.isascii() and decode(text.encode("cp1252")) != decode(text.encode())
    ] == []


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("aeno \n,ñáÁü¿«“€中🂡"), st.sampled_from(["", "# coding: cp1252\n", "MZ", "OTTO\n", "+AOk-"]))
def test_utf_8_is_never_taken_for_another_encoding(text, start):
    assert decode((start + text).encode()) == start + text


@pytest.mark.parametrize("data", [b"\x1b[1mAna\x1b[0m\n", b"Ana\r\n\x1a", "\x1b[1mAna\x1b[0m\n".encode("utf-16")])
def test_a_terminals_colours_and_the_end_of_a_dos_file_are_not_binary(data):
    assert decode(data) == "Ana\n"


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(200)),
        b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n",
        gzip.compress(ROSTER.encode(), mtime=0),
        workbook(Hoja=[["Ana"]]),
        bytes(range(256)) * 4,
        bytes(100),
        ROSTER.encode("utf-16")[:-1],
    ],
    ids=["png", "pdf", "gzip", "xlsx", "every byte", "zeros", "half a character"],
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(UnreadableError, match="not a text file"):
        decode(data)
