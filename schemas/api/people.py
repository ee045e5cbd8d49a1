"""Accounts, their tokens, tournaments and staff."""

from marshmallow import fields

from schemas.api.audiences import LINK_VIEWS, ROLES
from schemas.api.common import Answer, Sent, Text, Words, about, many, one_of


class NewToken(Sent):
    label = Words(60, required=True, **about("What the token is for."))


class SignIn(NewToken):
    name = Words(60, required=True)
    password = Text(200, required=True)


class NewPassword(Sent):
    password = Text(200, required=True)
    new_password = Text(200, required=True)


class Acceptance(Sent):
    invitation = Text(100, required=True, **about("The last part of an invitation's path."))


class Joining(Acceptance, SignIn):
    pass


class Token(Answer):
    id = fields.Str(required=True)
    label = fields.Str(required=True)
    made_at = fields.Str(required=True)
    token = fields.Str(**about("Given once, when it is made."))


class Tokens(Answer):
    tokens = many(Token, required=True)


class OwnAccount(Answer):
    name = fields.Str(required=True)
    is_owner = fields.Bool(required=True)


class OwnLink(Answer):
    match = fields.Str(required=True)
    view = one_of(LINK_VIEWS, required=True)
    turns_behind = fields.Int(required=True)
    pass_on = fields.Str(required=True, **about("The path of a link that is safe to give to anyone."))


class Me(Answer):
    account = fields.Nested(OwnAccount)
    link = fields.Nested(OwnLink)


class NewTournament(Sent):
    name = Words(100, required=True, **about("A name that is in use gives that tournament."))


class Tournament(Answer):
    id = fields.Str(required=True)
    name = fields.Str(required=True)
    role = one_of(ROLES, required=True, **about("The reader's."))


class Tournaments(Answer):
    tournaments = many(Tournament, required=True)


class Member(Answer):
    id = fields.Str(required=True)
    name = fields.Str(required=True)
    role = one_of(ROLES, required=True)


class NewInvitation(Sent):
    role = one_of(ROLES, required=True)


class Invitation(Answer):
    id = fields.Str(required=True)
    role = one_of(ROLES, required=True)
    expires_at = fields.Str(required=True)
    path = fields.Str(**about("Given once, when it is made."))


class Staff(Answer):
    members = many(Member, required=True)
    invitations = many(Invitation, required=True)
