"""Reading one deck list, as typed, pasted from a chat, or kept in a spreadsheet."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Final

from engine.model.setup import DeckList
from schemas.cards.card_files import CardSet
from schemas.cards.card_rows import LONGEST_NAME
from schemas.files.rows import Columns, Lines, Row, filled_sheets, read_lines, several_sheets
from schemas.files.text import nearest, normalise, tidy
from schemas.words.errors import UnreadableError, excerpt, unreadable
from schemas.words.phrases import Phrase, phrase

MOST_CARDS: Final = 1_000
MOST_ERRORS: Final = 100

LIST_COLUMNS: Final = Columns.of(
    ("cantidad", "nombre|carta"),
    cantidad="copias, cant, quantity, qty, count, copies",
    nombre="name",
    carta="card, nombre de la carta, card name",
    mazo="deck, seccion, section",
    jugador="jugadora, player, participante, nombre del jugador, player name",
)
_HEADING = re.compile(
    r"\W*(?:mazo (?:de )?)?(tangibles?|intangibles?|apoyo|side ?board|side|main ?deck|main|principal)"
    r"(?:\W*\d{1,3}(?: cartas)?)?\W*"
)
_TYPE_HEADING = re.compile(
    r"\W*(?:entidades(?: (?:in)?tangibles)?|jefes|estructuras|herramientas|milagros|maldiciones)"
    r"(?:\W*\d{1,3}(?: cartas)?)?\W*"
)
_COMMENT = re.compile(r"(?:^|\s)(?:#|//)")
_BULLET = re.compile(r"[-*•·–—+>]\s*")
_SIDEBOARD_PREFIX = re.compile(r"sb:\s*", re.IGNORECASE)
_QUOTED_COUNT = re.compile(r'"([0-9]*)"')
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
    """A deck list as it was read.

    `deck` holds the lines that could be, so it is whole only if there are no `errors`.
    """

    deck: DeckList
    warnings: tuple[Phrase, ...] = ()
    errors: tuple[UnreadableError, ...] = ()


@dataclass(frozen=True, slots=True)
class _Copies:
    count: int
    name: str
    # None when no heading says, so the card's type does.
    mazo: str | None


def _mazo(text: str) -> str | None:
    """The Mazo that a heading starts: "main" for one that leaves it to the cards' types."""
    match = _HEADING.fullmatch(normalise(text[:LONGEST_NAME]).replace("_", " "))
    if match is None:
        return None
    word = match[1].removesuffix("s")
    return word if word in ("tangible", "intangible", "apoyo") else "apoyo" if word.startswith("side") else "main"


def _counts_and_names(text: str) -> Iterator[tuple[int, str]]:
    """Each count and name that the text could be."""
    yield 1, text
    for pattern in _COUNTED:
        if match := pattern.fullmatch(text):
            yield int(match["count"]), match["name"]


def _counted_card(line: str, cards: CardSet) -> tuple[int, str] | None:
    if len(line) > 2 * LONGEST_NAME:
        return None
    if match := re.fullmatch(r"(.+)\t\s*([0-9]{1,4})", line.strip()):
        line = f"{match[1]} x{match[2]}" if cards.find(match[1]) else line
    found = {(count, name) for count, typed in _counts_and_names(tidy(line)) if (name := cards.find(typed))}
    if len(found) > 1:
        meanings = " / ".join(f"{count} × {name}" for count, name in sorted(found))
        raise unreadable("list_line_unclear", text=excerpt(line), meanings=meanings)
    return found.pop() if found else None


def _forms(line: str) -> Iterator[str]:
    """The line as it is, then without its comment, then without its bullet: a name may hold either."""
    yield line
    comments = list(islice(_COMMENT.finditer(line), 4))
    for text in [line[: each.start()] for each in reversed(comments)] or [line]:
        yield text
        if bullet := _BULLET.match(text):
            yield text[bullet.end() :]


def _card_of(forms: list[str], cards: CardSet) -> tuple[int, str] | None:
    return next((card for form in dict.fromkeys(forms) if (card := _counted_card(form, cards))), None)


def is_heading(line: str) -> bool:
    return bool(_mazo(line) or _TYPE_HEADING.fullmatch(normalise(line[:LONGEST_NAME])))


def is_card_line(line: str, cards: CardSet) -> bool:
    try:
        return _card_of(list(_forms(line.strip())), cards) is not None
    except UnreadableError:
        return True


