"""The cells of an .xlsx workbook, read within limits whatever the file claims of itself."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Final

from schemas.files.text import MOST_BYTES, MOST_ROWS, check_accents
from schemas.words.errors import UnreadableError, excerpt, unreadable
from schemas.words.phrases import phrase

MOST_COLUMNS: Final = 200
MOST_SHEETS: Final = 100
MOST_UNPACKED_BYTES: Final = 50_000_000
MOST_XML_ELEMENTS: Final = 250_000

_MOST_PARTS = 2_000
# The XML parser starts an unfinished tag afresh with each block that it is given.
_LONGEST_TAG = 1_000_000
# Empty cells count too: one far corner stands for a million of them.
_MOST_CELLS = 3_000_000


@dataclass(frozen=True, slots=True)
class Sheet:
    """Each row's line and cells. A text file is one sheet with no name."""

    name: str | None
    rows: Iterable[tuple[int, list[Any]]]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def in_sheet(error: UnreadableError, sheet: str | None, line: int | None, column: int | None = None) -> UnreadableError:
    """The error at its line, which a workbook calls a row or a cell. `column` counts from 1."""
    error.locate(line)
    if sheet is not None and line:
        from openpyxl.utils import get_column_letter

        if column:
            error.place = phrase("place.cell", sheet=excerpt(sheet), cell=f"{get_column_letter(column)}{line}")
        else:
            error.place = phrase("place.row", sheet=excerpt(sheet), line=line)
    return error


def _too_big() -> UnreadableError:
    return unreadable("workbook_too_big", number=MOST_UNPACKED_BYTES // 1_000_000)


class _MeteredArchive(io.BytesIO):
    """An uncompressed zip that stops its reader at the limits. XML costs by the element, not by the byte."""

    bytes_read = elements = attributes = since_tag = 0

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.bytes_read += len(data)
        self.elements += data.count(b"<") - data.count(b"</")
        self.attributes += data.count(b"=")
        self.since_tag = 0 if b"<" in data else self.since_tag + len(data)
        if self.bytes_read > 2 * MOST_UNPACKED_BYTES:
            raise _too_big()
        if (
            self.elements > MOST_XML_ELEMENTS
            or self.attributes > 3 * MOST_XML_ELEMENTS
            or self.since_tag > _LONGEST_TAG
        ):
            raise unreadable("workbook_too_full")
        return data


def _unpacked(data: bytes) -> _MeteredArchive:
    copy = _MeteredArchive()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        parts = packed.infolist()
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
            raise _too_big()
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise unreadable("bad_workbook")
            # Asked for no size, zipfile inflates all that there is before it looks at the size declared.
            with packed.open(part) as file:
                plain.writestr(part.filename, file.read(part.file_size))
    return copy


def _sheets(data: bytes) -> Iterator[Sheet]:
    # Imported here because it takes longer than reading any CSV file.
    import openpyxl

    book = openpyxl.load_workbook(_unpacked(data), read_only=True, data_only=True, keep_links=False)
    if len(book.worksheets) > MOST_SHEETS:
        raise unreadable("too_many_sheets", number=MOST_SHEETS)
    seen = characters = 0
    for sheet in book.worksheets:
        # Programs write wrong sizes, both too small and too large.
        sheet.reset_dimensions()
        rows = []
        for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            seen += 1 + len(cells)
            filled = [cell for cell in cells if cell is not None]
            texts = [cell for cell in filled if isinstance(cell, str)]
            characters += sum(map(len, texts))
            if seen > _MOST_CELLS or characters > MOST_BYTES:
                raise unreadable("workbook_too_full")
            check_accents(" ".join(texts))
            if not filled:
                continue
            if line > MOST_ROWS:
                raise in_sheet(unreadable("too_many_rows", number=MOST_ROWS), sheet.title, line)
            if any(cell is not None for cell in cells[MOST_COLUMNS:]):
                raise in_sheet(unreadable("too_many_columns", number=MOST_COLUMNS), sheet.title, line)
            rows.append((line, list(cells[:MOST_COLUMNS])))
        if rows:
            yield Sheet(sheet.title, rows)


def read_sheets(data: bytes) -> list[Sheet]:
    """The sheets that hold anything, without their empty rows."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_sheets(data))
    except UnreadableError:
        raise
    except Exception:  # A damaged workbook raises whatever its XML and zip readers do.
        raise unreadable("bad_workbook") from None
