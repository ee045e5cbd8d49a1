"""A match as the frames that the viewer steps through. The browser only draws them."""

from bisect import bisect_left
from dataclasses import replace
from itertools import islice
from typing import Any

from engine import facts
from engine.model.abilities import Ability
from engine.model.cards import CardSpec
from engine.model.state import Agresion, State
from engine.queries.options import responses
from recorder.replaying.steps import Step
from recorder.visibility.matches import Aside, Seen, position_after
from replay_ui.story.boards import agresion_view, board, changes
from replay_ui.story.priority import yield_to_moves
from replay_ui.story.telling import Beat, Telling
from replay_ui.story.versions import asides_version, story_version
from replay_ui.story.voice import Sentence
from schemas.files.text import normalise
from schemas.notation.explanations import basis
from schemas.notation.record import Struck
from schemas.words.phrases import Language, phrase


def _as_played(ability: Ability) -> str:
    """Its wording, where that is not the printed one and says more than that it is left to people."""
    wording = ability.fixed or ability.guion
    return "" if normalise(wording).rstrip(".") in (normalise(ability.text).rstrip("."), "a mano") else wording


def printed(spec: CardSpec) -> dict[str, Any]:
    columns = ("kind", "agresor", "defensor", "vitalidad", "genera", "costo", "numero", "especie", "bandera")
    abilities = [[ability.text, ability.level] for ability in spec.abilities]
    shown = {column: getattr(spec, column) for column in columns} | {"abilities": abilities}
    if any(played := [*map(_as_played, spec.abilities)]):
        shown["played"] = played
    return shown | ({"unread": True, "casts_doubt": spec.casts_doubt} if spec.unread else {})


def _is_quiet(state: State) -> bool:
    return not (state.chain or state.agresion or state.wait)


class _Frames:
    def __init__(self, seen: Seen, language: Language, after_steps: int = 0, purpose: str = "") -> None:
        state, self.shown = position_after(seen, after_steps, purpose)
        self.seen = seen
        self.language = language
        self.telling = Telling(state, seen.heading.names, language, seen.dismissals)
        self.frames: list[dict[str, Any]] = []
        self.names = {name for name, _ in self.shown.values()}
        # The frames of steps before this one, but for the very first, have only their words.
        self.draws_from = 0
        self._place: tuple[int, ...] = (0,)
        self._board: dict[str, Any] = {}
        self._window: dict[str, Any] = {}
        # An agresión stays on the board to the end of the step in which it ends, so that its result can be seen.
        self._agresion: tuple[Step, Agresion] | None = None
        # So does what was looked at, revealed or rolled, and for as long after as somebody has to choose.
        self._sights: list[list[Any]] = []

    def skip(self, happened: list[facts.Fact]) -> None:
        for fact in happened:
            fact.apply(self.telling.state)
        self._meet_cards(happened)

    def add_steps(self, steps: list[Step]) -> None:
        ends = [step.seq for step in steps[1:]] + [2**62]
        for step, end in zip(steps, ends, strict=True):
            yield_to_moves()
            struck = [line for before, line in self.seen.struck if step.seq <= before < end]
            self._add_step(step, [each for each in self.seen.asides if step.seq <= each.entry < end], struck)

    def _add_step(self, step: Step, asides: list[Aside], struck: list[Struck]) -> None:
        note = self.seen.notes.get(step.seq, "").strip()
        self._sights = self._sights if self.telling.state.wait else []
        for beat in self.telling.beats(step):
            self._place = beat.place
            self._note_sight(beat)
            if beat.sentence.kind == "detail":
                self._add(beat)
            else:
                self._add(beat, note)
                note = ""
        word = self.telling.narrator.word
        for line in struck:
            self._add_aside(step, Sentence(word(f"tell.struck_{line.how}", line=line.line), "struck"))
        for aside in asides:
            key = f"tell.dispute_{aside.kind}{'_by' * bool(aside.judge)}"
            minutes = f" {word('tell.extra_time', number=aside.minutes)}" * bool(aside.minutes)
            self._add_aside(
                step, Sentence(word(key, reason=aside.reason, judge=aside.judge) + minutes, "dispute"), aside.note
            )
            self.frames[-1] |= {"open": aside.kind in ("open", "called")} | (
                {"dispute": aside.dispute} if aside.dispute else {}
            )

    def _note_sight(self, beat: Beat) -> None:
        if isinstance(beat.told, facts.Looked | facts.Rolled):
            cards = [*self.telling.narrator.sighted] if isinstance(beat.told, facts.Looked) else []
            self.names.update(cards)
            self._sights = [*self._sights, [beat.sentence.text, cards]]
        elif isinstance(beat.told, facts.TurnStarted | facts.AsaltoStarted | facts.Gap):
            self._sights = []

    def _add_aside(self, step: Step, sentence: Sentence, note: str = "") -> None:
        fact, extra = (*self._place, 0)[:2]
        self._place = (fact, extra + 1)
        self._add(Beat(step, sentence, place=self._place), note)

    def _meet_cards(self, happened: list[facts.Fact]) -> None:
        for fact in happened:
            if isinstance(fact, facts.Shown | facts.Unearthed):
                self.shown[fact.card] = [fact.name, fact.owner]
                self.names.add(fact.name)

    def _add(self, beat: Beat, note: str = "") -> None:
        told, agresion = beat.told, self._agresion_at(beat)
        frame = {"text": beat.sentence.text, "kind": beat.sentence.kind, "window": told and self._window_of(told)}
        if beat.step.seq >= self.draws_from or not self.frames:
            frame |= {"note": note} | self._drawn(beat, agresion)
        self.frames.append({"at": [beat.step.seq, *beat.place]} | {key: value for key, value in frame.items() if value})
        self._meet_cards(beat.facts)

    def _drawn(self, beat: Beat, agresion: dict[str, Any] | str) -> dict[str, Any]:
        state, told, before = self.telling.state, beat.told, self._board
        self._board = board(state, self.telling.narrator) | {"agresion": agresion}
        self._board |= {"sights": self._sights} if self._sights else {}
        changed = changes(before, self._board)
        for key, value in changed.items():
            if key.endswith((".mano", ".intangible")):
                self.names.update(value[1])
        return {
            "why": told and told.why,
            "rule": beat.rule,
            "finding": isinstance(told, facts.RuleBroken) and f"{told.rule}-{told.player}",
            "cards": told and facts.cards_concerned(told),
            "ledger": beat.ledger,
            "changes": changed,
        }

    def _agresion_at(self, beat: Beat) -> dict[str, Any] | str:
        if agresion := self.telling.state.agresion:
            self._agresion = (beat.step, agresion)
            if isinstance(beat.told, facts.AgresionDeclared):
                return agresion_view(agresion, "declaration")
            return agresion_view(agresion, "damage" if agresion.stage == "result" else "waiting")
        just_ended = any(isinstance(fact, facts.AgresionEnded) for fact in beat.facts)
        if self._agresion and (just_ended or self._agresion[0] is beat.step):
            self._agresion = (beat.step, self._agresion[1])
            return agresion_view(self._agresion[1], "result")
        return ""

    def _window_of(self, fact: facts.Fact) -> dict[str, Any] | None:
        if isinstance(fact, facts.WindowOpened):
            self._window = {"player": fact.player, "answers": self.telling.narrator.chain[-1]}
            if self.seen.can_be_judged:
                available = responses(self.telling.state)
                self._window["held"] = sorted(name for name, known in available.items() if known)
                self._window["possible"] = sorted(name for name, known in available.items() if not known)
                self.names.update(available)
                piles = self.telling.state.sides[fact.player].piles
                self._window["unknown"] = any(
                    piles[zone].unknown or piles[zone].endless for zone in ("mano", "intangible")
                )
            return self._window | {"closed": "open"}
        return self._window | {"closed": fact.how} if isinstance(fact, facts.WindowClosed) else None

    def story(self) -> dict[str, Any]:
        clauses, language = sorted({frame["why"] for frame in self.frames if "why" in frame}), self.language
        return {
            "names": self.seen.heading.names,
            "frames": self.frames,
            "cards": self.shown,
            "printed": {name: printed(self.seen.setup.cards[name]) for name in sorted(self.names)},
            "rules": {each: [basis(each).say(language), phrase(each).say(language)] for each in clauses},
        }


