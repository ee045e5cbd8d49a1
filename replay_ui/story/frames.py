"""A match as the frames that the viewer steps through. The browser only draws them."""

from collections.abc import Mapping
from typing import Any

from engine import facts
from engine.cards import CardSpec
from engine.options import responses
from engine.setup import Setup
from engine.state import Agresion
from engine.terms import Player
from recorder.steps import Step
from replay_ui.story.boards import agresion_view, board, changes
from replay_ui.story.ledger import ledger_lines
from replay_ui.story.telling import Beat, Telling
from schemas.explanations import basis
from schemas.phrases import Language, phrase

_CARD_FIELDS = ("card", "source", "target", "host")


def _printed(spec: CardSpec) -> dict[str, Any]:
    columns = ("kind", "agresor", "defensor", "vitalidad", "genera", "costo", "numero", "especie", "bandera")
    return {column: getattr(spec, column) for column in columns} | {
        "abilities": [[ability.text, ability.level] for ability in spec.abilities]
    }


def _cards_concerned(fact: facts.Fact) -> list[int]:
    if isinstance(fact, facts.Chose):
        return [card for cards in fact.picks for card in cards]
    return list(dict.fromkeys(card for name in _CARD_FIELDS if (card := getattr(fact, name, None))))


class _Frames:
    def __init__(self, telling: Telling, with_responses: bool) -> None:
        self.telling = telling
        self.with_responses = with_responses
        self.frames: list[dict[str, Any]] = []
        self.shown: dict[int, list[str]] = {}
        self.names: set[str] = set()
        self._board: dict[str, Any] = {}
        self._window: dict[str, Any] = {}
        # The step's agresión stays on the board until the next step, so that its result can be seen.
        self._agresion: tuple[Step, Agresion] | None = None

    def add(self, beat: Beat) -> None:
        state, told = self.telling.state, beat.told
        now = board(state, self.telling.narrator) | {"agresion": self._agresion_at(beat)}
        frame: dict[str, Any] = {
            "step": beat.step.seq,
            "at": f"{told.seq}.{told.index}" if told else "start",
            "text": beat.sentence.text,
            "kind": beat.sentence.kind,
            "why": told and told.fact.why,
            "rule": beat.rule,
            "cards": told and _cards_concerned(told.fact),
            "ledger": [line for fact in beat.facts for line in ledger_lines(state, fact)],
            "window": told and self._window_of(told.fact),
            "changes": changes(self._board, now),
        }
        self.frames.append({key: value for key, value in frame.items() if value or key == "step"})
        self._board = now
        for fact in beat.facts:
            if isinstance(fact, facts.Shown):
                self.shown[fact.card] = [fact.name, fact.owner]
        for key, value in frame["changes"].items():
            if key.endswith((".mano", ".intangible")):
                self.names.update(value[1])

    def _agresion_at(self, beat: Beat) -> dict[str, Any] | str:
        agresion = self.telling.state.agresion
        if agresion:
            self._agresion = (beat.step, agresion)
            declared = beat.told is not None and isinstance(beat.told.fact, facts.AgresionDeclared)
            return agresion_view(
                agresion, "declaration" if declared else "damage" if agresion.stage == "result" else "waiting"
            )
        if self._agresion and (self._agresion[0] is beat.step or any(map(_ends_agresion, beat.facts))):
            self._agresion = (beat.step, self._agresion[1])
            return agresion_view(self._agresion[1], "result")
        return ""

    def _window_of(self, fact: facts.Fact) -> dict[str, Any] | None:
        if isinstance(fact, facts.WindowOpened):
            self._window = {"player": fact.player, "answers": self.telling.narrator.chain[-1]}
            if self.with_responses:
                available = responses(self.telling.state)
                self._window["held"] = [name for name, known in available.items() if known]
                self._window["possible"] = [name for name, known in available.items() if not known]
                self.names.update(available)
            return self._window | {"closed": "open"}
        return self._window | {"closed": fact.how} if isinstance(fact, facts.WindowClosed) else None


def _ends_agresion(fact: facts.Fact) -> bool:
    return isinstance(fact, facts.AgresionEnded)


def frames_of(
    setup: Setup, steps: list[Step], names: Mapping[Player, str], language: Language, with_responses: bool = False
) -> dict[str, Any]:
    """Holds nothing but what `steps` tell, and the printed text of the cards that they name."""
    made = _Frames(Telling(setup, names, language), with_responses)
    for beat in made.telling.beats(steps):
        made.add(beat)
    clauses = sorted({frame["why"] for frame in made.frames if "why" in frame})
    return {
        "names": dict(names),
        "frames": made.frames,
        "cards": made.shown,
        "printed": {
            name: _printed(setup.cards[name]) for name in sorted(made.names | {name for name, _ in made.shown.values()})
        },
        "rules": {each: [basis(each).say(language), phrase(each).say(language)] for each in clauses},
    }
