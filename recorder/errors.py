from schemas.words.errors import InputError


class StoreError(InputError):
    """The database cannot be used as it is. Nothing was stored."""

    kind = "store"


class NotFoundError(InputError):
    kind = "not_found"


class RefusedError(InputError):
    """What was asked is understood, and cannot be done."""

    kind = "refused"


class ForbiddenError(InputError):
    """Somebody else could do it."""

    kind = "forbidden"


class TooLargeError(InputError):
    kind = "too_large"
