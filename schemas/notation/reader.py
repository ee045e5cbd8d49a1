"""Reading a whole `.acta` file."""

import re
from itertools import chain
from os import PathLike
from pathlib import Path

from engine.model.moves import Move
from schemas.files.quotes import split_comment
from schemas.files.text import LONGEST_LINE, decode, normalise, read_bytes, tidy, too_long
from schemas.notation.headers import Folder, Header, header_name, read_headers
from schemas.notation.language import LANGUAGE, edition_notices
from schemas.notation.lines.dismissals import read_dismissal
from schemas.notation.lines.moves import read_move
from schemas.notation.positions import POSITION_HEADERS
from schemas.notation.record import STRUCK_WORDS, Line, Record, Struck
from schemas.words.errors import UnreadableError, excerpt, unreadable

_MOVE_START = re.compile(r"[ab] [^:]|asalto\b|asalto[0-9]|juez [^:]*$|~")
_STRUCK = re.compile(rf"~\s*({'|'.join(STRUCK_WORDS.values())})\s*:\s*(\S.*)", re.IGNORECASE)
_HEADER = re.compile(r"([^:\"“«]{1,80}):(.*)", re.DOTALL)
_CARD_HEADER = re.compile(r'\s*carta(?:\s+a[ñn]adida)?\s*:\s*\{(?:"(?:[^"\\]|\\.)*+"|[^"#])*+', re.IGNORECASE)


class UnreadableMoveError(UnreadableError):
    """A line after the headers cannot be read. It carries the record so far, since an earlier line may be illegal."""

    def __init__(self, error: UnreadableError, line: int, read_so_far: Record) -> None:
        super().__init__(error.reason, line)
        self.read_so_far = read_so_far


def line_parts(raw: str) -> tuple[str, bool, str]:
    """A line's text, whether it has a `!`, and its comment."""
    comment = ""
    if "#" in raw:
        card = _CARD_HEADER.match(raw)
        raw, comment = (card[0], raw[card.end() + 1 :]) if card else split_comment(raw)
    text = raw.strip()
    forced = text.startswith("!")
    return text[1:].lstrip() if forced else text, forced, comment


def _as_header(text: str) -> tuple[str, str] | None:
    match = _HEADER.fullmatch(text)
    if match is None or _MOVE_START.match(normalise(text[:40])):
        return None
    return tidy(match[1]), match[2].strip()


def _struck(text: str, number: int, record: Record) -> Struck:
    if not (match := _STRUCK.fullmatch(text)):
        raise UnreadableMoveError(unreadable("struck"), number, record)
    return Struck(next(how for how, word in STRUCK_WORDS.items() if word == normalise(match[1])), tidy(match[2]))


def _keep_dismissal(raw: str, number: int, record: Record) -> bool:
    try:
        dismissal = read_dismissal(raw)
    except UnreadableError as error:
        raise UnreadableMoveError(error, number, record) from None
    if dismissal:
        record.dismissals.setdefault(len(record.lines), []).append(dismissal)
    return dismissal is not None


def _keep_comment(comments: dict[int, list[str]], moves: int, comment: str, beside: bool) -> None:
    # `#=` lines are a test's expectations, not part of the match.
    if not comment.startswith("=") and (text := tidy(comment)):
        comments.setdefault(moves, [] if beside else [""]).append(text)


def _lines_of(source: str) -> list[str]:
    lines = source.split("\n")
    if max(map(len, lines)) > LONGEST_LINE:
        raise too_long(next(number for number, raw in enumerate(lines, 1) if len(raw) > LONGEST_LINE))
    return lines


def _read_head(lines: list[str], comments: dict[int, list[str]]) -> tuple[list[Header], int]:
    """The headers, and how many lines they took."""
    headers: list[Header] = []
    taken = 0
    for number, raw in enumerate(lines, 1):
        text, forced, comment = line_parts(raw)
        if normalise(text):
            if not (header := _as_header(text)):
                break
            try:
                name = header_name(*header)
            except UnreadableError as error:
                error.locate(number)
                raise
            headers.append(Header(number, name, header[1], forced))
        _keep_comment(comments, 0, comment, beside=False)
        taken = number
    if not headers and taken == len(lines):
        raise unreadable("empty_record", 1)
    return headers, taken


def headers_in(source: str) -> dict[str, str]:
    """A record's headers as they are written, without opening any file that they name."""
    return {each.name: each.value for each in _read_head(_lines_of(source), {})[0]}


def parse_acta(source: str, folder: Folder = None) -> Record:
    """Reads the text of a record.

    Paths in its headers are relative to `folder`; with None, it may name no other file.
    """
    lines = _lines_of(source)
    comments: dict[int, list[str]] = {}
    headers, taken = _read_head(lines, comments)
    record = read_headers(headers, folder)
    # A record says `B pasa` and `A termina` over and over.
    seen: dict[str, Move] = {}
    for number, raw in enumerate(lines[taken:], taken + 1):
        if move := seen.get(raw):
            record.lines.append(Line(number, move))
            continue
        if _keep_dismissal(raw, number, record):
            continue
        text, forced, comment = line_parts(raw)
        is_move = bool(text if text.isascii() else normalise(text)) or forced
        if text.startswith("~"):
            is_move = False
            record.struck.setdefault(len(record.lines), []).append(_struck(text, number, record))
        elif is_move:
            try:
                move = seen[text] = read_move(text, record.cards)
            except UnreadableError as error:
                header = _as_header(text)
                late = unreadable("late_header", header=excerpt(header[0])) if header else None
                raise UnreadableMoveError(late or error, number, record) from None
            record.lines.append(Line(number, move, forced))
        if comment:
            _keep_comment(comments, len(record.lines), comment, beside=is_move)
    record.comments = {moves: "\n".join(texts) for moves, texts in comments.items()}
    if all(header.name != LANGUAGE for header in headers):
        position = (header.value for header in headers if header.name in POSITION_HEADERS)
        record.warnings += edition_notices(record.cards, chain(position, seen))
    return record


def read_acta(path: str | PathLike[str]) -> Record:
    """Reads a `.acta` file, or raises UnreadableError. Whether the moves are legal is for a replay to say."""
    try:
        record = parse_acta(decode(read_bytes(Path(path))), Path(path).parent)
    except UnreadableError as error:
        error.locate(file=str(path))
        if isinstance(error, UnreadableMoveError):
            error.read_so_far.file = error.file
        raise
    record.file = str(path)
    return record
