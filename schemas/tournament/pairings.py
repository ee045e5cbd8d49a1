"""Who plays whom at which table, as a pairing program prints it."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Final

from schemas.files.labels import NUMBERED, plain_label
from schemas.files.rows import Columns, Lines, Row, filled_sheets, read_lines, several_sheets
from schemas.files.text import normalise, tidy
from schemas.tournament.rosters import player_name, spelling
from schemas.words.errors import excerpt, unreadable

LONGEST_LABEL: Final = 20

_COLUMNS = Columns.of(
    ("jugador 1", "jugador 2"),
    mesa="table, tbl, table #, table no, table number, mesa #, mesa no, no mesa, n° mesa, no de mesa, numero de mesa",
    numero="#, no, n, n°, num, number",
    ronda="round, rnd, rd, round #, round number",
    **{
        "jugador 1": "jugador a, jugador1, jugador, jugadora, jugadora 1, player 1, player a, player1, player, "
        "player 1 name, player name, nombre, name, j1, p1, a",
        "jugador 2": "jugador b, jugador2, jugadora 2, player 2, player b, player2, player 2 name, oponente, "
        "opponent, opponent name, rival, contrincante, j2, p2, b",
    },
)
_BYE = re.compile(r"\W*(?:(?:bye|descansa|descanso|libre|sin oponente|sin rival)\W*)?")
_STANDING = re.compile(r" ?\((?:[0-9]{1,3} ?(?:pts?\.?|puntos?|points?)|[0-9]{1,2}(?:-[0-9]{1,2}){1,2})\)$", re.I)
_ROUND_LINE = re.compile(r"\W*(?:ronda|round) ?#?([0-9]{1,3})(?: (?:de|of) [0-9]{1,3})?\W*")
_ROUND_IN_A_TITLE = re.compile(r"\b(?:ronda|round) ?#?0*([0-9]{1,3})\b")
_LEADING_TABLE = re.compile(r"(?:[-*•] ?)?(?:(?:mesa|table) ?)?#?([0-9]{1,6})(?:\.0)?(?: ?[-.:)–]+ ?| )", re.I)
_VERSUS = re.compile(r" (?:vs\.?|v\.|v/s|versus|contra) ", re.IGNORECASE)
_DASH = re.compile(r" [-–—] ")
_TRAILING_BYE = re.compile(r"(.+?):? (\W{0,4}(?:bye|descansa|libre)\W{0,4})", re.IGNORECASE)
_COMMENT = re.compile(r"\s*(?:# ?[^\W\d]|//)")
_LONGEST_PAIRING = 500


@dataclass(frozen=True, slots=True)
class Pairing:
    """Two players and their table. A bye has no `b`, and may have no `mesa`."""

    mesa: str
    a: str
    b: str
    ronda: str = ""
    line: int | None = None


def _is_bye(text: str) -> bool:
    return _BYE.fullmatch(normalise(text)) is not None


def _label(row: Row, column: str) -> str:
    text = row.text(column)
    if len(text) > LONGEST_LABEL or re.fullmatch(r"-[0-9]+|[0-9]+[.,][0-9]*[1-9][0-9]*|[0-9]{4}-.*", text):
        raise row.refusal(unreadable("pairings.label", text=excerpt(text), number=LONGEST_LABEL), column)
    return "" if _is_bye(text) else plain_label(text)


def _player(row: Row, column: str) -> str:
    with row.blamed(column):
        name = player_name(_STANDING.sub("", row.text(column)))
    return "" if _is_bye(name) else name


def _pairing(row: Row, namesakes: Collection[str]) -> Pairing:
    column = "mesa" if "mesa" in row.values else "numero"
    a, b = _player(row, "jugador 1"), _player(row, "jugador 2")
    if not a and not b:
        raise row.refusal(unreadable("pairings.nobody"), "jugador 1")
    mesa, ronda = _label(row, column), _label(row, "ronda")
    if not a or not b:
        # Some programs seat every bye at table 0.
        return Pairing("" if mesa == "0" else mesa, a or b, "", ronda, row.line)
    if spelling(a) == spelling(b) and normalise(a) not in namesakes:
        raise row.refusal(unreadable("pairings.self", name=a), "jugador 2")
    if not mesa:
        raise row.refusal(unreadable("pairings.no_table", a=a, b=b), column)
    return Pairing(mesa, a, b, ronda, row.line)


def _cells(text: str) -> list[str]:
    separator = next((each for each in "\t;|" if each in text), None)
    if separator is None and len(aligned := re.split(r"\s{2,}", text.strip())) > 1:
        return [tidy(cell) for cell in aligned]
    return [tidy(cell) for cell in next(csv.reader([text], delimiter=separator or ",", skipinitialspace=True))]


def _from_cells(cells: list[str]) -> list[str] | None:
    """Reads cells as a table's number and two players, skipping their points. None if they are not that."""
    filled = [cell for cell in cells if cell and not _VERSUS.fullmatch(f" {cell} ")]
    has_table = filled and (NUMBERED.fullmatch(normalise(filled[0])) or filled[0] == "-")
    mesa = filled.pop(0) if has_table else ""
    players = [cell for cell in filled if any(map(str.isalpha, cell)) or _is_bye(cell)]
    # A second number before the players may as well be the table, after the round.
    if not players or players[0] != filled[0] or any(_VERSUS.search(each) for each in players):
        return None
    if len(players) == 1 and len(cells) > 2 and not cells[-1]:
        players.append("")
    return [mesa, *players] if len(players) == 2 else None


