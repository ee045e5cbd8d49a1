"""Many players' deck lists in one paste or file: where each starts, and whose it is."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Final, TypeVar

from engine.rules.decks import TANGIBLE_SIZES
from schemas.cards.card_files import CardSet
from schemas.files.rows import Columns, Lines, Row, cell_text, filled_sheets, read_lines
from schemas.files.text import MOST_ROWS, normalise, tidy
from schemas.tournament.deck_lists import LIST_COLUMNS, ListFile, is_card_line, is_heading, list_of_lines, list_of_rows
from schemas.tournament.rosters import LONGEST_PLAYER_NAME, spelling, without_suffix
from schemas.words.errors import UnreadableError, excerpt, unreadable
from schemas.words.phrases import phrase

MOST_LISTS: Final = 1_000

T = TypeVar("T")

# Enough for a time, a sender and a card.
_LONGEST_START = 500

# The answers to a form: a row for each player, with the whole list in one cell.
_FORM_COLUMNS = Columns.of(
    ("jugador", "lista"),
    jugador="jugadora, player, participante, nombre, name, nombre completo, nombre del jugador, player name",
    lista="list, decklist, deck list, lista de mazo, lista del mazo",
)
_DATE = r"[0-9]{1,4}[-/.][0-9]{1,2}(?:[-/.][0-9]{1,4})?"
_TIME = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[ap]\.? ?m\.?)?"
_STAMP = rf"(?:{_TIME}(?:,? {_DATE})?|{_DATE},? {_TIME})"
_MESSAGES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:\[{_STAMP}\]|{_STAMP} -) (?:~ ?)?(?P<name>[^:]+):(?P<rest>.*)",
        rf"(?P<name>[^:\[]+), \[{_STAMP}\]:?(?P<rest>)",
    )
]
_DECORATION = "=*_~#/-–—•[] "
_LABELLED = re.compile(r"(?:jugadora?|player|nombre|name|participante)(?: [0-9]{1,3})?[*_]* ?:(.+)", re.IGNORECASE)
_OWNED = re.compile(r"(?:mazo|lista|deck) de (.+)|(.+)['’]s (?:deck|list|decklist)", re.IGNORECASE)
_INTRODUCTION = re.compile(r"\b(?:mazos?|listas?|decks?|decklists?|lists?|cartas|cards|jugadora?|player|nombre)\b")
_FRAMED = re.compile(r"(?:==|--|\*\*).*(?:==|--|\*\*)")


@dataclass(frozen=True, slots=True)
class PlayerList:
    """One player's deck list. `player` is as typed, or "" if the text names nobody. `line` is where the list starts."""

    player: str
    line: int | None
    file: ListFile


@dataclass(slots=True)
class _Section:
    player: str
    line: int | None
    # Whoever sends a message may go on to say that the list is another's.
    is_sender: bool = False
    messages: list[Lines] = field(default_factory=lambda: [[]])
    has_lines: bool = False
    errors: list[UnreadableError] = field(default_factory=list)


def _joined(parts: list[list[T]], read: Callable[[list[T]], ListFile]) -> list[list[T]]:
    """Joins what came in parts under one name. A second whole list stays apart, since it may be a namesake's."""
    lists: list[list[T]] = [[]]
    has_one = False
    for part in parts:
        is_whole = len(parts) > 1 and bool(part) and len(read(part).deck.tangible) >= TANGIBLE_SIZES.start
        if is_whole and has_one:
            lists.append([])
        lists[-1] += part
        has_one |= is_whole
    return lists


class _Splitter:
    """Divides lines of text into a section for each player."""

    def __init__(self, cards: CardSet, roster: Sequence[str]) -> None:
        self.cards = cards
        self.roster = {normalise(each) for name in roster for each in (name, without_suffix(name))} - {""}
        self.sections = [_Section("", None)]

    def read(self, line: int, raw: str) -> None:
        text = tidy(raw[:_LONGEST_START])
        if message := self._message(text):
            self._start(message[0], line, is_sender=True)
            raw = text = message[1].strip()
        section = self.sections[-1]
        if is_card_line(raw, self.cards) or is_heading(text):
            if normalise(text) in self.roster:
                section.errors.append(unreadable("lists.player_or_card", line, text=excerpt(text)))
                return
        elif player := self._player(text, after_sender=message is not None):
            self._start(player, line)
            return
        if raw.strip():
            section.messages[-1].append((line, raw))
            section.has_lines = True

    def _message(self, text: str) -> tuple[str, str] | None:
        for pattern in _MESSAGES:
            if match := pattern.fullmatch(text):
                return match["name"].strip(), match["rest"]
        name, colon, rest = text.partition(":")
        if colon and normalise(name) in self.roster and not is_card_line(text, self.cards):
            return name.strip(), rest
        return None

    def _player(self, text: str, after_sender: bool) -> str | None:
        bare = text.strip(_DECORATION)
        if labelled := _LABELLED.fullmatch(bare):
            return labelled[1].strip(_DECORATION.replace("#", ""))
        name = bare.rstrip(":,;").strip(_DECORATION)
        if normalise(text) in self.roster:
            return text
        owned = _OWNED.fullmatch(name[: 2 * LONGEST_PLAYER_NAME])
        name = owned[1] or owned[2] if owned else name
        if normalise(name) in self.roster:
            return name
        # Off the roster, only the line's shape says that it is a player: not in a message, a comment or a title.
        section = self.sections[-1]
        if after_sender or text.startswith(("#", "//")) or (section.player and not section.has_lines and owned):
            return None
        if not owned and _INTRODUCTION.search(normalise(name)):
            return None
        is_shaped = owned or bare.endswith(":") or _FRAMED.fullmatch(text)
        return name if is_shaped and name[:1].isalpha() and not is_card_line(name, self.cards) else None

    def _start(self, player: str, line: int, is_sender: bool = False) -> None:
        section = self.sections[-1]
        if spelling(player) == spelling(section.player) and (is_sender or section.is_sender or not section.has_lines):
            section.messages.append([])
            return
        if section.is_sender and section.line == line:
            self.sections.pop()
        self.sections.append(_Section(player, line, is_sender))


