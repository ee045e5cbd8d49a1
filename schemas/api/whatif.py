"""What-if questions, which change nothing, and the precedents that may follow from them."""

from marshmallow import fields, validate

from schemas.api.common import LAST_ENTRY, Answer, Sent, Text, Words, about, many, names, one_of, whole
from schemas.api.forms import LONGEST_NOTE
from schemas.api.judging import Mark, Readings
from schemas.api.matches import Match
from schemas.files.text import LONGEST_LINE


class FromStep(Sent):
    step = fields.Int(validate=validate.Range(0, LAST_ENTRY), load_default=0, **about("The entry of the first move."))


class Marks(Answer):
    marks = many(Mark, required=True)


class Question(Sent):
    readings = fields.Nested(Readings, required=True)
    start = whole(0, LAST_ENTRY, load_default=0, **about("The move from which they hold."))


class Difference(Answer):
    what = fields.Str(required=True)
    recorded = fields.Str(required=True)
    other = fields.Str(required=True)


class ComparedMove(Answer):
    move = fields.Int(required=True)
    line = fields.Str(required=True)
    differences = many(Difference, required=True)


class Stop(Answer):
    move = fields.Int(required=True)
    line = fields.Str(required=True)
    kind = one_of(("illegal", "impossible", "unclear"), required=True)
    rule = fields.Str(required=True, allow_none=True)
    message = fields.Str(required=True)


class Comparison(Answer):
    moves = many(ComparedMove, required=True)
    stops = fields.Nested(Stop, required=True, allow_none=True, **about("The first move that could not have followed."))


class Trial(Sent):
    lines = fields.List(Text(LONGEST_LINE), required=True, validate=validate.Length(max=200))
    before = whole(1, LAST_ENTRY, **about("They are tried in place of this entry. By default, at the end."))
    readings = fields.Nested(Readings)


class Breach(Answer):
    rule = fields.Str(required=True)
    message = fields.Str(required=True)


class Verdict(Answer):
    broken = many(Breach, required=True, **about("None if the line is legal."))
    rules = names(required=True, **about("Those by which it was played."))
    played = fields.Bool(required=True, **about("False for one that is impossible, which is then the last."))


class Tried(Answer):
    verdicts = many(Verdict, required=True)
    state = fields.Dict(required=True)
    drawing = fields.Dict()


class Undoing(Answer):
    move = fields.Int(required=True)
    line = fields.Str(required=True)
    tasks = names(required=True)


class Plan(Answer):
    moves = many(Undoing, required=True, **about("The latest first."))
    learned = fields.Dict(fields.Str(), names(), required=True)
    can_reshuffle = fields.Bool(required=True)


class ImpactQuery(Sent):
    readings = fields.Nested(Readings, required=True)
    after = whole(0, 2**53, load_default=0, **about("The `rest` of the answer before."))


class Differing(Answer):
    match = fields.Nested(Match, required=True)
    move = fields.Int(required=True)
    what = one_of(("legality", "result"), required=True)


class Impact(Answer):
    differing = many(Differing, required=True)
    done = fields.Int(required=True)
    total = fields.Int(required=True)
    rest = fields.Int(required=True, allow_none=True, **about("Ask again with this as `after`, until it is null."))


class NewPrecedent(Sent):
    title = Words(200, required=True)
    text = Words(LONGEST_NOTE, **about("By default, the ruling's public reason."))
    readings = fields.Nested(Readings, **about("For the tournament's matches that start later."))


class PrecedentSearch(Sent):
    q = Words(200, load_default="")


class Precedent(Answer):
    id = fields.Str(required=True)
    title = fields.Str(required=True)
    text = fields.Str(required=True)
    rules = names(required=True)
    cards = names(required=True)
    readings = fields.Dict(fields.Str(), fields.Str(), required=True)
    published_at = fields.Str(required=True)


class Precedents(Answer):
    precedents = many(Precedent, required=True)
