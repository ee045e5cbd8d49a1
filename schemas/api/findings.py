"""A match's findings, and dismissing them."""

from marshmallow import fields

from engine.model.terms import PLAYERS
from schemas.api.common import LAST_ENTRY, Answer, Sent, Text, about, many, names, one_of, whole
from schemas.api.forms import LONGEST_NOTE


class Dismissal(Answer):
    judge = fields.Str(required=True)
    reason = fields.Str(required=True)


class Finding(Answer):
    entry = fields.Int(required=True)
    player = one_of(PLAYERS, required=True)
    rule = fields.Str(required=True)
    message = fields.Str(required=True)
    doubtful = names(required=True, **about("The cards whose unread text makes it a question."))
    dismissed = fields.Nested(Dismissal)


class PermittedMove(Answer):
    entry = fields.Int(required=True)
    rule = fields.Str(required=True)
    card = fields.Str(required=True)


class Findings(Answer):
    findings = many(Finding, required=True, **about("Those that count, questions among them."))
    dismissed = many(Finding, required=True)
    permitted = many(PermittedMove, required=True)


class WhichFinding(Sent):
    client_id = Text(100, **about("Sent again, the request does nothing more."))
    entry = whole(0, LAST_ENTRY, required=True)
    rule = Text(10, required=True)
    player = one_of(PLAYERS, **about("Needed only when both deck lists break the rule."))


class NewDismissal(WhichFinding):
    reason = Text(LONGEST_NOTE, required=True, **about("Only judges see it."))
