"""A penalty policy: a list of infractions, each with the penalties for its first, second and later times."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final, Literal, get_args

from schemas.files.rows import Columns, Row, read_rows
from schemas.files.text import normalise, suggestion, tidy
from schemas.words.errors import excerpt, unreadable
from schemas.words.phrases import Language

# Mildest first.
PenaltyLevel = Literal["caution", "warning", "asalto_loss", "partida_loss", "disqualification"]
LEVELS: Final[tuple[PenaltyLevel, ...]] = get_args(PenaltyLevel)

DEFAULT_POLICY: Final = Path(__file__).with_suffix(".csv")
MOST_INFRACTIONS: Final = 200
LONGEST_INFRACTION: Final = 100

_COLUMNS: Final = Columns.of(
    ("infraccion", "sanciones"),
    infraccion="infraction, falta",
    ingles="english",
    reglas="rules, regla",
    sanciones="penalties, sancion",
)
_SPELLINGS: Final[dict[PenaltyLevel, str]] = {
    "caution": "aviso|caution",
    "warning": "advertencia|warning",
    "asalto_loss": "pérdida del Asalto|pérdida de Asalto|Asalto loss",
    "partida_loss": "pérdida de la Partida|pérdida de Partida|Partida loss",
    "disqualification": "descalificación|disqualification",
}
_LEVELS: Final = {normalise(each): level for level, spellings in _SPELLINGS.items() for each in spellings.split("|")}


@dataclass(frozen=True, slots=True)
class Infraction:
    name: str
    english: str
    rules: list[str]
    ladder: list[PenaltyLevel]

    def say(self, language: Language) -> str:
        return (language == "en" and self.english) or self.name

    def step(self, earlier_times: int) -> PenaltyLevel:
        """The penalty for a player who has done it so many times before."""
        return self.ladder[min(earlier_times, len(self.ladder) - 1)]


def _parts(value: object) -> list[str]:
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value or "")
    return [tidy(part) for part in re.split("[,;|>\n]", text) if normalise(part) not in ("", "-")]


def _infraction(row: Row) -> Infraction:
    name, english = (tidy(str(row.values.get(column) or "")) for column in ("infraccion", "ingles"))
    steps, rules = _parts(row.values.get("sanciones")), _parts(row.values.get("reglas"))
    if not normalise(name) or not steps or max(len(name), len(english)) > LONGEST_INFRACTION:
        raise unreadable("policy.incomplete", row.line, number=LONGEST_INFRACTION)
    known = {normalise(each): each for each in (spellings.split("|")[0] for spellings in _SPELLINGS.values())}
    for step in (each for each in steps if normalise(each) not in _LEVELS):
        hint = suggestion(step, known)
        raise unreadable("policy.level", row.line, text=excerpt(step), hint=hint, levels=list(known.values()))
    for rule in (each for each in rules if not re.fullmatch(r"[0-9]{1,2}\.[0-9]{1,2}", each)):
        raise unreadable("policy.rule", row.line, text=excerpt(rule))
    return Infraction(name, english, rules, [_LEVELS[normalise(step)] for step in steps])


def read_policy(data: bytes) -> list[Infraction]:
    rows = read_rows(data, _COLUMNS)
    if not rows or len(rows) > MOST_INFRACTIONS:
        raise unreadable("policy.no_table", number=MOST_INFRACTIONS)
    policy: dict[str, Infraction] = {}
    for row in rows:
        infraction = _infraction(row)
        if policy.setdefault(normalise(infraction.name), infraction) != infraction:
            raise unreadable("policy.twice", row.line, name=infraction.name)
    return list(policy.values())


@cache
def default_policy() -> list[Infraction]:
    return read_policy(DEFAULT_POLICY.read_bytes())


def write_policy(policy: list[Infraction]) -> list[list[object]]:
    """The cells of a policy file, which can be edited and read again."""
    ladders = (", ".join(_SPELLINGS[level].split("|")[0] for level in each.ladder) for each in policy)
    # With a comma after it, a spreadsheet does not take rule 10.10 for the number 10.1.
    rules = ("".join(f"{rule}, " for rule in each.rules).strip() for each in policy)
    rows = ([each.name, each.english, next(rules), next(ladders)] for each in policy)
    return [["infraccion", "ingles", "reglas", "sanciones"], *map(list[object], rows)]
