"""A seat's legal moves, each as the taps that pick it."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import Any, Final

from engine.lines.verbs import judge
from engine.model.abilities import Choice
from engine.model.moves import Move
from engine.model.state import Card, State
from engine.model.terms import ON_TABLERO
from engine.rules.announcing import Play
from engine.script.likeness import likeness
from replay_ui.live.ways import choice_label
from replay_ui.phrases import words
from schemas.notation.moves import write_move
from schemas.words.phrases import Language

# The cards of one choice can be tapped in any order, up to this many.
_MOST_REORDERED: Final = 3
Tap = dict[str, Any]


class _Taps:
    """A tap has a `label` for its button, the `cards` or `player` that answer it on the board, and what it `asks`."""

    def __init__(self, state: State, language: Language) -> None:
        self.state = state
        self.language = language
        self.alike: dict[object, list[int]] = {}
        for card in state.in_play:
            self.alike.setdefault(likeness(state, card), []).append(card.id)

    def _say(self, key: str) -> str:
        return words(key).say(self.language)

    def card(self, card: Card, asks: str = "") -> Tap:
        on_board = self.alike[likeness(self.state, card)] if card.zone in ON_TABLERO else []
        return {"label": card.spec.name, "cards": on_board, "zone": card.zone, "asks": asks}

    def _button(self, key: str, asks: str = "") -> Tap:
        return {"label": self._say(key), "asks": asks and self._say(asks)}

    def _how(self, move: Move, play: Play) -> list[Tap]:
        if move.verb == "agrede":
            asks = self._say("ask.target")
            return [self.card(play.target, asks) if play.target else {"player": move.target_player, "asks": asks}]
        if move.verb == "une" and play.target:
            return [self.card(play.target, self._say("ask.host"))]
        if move.verb == "coloca" and play.target:
            recipiente = self.card(play.target, self._say("ask.recipiente"))
            return [self._button("way.recipiente"), recipiente, self._button(f"ui.area.{move.area}", "ask.area")]
        if move.verb in ("baja", "coloca"):
            return [self._button(f"way.{move.verb}.{move.area}")]
        if move.verb in ("activa", "responde", "resuelve") and play.ability:
            return [{"label": play.ability.text or self._say("way.activa")}]
        if move.verb == "omite" and move.ability and play.ability:
            return [{"label": f"{self._say('way.omite')}: {play.ability.text}"}]
        return [self._button(f"way.{move.verb}")]

    def _orders(self, choice: Choice, cards: Sequence[Card]) -> list[list[Tap]]:
        taps = [self.card(card, choice_label(choice, self.language)) for card in cards]
        orders = permutations(taps) if len(taps) <= _MOST_REORDERED else [tuple(taps)]
        return list({repr(order): list(order) for order in orders}.values())

    def _last(self, move: Move, play: Play) -> Iterator[Tap]:
        if play.ability and play.ability.places:
            yield self._button(f"ui.area.{move.area}", "ask.area")
        if move.payment is not None:
            parts = (f"{amount} {self._say(f'ui.recurso.{kind}')}" for kind, amount in move.payment.items())
            yield {"label": ", ".join(parts), "asks": self._say("ask.payment")}

    def of(self, move: Move) -> Iterator[list[Tap]]:
        play = judge(self.state, move).play if move.card else None
        if play is None:
            yield []
            return
        choices = zip(play.ability.choices if play.ability else (), play.picks, strict=False)
        for groups in product(*(self._orders(choice, cards) for choice, cards in choices)):
            chosen = [tap for group in groups for tap in group]
            yield [self.card(play.card), *self._how(move, play), *chosen, *self._last(move, play)]


def seat_options(state: State, moves: Sequence[Move], language: Language) -> list[dict[str, Any]]:
    taps = _Taps(state, language)
    return [
        {"line": write_move(move), "verb": move.verb, "player": move.player, "taps": each}
        for move in moves
        for each in taps.of(move)
    ]
