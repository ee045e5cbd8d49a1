"""Deck lists, as typed, pasted from a chat, or kept in a table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from engine.setup import DeckList
from schemas.card_files import CardSet
from schemas.errors import UnreadableError, excerpt, unreadable
from schemas.phrases import Phrase, phrase
from schemas.tables import Columns, Row, is_workbook, read_rows
from schemas.text import LONGEST_LINE, decode, fold, nearest, tidy, too_long

MOST_CARDS: Final = 1_000

_COLUMNS = Columns.of(
    ("cantidad", "nombre"),
    cantidad="copias, cant, quantity, qty, count, copies",
    nombre="name, carta, card",
    mazo="deck, seccion, section",
)
_HEADING = re.compile(
    r"\W*(?:mazo (?:de )?)?(tangibles?|intangibles?|apoyo|side ?board|side|main ?deck|main|principal)"
    r"(?:\W*\d{1,3}(?: cartas)?)?\W*"
)
_COMMENT = re.compile(r"(?:^|\s)(?:#|//)")
_BULLET = re.compile(r"[-*•·–—+>]\s*")
_SIDEBOARD_PREFIX = re.compile(r"sb:\s*", re.IGNORECASE)
_TIMES = "[x×*]"
_COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<count>[0-9]{1,4}) (?P<name>.+)",
        rf"(?P<count>[0-9]{{1,4}}) ?(?:{_TIMES}|[,;]) ?(?P<name>.+)",
        rf"{_TIMES}(?P<count>[0-9]{{1,4}}) (?P<name>.+)",
        rf"(?P<name>.+?) ?(?:{_TIMES}|[,;:]) ?(?P<count>[0-9]{{1,4}})",
        rf"(?P<name>.+?) ?\({_TIMES}?(?P<count>[0-9]{{1,4}})\)",
        r"(?P<name>.+?) (?P<count>[0-9]{1,4})x",
    )
]


@dataclass(frozen=True, slots=True)
class ListFile:
    deck: DeckList
    warnings: tuple[Phrase, ...] = ()


@dataclass(frozen=True, slots=True)
class _Entry:
    count: int
    name: str
    # None when no heading says, so the card's type does.
    mazo: str | None


def _mazo(text: str) -> str | None:
    """The Mazo that a heading starts: "main" for one that leaves it to the cards' types."""
    match = _HEADING.fullmatch(fold(text).replace("_", " "))
    if match is None:
        return None
    word = match[1].removesuffix("s")
    return word if word in ("tangible", "intangible", "apoyo") else "apoyo" if word.startswith("side") else "main"


def _readings(text: str) -> Iterator[tuple[int, str]]:
    yield 1, text
    for pattern in _COUNTED:
        if match := pattern.fullmatch(text):
            yield int(match["count"]), match["name"]


def _counted_card(line: str, cards: CardSet) -> tuple[int, str] | None:
    if match := re.fullmatch(r"(.+)\t\s*([0-9]{1,4})", line.strip()):
        line = f"{match[1]} x{match[2]}" if cards.find(match[1]) else line
    found = {(count, name) for count, typed in _readings(tidy(line)) if (name := cards.find(typed))}
    if len(found) > 1:
        meanings = " / ".join(f"{count} × {name}" for count, name in sorted(found))
        raise unreadable("list_line_unclear", text=excerpt(line), meanings=meanings)
    return found.pop() if found else None


def _forms(line: str) -> Iterator[str]:
    """The line as it is, then without its comment, then without its bullet: a name may hold either."""
    yield line
    comments = list(_COMMENT.finditer(line))
    for text in [line[: each.start()] for each in reversed(comments)] or [line]:
        yield text
        if bullet := _BULLET.match(text):
            yield text[bullet.end() :]


def _text_entries(text: str, cards: CardSet, warnings: list[Phrase]) -> Iterator[_Entry]:
    mazo: str | None = None
    started = False
    for number, raw in enumerate(text.split("\n"), 1):
        if len(raw) > LONGEST_LINE:
            raise too_long(number)
        line = raw.strip()
        sideboard = _SIDEBOARD_PREFIX.match(line)
        line = line[sideboard.end() :] if sideboard else line
        forms = list(_forms(line))
        bare = forms[-1].strip()
        try:
            card = next((card for form in forms if (card := _counted_card(form, cards))), None)
            # A heading may be written as a comment: `// Apoyo`, `## Apoyo`.
            heading = _mazo(bare or line)
            if heading and not (card and any(char.isdigit() for char in bare)):
                mazo = None if heading == "main" else heading
            elif card:
                yield _Entry(*card, "apoyo" if sideboard else mazo)
            elif not any(char.isalnum() for char in bare):
                continue
            elif not started and _is_title(bare, cards):
                warnings.append(phrase("warning.title", line=number, text=excerpt(bare)))
            else:
                cards.name(list(_readings(tidy(bare)))[-1][1])
        except UnreadableError as error:
            error.locate(number)
            raise
        started = True


def _is_title(line: str, cards: CardSet) -> bool:
    has_count = len(list(_readings(tidy(line)))) > 1 and not fold(line).startswith(("mazo", "lista", "deck"))
    return not has_count and not nearest(line, cards.spellings, 0.7)


def _table_entry(row: Row, cards: CardSet) -> _Entry:
    count, name, heading = (tidy(str(row.values.get(key) or "")) for key in ("cantidad", "nombre", "mazo"))
    try:
        if not (
            match := re.fullmatch(r"x?([0-9]{1,4})(?:[.,]0{1,2}|x)?", count or "0" * (row.values.get("cantidad") == 0))
        ):
            raise unreadable("list_count", name=excerpt(name), text=excerpt(count))
        mazo = _mazo(heading) if heading else "main"
        if mazo is None:
            raise unreadable("list_mazo", text=excerpt(heading))
        return _Entry(int(match[1]), cards.name(name), None if mazo == "main" else mazo)
    except UnreadableError as error:
        error.locate(row.line)
        raise


def read_deck_list(data: bytes, cards: CardSet) -> ListFile:
    """Reads a list without judging it: the engine says which rules it breaks."""
    warnings: list[Phrase] = []
    rows = read_rows(data, _COLUMNS)
    if rows is None and is_workbook(data):
        raise unreadable("no_list_header")
    entries = _text_entries(decode(data), cards, warnings) if rows is None else (_table_entry(r, cards) for r in rows)
    mazos: dict[str, list[str]] = {"tangible": [], "intangible": [], "apoyo": []}
    for entry in entries:
        by_type = "intangible" if cards.specs[entry.name].home == "intangible" else "tangible"
        mazos[entry.mazo or by_type] += [entry.name] * entry.count
        if sum(map(len, mazos.values())) > MOST_CARDS:
            raise unreadable("list_too_long", number=MOST_CARDS)
    if not any(mazos.values()):
        raise unreadable("empty_list")
    return ListFile(DeckList(*map(tuple, mazos.values())), tuple(warnings))
