"""Tables as people save them: CSV, TSV or XLSX, or a list of mappings in JSON or YAML."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Final

from schemas.errors import UnreadableError, excerpt, unreadable
from schemas.text import decode, fold, nearest

MOST_ROWS: Final = 20_000
MOST_COLUMNS: Final = 200
MOST_UNPACKED_BYTES: Final = 50_000_000
DEEPEST_NESTING: Final = 10

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_YAML_START = re.compile(r"(?:\s*+#.*\n)*+\s*+(?:---|%YAML|-\s+\w+\s*:|-\s*\n|- \{|(?:cartas|cards):\s*\n)")
_ROWS_ABOVE_HEADER = 50

Grid = Iterable[tuple[int, list[Any]]]


@dataclass(frozen=True, slots=True)
class Row:
    """`line` is its line or sheet row. An item of a JSON or YAML list has only its place in it, `item`."""

    values: dict[str, Any]
    line: int | None = None
    item: int | None = None


@dataclass(frozen=True)
class Columns:
    """`spellings` maps each folded heading to its column. Any other column is ignored, unless it is a near miss."""

    spellings: Mapping[str, str]
    required: tuple[str, ...]

    @classmethod
    def of(cls, required: tuple[str, ...], **columns: str) -> "Columns":
        spellings = {each: column for column, others in columns.items() for each in (column, *others.split(", "))}
        return cls(spellings, required)

    def column(self, heading: object) -> str | None:
        return self.spellings.get(fold(str(heading).replace("_", " ")).strip(" :*."))

    def is_header(self, cells: list[Any]) -> bool:
        return set(self.required) <= {self.column(cell) for cell in cells}

    def match(self, headings: list[Any], line: int | None) -> list[str | None]:
        columns = [self.column(heading) for heading in headings]
        # Where two headings could be one column, the one that spells it exactly is it.
        exact = {fold(str(heading)) for heading in headings}
        columns = [
            None if column in exact and fold(str(heading)) != column else column
            for heading, column in zip(headings, columns, strict=True)
        ]
        absent = {spelling: column for spelling, column in self.spellings.items() if column not in columns}
        for heading, column in zip(headings, columns, strict=True):
            if column and columns.count(column) > 1:
                raise unreadable("column_twice", line, column=column)
            if not column and heading and absent and (meant := nearest(str(heading), absent, 0.8)):
                raise unreadable("column_misspelled", line, heading=excerpt(heading), meant=meant)
        return columns


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_rows(data: bytes, columns: Columns) -> list[Row] | None:
    """The rows, or None if nothing in the file is a table with these columns. The format is told by the content."""
    if is_workbook(data):
        return _first_table(_sheets(data), columns)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise unreadable("old_excel")
    text = decode(data)
    if re.match(r'\s*(?:\[\s*[{\]]|\{\s*")', text):
        return mapping_rows(load_json(text), columns)
    if _YAML_START.match(text):
        return mapping_rows(_load_yaml(text), columns)
    separators = ",;\t"
    if declared := _SEPARATOR_LINE.match(text):
        separators, text = declared[1], "\n" + text[declared.end() :]
    for separator in separators:
        if _header_line(text, separator, columns):
            return _first_table([_csv_grid(text, separator)], columns)
    return None


def _header_line(text: str, separator: str, columns: Columns) -> bool:
    lines = text.split("\n", _ROWS_ABOVE_HEADER)[:_ROWS_ABOVE_HEADER]
    return any(columns.is_header(line.split(separator, MOST_COLUMNS)) for line in lines)


def _csv_grid(text: str, separator: str) -> Grid:
    if separator in '"\n':
        return
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise unreadable("csv_quotes", line) from None


def _sheets(data: bytes) -> Iterator[Grid]:
    # Imported here because it takes longer than reading any CSV file.
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise unreadable("workbook_too_big", number=MOST_UNPACKED_BYTES // 1_000_000)
        with warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                rows = sheet.iter_rows(max_row=MOST_ROWS + 1, max_col=MOST_COLUMNS, values_only=True)
                yield [(line, list(cells)) for line, cells in enumerate(rows, 1) if any(c is not None for c in cells)]
    except UnreadableError:
        raise
    except Exception:  # A damaged workbook raises whatever its XML and zip readers do.
        raise unreadable("bad_workbook") from None


def _is_blank(cell: object) -> bool:
    return cell is None or not str(cell).strip()


def _first_table(grids: Iterable[Grid], columns: Columns) -> list[Row] | None:
    for grid in grids:
        lines = iter(grid)
        for line, cells in lines:
            if columns.is_header(cells):
                return list(_body(lines, columns.match(cells, line), cells))
    return None


def _body(lines: Grid, names: list[str | None], header: list[Any]) -> Iterator[Row]:
    for line, cells in lines:
        if all(map(_is_blank, cells)) or cells == header:
            continue
        if line > MOST_ROWS:
            raise unreadable("too_many_rows", line, number=MOST_ROWS)
        if not all(map(_is_blank, cells[len(names) :])):
            raise unreadable("too_many_cells", line)
        yield Row({name: cell for name, cell in zip(names, cells, strict=False) if name}, line)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise unreadable("column_twice", column=excerpt(key))
        mapping[key] = value
    return mapping


def load_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise unreadable("bad_json", error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):
        raise unreadable("too_deep") from None


def _load_yaml(text: str) -> Any:
    from ruamel.yaml import YAML, events
    from ruamel.yaml.error import YAMLError

    try:
        depth = 0
        for event in YAML(typ="base", pure=True).parse(text):
            depth += isinstance(event, events.CollectionStartEvent) - isinstance(event, events.CollectionEndEvent)
            if isinstance(event, events.AliasEvent):
                raise unreadable("yaml_alias", event.start_mark.line + 1)
            if depth > DEEPEST_NESTING:
                raise unreadable("too_deep", event.start_mark.line + 1)
        # The base loader leaves every value as text, so `007` keeps its zeros.
        return YAML(typ="base", pure=True).load(text)
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise unreadable("bad_yaml", mark and mark.line + 1, cause=excerpt(getattr(error, "problem", ""))) from None


def mapping_rows(items: Any, columns: Columns) -> list[Row]:
    if isinstance(items, dict) and len(lists := [each for each in items.values() if isinstance(each, list)]) == 1:
        items = lists[0]
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise unreadable("not_a_list")
    if len(items) > MOST_ROWS:
        raise unreadable("too_many_rows", number=MOST_ROWS)
    rows = []
    for index, item in enumerate(items, 1):
        names = columns.match(list(item), None)
        rows.append(Row({name: value for name, value in zip(names, item.values(), strict=True) if name}, item=index))
    return rows
