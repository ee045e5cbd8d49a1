"""Disputes, their evidence, rulings and appeals."""

from marshmallow import fields, validate

from engine.model.rulebook import READINGS
from engine.model.terms import PLAYERS
from schemas.api.common import (
    LAST_ENTRY,
    Answer,
    Flag,
    Label,
    Sent,
    Text,
    Words,
    about,
    many,
    names,
    one_of,
    which_table,
    whole,
)
from schemas.api.findings import Finding
from schemas.api.forms import LONGEST_NOTE, MOST_MINUTES
from schemas.api.penalties import Penalty, Suggestion
from schemas.api.play import LONGEST_CLIENT_ID, MOST_CHANGES, Change, Once
from schemas.files.text import LONGEST_LINE
from schemas.log.bodies import APPEAL_OUTCOMES, REMEDIES
from schemas.tournament.penalty_policy import LEVELS

Readings = Sent.from_dict({name: one_of(values) for name, values in READINGS.items()}, name="Readings")


class NewDispute(Sent):
    noticed = whole(0, LAST_ENTRY, required=True, **about("The entry of a move, or 0 for the start."))
    happened = whole(0, LAST_ENTRY, **about("By default, where it was noticed."))
    note = Words(LONGEST_NOTE, **about("For judges only."))
    client_id = Text(LONGEST_CLIENT_ID)


class Hearing(Sent):
    happened = whole(0, LAST_ENTRY)
    noticed = whole(0, LAST_ENTRY)
    note = Words(LONGEST_NOTE)
    account_a = Words(LONGEST_NOTE, **about("What player A says."))
    account_b = Words(LONGEST_NOTE)


class NewCall(Once):
    ronda = Label(100)
    mesa = Label(100, required=True)
    a = Words(100)
    b = Words(100)
    table = which_table()


class Rewind(Sent):
    before = whole(1, LAST_ENTRY, required=True, **about("The first move that is taken back."))
    reshuffle = Flag()


class Reopening(Sent):
    move = whole(0, LAST_ENTRY, required=True, **about("The move in whose step the window opened."))
    player = one_of(PLAYERS, required=True)
    reshuffle = Flag()


class Result(Sent):
    of = one_of(("asalto", "partida"), required=True)
    winner = one_of((*PLAYERS, "draw"), required=True)


class Remedies(Sent):
    """A ruling's remedies, which are applied in the order of these fields."""

    rewind = fields.Nested(Rewind)
    correction = many(Change, validate=validate.Length(1, MOST_CHANGES))
    reopen = fields.Nested(Reopening)
    readings = fields.Nested(Readings, **about("For this match, from here on."))
    fix = fields.List(Text(LONGEST_LINE), validate=validate.Length(1, 50), **about("`Juez`, `aplica` or gap lines."))
    result = fields.Nested(Result)
    minutes = whole(1, MOST_MINUTES, **about("Extra time."))


class Sanction(Sent):
    player = one_of(PLAYERS, required=True)
    infraction = Words(100, required=True, **about("Its name in the tournament's policy."))
    level = one_of(LEVELS, required=True)


class NewRuling(Sent):
    reason = Words(LONGEST_NOTE, required=True, **about("Public."))
    note = Words(LONGEST_NOTE, **about("For judges only."))
    rules = fields.List(Text(10), validate=validate.Length(max=80))
    remedies = fields.Nested(Remedies)
    penalties = many(Sanction, validate=validate.Length(max=10))
    after = whole(0, LAST_ENTRY, **about("The position that the judge saw. Only a remedy that moves it can be stale."))
    client_id = Text(LONGEST_CLIENT_ID)


class NewAppeal(NewRuling):
    outcome = one_of(APPEAL_OUTCOMES, required=True)
    fallen_remedies = fields.List(one_of(REMEDIES), validate=validate.Length(max=len(REMEDIES)))
    fallen_penalties = fields.List(Text(20), validate=validate.Length(max=10))


class Ruling(Answer):
    id = fields.Int(required=True, attribute="seq")
    reason = fields.Str(required=True)
    note = fields.Str(required=True)
    judge = fields.Str(required=True)
    at = fields.Str(required=True)
    rules = names(required=True)
    remedies = fields.Dict(required=True)
    penalties = fields.List(fields.Dict(), required=True)
    outcome = fields.Str(required=True, **about("Empty but on appeal."))
    fallen_remedies = names(required=True)
    fallen_penalties = names(required=True)


class Dispute(Answer):
    id = fields.Int(required=True, attribute="seq")
    happened = fields.Int(required=True)
    noticed = fields.Int(required=True)
    note = fields.Str(required=True)
    called_by = fields.Str(required=True, **about("table, A or B if they called a judge; otherwise empty."))
    opened_at = fields.Str(required=True)
    accounts = fields.Dict(fields.Str(), fields.Str(), required=True)
    rulings = many(Ruling, required=True, **about("None while it is open, then the ruling, then that on appeal."))


class Disputes(Answer):
    disputes = many(Dispute, required=True)


class Call(Answer):
    match = fields.Str(required=True, attribute="match.id")
    dispute = fields.Int(required=True)
    ronda = fields.Str(required=True, attribute="match.ronda")
    mesa = fields.Str(required=True, attribute="match.mesa")
    names = fields.Dict(fields.Str(), fields.Str(), required=True, attribute="match.names")
    called_by = fields.Str(required=True)
    opened_at = fields.Str(required=True)


class Calls(Answer):
    calls = many(Call, required=True)
    now = fields.Str(required=True, **about("The server's time, to tell how long each has waited."))


class OpenedCall(Answer):
    match = fields.Str(required=True)
    dispute = fields.Int(required=True)


class Mark(Answer):
    move = fields.Int(required=True, attribute="number")
    reading = fields.Str(required=True)
    value = fields.Str(required=True, **about("The value under which the step would have gone otherwise."))
    start = fields.Int(required=True, **about("The move from which to compare."))


class EarlierRuling(Answer):
    match = fields.Str(required=True, attribute="match.id")
    dispute = fields.Nested(Dispute, required=True)


class Evidence(Answer):
    steps = fields.List(
        fields.Dict(), required=True, **about("Each with its `move`, `line`, what is `told`, and if it was `struck`.")
    )
    windows = fields.List(fields.Dict(), required=True, **about("Each with its `move`, `player` and how it `closed`."))
    cards = fields.List(fields.Dict(), required=True)
    rules = fields.List(fields.Dict(), required=True)
    findings = many(Finding, required=True)
    dismissed = many(Finding, required=True)
    readings = many(Mark, required=True)
    penalties = fields.Dict(fields.Str(), many(Penalty), required=True)
    suggestions = fields.Dict(fields.Str(), many(Suggestion), required=True)
    earlier = many(EarlierRuling, required=True)
    drawing = fields.Dict()