def _from_text(lines: Lines, cards: CardSet, roster: Sequence[str]) -> list[PlayerList]:
    splitter = _Splitter(cards, roster)
    for line, text in lines:
        splitter.read(line, text)
        _check_count(len(splitter.sections) - 1)
    lists = []
    for section in splitter.sections:
        for is_later, own in enumerate(_joined(section.messages, lambda part: list_of_lines(part, cards))):
            file = list_of_lines(own, cards)
            errors = sorted([*section.errors, *file.errors], key=lambda error: error.line or MOST_ROWS)
            start = (not is_later and section.line) or next((line for line, _ in own), None)
            lists.append(PlayerList(section.player, start, replace(file, errors=tuple(errors))))
    preamble, *named = lists
    if not named or [error.reason.key for error in preamble.file.errors] != ["unreadable.empty_list"]:
        return lists
    # Above the first player there was a title at most.
    first = named[0]
    return [replace(first, file=replace(first.file, warnings=preamble.file.warnings + first.file.warnings)), *named[1:]]


def _from_rows(rows: list[Row], cards: CardSet, owner: str) -> Iterator[PlayerList]:
    groups: dict[str, tuple[str, list[list[Row]]]] = {}
    previous = None
    inherited: dict[str, int | None] = {}
    for row in rows:
        names_player = "carta" in row.values and cards.find(row.text("nombre")) is None
        named = row.text("jugador" if "jugador" in row.values or not names_player else "nombre")
        # As under a merged cell.
        if not named and owner and ("jugador" in row.values or (names_player and "nombre" in row.values)):
            inherited.setdefault(spelling(owner), row.line or row.item)
        owner = named or owner
        runs = groups.setdefault(spelling(owner), (owner, []))[1]
        if spelling(owner) != previous:
            runs.append([])
        runs[-1].append(row)
        previous = spelling(owner)
    _check_count(len(groups))
    for key, (player, runs) in groups.items():
        for own in _joined(runs, lambda run: list_of_rows(run, cards)):
            file = list_of_rows(own, cards)
            if key in inherited:
                warning = phrase("warning.blank_player", line=inherited[key], name=excerpt(player))
                file = replace(file, warnings=(warning,))
            yield PlayerList(player, own[0].line, file)


def _from_form(rows: list[Row], cards: CardSet) -> Iterator[PlayerList]:
    _check_count(len(rows))
    texts = [cell_text(row.values.get("lista")) for row in rows]
    if sum(text.count("\n") for text in texts) > MOST_ROWS:
        raise unreadable("too_many_lines", number=MOST_ROWS)
    for row, text in zip(rows, texts, strict=True):
        # In a text file, a cell's lines are the file's too.
        lines = [((row.line or 1) + index * (row.sheet is None), each) for index, each in enumerate(text.split("\n"))]
        file = list_of_lines(lines, cards)
        if row.sheet or row.item:
            file = replace(file, errors=tuple(row.refusal(error, "lista") for error in file.errors))
        yield PlayerList(row.text("jugador"), row.line, file)


def _check_count(lists: int) -> None:
    if lists > MOST_LISTS:
        raise unreadable("lists.too_many", number=MOST_LISTS)


def _checked(lists: list[PlayerList]) -> Iterator[PlayerList]:
    for each in lists:
        faults = []
        if len(each.player) > LONGEST_PLAYER_NAME:
            faults.append(unreadable("name_too_long", each.line, name=excerpt(each.player), number=LONGEST_PLAYER_NAME))
        file = replace(each.file, errors=(*faults, *each.file.errors))
        yield PlayerList(each.player[:LONGEST_PLAYER_NAME], each.line, file)


def read_player_lists(data: bytes, cards: CardSet, roster: Sequence[str]) -> list[PlayerList]:
    """Reads a file as one or more lists, each with its own errors. Raises only if the whole file cannot be read."""
    if sheets := filled_sheets(data, LIST_COLUMNS):
        # Of several sheets, each is named after its player.
        owners = [tidy(rows[0].sheet or "") if len(sheets) > 1 else "" for rows in sheets]
        lists = [each for rows, owner in zip(sheets, owners, strict=True) for each in _from_rows(rows, cards, owner)]
    elif sheets := filled_sheets(data, _FORM_COLUMNS):
        lists = list(_from_form([row for rows in sheets for row in rows], cards))
    else:
        lists = _from_text(read_lines(data), cards, roster)
    if not lists:
        return [PlayerList("", None, list_of_lines([], cards))]
    return list(_checked(lists))
