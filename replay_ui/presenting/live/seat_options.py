"""A seat's choices as its page asks them: the taps that open each move, and then one step at a time."""

from collections.abc import Sequence
from typing import Any, Final

from engine.lines.verbs import judge
from engine.model.abilities import Options
from engine.model.moves import Move
from engine.model.nodes import within
from engine.model.state import Card, State
from engine.model.terms import ON_TABLERO, Player
from engine.queries.asking import NextChoice, bare_play
from engine.rules.announcing import Play
from engine.script.likeness import likeness
from engine.script.listening import script_of
from recorder.live.choosing import PartialMove, first_ways, permitted_ways, step_after, step_at
from recorder.log.current import LiveMatch
from replay_ui.presenting.live.announcing import option_label
from replay_ui.presenting.live.asks import purpose_label
from replay_ui.presenting.live.seat_questions import text_of, waiting_link
from replay_ui.story.printed import printed
from replay_ui.words.catalogue import words
from schemas.cards.fixed_form.writing import write
from schemas.notation.lines.moves import write_move
from schemas.words.phrases import Language

# A move's first step comes with the scene, and so needs no request, if it has no more answers than this.
_MOST_SENT_AHEAD: Final = 20
_PROMPTS: Final = {
    "order": "seat.order",
    "option": "ask.option",
    "recurso": "ask.recurso",
    "area": "ask.area",
    "payment": "ask.payment",
    "which": "seat.which",
}
_VALUE_WORDS: Final = {"yes_no": "seat.", "recurso": "ui.recurso.", "area": "ui.area.", "tipo": "ui.kind."}
Tap = dict[str, Any]


def _play_of(way: PartialMove) -> Play | None:
    move = way.opening
    if move.card is None:
        return None
    return judge(way.state, move).play if move.because_of else bare_play(way.state, move)


def _option_texts(way: PartialMove) -> list[str]:
    """None are given where a text has several sets of options, and so no way to tell which is asked."""
    if link := waiting_link(way.state):
        sets = within(script_of(link), Options)
    else:
        play = _play_of(way)
        sets = [play.ability.options] if play and play.ability and play.ability.options else []
    return [write("text", branch) or "" for branch in sets[0].branches] if len(sets) == 1 else []


class _Taps:
    """A tap has a `label` for its button, the `cards` or `player` that answer it on the board, and what it `asks`."""

    def __init__(self, live: LiveMatch, language: Language) -> None:
        self.live = live
        self.language = language
        self._alike: dict[State, dict[int, list[int]]] = {}

    def _say(self, key: str, **values: object) -> str:
        return words(key, **values).say(self.language)

    def _like(self, state: State, card: Card) -> list[int]:
        if state not in self._alike:
            groups: dict[object, list[int]] = {}
            for each in state.in_play:
                groups.setdefault(likeness(state, each), []).append(each.id)
            self._alike[state] = {number: group for group in groups.values() for number in group}
        return self._alike[state].get(card.id, []) if card.zone in ON_TABLERO else []

    def _card(self, state: State, card: Card, asks: str = "") -> Tap:
        where = {"cards": self._like(state, card), "zone": card.zone, "owner": card.owner}
        return {"label": card.spec.name, **where, "asks": asks and self._say(asks)}

    def _button(self, key: str, asks: str = "") -> Tap:
        return {"label": self._say(key), "asks": asks and self._say(asks)}

    def _how(self, state: State, move: Move, play: Play) -> list[Tap]:
        if move.verb == "agrede" and play.target:
            return [self._card(state, play.target, "ask.target")]
        if move.verb == "agrede":
            return [{"player": move.target_player, "asks": self._say("ask.target")}]
        if move.verb == "une" and play.target:
            return [self._card(state, play.target, "ask.host")]
        if move.verb == "coloca" and play.target:
            recipiente = self._card(state, play.target, "ask.recipiente")
            return [self._button("way.recipiente"), recipiente, self._button(f"ui.area.{move.area}", "ask.area")]
        if move.verb in ("baja", "coloca"):
            return [self._button(f"way.{move.verb}.{move.area}")]
        if move.verb in ("activa", "responde", "resuelve") and play.ability:
            return [{"label": text_of(play.ability) or self._say("way.activa")}]
        if move.verb == "omite" and play.ability:
            return [{"label": f"{self._say('way.omite')}: {text_of(play.ability)}"}]
        return [self._button(f"way.{move.verb}")]

    def opening(self, way: PartialMove) -> dict[str, Any]:
        move, play = way.opening, _play_of(way)
        taps = [self._card(way.state, play.card), *self._how(way.state, move, play)] if play else []
        option = _so_far(way) | {"verb": move.verb, "player": move.player, "taps": taps}
        if play and play.trigger and play.ability:
            option["text"] = text_of(play.ability)
        if asked := step_after(self.live, way, _MOST_SENT_AHEAD):
            option["next"] = self.step(way, *asked)
        return option

    def _prompt(self, way: PartialMove, step: NextChoice) -> str:
        if step.asks in ("name", "yes_no"):
            return self._say(f"seat.{step.asks}.{step.purpose}")
        asked = self._say(_PROMPTS[step.asks]) if step.asks in _PROMPTS else purpose_label(step.purpose, self.language)
        number = len(way.draft.groups[-1]) + 1
        return asked if step.most < 2 else f"{asked} {self._say('seat.nth', number=number, most=step.most)}"

    def _answer(self, before: PartialMove, step: NextChoice, way: PartialMove) -> Tap:
        value = way.value
        if way.card:
            return self._card(way.state, way.card)
        if value is None:
            has_any = before.draft.move.options if step.asks == "option" else before.draft.groups[-1]
            return {"label": self._say("seat.no_more" if has_any else "seat.none"), "ends": True}
        if isinstance(value, Move):
            return {"label": write_move(value)}
        if isinstance(value, dict):
            paid = (f"{amount} {self._say(f'ui.recurso.{kind}')}" for kind, amount in value.items())
            return {"label": ", ".join(paid)}
        if isinstance(value, int):
            said = _option_texts(before)[value - 1 : value]
            return {"label": ": ".join(filter(None, (option_label(value, self.language), *said)))}
        prefix = _VALUE_WORDS.get(step.purpose if step.asks == "name" else step.asks)
        return {"label": self._say(f"{prefix}{value}") if prefix else str(value)}

    def step(self, before: PartialMove, step: NextChoice, ways: list[PartialMove]) -> dict[str, Any]:
        return {
            "asks": step.asks,
            "prompt": self._prompt(before, step),
            "options": [_so_far(way) | self._answer(before, step, way) for way in ways],
            "printed": {w.card.spec.name: printed(w.card.spec) for w in ways if w.card and w.card.id <= 0},
        }


def _so_far(way: PartialMove) -> dict[str, Any]:
    line = {"line": write_move(way.draft.move)}
    return line if way.is_whole else line | {"path": ".".join(map(str, way.path))}


def seat_options(live: LiveMatch, seat: Player, language: Language, por: str = "") -> list[dict[str, Any]]:
    """With `por`, the plays that would need that card to allow them."""
    ways = permitted_ways(live, seat, por) if por else first_ways(live, seat)
    return list(map(_Taps(live, language).opening, ways))


def seat_step(live: LiveMatch, seat: Player, path: Sequence[int], language: Language) -> dict[str, Any]:
    return _Taps(live, language).step(*step_at(live, seat, path))
