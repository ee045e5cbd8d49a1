"""The schemas of the pages' HTML forms and query strings."""

from typing import Any, Final

from marshmallow import EXCLUDE, Schema, ValidationError, fields, pre_load, validate

from engine.model.terms import PLAYERS
from schemas.api.audiences import EXPORTED_VIEWS, LINK_VIEWS, ROLES
from schemas.cards.reader import NEWEST_EDITION
from schemas.files.labels import plain_label
from schemas.files.text import LONGEST_LINE, normalise, tidy
from schemas.log.bodies import APPEAL_OUTCOMES
from schemas.tournament.penalty_policy import LEVELS

# A step, then optionally a fact's place in it.
ADDRESS: Final = r"[0-9]{1,9}(\.[0-9]{1,6}){0,2}"
MOST_HOURS: Final = 24 * 366
MOST_TURNS_BEHIND: Final = 99
MOST_MINUTES: Final = 180
LONGEST_NOTE: Final = 2_000
LONGEST_ROUND: Final = 600
CLOCK_ACTIONS: Final = ("start", "pause", "set")
CARDS_SHOWN: Final = ("by_hand", "automatic", "guion")
RULED_AS: Final = ("legal", "illegal")


class _Line(fields.Str):
    """One line of text. A required one cannot be blank."""

    def _deserialize(self, *arguments: Any, **options: Any) -> str:
        text = tidy(super()._deserialize(*arguments, **options))
        if self.required and not normalise(text):
            raise ValidationError("blank")
        return text


class _Label(_Line):
    def _deserialize(self, *arguments: Any, **options: Any) -> str:
        return plain_label(super()._deserialize(*arguments, **options))


class Form(Schema):
    """The base of every form's schema. Unknown fields and empty ones are dropped."""

    class Meta:
        unknown = EXCLUDE

    @pre_load
    def _without_blanks(self, sent: dict[str, str], **_: Any) -> dict[str, str]:
        return {name: value for name, value in sent.items() if value}


class SearchForm(Form):
    tournament = _Line(validate=validate.Length(max=40))
    ronda = _Label(validate=validate.Length(max=100))
    mesa = _Label(validate=validate.Length(max=100))
    player = _Line(validate=validate.Length(max=100))
    card = _Line(validate=validate.Length(max=200))
    disputed = fields.Bool()
    before = fields.Int(validate=validate.Range(1, 2**53))


class StepForm(Form):
    at = fields.Str(load_default=None, validate=validate.Regexp(rf"{ADDRESS}\Z"))


def move_of(at: str) -> int:
    """The entry of the move that a place in the viewer, such as 12.3, belongs to."""
    return int(at.partition(".")[0])


def without_judges_part(at: str) -> str:
    """A step's address without its third number, which would tell that there is a finding or a dispute."""
    return ".".join(at.split(".")[:2])


class ViewForm(Form):
    view = fields.Str(required=True, validate=validate.OneOf(EXPORTED_VIEWS))


class LinkForm(StepForm):
    view = fields.Str(required=True, validate=validate.OneOf(LINK_VIEWS))
    hours = fields.Int(validate=validate.Range(1, MOST_HOURS))
    turns_behind = fields.Int(validate=validate.Range(0, MOST_TURNS_BEHIND))


class DelayForm(Form):
    turns_behind = fields.Int(required=True, validate=validate.Range(0, MOST_TURNS_BEHIND))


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
    ronda = _Label(validate=validate.Length(max=100))
    mesa = _Label(validate=validate.Length(max=100))
    seats = fields.Bool()
    readings = _Line(validate=validate.Length(max=1_000))


class InvitationForm(Form):
    role = fields.Str(required=True, validate=validate.OneOf(ROLES))


def _entry(**options: Any) -> fields.Int:
    return fields.Int(validate=validate.Range(0, 2**31), **options)


def _note(**options: Any) -> _Line:
    return _Line(validate=validate.Length(max=LONGEST_NOTE), **options)


def _level(**options: Any) -> fields.Str:
    return fields.Str(validate=validate.OneOf(LEVELS), **options)


class WordsForm(Form):
    q = _Line(validate=validate.Length(max=200))


class CallForm(Form):
    client_id = _Line(required=True, validate=validate.Length(max=100))
    a = _Line(validate=validate.Length(max=100))
    b = _Line(validate=validate.Length(max=100))
    ronda = _Label(validate=validate.Length(max=100))
    mesa = _Label(required=True, validate=validate.Length(max=100))


class DisputeForm(Form):
    noticed = _entry(required=True)
    happened = _entry()
    note = _note()
    client_id = _Line(validate=validate.Length(max=100))


class FromDisputeForm(Form):
    dispute = _entry()


class ScratchForm(Form):
    before = _entry()


class SeenForm(Form):
    """The last entry of the log when a dispute's page was drawn."""

    seen = _entry()


