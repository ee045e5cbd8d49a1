"""What the pages' forms share."""

from collections.abc import Callable

from flask import redirect, request
from flask.typing import ResponseReturnValue

from schemas.api.forms import StepForm
from schemas.words.errors import InputError


def or_the_page_again(act: Callable[[], object], page: Callable[[InputError], str], onward: str) -> ResponseReturnValue:
    """Does what a form asks, and goes onward. If that is refused, shows the page again with all that was typed."""
    try:
        act()
    except InputError as error:
        return page(error), 422
    return redirect(onward, 303)


def asked_step() -> str | None:
    """The place in the viewer that the address names, such as 12 or 12.3."""
    at: str | None = StepForm().load(request.args)["at"]
    return at
