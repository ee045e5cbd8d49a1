"""Entries of the log: their shape, their hash, and the JSON form of their facts."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from hashlib import sha256
from operator import attrgetter
from typing import Any, Final, Generic, TypeGuard

import orjson
from typing_extensions import TypeVar

from engine import facts
from engine.facts import Fact
from schemas.log.bodies import Body, MoveBody, SettleBody, StrikeBody, dump_body, load_body
from schemas.log.upgrades import UPGRADES, upgraded

ENTRY_VERSION: Final = 1 + len(UPGRADES)

B = TypeVar("B", bound=Body, default=Body, covariant=True)

FACT_TYPES: Final[dict[str, type[Fact]]] = {
    name: kind
    for name, kind in vars(facts).items()
    if isinstance(kind, type) and kind is not Fact and issubclass(kind, Fact)
}
_VALUES: Final[dict[type[Fact], Callable[[Fact], tuple[Any, ...]]]] = {
    kind: attrgetter("__class__.__name__", *(each.name for each in fields(kind))) for kind in FACT_TYPES.values()
}
_TEXTS: Final = ("note", "reason", "account_a", "account_b", "judge")
_CANONICAL: Final = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def canonical(value: object) -> str:
    """RFC 8785 JSON, for values with ASCII keys and no fractions, which is all that the log holds."""
    return _CANONICAL.encode(value)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def text_digest(salt: str, text: str) -> str:
    return sha256(f"{salt}|{text}".encode(errors="surrogatepass")).hexdigest()


def text_fields(body: dict[str, Any]) -> list[tuple[str, str]]:
    """The free text that a body refers to: each field or header, with its digest."""
    headers = body.get("headers")
    pairs = [*(headers if isinstance(headers, list) else ()), *([name, body[name]] for name in _TEXTS if name in body)]
    return [(each[0], each[1]) for each in pairs if isinstance(each, list | tuple) and len(each) == 2]


def text_digests(body: dict[str, Any]) -> list[str]:
    return [str(key) for _, key in text_fields(body)]


def dump_facts(happened: Iterable[Fact]) -> list[tuple[Any, ...]]:
    return [_VALUES[type(fact)](fact) for fact in happened]


def load_facts(rows: Iterable[list[Any]]) -> list[Fact]:
    return [FACT_TYPES[row[0]](*row[1:]) for row in rows]


@dataclass(slots=True)
class Entry(Generic[B]):
    """One thing that somebody did, with the facts that it caused."""

    match: str
    seq: int
    after: int | None
    replaces: int | None
    client_id: str | None
    version: int
    body: B
    facts: list[Fact]
    author: str
    at: str
    nonce: str
    previous: str | None
    hash: str = ""

    @property
    def line(self) -> str:
        """Its move as text. Empty if it is no move."""
        return self.body.line if isinstance(self.body, MoveBody) else ""

    @property
    def implied(self) -> int:
        """How many of its first facts went without saying."""
        if isinstance(self.body, MoveBody):
            return self.body.implied
        return len(self.facts) if isinstance(self.body, SettleBody) else 0

    @property
    def is_ruled(self) -> bool:
        """Whether a ruling or a precedent made it."""
        return isinstance(self.body, MoveBody | StrikeBody) and self.body.ruled

    def hashed_fields(self) -> dict[str, Any]:
        """A new entry as JSON values. One that was read may have been upgraded, so its hash is of what is stored."""
        values = dict(zip(_HASHED, _HASHED_VALUES(self), strict=True))
        values.update(kind=self.body.kind, body=dump_body(self.body), facts=dump_facts(self.facts))
        return values


def is_of_kind(entry: Entry, kind: type[B]) -> TypeGuard[Entry[B]]:
    return type(entry.body) is kind


def of_kind(entries: Iterable[Entry], kind: type[B]) -> Iterator[Entry[B]]:
    return (entry for entry in entries if is_of_kind(entry, kind))


_HASHED: Final = tuple(each.name for each in fields(Entry) if each.name != "hash")
_HASHED_VALUES: Final = attrgetter(*_HASHED)


def hash_of(hashed_fields: dict[str, Any]) -> str:
    return sha256(orjson.dumps(hashed_fields, option=orjson.OPT_SORT_KEYS)).hexdigest()


def as_row(entry: dict[str, Any]) -> dict[str, Any]:
    """An entry's JSON values as the row that stores them."""
    body = orjson.dumps(entry["body"], option=orjson.OPT_SORT_KEYS).decode()
    return entry | {"body": body, "facts": orjson.dumps(entry["facts"]).decode()}


def load_entry(raw: dict[str, Any]) -> Entry:
    """An entry from its JSON values, upgraded to today's shape. It keeps its stored `version` and `hash`."""
    values, (body, rows) = dict(raw), upgraded(raw)
    values.update(body=load_body(values.pop("kind"), body), facts=load_facts(rows))
    return Entry(**values)


def facts_in(entries: Iterable[Entry]) -> list[Fact]:
    return [fact for entry in entries for fact in entry.facts]
