"""The kinds of field that the API's schemas share, and its one shape of error."""

import re
from collections.abc import Iterable
from typing import Any, Final

from marshmallow import INCLUDE, Schema, fields, post_load, validate

from schemas.cards.reader import NEWEST_EDITION
from schemas.files.labels import plain_label
from schemas.files.text import normalise, tidy
from schemas.notation.record import STRUCK_WORDS
from schemas.words.errors import UnreadableError
from schemas.words.phrases import phrase

LAST_ENTRY: Final = 2**31 - 1
_NOT_TEXT: Final = re.compile("[\ud800-\udfff]")


def about(description: str) -> dict[str, Any]:
    """The options that give a field its description in the OpenAPI document."""
    return {"metadata": {"description": description}}


def edition(**options: Any) -> fields.Field[int]:
    """A field for the number of an edition of the card language."""
    return whole(1, NEWEST_EDITION, **options)


def one_of(values: Iterable[str], **options: Any) -> fields.Str:
    return fields.Str(validate=validate.OneOf(tuple(values)), **options)


class _Whole(fields.Int):
    """An integer field that also takes 4.0, as JSON Schema does."""

    def _deserialize(self, value: Any, *arguments: Any, **options: Any) -> int:
        number = int(value) if isinstance(value, float) and value.is_integer() else value
        return super()._deserialize(number, *arguments, **options)


def whole(least: int, most: int, **options: Any) -> fields.Int:
    return _Whole(strict=True, validate=validate.Range(least, most), **options)


def names(**options: Any) -> fields.List[str]:
    """A field for a list of strings."""
    return fields.List(fields.Str(), **options)


def many(schema: type[Schema], **options: Any) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), **options)


class Flag(fields.Bool):
    """A boolean field that takes only JSON's true or false, and not 1 or "yes"."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class Text(fields.Str):
    """A string field of limited length. It refuses lone surrogates, which JSON can carry and UTF-8 cannot."""

    def __init__(self, longest: int, **options: Any) -> None:
        shortest = 1 if options.get("required") else None
        super().__init__(validate=validate.Length(shortest, longest), **options)

    def _deserialize(self, *arguments: Any, **options: Any) -> str:
        text = super()._deserialize(*arguments, **options)
        if _NOT_TEXT.search(text):
            raise self.make_error("invalid_utf8")
        return text


class Words(Text):
    """Text that will be shown on one line."""


class Label(Words):
    """What a round or a table is called."""


class Sent(Schema):
    """The base of every request's schema. It tidies the request's `Words`, and refuses a required one that is blank."""

    @post_load
    def _tidy(self, sent: dict[str, Any], **_: Any) -> dict[str, Any]:
        for name, field in self.fields.items():
            if isinstance(field, Words) and name in sent:
                sent[name] = plain_label(tidy(sent[name])) if isinstance(field, Label) else tidy(sent[name])
                if field.required and not normalise(sent[name]):
                    raise UnreadableError(phrase("live.blank", name=name))
        return sent


class Answer(Schema):
    """The base of every answer's schema. A later release may add fields to any answer."""

    class Meta:
        unknown = INCLUDE


def which_table() -> Text:
    return Text(100, **about("The answer to `which_table`: a match's id, or `+` for a new one."))


class RecordedLine(Answer):
    entry = fields.Int(required=True)
    line = fields.Str(required=True, **about("In the notation. What the reader may not know is written as …"))
    struck = one_of(STRUCK_WORDS, **about("Given when the line was taken out of the record."))
    replayed = fields.Bool(**about("In `missed`: given for an earlier move that a correction played again."))


class Problem(Answer):
    entry = fields.Int(required=True)
    line = fields.Str(required=True)
    kind = one_of(
        ("impossible", "unclear", "no_effect", "illegal"),
        required=True,
        **about("An illegal move is kept, as a finding, and only judges are told. Any other stops the correction."),
    )
    message = fields.Str(required=True)
    meanings = names(required=True)
    is_new = fields.Bool(required=True, **about("Whether the line is one that the correction gives."))


class ErrorDetail(Answer):
    kind = fields.Str(required=True, **about("A word for programs, such as invalid, illegal or stale."))
    message = fields.Str(required=True, **about("For people, in the language of Accept-Language or ?lang="))
    invalid = fields.Dict(**about("What is wrong with each field that does not fit the schema."))
    rule = fields.Str(**about("The rule that an illegal move breaks."))
    meanings = names(**about("A line for each thing that an unclear one could mean."))
    problems = many(Problem, **about("The moves that a correction would break."))
    tables = names(**about("With `which_table`: the ids of the matches that could be meant."))
    position = fields.Int(**about("With a stale request: where the match is now."))
    missed = many(RecordedLine, **about("With a stale request: what was recorded since its position."))


class Refusal(Answer):
    error = fields.Nested(ErrorDetail, required=True)
