"""A case's `#=` lines, read and written."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, Final, Literal

from engine.model.terms import Player
from schemas.files.quotes import quoted
from schemas.files.text import normalise, suggestion
from schemas.notation.lines.names import player_of
from schemas.words.errors import UnreadableError, excerpt, unreadable

MATCH_KEYS: Final = (
    *("score", "partida_winner", "coin", "asalto", "turn", "active", "phase", "winner", "reason", "waiting"),
    *("windows", "findings", "permitted", "doubtful"),
)
PLAYER_KEYS: Final = ("vida", "recursos", "mano", "tangible", "intangible", "sepultura", "tablero")
CARD_KEYS: Final = (
    *("area", "cadaver", "infectada", "damage", "agresor", "defensor", "vitalidad", "unidas", "recipiente"),
    *("contadores", "name"),
)
STRICT: Final = "#= strict"

_CLAIM = re.compile(
    r'(?:(?P<player>[ab])\s+(?:(?P<card>["“„][^"“”]+["”“]|«[^»]+»)\s*(?:\((?P<nth>[1-9][0-9]?)\)\s*)?)?)?'
    r"(?P<key>\w+)\s+(?P<value>\S.*)",
    re.IGNORECASE,
)
_RULE = r"[0-9]{1,2}\.[0-9]{1,2}"
_REFUSAL = re.compile(rf"(illegal|unreadable)(?: ({_RULE}(?:\|{_RULE})*))?(?: at (-[1-9][0-9]{{0,4}}))?")
_STRAIGHT_QUOTES = str.maketrans("“”«»", '""""')


@dataclass(frozen=True, slots=True)
class Subject:
    """Which value of the judge's view a claim is about. A card is its player's `nth` oldest standing one so named."""

    key: str
    player: Player | None = None
    card: str | None = None
    nth: int = 1


@dataclass(frozen=True, slots=True)
class Claim:
    """A `#=` line which says that its subject has this value."""

    line: int
    subject: Subject
    value: Any
    comment: str = ""


@dataclass(frozen=True, slots=True)
class ExpectedRefusal:
    """A `#=` line which says that line `refused` is refused, under one of `rules` if there are any."""

    line: int
    kind: Literal["illegal", "unreadable"]
    rules: tuple[str, ...]
    refused: int


@dataclass(slots=True)
class Expectations:
    """All that a case's `#=` lines say. In a `strict` case, a move changes nothing but what is claimed after it."""

    claims: list[Claim] = field(default_factory=list)
    refusal: ExpectedRefusal | None = None
    strict: bool = False


def _value(text: str) -> tuple[Any, str]:
    for spelling in (text, text.translate(_STRAIGHT_QUOTES)):
        try:
            value, end = json.JSONDecoder().raw_decode(spelling)
        except (ValueError, RecursionError):
            continue
        if text[end:].strip()[:1] in ("", "#") and text[:end].count("[") + text[:end].count("{") < 20:
            return value, text[end:].rstrip()
    raise unreadable("expected_value", text=excerpt(text))


def _claim(number: int, text: str) -> Claim:
    if not (parts := _CLAIM.fullmatch(text)):
        raise unreadable("expectation", text=excerpt(text))
    key, card = normalise(parts["key"]), parts["card"]
    keys = CARD_KEYS if card else PLAYER_KEYS if parts["player"] else MATCH_KEYS
    if key not in keys:
        hint = suggestion(key, dict(zip(keys, keys, strict=True)))
        raise unreadable("expected_key", key=excerpt(key), hint=hint, keys=", ".join(keys))
    player = player_of(parts["player"].lower()) if parts["player"] else None
    return Claim(
        number, Subject(key, player, card[1:-1] if card else None, int(parts["nth"] or 1)), *_value(parts["value"])
    )


def _refusal(number: int, parts: re.Match[str], lines: list[str]) -> ExpectedRefusal:
    written = [at for at, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#")]
    above, back = [at for at in written if at < number] or written, int(parts[3] or -1)
    if -back > len(above):
        raise unreadable("expected_line")
    rules = tuple(parts[2].split("|")) if parts[2] else ()
    return ExpectedRefusal(number, "illegal" if parts[1] == "illegal" else "unreadable", rules, above[back])


def read_expectations(source: str) -> Expectations:
    found, lines = Expectations(), source.split("\n")
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line.startswith("#="):
            continue
        text = line[2:].strip()
        bare = normalise(text.partition("#")[0])
        try:
            if bare == "strict":
                found.strict = True
            elif not (refusal := _REFUSAL.fullmatch(bare)):
                found.claims.append(_claim(number, text))
            elif found.refusal:
                raise unreadable("expected_two_refusals")
            else:
                found.refusal = _refusal(number, refusal, lines)
        except UnreadableError as error:
            error.locate(number)
            raise
    if found.refusal and (late := [each for each in found.claims if each.line > found.refusal.refused]):
        raise unreadable("expected_after_refusal", late[0].line)
    return found


def write_claim(subject: Subject, value: Any) -> str:
    card = subject.card and quoted(subject.card) + (f"({subject.nth})" if subject.nth > 1 else "")
    return " ".join(filter(None, ("#=", subject.player, card, subject.key, json.dumps(value, ensure_ascii=False))))


def write_refusal(kind: str, rules: tuple[str, ...] = (), back: int = -1) -> str:
    return " ".join(filter(None, ("#=", kind, "|".join(rules), f"at {back}" * (back != -1))))
