"""Why an input was refused, and where."""

from schemas.words.phrases import Language, Phrase, phrase


class InputError(Exception):
    """An input is refused, with a reason that can be said in either language and the place at fault."""

    kind = "error"
    rule: str | None = None

    def __init__(self, reason: Phrase, line: int | None = None, file: str | None = None) -> None:
        super().__init__(reason.key)
        self.reason = reason
        self.line = line
        self.file = file
        # Said instead of the line, where a file has a better name for the place: a sheet and a cell.
        self.place: Phrase | None = None

    def locate(self, line: int | None = None, file: str | None = None) -> None:
        """Fills in as much of the place as is not known yet."""
        self.line = self.line or line
        self.file = self.file or file

    @property
    def located(self) -> Phrase:
        """The reason, with as much of the place as is known."""
        if self.place:
            reason = phrase("at.place", place=self.place, reason=self.reason)
            return phrase("at.file", file=self.file, reason=reason) if self.file else reason
        where = "_".join(part for part, known in (("file", self.file), ("line", self.line)) if known)
        return phrase(f"at.{where}", file=self.file, line=self.line, reason=self.reason) if where else self.reason

    def say(self, language: Language) -> str:
        return self.located.say(language)

    def __str__(self) -> str:
        return self.say("en")


class UnreadableError(InputError):
    """The input cannot be understood, or could mean several things."""

    kind = "unreadable"


def unreadable(key: str, /, line: int | None = None, **values: object) -> UnreadableError:
    """An UnreadableError whose reason is `unreadable.KEY` in the catalogue."""
    return UnreadableError(phrase(f"unreadable.{key}", **values), line)


def excerpt(text: object, most: int = 60) -> str:
    """Input as a message may quote it: short, on one line, and with nothing that a terminal would obey."""
    shown = "".join(char if char.isprintable() else " " for char in str(text)[: most + 1])
    return shown if len(shown) <= most else f"{shown[:most]}…"
