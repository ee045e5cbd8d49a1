"""The ways in which people's programs save a text or a table."""

import csv
import io
import unicodedata

import openpyxl


def delimited(table, separator=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **options).writerows(table)
    return out.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        for row in table:
            sheet.append([float(cell) if cell.isdigit() else cell or None for cell in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


ENCODINGS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "mac roman": lambda text: text.encode("mac_roman"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "windows line ends": lambda text: "\r\n".join(text.splitlines()).encode(),
    "carriage returns": lambda text: "\r".join(text.splitlines()).encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "pasted from a chat": lambda text: f"```\n{text}\n```\n".encode(),
}
LAYOUTS = {
    "semicolons": lambda table: delimited(table, ";").encode(),
    "tabs": lambda table: delimited(table, "\t").encode(),
    "everything quoted": lambda table: delimited(table, quoting=csv.QUOTE_ALL).encode(),
    "a sep line": lambda table: f"sep=;\n{delimited(table, ';')}".encode(),
    "title and empty rows": lambda table: delimited([["Copa, 2026"], [], *table[:2], ["", ""], *table[2:]]).encode(),
    "reversed with extra columns": lambda table: delimited(
        [["", *row[::-1], "notas" if row is table[0] else "x"] for row in table]
    ).encode(),
    "wrapped upper-case headings": lambda table: delimited(
        [[f"{cell.upper()}\n" for cell in table[0]], *table[1:]]
    ).encode(),
    "dashes for blanks": lambda table: delimited([[cell or "-" for cell in row] for row in table]).encode(),
    "decimal points": lambda table: delimited([[c + ".0" * c.isdigit() for c in row] for row in table]).encode(),
    "decimal commas": lambda table: delimited([[c + ",0" * c.isdigit() for c in row] for row in table], ";").encode(),
    "xlsx": lambda table: workbook(Hoja=table),
    "second sheet": lambda table: workbook(Notas=[["Notas del torneo"]], Hoja=[["Copa"], [], *table]),
}
TABLE_FORMS = [*ENCODINGS, *LAYOUTS]


def saved(table, form):
    return LAYOUTS[form](table) if form in LAYOUTS else ENCODINGS[form](delimited(table, lineterminator="\n"))