def frames_of(seen: Seen, language: Language) -> dict[str, Any]:
    """Holds nothing but what the steps tell, and the printed text of the cards that they name."""
    made = _Frames(seen, language)
    made.add_steps(seen.steps)
    return made.story() | {"moved": seen.moved, "version": story_version(seen)}


def frames_from(seen: Seen, language: Language, version: str, step: int) -> dict[str, Any]:
    """For a page that has that version's frames before a step, the rest. If those no longer hold, all of them."""
    earlier = bisect_left(seen.steps, step, key=lambda each: each.seq)
    later = seen.steps[earlier:]
    if earlier and later and later[0].seq == step and version.startswith(asides_version(seen)):
        made = _Frames(seen, language, earlier, "story")
        if _is_quiet(made.telling.state):
            made.add_steps(later)
            return made.story() | {"moved": seen.moved, "version": story_version(seen), "from": step}
    return frames_of(seen, language)


def last_turns(seen: Seen, language: Language, turns: int = 2) -> dict[str, Any]:
    """The end of the story, in a time that hardly grows with the match."""
    steps = seen.steps
    starts = (
        (number, index)
        for number in range(len(steps) - 1, 0, -1)
        for index, fact in reversed([*enumerate(steps[number].facts)])
        if type(fact) is facts.TurnStarted and fact.why != facts.AS_SEEN
    )
    number, index = next(islice(starts, turns - 1, None), (0, 0))
    made = _Frames(replace(seen, can_be_judged=False, struck=[]), language, number, f"last {turns} turns")
    made.skip(steps[number].facts[:index])
    # The page shows only what the last step changed, and that step may tell nothing.
    made.draws_from = steps[max(number, len(steps) - 3)].seq
    steps = [Step(steps[number].seq, steps[number].facts[index:]), *steps[number + 1 :]]
    made.add_steps(steps)
    return made.story()


def frames_between(seen: Seen, language: Language, first: int, last: int = 2**62) -> dict[str, Any]:
    """The story of these steps, and of as few before them as it takes to start with nothing pending."""
    steps, state, quiet = [each for each in seen.steps if each.seq <= last], State(seen.setup), 0
    for number, step in enumerate(each for each in steps if each.seq <= first):
        quiet = number if _is_quiet(state) else quiet
        for fact in step.facts:
            fact.apply(state)
    made = _Frames(replace(seen, asides=[], struck=[]), language, quiet, "between")
    made.add_steps(steps[quiet:])
    return made.story()
