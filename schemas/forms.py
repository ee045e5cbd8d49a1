"""What a browser may send."""

from typing import Any, Final

from marshmallow import EXCLUDE, Schema, ValidationError, fields, pre_load, validate

from schemas.audiences import EXPORTED_VIEWS, LINK_VIEWS, ROLES
from schemas.text import fold, tidy

# A step, then optionally a fact's place in it.
ADDRESS: Final = r"[0-9]{1,9}(\.[0-9]{1,6}){0,2}"
MOST_HOURS: Final = 24 * 366
MOST_TURNS_BEHIND: Final = 99
LONGEST_NOTE: Final = 2_000


class _Line(fields.Str):
    """One line of text. A required one cannot be blank."""

    def _deserialize(self, *arguments: Any, **options: Any) -> str:
        text = tidy(super()._deserialize(*arguments, **options))
        if self.required and not fold(text):
            raise ValidationError("blank")
        return text


class Form(Schema):
    class Meta:
        unknown = EXCLUDE

    @pre_load
    def _without_blanks(self, sent: dict[str, str], **_: Any) -> dict[str, str]:
        return {name: value for name, value in sent.items() if value}


class SearchForm(Form):
    tournament = _Line(validate=validate.Length(max=40))
    ronda = _Line(validate=validate.Length(max=100))
    mesa = _Line(validate=validate.Length(max=100))
    player = _Line(validate=validate.Length(max=100))
    card = _Line(validate=validate.Length(max=200))
    disputed = fields.Bool()
    before = fields.Int(validate=validate.Range(1, 2**53))


class StepForm(Form):
    at = fields.Str(load_default=None, validate=validate.Regexp(rf"{ADDRESS}\Z"))


def without_judges_part(at: str) -> str:
    """The third number of an address is a finding's or a dispute's, and would tell that there is one."""
    return ".".join(at.split(".")[:2])


class ViewForm(Form):
    view = fields.Str(required=True, validate=validate.OneOf(EXPORTED_VIEWS))


class LinkForm(StepForm):
    view = fields.Str(required=True, validate=validate.OneOf(LINK_VIEWS))
    hours = fields.Int(validate=validate.Range(1, MOST_HOURS))
    turns_behind = fields.Int(validate=validate.Range(0, MOST_TURNS_BEHIND))


class CredentialsForm(Form):
    name = _Line(required=True, validate=validate.Length(max=60))
    password = fields.Str(required=True, validate=validate.Length(max=200))


class NewPasswordForm(Form):
    password = fields.Str(required=True, validate=validate.Length(max=200))
    new_password = fields.Str(required=True, validate=validate.Length(max=200))


class TournamentForm(Form):
    name = _Line(required=True, validate=validate.Length(max=100))


class TokenForm(Form):
    label = _Line(required=True, validate=validate.Length(max=60))


class NewMatchForm(Form):
    client_id = _Line(required=True, validate=validate.Length(max=100))
    a = _Line(validate=validate.Length(max=100))
    b = _Line(validate=validate.Length(max=100))
    ronda = _Line(validate=validate.Length(max=100))
    mesa = _Line(validate=validate.Length(max=100))
    seats = fields.Bool()
    readings = _Line(validate=validate.Length(max=1_000))


class InvitationForm(Form):
    role = fields.Str(required=True, validate=validate.OneOf(ROLES))


class DisputeForm(Form):
    noticed = fields.Int(required=True, validate=validate.Range(0, 2**31))
    note = _Line(validate=validate.Length(max=LONGEST_NOTE))


class RulingForm(Form):
    reason = _Line(required=True, validate=validate.Length(max=LONGEST_NOTE))
