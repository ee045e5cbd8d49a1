"""Recording and playing a match."""

from typing import Any, Final

from marshmallow import ValidationError, fields, validate

from engine.model.terms import KINDS, PLAYERS
from schemas.api.common import (
    LAST_ENTRY,
    Answer,
    Flag,
    Problem,
    RecordedLine,
    Sent,
    Text,
    Words,
    about,
    many,
    names,
    one_of,
    whole,
)
from schemas.api.findings import Finding, PermittedMove
from schemas.api.forms import LONGEST_NOTE
from schemas.cards.card_rows import LONGEST_GUION, LONGEST_NAME, LONGEST_TEXT
from schemas.files.text import LONGEST_LINE
from schemas.log.bodies import AUTO_PASS

LONGEST_CLIENT_ID: Final = 100
MOST_CHANGES: Final = 200
_FOR_THE_PAGES: Final = about("For the pages. It may change in any release.")


class _After(fields.Field[int | str]):
    _entry, _client_id = whole(0, LAST_ENTRY), Text(LONGEST_CLIENT_ID, required=True)

    def __init__(self) -> None:
        kinds = [
            {"type": "integer", "minimum": 0, "maximum": LAST_ENTRY},
            {"type": "string", "minLength": 1, "maxLength": LONGEST_CLIENT_ID},
        ]
        description = "The `position` that its author saw, or the `client_id` of their request before it."
        super().__init__(required=True, metadata={"oneOf": kinds, "description": description})

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int | str:
        if not isinstance(value, int | float | str):
            raise ValidationError("Not a position or a client id.")
        return self._client_id.deserialize(value) if isinstance(value, str) else self._entry.deserialize(value)


class Once(Sent):
    client_id = Text(
        LONGEST_CLIENT_ID, required=True, **about("New for each request. Sent again, it gets the first answer.")
    )


class NewMove(Once):
    after = _After()
    line = Text(LONGEST_LINE, required=True, **about("One line of the notation."))


class Undo(Once):
    after = _After()
    count = whole(1, 10_000, **about("How many moves. With none, what was done last: a move or a correction."))


class Change(Sent):
    entry = whole(0, LAST_ENTRY, required=True)
    action = one_of(("replace", "insert_before", "remove"), required=True)
    line = Text(LONGEST_LINE)


class Permission(Once):
    after = _After()
    entry = whole(0, LAST_ENTRY, required=True, **about("The move that broke a rule."))
    card = Words(LONGEST_NAME, required=True, **about("The card whose unread text allows it."))


class Card(Sent):
    nombre = Words(LONGEST_NAME, required=True)
    tipo = one_of(KINDS, required=True)
    agresor = whole(0, 999_999)
    defensor = whole(0, 999_999)
    vitalidad = whole(0, 999_999)
    genera = Words(200, **about("Such as: 2 fe, 1 incoloro"))
    costo = Words(200)
    numero = Words(LONGEST_NAME)
    especie = Words(LONGEST_NAME)
    bandera = Words(LONGEST_NAME)
    habilidades = Text(LONGEST_TEXT, **about("The printed text, one ability to a line."))
    guion = Text(LONGEST_GUION, **about("Line by line, a wording to play in its place, `a mano`, or a blank."))


class NewCard(Once):
    card = fields.Nested(Card, required=True)
    unless_played = Flag(**about("Refuse it if it would change a card that a move has named."))


class Changes(Sent):
    after = _After()
    changes = many(Change, validate=validate.Length(0, MOST_CHANGES), **about("Needed unless there is a `card`."))
    card = fields.Nested(Card, **about("An added card, as it should have been."))


class CorrectionTrial(Changes):
    before = whole(1, LAST_ENTRY, **about("A move to stop before. The answer then has the `drawing` of that moment."))


class Correction(Changes, Once):
    pass


class TableCall(Once):
    note = Words(LONGEST_NOTE, **about("For the judges."))
    at = whole(0, LAST_ENTRY, **about("The `position` that the caller saw. By default, the latest."))
    earlier = Text(
        LONGEST_CLIENT_ID, **about("The `client_id` of a call that went ahead of its moves, to take it to `at`.")
    )


class AutoPass(Once):
    choice = one_of(AUTO_PASS, required=True)


