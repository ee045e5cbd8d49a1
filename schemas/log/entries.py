"""Entries of the log: their shape, their hash, and the JSON form of their facts."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from hashlib import sha256
from operator import attrgetter
from typing import Any, Final, Literal, get_args

import orjson
from marshmallow import Schema, validate
from marshmallow import fields as wire

from engine import facts
from engine.facts import Fact
from engine.model.rulebook import READINGS
from engine.model.terms import PLAYERS
from schemas.cards.reader import NEWEST_EDITION
from schemas.log.upgrades import UPGRADES, upgraded
from schemas.notation.record import STRUCK_WORDS

ENTRY_VERSION: Final = 1 + len(UPGRADES)

# "settle" is what goes without saying at the end of a record.
EntryKind = Literal[
    "start",
    "move",
    "settle",
    "strike",
    "card",
    "proposal",
    "rejection",
    "preference",
    "dispute",
    "hearing",
    "ruling",
    "dismissal",
]
POSITION_KINDS: Final = ("start", "move", "settle", "strike")

# Which windows a seat passes without being asked.
AutoPass = Literal["never", "except_agresion", "always"]
AUTO_PASS: Final[tuple[AutoPass, ...]] = get_args(AutoPass)
# In the order in which they are applied. "minutes", of extra time, is the one that leaves the position alone.
REMEDIES: Final = ("rewind", "correction", "reopen", "readings", "fix", "result", "minutes")
APPEAL_OUTCOMES: Final = ("upheld", "amended", "overturned")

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
class Entry:
    """One thing that somebody did, with the facts that it caused."""

    match: str
    seq: int
    after: int | None
    replaces: int | None
    client_id: str | None
    kind: EntryKind
    version: int
    body: dict[str, Any]
    facts: list[Fact]
    author: str
    at: str
    nonce: str
    previous: str | None
    hash: str = ""

    def hashed_fields(self) -> dict[str, Any]:
        """Of a new entry. One that was read may have been upgraded, so its hash is checked on what is stored."""
        values = dict(zip(_HASHED, _HASHED_VALUES(self), strict=True))
        values["facts"] = dump_facts(self.facts)
        return values


_HASHED: Final = tuple(each.name for each in fields(Entry) if each.name != "hash")
_HASHED_VALUES: Final = attrgetter(*_HASHED)


def hash_of(hashed_fields: dict[str, Any]) -> str:
    return sha256(orjson.dumps(hashed_fields, option=orjson.OPT_SORT_KEYS)).hexdigest()


def as_row(entry: dict[str, Any]) -> dict[str, Any]:
    """Takes it as JSON values."""
    body = orjson.dumps(entry["body"], option=orjson.OPT_SORT_KEYS).decode()
    return entry | {"body": body, "facts": orjson.dumps(entry["facts"]).decode()}


def load_entry(raw: dict[str, Any]) -> Entry:
    """Upgraded to today's shape. Its `version` and `hash` stay those that it was stored with."""
    entry = Entry(**raw)
    entry.body, rows = upgraded(raw)
    entry.facts = load_facts(rows)
    return entry


def _digest_field(**options: Any) -> wire.Str:
    return wire.Str(validate=validate.Regexp(r"[0-9a-f]{64}\Z"), **options)


class _ListSchema(Schema):
    tangible = wire.List(wire.Str(), required=True)
    intangible = wire.List(wire.Str(), required=True)
    apoyo = wire.List(wire.Str(), required=True)


_ReadingsSchema = Schema.from_dict(
    {name: wire.Str(required=True, validate=validate.OneOf(values)) for name, values in READINGS.items()}
)


class _BodySchema(Schema):
    """An entry that has a client id also has the digest of its `request`, to tell a retry from a reused id."""

    request = _digest_field()


def _player_field() -> wire.Str:
    return wire.Str(required=True, validate=validate.OneOf(PLAYERS))