class HearingForm(Form):
    happened = _entry()
    noticed = _entry()
    note = _note()
    account_a = _note()
    account_b = _note()


class FindingForm(Form):
    entry = _entry(required=True)
    rule = _Line(required=True, validate=validate.Length(max=10))
    player = _Line(validate=validate.Length(max=10))
    client_id = _Line(validate=validate.Length(max=100))


class DismissalForm(FindingForm):
    reason = _note(load_default="")


class PositionForm(Form):
    after = _entry()
    asalto = fields.Int(required=True, validate=validate.Range(1, 99))
    position = fields.Str(required=True, validate=validate.Length(max=LONGEST_LINE // 2))


class ReasonForm(Form):
    reason = _note(required=True)


class RulingForm(ReasonForm):
    """A ruling.

    The fields that may be repeated are not here: they are checked as the lines and readings that they make.
    """

    after = _entry(required=True)
    note = _note()
    rules = _Line(validate=validate.Length(max=200))
    back = fields.Str(validate=validate.Regexp(r"[0-9]{1,9}( [AB])?\Z"))
    reshuffle = fields.Bool()
    typed = fields.Str(validate=validate.Length(max=LONGEST_LINE))
    entry = _entry(load_default=0)
    correction = fields.Str(validate=validate.OneOf(("replace", "insert_before", "remove")))
    line = _Line(validate=validate.Length(max=LONGEST_LINE))
    minutes = fields.Int(validate=validate.Range(1, MOST_MINUTES))
    result = fields.Str(validate=validate.Regexp(r"(asalto|partida) (A|B|draw)\Z"))
    infraction_a = _Line(data_key="infraction_A")
    infraction_b = _Line(data_key="infraction_B")
    level_a = _level(data_key="level_A")
    level_b = _level(data_key="level_B")


class AppealForm(Form):
    outcome = fields.Str(required=True, validate=validate.OneOf(APPEAL_OUTCOMES))


class PenaltyForm(ReasonForm):
    player = _Line(required=True, validate=validate.Length(max=100))
    infraction = _Line(required=True)
    level = _level(required=True)


class PrecedentForm(Form):
    title = _Line(required=True, validate=validate.Length(max=200))
    text = _note(required=True)
    reading = _Line(validate=validate.Length(max=100))


class ProofForm(Form):
    receipt = fields.Str(load_default="", validate=validate.Length(max=8_000))
    pledge = _Line(load_default="", validate=validate.Length(max=200))


class CaseForm(Form):
    asalto = fields.Int(validate=validate.Range(1, 9_999))
    dispute = _entry()
    expect = fields.Str(validate=validate.OneOf(RULED_AS))
    keep_names = fields.Bool()


class ErasureForm(Form):
    """What to erase: a seat's name, or one text of an entry. With `finish`, only what the files still hold."""

    finish = fields.Bool(load_default=False)
    seat = fields.Str(validate=validate.OneOf(PLAYERS))
    entry = _entry(load_default=0)
    key = _Line(load_default="", validate=validate.Length(max=64))


class CardsForm(Form):
    q = _Line(load_default="", validate=validate.Length(max=200))
    version = _entry()
    by_hand = fields.Bool(load_default=False)
    show = fields.Str(load_default="", validate=validate.OneOf(CARDS_SHOWN))
    page = _entry()
    # The version by which they are sorted: the one at which the review began.
    order = _entry()
    words = fields.Bool()


class RewordingForm(Form):
    card = _Line(load_default="", validate=validate.Length(max=200))
    ability = _entry(required=True)
    guion = _Line(load_default="", validate=validate.Length(max=LONGEST_LINE))
    version = _entry(required=True)


class GuionForm(Form):
    card = _Line(load_default="", validate=validate.Length(max=200))
    version = _entry()


class EditionForm(Form):
    edition = fields.Int(load_default=NEWEST_EDITION, validate=validate.Range(1, NEWEST_EDITION))
    version = _entry()


class PlayerForm(Form):
    name = _Line(validate=validate.Length(max=100))


class RoundForm(Form):
    ronda = _Label(load_default="", validate=validate.Length(max=100))


class ClockForm(RoundForm):
    action = fields.Str(required=True, validate=validate.OneOf(CLOCK_ACTIONS))
    minutes = fields.Int(validate=validate.Range(1, LONGEST_ROUND))


class ResultForm(Form):
    client_id = _Line(required=True, validate=validate.Length(max=100))
    after = _entry(required=True)
    line = _Line(load_default=None, validate=validate.Length(max=200))


class ExtraTimeForm(Form):
    client_id = _Line(required=True, validate=validate.Length(max=100))
    minutes = fields.Int(required=True, validate=validate.Range(1, MOST_MINUTES))


class SeatingForm(Form):
    mesa = _Label(load_default="", validate=validate.Length(max=100))
    a = _Line(load_default="", validate=validate.Length(max=100))
    b = _Line(load_default="", validate=validate.Length(max=100))
