"""A seat's choices as its page asks them: the taps that open each move, and then one choice at a time."""

from collections.abc import Sequence
from typing import Final, NotRequired, TypedDict

from engine.lines.verbs import judge
from engine.model.abilities import Options
from engine.model.moves import Move, Verb
from engine.model.nodes import within
from engine.model.state import Card, State
from engine.model.terms import ON_TABLERO, Player, Zone
from engine.queries.asking import NextChoice, bare_play
from engine.rules.announcing import Play
from engine.rules.chain import waiting_link
from engine.script.likeness import likeness
from engine.script.listeners import script_of
from recorder.live.choosing import PartialMove, first_ways, permitted_ways, step_after, step_at
from recorder.log.current import LiveMatch
from replay_ui.presenting.live.announcing import option_label
from replay_ui.presenting.live.asks import purpose_label
from replay_ui.presenting.live.seat_questions import text_of
from replay_ui.story.printed import printed
from replay_ui.story.shapes import PrintedCard
from replay_ui.words.catalogue import words
from schemas.cards.fixed_form.writing import write
from schemas.notation.lines.moves import write_move
from schemas.words.phrases import Language

# A move's first choice comes with the scene, and so needs no request, if it has no more answers than this.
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


class Tap(TypedDict, total=False):
    """One answer: the `label` of its button, and the `cards` or the `player` that give it on the board."""

    label: str
    cards: list[int]
    zone: Zone
    owner: Player
    player: Player | None
    # The question that it answers, in words.
    asks: str
    # Whether it says "no more".
    ends: bool


class MoveSoFar(TypedDict):
    """A move's line. Until it is whole, it has the `path` that asks for its next choice."""

    line: str
    path: NotRequired[str]


class SeatAnswer(MoveSoFar, Tap):
    pass


class SeatChoice(TypedDict):
    asks: str
    prompt: str
    options: list[SeatAnswer]
    # The hidden cards among the options, by name.
    printed: dict[str, PrintedCard]


class _OpeningDetails(TypedDict, total=False):
    # A trigger's text, and the move's first choice if it is short enough to send ahead.
    text: str
    next: SeatChoice


class SeatOpening(MoveSoFar, _OpeningDetails):
    """A move that the seat can make, and the taps that begin it."""

    verb: Verb
    player: Player
    taps: list[Tap]


def _play_of(way: PartialMove) -> Play | None:
    move = way.opening
    if move.card is None:
        return None
    return judge(way.state, move).play if move.because_of else bare_play(way.state, move)


def _option_texts(way: PartialMove) -> list[str]:
    """The text of each option. A text with several sets of them gives none, since either could be the one asked."""
    if link := waiting_link(way.state):
        sets = within(script_of(link), Options)
    else:
        play = _play_of(way)
        sets = [play.ability.options] if play and play.ability and play.ability.options else []
    return [write("text", branch) or "" for branch in sets[0].branches] if len(sets) == 1 else []


class _Taps:
    """Puts a seat's moves and choices as taps."""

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
        where: Tap = {"cards": self._like(state, card), "zone": card.zone, "owner": card.owner}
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

    def opening(self, way: PartialMove) -> SeatOpening:
        move, play = way.opening, _play_of(way)
        taps = [self._card(way.state, play.card), *self._how(way.state, move, play)] if play else []
        details: _OpeningDetails = {}
        if play and play.trigger and play.ability:
            details["text"] = text_of(play.ability)
        if asked := step_after(self.live, way, _MOST_SENT_AHEAD):
            details["next"] = self.choice(way, *asked)
        return {**_so_far(way), "verb": move.verb, "player": move.player, "taps": taps, **details}

    def _prompt(self, way: PartialMove, choice: NextChoice) -> str:
        if choice.asks in ("name", "yes_no"):
            return self._say(f"seat.{choice.asks}.{choice.purpose}")
        asked = (
            self._say(_PROMPTS[choice.asks])
            if choice.asks in _PROMPTS
            else purpose_label(choice.purpose, self.language)
        )
        number = len(way.draft.groups[-1]) + 1
        return asked if choice.most < 2 else f"{asked} {self._say('seat.nth', number=number, most=choice.most)}"

    def _answer(self, before: PartialMove, choice: NextChoice, way: PartialMove) -> Tap:
        value = way.value
        if way.card:
            return self._card(way.state, way.card)
        if value is None:
            has_any = before.draft.move.options if choice.asks == "option" else before.draft.groups[-1]
            return {"label": self._say("seat.no_more" if has_any else "seat.none"), "ends": True}
        if isinstance(value, Move):
            return {"label": write_move(value)}
        if isinstance(value, dict):
            paid = (f"{amount} {self._say(f'ui.recurso.{kind}')}" for kind, amount in value.items())
            return {"label": ", ".join(paid)}
        if isinstance(value, int):
            said = _option_texts(before)[value - 1 : value]
            return {"label": ": ".join(filter(None, (option_label(value, self.language), *said)))}
        prefix = _VALUE_WORDS.get(choice.purpose if choice.asks == "name" else choice.asks)
        return {"label": self._say(f"{prefix}{value}") if prefix else str(value)}

    def choice(self, before: PartialMove, choice: NextChoice, ways: list[PartialMove]) -> SeatChoice:
        return {
            "asks": choice.asks,
            "prompt": self._prompt(before, choice),
            "options": [{**_so_far(way), **self._answer(before, choice, way)} for way in ways],
            "printed": {w.card.spec.name: printed(w.card.spec) for w in ways if w.card and w.card.id <= 0},
        }


def _so_far(way: PartialMove) -> MoveSoFar:
    line: MoveSoFar = {"line": write_move(way.draft.move)}
    return line if way.is_whole else line | {"path": ".".join(map(str, way.path))}


def seat_options(live: LiveMatch, seat: Player, language: Language, por: str = "") -> list[SeatOpening]:
    """The moves that the seat can begin, or with `por` the plays that would need that card to allow them."""
    ways = permitted_ways(live, seat, por) if por else first_ways(live, seat)
    return list(map(_Taps(live, language).opening, ways))


def seat_choice(live: LiveMatch, seat: Player, path: Sequence[int], language: Language) -> SeatChoice:
    return _Taps(live, language).choice(*step_at(live, seat, path))
