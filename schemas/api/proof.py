"""Receipts, verification, the seeded deal and erasable notes."""

from marshmallow import INCLUDE, fields

from schemas.api.common import Answer, Sent, Text, about, many, names, one_of
from schemas.log.receipts import ReceiptSchema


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


class KeptReceipt(Sent):
    receipt = Text(2_000, required=True, **about("Its JSON, as text."))


class ReceiptCheck(Answer):
    finding = one_of(("holds", "forged", "other_match", "cut_short", "rewritten"), required=True)
    is_this_servers = fields.Bool(required=True)


class Shuffle(Answer):
    asalto = fields.Int(required=True)
    player = fields.Str(required=True)
    cards = names(required=True, **about("From the top."))


class SeededDeal(Answer):
    seed = fields.Str(required=True)
    coin = fields.Str(required=True)
    shuffles = many(Shuffle, required=True)
    holds = fields.Bool(required=True, **about("Whether the match was played with this deal."))


class Note(Answer):
    match = fields.Str(required=True)
    entry = fields.Int(required=True)
    field = fields.Str(required=True)
    text = fields.Str(required=True)


class Notes(Answer):
    notes = many(Note, required=True)
