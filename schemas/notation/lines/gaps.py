"""The line that declares a gap: a position's headers, with semicolons between them."""

import re
from typing import Final

from engine.model.moves import Move
from schemas.cards.card_files import CardSet
from schemas.files.quotes import split_outside_names
from schemas.files.text import normalise, suggestion
from schemas.notation.positions import AFTER_A_GAP, POSITION_HEADERS, PositionReader, write_position
from schemas.words.errors import excerpt, unreadable
from schemas.words.phrases import phrase

_PARTS: Final = {normalise(name): name for name in ("Marcador", *POSITION_HEADERS)}
_SCORE = re.compile(r"([01]) ?(?:-|a) ?([01])")


def _score(text: str) -> tuple[int, int]:
    if not (score := _SCORE.fullmatch(normalise(text))):
        raise unreadable("score")
    return int(score[1]), int(score[2])


def read_gap(asalto: int | None, line: str, cards: CardSet) -> Move:
    reader, score, given = PositionReader(cards, AFTER_A_GAP), None, set()
    for part in filter(str.strip, split_outside_names(line, ";")[1:]):
        typed, colon, value = part.partition(":")
        name = _PARTS.get(normalise(typed))
        if name is None or not colon:
            hint = suggestion(typed, _PARTS)
            raise unreadable("gap_part", text=excerpt(part.strip()), hint=hint, form=phrase("form.hueco"))
        if name in given and not name.startswith(("Agresor", "Defensor")):
            raise unreadable("gap_part_twice", header=name)
        given.add(name)
        if name == "Marcador":
            score = _score(value)
        else:
            reader.read(name, value)
    if "Turno" not in given:
        raise unreadable("form", form=phrase("form.hueco"))
    position = reader.result()
    return Move("hueco", position.active, asalto=asalto, position=position, score=score)


def write_gap(move: Move) -> str:
    assert move.position is not None
    parts = [f"{name}: {value}" for name, value in write_position(move.position, AFTER_A_GAP)]
    score = [f"Marcador: {move.score[0]}-{move.score[1]}"] if move.score else []
    return "; ".join([f"Asalto {move.asalto}: hueco", *score, *parts])
