"""The lines that give a result which the moves did not, read and written."""

import re
from typing import Final

from engine.model.moves import Move, Verb
from engine.model.terms import Player, ResultCause
from schemas.files.text import normalise
from schemas.words.errors import unreadable

_CAUSE_WORDS: Final[dict[ResultCause, str]] = {
    "decision": "por decisión",
    "unrecorded": "sin acta",
    "no_show": "por ausencia",
    "bye": "por descanso",
}
_CAUSES: Final = {normalise(words): cause for cause, words in _CAUSE_WORDS.items()}
OF_A_PARTIDA: Final = rf" (?P<cause>{'|'.join(_CAUSES)})(?: ?\( ?(?P<a>[0-2]) ?- ?(?P<b>[0-2]) ?\))?"


def read_result(verb: Verb, player: Player, line: str) -> Move:
    """Reads a line that is already known to give a Partida's result."""
    parts = re.search(OF_A_PARTIDA, normalise(line))
    assert parts is not None
    cause, score = _CAUSES[parts["cause"]], (int(parts["a"]), int(parts["b"])) if parts["a"] else None
    is_draw = verb == "empate_partida"
    if is_draw and cause == "bye":
        raise unreadable("drawn_bye")
    if score:
        own, other = score if player == "A" else score[::-1]
        if other == 2 or (own != other if is_draw else own < other):
            raise unreadable("result_score", a=score[0], b=score[1])
    return Move(verb, player, score=score, cause=cause)


def write_result(move: Move) -> str:
    what = {
        "gana": f"{move.player} gana el asalto",
        "gana_partida": f"{move.player} gana la partida",
        "empate": "Empate del asalto",
        "empate_partida": "Empate de la partida",
    }
    score = f" ({move.score[0]}-{move.score[1]})" if move.score else ""
    return f"{what[move.verb]} {_CAUSE_WORDS[move.cause]}{score}"