def _from_sentence(text: str) -> list[str] | None:
    """Reads a line such as `3. Ana vs Luis` as a table's number and two players. None if it is not that."""
    table = _LEADING_TABLE.match(text)
    mesa, rest = (table[1], text[table.end() :]) if table else ("", text)
    players = (_VERSUS if _VERSUS.search(rest) else _DASH).split(rest)
    # `Copa - Ronda 1` is a title.
    if len(players) == 2 and (mesa or not any(_ROUND_LINE.fullmatch(normalise(each)) for each in players)):
        return [mesa, *players]
    if len(players) == 1 and (bye := _TRAILING_BYE.fullmatch(rest)):
        return [mesa, bye[1], ""]
    word, colon, name = rest.partition(":")
    return [mesa, name, ""] if colon and word and _is_bye(word) else None


def _from_either(cells: list[str], text: str) -> list[str] | None:
    """Reads a line both as cells and as a sentence, and prefers the one that finds a table's number."""
    found = [each for each in (_from_cells(cells), _from_sentence(text)) if each]
    return max(found, key=lambda each: bool(each[0]), default=None)


def _rows_of(lines: Lines) -> Iterator[Row]:
    """Makes rows of lines that have no header, or one that is aligned with spaces."""
    ronda, titled = "", False
    names: list[str | None] = []
    for line, text in lines:
        if not any(map(str.isalnum, text)) or (_COMMENT.match(text) and "  " not in text):
            continue
        if len(text.strip()) > _LONGEST_PAIRING:
            raise unreadable("pairings.line", line, text=excerpt(text))
        cells = _cells(text)
        if heading := _ROUND_LINE.fullmatch(normalise(text)):
            ronda = heading[1]
            continue
        if _COLUMNS.is_header(cells):
            names = _COLUMNS.match(cells, line)
        elif len(cells) == len(names):
            yield Row({"ronda": ronda} | {name: cell for name, cell in zip(names, cells, strict=True) if name}, line)
        elif not (titled or _LEADING_TABLE.match(tidy(text)) or _VERSUS.search(text)) and _round_named_in(text):
            ronda = _round_named_in(text)
        elif found := _from_either(cells, tidy(text)):
            yield Row(dict(zip(("ronda", "mesa", "jugador 1", "jugador 2"), (ronda, *found), strict=True)), line)
        elif titled or _LEADING_TABLE.match(tidy(text)) or sum(map(bool, cells)) > 2:
            raise unreadable("pairings.line", line, text=excerpt(text))
        titled = True


def _without_conflicts(rows: Iterable[Row], namesakes: Collection[str]) -> Iterator[Pairing]:
    """The rows' pairings, each once. Raises if a round has a player or a table twice."""
    seats: dict[tuple[str, str], Row] = {}
    tables: dict[tuple[str, str], Row] = {}
    seen: set[tuple[str, str, frozenset[str]]] = set()
    read = [(row, _pairing(row, namesakes)) for row in rows]
    has_rounds = any(pairing.ronda for _, pairing in read)
    for row, pairing in read:
        if has_rounds and not pairing.ronda:
            raise row.refusal(unreadable("pairings.no_round"), "ronda")
        ronda, mesa = normalise(pairing.ronda), normalise(pairing.mesa)
        # A listing by player gives each table twice.
        if (key := (ronda, mesa, frozenset(map(spelling, (pairing.a, pairing.b))))) in seen:
            continue
        seen.add(key)
        for name in (each for each in (pairing.a, pairing.b) if each and normalise(each) not in namesakes):
            if (first := seats.setdefault((ronda, spelling(name)), row)) is not row:
                raise row.refusal(unreadable("pairings.player_twice", name=name, first=first.line or first.item))
        if mesa and (first := tables.setdefault((ronda, mesa), row)) is not row:
            raise row.refusal(unreadable("pairings.table_twice", mesa=pairing.mesa, first=first.line or first.item))
        yield pairing


def _round_named_in(text: str) -> str:
    named = set(_ROUND_IN_A_TITLE.findall(normalise(text)))
    return named.pop() if len(named) == 1 else ""


def _under_their_titles(rows: list[Row]) -> Iterator[Row]:
    """Gives each row that has no round the one in a heading above it, in the sheet's title, or in its name."""
    ronda = (_round_named_in(rows[0].title) or _round_named_in(rows[0].sheet or "")) if rows else ""
    for row in rows:
        filled = [text for column in row.values if (text := row.text(column))]
        if len(filled) == 1 and (heading := _ROUND_LINE.fullmatch(normalise(filled[0]))):
            ronda = heading[1]
        else:
            yield row if "ronda" in row.values or not ronda else replace(row, values={**row.values, "ronda": ronda})


def read_pairings(data: bytes, namesakes: Collection[str] = ()) -> list[Pairing]:
    """Reads a file of pairings, in its order. It may hold several rounds, if it says which is which.

    Only `namesakes`, the normalised names that several players have, may be in a round twice.
    """
    sheets = [list(_under_their_titles(rows)) for rows in filled_sheets(data, _COLUMNS)]
    firsts = [rows[0] for rows in sheets if rows]
    if len(firsts) > 1 and not all("ronda" in row.values for row in firsts):
        raise several_sheets([row.sheet for row in firsts])
    rows = (row for rows in sheets for row in rows) if sheets else _rows_of(read_lines(data))
    if pairings := list(_without_conflicts(rows, namesakes)):
        return pairings
    raise unreadable("pairings.empty")
