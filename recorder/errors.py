"""The ways in which recorder refuses what it is asked. Nothing of a refused request is stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from engine.model.moves import IllegalMoveError, UnclearMoveError
from engine.model.rulebook import Violation
from schemas.notation.explanations import citation, explain_unclear, explain_violation
from schemas.notation.lines.moves import write_move
from schemas.words.errors import InputError, UnreadableError
from schemas.words.phrases import Phrase, phrase


class StoreError(InputError):
    """The database cannot be used as it is. Nothing was stored."""

    kind = "store"


class UnfinishedError(InputError):
    """An erasure is stored, but the database's files still hold what it erased."""

    kind = "unfinished"


class NotFoundError(InputError):
    kind = "not_found"


class RefusedError(InputError):
    """What was asked is understood, and cannot be done."""

    kind = "refused"


class ForbiddenError(InputError):
    """This actor may not do it, though somebody else could."""

    kind = "forbidden"


class TooLargeError(InputError):
    kind = "too_large"


class StaleError(InputError):
    """The position has moved since the entry that the request had `seen`."""

    kind = "stale"

    def __init__(self, seen: int) -> None:
        super().__init__(phrase("live.stale"))
        self.seen = seen


class IllegalError(InputError):
    kind = "illegal"

    def __init__(self, violation: Violation, why: Phrase | None = None) -> None:
        key = "live.impossible" if violation.impossible else "live.illegal"
        super().__init__(phrase(key, citation=citation(violation), why=why or explain_violation(violation)))
        self.rule, self.violation = violation.rule, violation


class UnclearError(UnreadableError):
    """A line could mean several things. `meanings` are lines that each say one of them."""

    def __init__(self, error: UnclearMoveError) -> None:
        super().__init__(explain_unclear(error))
        self.meanings = [write_move(move) for move in error.meanings]


@contextmanager
def in_words() -> Iterator[None]:
    try:
        yield
    except IllegalMoveError as error:
        raise IllegalError(error.violations[0]) from None
    except UnclearMoveError as error:
        raise UnclearError(error) from None


class IllegalLineError(InputError):
    """A line of a record breaks `rule`."""

    kind = "illegal"

    def __init__(self, violations: list[Violation], line: int, file: str | None, what: str = "move") -> None:
        violation, self.violations = violations[0], violations
        key = f"illegal.{'impossible' if violation.impossible else what}"
        super().__init__(phrase(key, citation=citation(violation), why=explain_violation(violation)), line, file)
        self.rule = violation.rule

    def advise_for_an_upload(self) -> None:
        """Words its advice for somebody who has a form, and no command line."""
        if not self.violations[0].impossible:
            self.reason = replace(self.reason, key=f"{self.reason.key}_uploaded")
