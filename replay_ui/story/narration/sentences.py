"""What a narrator is built on: a sentence, and finding the method that tells each kind of fact."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, get_args

from engine.facts import Fact
from engine.model.state import State
from engine.model.terms import Player
from replay_ui.story.shapes import FrameKind
from replay_ui.words.catalogue import say
from schemas.words.phrases import Language


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    kind: FrameKind = "effect"


_Teller = Callable[..., Sentence | None]
# By kind of fact, the narrator's method that tells it.
TELLERS: Final[dict[type[Fact], _Teller]] = {}
# For a match whose players have no names.
UNNAMED: Final[Mapping[Player, str]] = {"A": "A", "B": "B"}


def tells(method: _Teller) -> _Teller:
    """Makes a method the teller of the kind of fact that it is annotated with, and of subclasses that have none.

    `singledispatchmethod` would do the same, but it makes a new function at every call.
    """
    kinds = method.__annotations__["fact"]
    for kind in get_args(kinds) or [kinds]:
        TELLERS.update(dict.fromkeys(kind.__subclasses__(), method) | TELLERS | {kind: method})
    return method


class BaseNarrator:
    """Keeps what every teller needs: the state, the players' names, and the facts around the one being told."""

    def __init__(self, state: State, names: Mapping[Player, str], language: Language) -> None:
        self.state = state
        self.names = names
        self.language = language
        # What was said of each action on the chain, from the bottom.
        self.chain: list[str] = []
        self._following: Sequence[Fact] = ()
        self._previous: Fact | None = None

    def tell(self, fact: Fact, following: Sequence[Fact]) -> Sentence | None:
        """The fact's sentence, if it has one. `following` are the next facts of the same step.

        It must be given every fact in order, each just before it is applied to `state`.
        """
        self._following = following
        del self.chain[len(self.state.chain) :]
        sentence = teller(self, fact) if (teller := TELLERS.get(type(fact))) else None
        self._previous = fact
        return sentence

    def word(self, key: str, **values: object) -> str:
        return say(self.language, key, **values)

    def _card(self, card: int) -> str:
        return self.state.cards[card].spec.name

    def _say(self, key: str, fact: Fact, kind: FrameKind = "effect", **values: object) -> Sentence:
        """The sentence `tell.KEY`, with the fact's card and player filled in, and its source in brackets."""
        if (card := getattr(fact, "card", None)) is not None:
            values = {"card": self._card(card), "player": self.names[self.state.cards[card].controller]} | values
        if player := getattr(fact, "player", None):
            values["player"] = self.names[player]
        text = self.word(f"tell.{key}", **values)
        source = getattr(fact, "source", None)
        if source and source != card:
            text = f"{text} ({self._card(source)})"
        return Sentence(text, kind)
