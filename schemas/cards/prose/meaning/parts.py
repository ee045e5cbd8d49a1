"""The values that the grammar gives. They are plain tuples, so that two parses which say the same are one."""

from collections.abc import Callable
from typing import Any, Final, Literal, NamedTuple, TypeVar

from schemas.cards.prose.words.chart import NonsenseError
from schemas.cards.prose.words.conjugation import Forms

_Value = TypeVar("_Value")


class UnplayableError(Exception):
    """The words may well mean this, but no script says it. Such a reading still makes another one doubtful."""


def sensible(condition: object) -> None:
    if not condition:
        raise NonsenseError


def playable(condition: object) -> None:
    if not condition:
        raise UnplayableError


def required(value: _Value | None) -> _Value:
    """The value, without which the reading cannot be played."""
    if not value:
        raise UnplayableError
    return value


def provided(test: Callable[[Any], object]) -> Callable[..., Any]:
    """A rule's `build` that gives its part `it` as it is, if that passes the test."""

    def build(it: object) -> object:
        sensible(test(it))
        return it

    return build


class Call(NamedTuple):
    """A meaning that waits until it is known what came before it.

    `function` is a node's class, which gets its `parts` worked out, or takes the discourse and the parts as they are.
    """

    function: Callable[..., Any]
    parts: tuple[tuple[str, Any], ...] = ()

    def part(self, name: str) -> Any:
        """The part of this name, or None."""
        return dict(self.parts).get(name)

    def given(self, **parts: Any) -> "Call":
        return Call(self.function, tuple(sorted((dict(self.parts) | parts).items())))


def call(function: Callable[..., Any], /, **parts: Any) -> Call:
    return Call(function, tuple(sorted(parts.items())))


def calling(function: Callable[..., Any], /, **fixed: Any) -> Callable[..., Call]:
    """A rule's `build` that gives the function its parts, but for the form of its verb."""
    return lambda form=None, **parts: call(function, **fixed | parts)


class Spot(NamedTuple):
    """A place as a text says it: a zone, an Área, or the "top" or "bottom" of a Mazo, and whose if it says."""

    zone: str
    who: Any = None
    # Whether it is "cada Mazo" or "ambos Tableros", of which one choice would not be enough.
    is_every: bool = False


Which = Literal[
    # As a script has them.
    "this", "host", "recipiente", "attacker", "target", "cause", "chosen", "each", "random",
    # "Entidades", "la Entidad", "ninguna Entidad" and "el resto".
    "bare", "the", "none", "rest",
    # "-la", a subject that is left out, "su" and "esa Entidad".
    "object", "subject", "possessor", "that",
]  # fmt: skip
Gender = Literal["f", "m", ""]
POINTERS: Final = ("this", "host", "recipiente", "attacker", "target", "cause")
PRONOUNS: Final = ("object", "subject", "possessor", "that")


class Noun(NamedTuple):
    """Words that stand for cards. With no `nouns`, the text left them out, as in "descarta una"."""

    which: Which = "bare"
    nouns: tuple[str, ...] = ()
    filters: tuple[Any, ...] = ()
    spots: tuple[Spot, ...] = ()
    count: Any = 1
    up_to: bool = False
    is_other: bool = False
    gender: Gender = ""
    is_plural: bool | None = None
    # Whether it joins kinds by "y", which cannot be one choice.
    is_a_sum: bool = False
    # Whether it is "ella" or "él", which may be its own clause's subject.
    is_stressed: bool = False
    # For "la Entidad sepultada", where that leaves it, or "topic" for one that was chosen or arrived.
    fate: str = ""
    is_own_name: bool = False
    # Whether it says "cualquier", and so is not just the top of a Mazo.
    is_any: bool = False
    # Whether it has "… o un …" in it, which a number before it is not of.
    has_its_own_number: bool = False
    # Whether it ends in "excepto …", which an "y" after it may go on with.
    has_an_exception: bool = False
    # Who chooses them, if the text says.
    chooser: Literal["you", "they", "target", ""] = ""


# This card, a subject that is left out (of any number, and of one card), and "su".
THIS: Final = Noun("this", is_plural=False)
UNSAID: Final = Noun("subject")
ONE_UNSAID: Final = Noun("subject", is_plural=False)
ITS: Final = Noun("possessor")


class Clause(NamedTuple):
    """A verb with all that it governs. A "deed" is a player's, whose `subject` the discourse may have to tell."""

    kind: Literal["deed", "card", "own_play", "other"]
    form: Forms
    meaning: Call
    subject: Any = None
    modal: Literal["may", "must", ""] = ""
    # Whether it is "busca …", which leaves it to a later verb to say where the cards go.
    is_a_search: bool = False


class Opener(NamedTuple):
    """Words that reach over the rest of their sentence, such as "si …,". `mark` is the punctuation after them."""

    kind: str
    value: Any = None
    mark: str = ","


class Tail(NamedTuple):
    """Words that reach back over the clause before them, such as "por cada …"."""

    kind: str
    value: Any = None


# A text is a row of these. A string joins two others: ".", ",", ";", "y", "o", "luego", "ademas", "para" or "•".
Step = Clause | Opener | Tail | str
Steps = tuple[Step, ...]
