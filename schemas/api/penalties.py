"""Penalties, their policy, and reports."""

from marshmallow import fields

from schemas.api.common import Answer, Sent, Text, Words, about, many, names, one_of
from schemas.api.forms import LONGEST_NOTE
from schemas.api.play import LONGEST_CLIENT_ID
from schemas.tournament.penalty_policy import LEVELS


class Infraction(Answer):
    name = fields.Str(required=True)
    english = fields.Str(required=True)
    rules = names(required=True)
    ladder = names(required=True, **about("The penalty that is suggested the first time, the second, and so on."))


class Policy(Answer):
    infractions = many(Infraction, required=True)
    is_default = fields.Bool(required=True, **about("The default is unofficial."))


class NewPolicy(Sent):
    file = Text(15_000, required=True, **about("The text of a policy file."))


class Suggestion(Answer):
    infraction = fields.Str(required=True, attribute="infraction.name")
    earlier_times = fields.Int(required=True)
    level = one_of(LEVELS, required=True)


class NewPenalty(Sent):
    player = Words(100, required=True, **about("A name. One that the tournament does not know is added to it."))
    infraction = Words(100, required=True)
    level = one_of(LEVELS, required=True)
    reason = Words(LONGEST_NOTE, required=True)
    client_id = Text(LONGEST_CLIENT_ID, **about("Sent again with the same one, the penalty is given once."))


class Lifting(Sent):
    reason = Words(LONGEST_NOTE, required=True)


class Penalty(Answer):
    id = fields.Str(required=True)
    player = fields.Str(required=True, attribute="player_name")
    match = fields.Str(required=True, allow_none=True)
    dispute = fields.Int(required=True, allow_none=True)
    infraction = fields.Str(required=True)
    level = one_of(LEVELS, required=True)
    reason = fields.Str(required=True)
    judge = fields.Str(required=True)
    given_at = fields.Str(required=True)
    lifted_at = fields.Str(required=True, allow_none=True)
    lifted_because = fields.Str(required=True, allow_none=True)


class Penalties(Answer):
    penalties = many(Penalty, required=True)


class Report(Sent):
    of = one_of(("penalties", "results"), required=True)
    form = one_of(("csv", "xlsx"), data_key="format", load_default="csv")
