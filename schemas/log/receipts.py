"""A receipt, as a player keeps it. docs/log.md describes the format."""

import json
import re
from dataclasses import asdict, dataclass

from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate

from schemas.files.mappings import load_json
from schemas.log.entries import canonical
from schemas.words.errors import UnreadableError, unreadable


@dataclass(frozen=True, slots=True)
class Receipt:
    match: str
    entry: int
    hash: str
    seed_hash: str | None
    key: str
    signature: str

    @property
    def message(self) -> bytes:
        """What is signed."""
        signed = {"match": self.match, "entry": self.entry, "hash": self.hash, "seed_hash": self.seed_hash}
        return f"acta receipt 1\n{canonical(signed)}".encode()

    def __str__(self) -> str:
        return json.dumps(asdict(self))


def _hex(digits: int, or_null: bool = False) -> fields.Str:
    return fields.Str(required=True, allow_none=or_null, validate=validate.Regexp(rf"[0-9a-f]{{{digits}}}\Z"))


class ReceiptSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    match = fields.Str(required=True, validate=validate.Regexp(r"[0-9a-z]{1,40}\Z"))
    entry = fields.Int(strict=True, required=True, validate=validate.Range(0, 2**31))
    hash = _hex(64)
    seed_hash = _hex(64, or_null=True)
    key = _hex(64)
    signature = _hex(128)


def read_receipts(text: str) -> list[Receipt]:
    """Reads one receipt or several, even as a chat has wrapped or curled them, and with words around them."""
    bare = re.sub(r"\s", "", re.sub("[“”]", '"', text))
    try:
        receipts = [Receipt(**ReceiptSchema().load(load_json(each))) for each in re.findall(r"\{[^{}]*\}", bare)]
    except (UnreadableError, ValidationError):
        receipts = []
    if not receipts:
        raise unreadable("not_a_receipt")
    return receipts
