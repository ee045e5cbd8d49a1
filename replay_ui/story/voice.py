"""What every teller of facts needs: the state, the names, and the facts around the one being told."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from engine.facts import Fact
from engine.model.state import State
from engine.model.terms import Player
from replay_ui.words.catalogue import words
from schemas.words.phrases import Language

# "move" is something that a player did. A "detail" is left out of a log unless it is the current fact.
Kind = Literal[
    "move",
    "asalto",
    "turn",
    "result",
    "window",
    "death",
    "finding",
    "question",
    "dismissed",
    "dispute",
    "struck",
    "effect",
    "detail",
]


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    kind: Kind = "effect"


_Teller = Callable[[Any, Any], Sentence | None]
TELLERS: dict[type, _Teller] = {}


def tells(method: _Teller) -> _Teller:
    """As `singledispatchmethod`, which makes a new function at every call."""
    kinds = method.__annotations__["fact"]
    for kind in get_args(kinds) or [kinds]:
        TELLERS.update(dict.fromkeys(kind.__subclasses__(), method) | TELLERS | {kind: method})
    return method


class Voice:
    """Is told every fact in order, each just before it is applied to `state`."""

    def __init__(self, state: State, names: Mapping[Player, str], language: Language) -> None:
        self.state = state
        self.names = names
        self.language = language
        # What was said of each action on the chain, from the bottom.
        self.chain: list[str] = []
        self._following: Sequence[Fact] = ()
        self._previous: Fact | None = None

    def tell(self, fact: Fact, following: Sequence[Fact]) -> Sentence | None:
        """`following` are the next facts of the same step."""
        self._following = following
        del self.chain[len(self.state.chain) :]
        sentence = teller(self, fact) if (teller := TELLERS.get(type(fact))) else None
        self._previous = fact
        return sentence

    def word(self, key: str, **values: object) -> str:
        return words(key, **values).say(self.language)

    def _card(self, card: int) -> str:
        return self.state.cards[card].spec.name

    def _say(self, key: str, fact: Fact, kind: Kind = "effect", **values: object) -> Sentence:
        if (card := getattr(fact, "card", None)) is not None:
            values = {"card": self._card(card), "player": self.names[self.state.cards[card].controller]} | values
        if player := getattr(fact, "player", None):
            values["player"] = self.names[player]
        text = self.word(f"tell.{key}", **values)
        source = getattr(fact, "source", None)
        if source and source != card:
            text = f"{text} ({self._card(source)})"
        return Sentence(text, kind)
