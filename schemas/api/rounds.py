"""Pairings, rounds, results and uploaded records."""

from marshmallow import fields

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
from schemas.api.forms import CLOCK_ACTIONS, LONGEST_NOTE, LONGEST_ROUND, MOST_MINUTES
from schemas.api.matches import Link, Match
from schemas.api.organising import File, Stranger, files, who


class RoundName(Sent):
    ronda = Label(100)


class OneRound(Sent):
    ronda = Label(100, load_default="")


class NewPairings(OneRound):
    file = fields.Nested(File, required=True)
    who = who()
    preview = Flag()


class PlannedTable(Answer):
    ronda = fields.Str(required=True)
    mesa = fields.Str(required=True)
    a = fields.Str(required=True)
    b = fields.Str(required=True, **about("Empty for a bye."))
    state = one_of(("new", "same", "replaces", "refused"), required=True)
    notes = names(required=True)


class RoundPlan(Answer):
    is_made = fields.Bool(required=True)
    tables = many(PlannedTable, required=True)
    strangers = many(Stranger, required=True)


class Clock(Answer):
    minutes = fields.Int(required=True)
    seconds_left = fields.Int(required=True, **about("It goes below zero."))
    is_running = fields.Bool(required=True)


class ClockAction(OneRound):
    action = one_of(CLOCK_ACTIONS, required=True)
    minutes = whole(1, LONGEST_ROUND)


class Round(Answer):
    ronda = fields.Str(required=True)
    rounds = names(required=True, **about("All of the tournament's, the latest first."))
    clock = fields.Nested(Clock, required=True)
    tables = many(Match, required=True)


class Slip(Answer):
    match = fields.Nested(Match, required=True)
    link = fields.Nested(Link, required=True)


class Slips(Answer):
    slips = many(Slip, required=True)


class NewResult(Sent):
    client_id = Words(100, required=True)
    after = whole(0, LAST_ENTRY)
    line = Text(200, **about("In the notation, such as `B gana la partida sin acta (1-2)`."))


class ExtraTime(Sent):
    client_id = Words(100, required=True)
    minutes = whole(1, MOST_MINUTES, required=True)
    reason = Words(LONGEST_NOTE, required=True, **about("Players see it."))


class NewSeating(Sent):
    mesa = Label(100, load_default="")
    a = Words(100, required=True)
    b = Words(100, load_default="", **about("Empty for a bye."))


class EarlierRecords(Answer):
    matches = many(Match, required=True)


class NewRecords(Sent):
    files = files()
    lenient = Flag(load_default=False)
    who = who()
    tables = fields.Dict(Text(200), which_table(), load_default=dict, **about("By file name, the table that it is of."))


class RecordError(Answer):
    kind = fields.Str(required=True)
    line = fields.Int(required=True, allow_none=True)
    message = fields.Str(required=True)
    tables = names(**about("With `which_table`: the matches whose place it may take, if the request names one."))


class StoredRecord(Answer):
    file = fields.Str(required=True)
    match = fields.Str(required=True, allow_none=True)
    error = fields.Nested(RecordError, required=True, allow_none=True)
    warnings = names(required=True)
    strangers = many(Stranger, required=True)


class Records(Answer):
    records = many(StoredRecord, required=True)