class ProposalAnswer(Once):
    accept = Flag(required=True)


class ChoiceQuery(Sent):
    after = fields.Int(
        validate=validate.Range(0, LAST_ENTRY), **about("The `position` that gave the path. If it has moved: `stale`.")
    )
    path = fields.Str(
        validate=validate.Regexp(r"^[0-9]{1,5}(\.[0-9]{1,5}){0,199}$"),
        **about("That of the option taken. With none, the answer has each move before its choices."),
    )
    por = Words(LONGEST_NAME, **about("With no path: the plays that would need this card's unread text to allow them."))


class Option(Answer):
    line = fields.Str(required=True, **about("The move so far. With no `path` it is whole, and can be sent."))
    path = fields.Str(**about("Given when there is more to choose."))
    label = fields.Str(**about("The card, or the answer in words. A move before its choices has none."))
    verb = fields.Str(**about("Of a move before its choices."))
    taps, next, text, cards, zone, owner, ends = (fields.Raw(**_FOR_THE_PAGES) for _ in range(7))


class Choice(Answer):
    position = fields.Int(required=True, **about("What the next request gives as `after`."))
    asks = fields.Str(
        required=True, **about("Such as: move, option, name, cards, order, yes_no, recurso, area, payment, which")
    )
    prompt = fields.Str(**about("The question in words."))
    options = many(Option, required=True, **about("Each leads to a legal move."))
    printed = fields.Dict(**_FOR_THE_PAGES)


class Receipt(Answer):
    entry = fields.Int(required=True, **about("The last entry that the request appended."))
    position = fields.Int(required=True, **about("What the next move gives as `after`."))


class Problems(Answer):
    problems = many(Problem, required=True)
    outcomes = names(required=True, **about("In words, all that would come out otherwise, if no problem stops it."))
    drawing = fields.Dict(**_FOR_THE_PAGES)


class RecordedLines(Answer):
    position = fields.Int(required=True)
    moves = many(RecordedLine, required=True)


class Proposal(Answer):
    id = fields.Int(required=True)
    player = one_of(PLAYERS, required=True)
    line = fields.Str(required=True)
    breaks = names(**about("For a move that ends `por` a card: the rules that it is seen to break without it."))


class MatchState(Answer):
    version = fields.Str(required=True)
    position = fields.Int(required=True, **about("What the next move gives as `after`."))
    state = fields.Dict(
        required=True, **about("As `acta replay --json` prints it, with only what the reader may know.")
    )
    findings = many(Finding, **about("For judges: those that count, questions among them."))
    dismissed = many(Finding, **about("For judges."))
    permitted = many(PermittedMove, **about("For judges."))
    legal = names(**about("For a seat: its legal moves, but for swaps and effects by hand. At most 500."))
    legal_is_whole = fields.Bool(**about("False when `legal` leaves some out. `choices` reaches them all."))
    proposal = fields.Nested(Proposal, allow_none=True, **about("For a seat: a line that waits for consent."))
    auto_pass = one_of(AUTO_PASS, **about("For a seat."))
    seed_hash = fields.Str(**about("The SHA-256 of the seed, when the server made it."))


class KnownCard(Answer):
    nombre = fields.Str(required=True)
    tipo = one_of(KINDS, required=True)
    agresor = fields.Int(required=True, allow_none=True)
    defensor = fields.Int(required=True, allow_none=True)
    vitalidad = fields.Int(required=True, allow_none=True)
    genera = fields.Str(required=True)
    costo = fields.Str(required=True)
    numero = fields.Str(required=True)
    especie = fields.Str(required=True)
    bandera = fields.Str(required=True)
    habilidades = names(required=True)
    added = fields.Bool(required=True, **about("Whether it was added during the match."))
    drawing = fields.Dict(**_FOR_THE_PAGES)


class Cards(Answer):
    cards = many(KnownCard, required=True)
    drawing = fields.Dict(**_FOR_THE_PAGES)


class DeckList(Answer):
    tangible = names(required=True)
    intangible = names(required=True)
    apoyo = names(required=True)


class DeckLists(Answer):
    lists = fields.Dict(fields.Str(), fields.Nested(DeckList), required=True, **about("With the swaps so far."))
