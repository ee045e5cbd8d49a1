"""Receipts and verdicts in the API."""

from marshmallow import INCLUDE, fields

from schemas.api.common import Answer, about, many, one_of
from schemas.receipts import ReceiptSchema


class Key(Answer):
    key = fields.Str(required=True, **about("Ed25519, in hex."))


class SignedReceipt(ReceiptSchema):
    class Meta:
        unknown = INCLUDE


class AsaltoReceipt(Answer):
    asalto = fields.Int(required=True)
    receipt = fields.Nested(SignedReceipt, required=True)


class Receipts(Answer):
    asaltos = many(AsaltoReceipt, required=True)
    latest = fields.Nested(SignedReceipt, required=True)


class Verification(Answer):
    result = one_of(("intact", "altered", "differs"), required=True)
    entry = fields.Int(required=True, allow_none=True, **about("The first that fails."))
    message = fields.Str(required=True)
