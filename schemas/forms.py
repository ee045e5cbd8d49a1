"""What a browser may send."""

from marshmallow import EXCLUDE, Schema, fields, validate


class ListQuerySchema(Schema):
    class Meta:
        unknown = EXCLUDE

    before = fields.Int(validate=validate.Range(1, 2**53))