class StartSchema(Schema):
    """What a match is played with. Cards and free text are pinned by their digests."""

    engine = wire.Int(strict=True, required=True)
    language = wire.Int(strict=True, required=True, validate=validate.Range(1, NEWEST_EDITION))
    cards = _digest_field(required=True)
    lists = wire.Dict(wire.Str(validate=validate.OneOf(PLAYERS)), wire.Nested(_ListSchema), required=True)
    readings = wire.Nested(_ReadingsSchema, required=True)
    seed = wire.Str(required=True, allow_none=True)
    seated = wire.Bool()
    position = wire.List(wire.Tuple((wire.Str(), wire.Str())), required=True)
    headers = wire.List(wire.Tuple((wire.Str(), _digest_field())), required=True)
    note = _digest_field()


class MoveSchema(_BodySchema):
    """`line` is the move in the notation, and `cards` the ids that its names meant."""

    line = wire.Str(required=True)
    cards = wire.List(wire.Int(strict=True), required=True)
    implied = wire.Int(strict=True, required=True, validate=validate.Range(min=0))
    proposal = wire.Int(strict=True)
    ruled = wire.Bool()
    note = _digest_field()


class _StruckSchema(Schema):
    how = wire.Str(required=True, validate=validate.OneOf(STRUCK_WORDS))
    line = wire.Str(required=True)


class StrikeSchema(_BodySchema):
    """The lines that were recorded at this point, and taken out."""

    lines = wire.List(wire.Nested(_StruckSchema), required=True)
    ruled = wire.Bool()


class AddedCardSchema(_BodySchema):
    card = wire.Dict(wire.Str(), required=True)


class ProposalSchema(_BodySchema):
    """Effects by hand that wait for the other seat's consent."""

    player = _player_field()
    line = wire.Str(required=True)


class RejectionSchema(_BodySchema):
    player = _player_field()
    proposal = wire.Int(strict=True, required=True)


class PreferenceSchema(_BodySchema):
    player = _player_field()
    auto_pass = wire.Str(required=True, validate=validate.OneOf(AUTO_PASS))


class DisputeSchema(_BodySchema):
    """`noticed` is the entry of the move at which it was raised. `note` is private."""

    noticed = wire.Int(strict=True, required=True)
    happened = wire.Int(strict=True)
    called_by = wire.Str(validate=validate.OneOf(("table", *PLAYERS)))
    note = _digest_field()


class HearingSchema(_BodySchema):
    """What a judge has learned of a dispute since. Each field replaces the one before it."""

    dispute = wire.Int(strict=True, required=True)
    happened = wire.Int(strict=True)
    noticed = wire.Int(strict=True)
    note = _digest_field()
    account_a = _digest_field()
    account_b = _digest_field()


class _AppealSchema(Schema):
    outcome = wire.Str(required=True, validate=validate.OneOf(APPEAL_OUTCOMES))
    fallen_remedies = wire.List(wire.Str(), required=True)
    fallen_penalties = wire.List(wire.Str(), required=True)


class RulingSchema(_BodySchema):
    """`dispute` is the entry that it closes. `reason` is public. `found` is the position before its remedies."""

    dispute = wire.Int(strict=True, required=True)
    reason = _digest_field(required=True)
    # Their name, since an account does not go with a log to another installation.
    judge = _digest_field()
    note = _digest_field()
    found = wire.Int(strict=True)
    rules = wire.List(wire.Str())
    cards = wire.List(wire.Str())
    remedies = wire.Dict(wire.Str(validate=validate.OneOf(REMEDIES)))
    penalties = wire.List(wire.Dict(wire.Str(), wire.Str()))
    appeal = wire.Nested(_AppealSchema)


class DismissalSchema(_BodySchema):
    """Of a finding of `entry`. With no `reason`, it takes a dismissal back. Only judges see it."""

    entry = wire.Int(strict=True, required=True, validate=validate.Range(min=0))
    player = _player_field()
    rule = wire.Str(required=True)
    reason = _digest_field()
    judge = _digest_field()


BODY_SCHEMAS: Final[dict[EntryKind, Schema]] = {
    "start": StartSchema(),
    "move": MoveSchema(),
    "settle": _BodySchema(),
    "strike": StrikeSchema(),
    "card": AddedCardSchema(),
    "proposal": ProposalSchema(),
    "rejection": RejectionSchema(),
    "preference": PreferenceSchema(),
    "dispute": DisputeSchema(),
    "hearing": HearingSchema(),
    "ruling": RulingSchema(),
    "dismissal": DismissalSchema(),
}