def _copies_in_lines(lines: Lines, cards: CardSet, warnings: list[Phrase]) -> Iterator[_Copies | UnreadableError]:
    mazo: str | None = None
    started = False
    for number, raw in lines:
        # A spreadsheet pads each line to the width of the widest, and may put every cell in quotes.
        line = _QUOTED_COUNT.sub(r"\1", raw).strip().rstrip(",; \t")
        sideboard = _SIDEBOARD_PREFIX.match(line)
        line = line[sideboard.end() :] if sideboard else line
        forms = [raw.strip(), *_forms(line)]
        bare = forms[-1].strip()
        try:
            card = _card_of(forms, cards)
            # A heading may be written as a comment: `// Apoyo`, `## Apoyo`.
            heading = _mazo(bare or line)
            if heading and not (card and any(char.isdigit() for char in bare)):
                mazo = None if heading == "main" else heading
            elif card:
                yield _Copies(*card, "apoyo" if sideboard else mazo)
            elif not any(char.isalnum() for char in bare):
                continue
            elif is_heading(bare):
                mazo = mazo if mazo == "apoyo" else None
            elif not started and _is_title(bare[:LONGEST_NAME], cards):
                warnings.append(phrase("warning.title", line=number, text=excerpt(bare)))
            else:
                raise cards.unknown(list(_counts_and_names(tidy(bare[: 2 * LONGEST_NAME])))[-1][1])
        except UnreadableError as error:
            error.locate(number)
            yield error
        started = True


def _is_title(line: str, cards: CardSet) -> bool:
    is_labelled = normalise(line).startswith(("mazo", "lista", "deck"))
    has_count = not is_labelled and len(list(_counts_and_names(tidy(line)))) > 1
    return not has_count and not any(nearest(each, cards.spellings, 0.7) for each in (line, line.strip("0123456789 ")))


def _copies_in_row(row: Row, cards: CardSet) -> _Copies | UnreadableError:
    # Beside `carta`, `nombre` is the player's; unless `carta` is only the card's number.
    column = "carta" if any(map(str.isalpha, row.text("carta"))) or "nombre" not in row.values else "nombre"
    count, typed, heading = row.text("cantidad"), row.text(column), row.text("mazo")
    if not typed:
        return row.refusal(unreadable("lists.no_name"), column)
    if not (match := re.fullmatch(r"x? ?([0-9]{1,4})(?:[.,]0{1,2}| ?x)?", normalise(count))):
        return row.refusal(unreadable("list_count", name=excerpt(typed), text=excerpt(count)), "cantidad")
    if (mazo := "main" if heading in ("", "-") else _mazo(heading)) is None:
        return row.refusal(unreadable("list_mazo", text=excerpt(heading)), "mazo")
    if (name := cards.find(typed)) is None:
        return row.refusal(cards.unknown(typed), column)
    return _Copies(int(match[1]), name, None if mazo == "main" else mazo)


def _gathered(items: Iterable[_Copies | UnreadableError], cards: CardSet, warnings: list[Phrase]) -> ListFile:
    mazos: dict[str, list[str]] = {"tangible": [], "intangible": [], "apoyo": []}
    errors: list[UnreadableError] = []
    for item in items:
        if isinstance(item, UnreadableError):
            if len(errors) == MOST_ERRORS:
                errors.append(unreadable("too_many_errors", item.line, number=MOST_ERRORS))
                break
            errors.append(item)
        elif sum(map(len, mazos.values())) + item.count > MOST_CARDS:
            errors.append(unreadable("list_too_long", number=MOST_CARDS))
            break
        else:
            by_type = "intangible" if cards.specs[item.name].home == "intangible" else "tangible"
            mazos[item.mazo or by_type] += [item.name] * item.count
    if not errors and not any(mazos.values()):
        errors.append(unreadable("empty_list"))
    return ListFile(DeckList(*map(tuple, mazos.values())), tuple(warnings), tuple(errors))


def list_of_lines(lines: Lines, cards: CardSet) -> ListFile:
    warnings: list[Phrase] = []
    return _gathered(_copies_in_lines(lines, cards, warnings), cards, warnings)


def _copies_in_rows(rows: list[Row], cards: CardSet) -> Iterator[_Copies | UnreadableError]:
    section = ""
    for row in rows:
        filled = [text for column in row.values if column != "jugador" and (text := row.text(column))]
        if len(filled) == 1 and _mazo(filled[0]) and not cards.find(filled[0]):
            section = filled[0]
        elif filled:
            yield _copies_in_row(replace(row, values={**row.values, "mazo": row.text("mazo") or section}), cards)


def list_of_rows(rows: list[Row], cards: CardSet) -> ListFile:
    return _gathered(_copies_in_rows(rows, cards), cards, [])


def check_deck_list(data: bytes, cards: CardSet) -> ListFile:
    """Reads all that it can of a list, and raises nothing: even a file that is not text is one of its `errors`."""
    try:
        sheets = filled_sheets(data, LIST_COLUMNS)
        if len(sheets) > 1:
            raise several_sheets([rows[0].sheet for rows in sheets])
        return list_of_rows(sheets[0], cards) if sheets else list_of_lines(read_lines(data), cards)
    except UnreadableError as error:
        return ListFile(DeckList(), errors=(error,))


def read_deck_list(data: bytes, cards: CardSet) -> ListFile:
    """Reads a list without judging it: the engine says which rules it breaks. Raises its first error."""
    file = check_deck_list(data, cards)
    if file.errors:
        raise file.errors[0]
    return file
