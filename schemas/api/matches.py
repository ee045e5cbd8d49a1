"""Matches, what may be read of them and their links."""

from marshmallow import fields, validate

from engine.model.terms import PLAYERS
from schemas.api.audiences import EXPORTED_VIEWS, LINK_VIEWS
from schemas.api.common import (
    LAST_ENTRY,
    Answer,
    Flag,
    Label,
    Sent,
    Text,
    Words,
    about,
    edition,
    many,
    names,
    one_of,
    which_table,
    whole,
)
from schemas.api.forms import MOST_HOURS, MOST_TURNS_BEHIND, RULED_AS
from schemas.files.text import MOST_BYTES

_WINNERS = (*PLAYERS, "draw")


class Search(Sent):
    tournament = Words(40)
    ronda = Label(100)
    mesa = Label(100)
    player = Words(100)
    card = Words(200)
    disputed = fields.Bool(truthy={"true"}, falsy={"false"})
    before = fields.Int(validate=validate.Range(1, 2**53), **about("The `older` of the page before."))


class Match(Answer):
    id = fields.Str(required=True)
    tournament = fields.Str(required=True)
    torneo = fields.Str(required=True, **about("The tournament's name."))
    ronda = fields.Str(required=True)
    mesa = fields.Str(required=True)
    names = fields.Dict(fields.Str(), fields.Str(), required=True)
    score = fields.Dict(fields.Str(), fields.Int(), required=True)
    winner = one_of(_WINNERS, required=True, allow_none=True)
    moves = fields.Int(required=True)
    findings = fields.Int(**about("For judges. Dismissed ones are left out."))
    doubtful = fields.Int(**about("For judges: how many of the findings are questions."))
    cause = fields.Str(
        required=True, allow_none=True, **about("Of a reported result: decision, unrecorded, no_show or bye.")
    )
    extra_minutes = fields.Int(required=True)
    replaced_by = fields.Str(
        allow_none=True, **about("Null if it counts. Otherwise its table's later record, or empty if it was removed.")
    )
    open_disputes = fields.Int(**about("For judges."))


class Matches(Answer):
    matches = many(Match, required=True)
    older = fields.Int(required=True, allow_none=True)
    cards = names(required=True, **about("The cards that an unclear `card` could be."))


class NewMatch(Sent):
    client_id = Text(100, required=True, **about("The same request again gives the same match, with new links."))
    a = Words(100, **about("Player A's name."))
    b = Words(100)
    ronda = Label(100)
    mesa = Label(100)
    seats = Flag(**about("A seeded match, played from two seats. By default it is on paper."))
    readings = Words(1_000, **about("As in the Lecturas header."))
    cards = Text(MOST_BYTES, **about("The text of a card file. By default, that of the tournament's latest match."))
    language = edition(**about("The edition that reads the cards. By default 1 with `cards`, and otherwise their own."))
    list_a = Text(100_000, **about("The text of A's deck list."))
    list_b = Text(100_000)
    table = which_table()


class Link(Answer):
    id = fields.Str(required=True)
    view = one_of(LINK_VIEWS, required=True)
    turns_behind = fields.Int(required=True)
    expires_at = fields.Str(required=True, allow_none=True)
    works = fields.Bool(required=True)
    token = fields.Str(**about("Given once, when it is made."))
    path = fields.Str(**about("Given once, when it is made."))


class Links(Answer):
    links = many(Link, required=True)


class OpenedMatch(Links):
    id = fields.Str(required=True)
    warnings = names(required=True)


class NewLink(Sent):
    view = one_of(LINK_VIEWS, required=True)
    hours = whole(1, MOST_HOURS, **about("By default it works until it is revoked."))
    turns_behind = whole(0, MOST_TURNS_BEHIND, **about("For a spectator. By default, the match's delay."))


class Export(Sent):
    form = one_of(("acta", "html", "test", "log"), data_key="format", load_default="acta")
    view = one_of(EXPORTED_VIEWS, **about("A judge may export the html of another view."))
    asalto = fields.Int(validate=validate.Range(1, 9_999), **about("A test of only this Asalto."))
    dispute = fields.Int(validate=validate.Range(0, LAST_ENTRY), **about("A small test of only this dispute."))
    expect = one_of(RULED_AS, **about("What its move was ruled to be. By default, what the remedies suggest."))
    keep_names = fields.Bool()


class Since(Sent):
    since = Text(100, load_default="", **about("The `version` last read. While it holds, the answer is 204."))
    wait = fields.Int(
        validate=validate.Range(0, 25), **about("For how many seconds to wait for a change before that 204.")
    )


class SceneQuery(Since):
    before = fields.Int(validate=validate.Range(1, LAST_ENTRY), **about("The table as it was before this entry."))


class StoryQuery(Since):
    step = fields.Int(validate=validate.Range(0, LAST_ENTRY), **about("The page has the frames before this entry."))


class Drawing(Answer):
    """Data for the pages to draw. Only `version` is kept from one release to the next."""

    version = fields.Str(required=True)


class Clause(Answer):
    rule = fields.Str(required=True)
    basis = fields.Str(required=True, **about("book, ours, or the name of a reading."))
    text = fields.Str(required=True)


class Reading(Answer):
    name = fields.Str(required=True)
    rule = fields.Str(required=True)
    default = fields.Str(required=True)
    meanings = fields.Dict(fields.Str(), fields.Str(), required=True)


class Rules(Answer):
    clauses = many(Clause, required=True)
    readings = many(Reading, required=True)
