"""What the pages' forms share."""

from collections.abc import Callable
from functools import partial
from typing import Final

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue
from marshmallow import ValidationError

from replay_ui.web.sent_forms import in_any_language
from replay_ui.words.catalogue import words
from schemas.api.forms import FromDisputeForm, StepForm
from schemas.words.errors import InputError

_LABELS: Final = {
    "name": "user.name",
    "password": "user.password",
    "new_password": "user.password",
    "reason": "error.reason_or_ruling",
    "note": "ruling.note",
    "account_a": "dispute.hearing",
    "account_b": "dispute.hearing",
    "outcome": "appeal.decision",
    "label": "tokens.label",
    "title": "precedent.heading",
    "text": "precedent.text",
    "ronda": "search.ronda",
    "mesa": "search.mesa",
}


def as_refusal(error: ValidationError) -> InputError:
    labels = [words(key) for key in dict.fromkeys(_LABELS[name] for name in error.messages_dict if name in _LABELS)]
    return InputError(words("error.field", fields=labels) if labels else words("error.some_field"))


def or_the_page_again(
    act: Callable[[], object], page: Callable[[InputError], str], onward: str | Callable[[], str]
) -> ResponseReturnValue:
    """Does what a form asks, and goes onward, to an address or a page. If that is refused, shows its page again."""
    try:
        act()
    except InputError as error:
        return in_any_language(partial(page, error)), 422
    except ValidationError as error:
        return in_any_language(partial(page, as_refusal(error))), 400
    return redirect(onward, 303) if isinstance(onward, str) else in_any_language(onward)


def asked_step() -> str | None:
    """The place in the viewer that the address names, such as 12 or 12.3."""
    at: str | None = StepForm().load(request.args)["at"]
    return at


def dispute_to_return_to(match: str) -> str | None:
    """The address of the dispute from which a judge came to this page."""
    dispute = FromDisputeForm().load(request.args).get("dispute")
    return url_for("disputes.show", match=match, dispute=dispute) if dispute else None
