"""Making a frame of each passage of a match's steps, and of each dispute and struck line among them."""

from typing import Final

from engine import facts
from engine.model.terms import Player
from engine.queries.options import responses
from recorder.replaying.steps import Step
from recorder.visibility.matches import Aside, Seen, cards_shown, position_after
from replay_ui.story.boards import Board, board_of, changes
from replay_ui.story.lingering import Lingering
from replay_ui.story.narration.passages import Passage, StepNarrator
from replay_ui.story.narration.sentences import Sentence
from replay_ui.story.printed import printed
from replay_ui.story.priority import yield_to_moves
from replay_ui.story.shapes import FlatBoard, Frame, OpenWindow, Story, Window
from schemas.notation.explanations import basis
from schemas.words.phrases import Language, phrase

AFTER_EVERY_STEP: Final = 2**62


class FrameMaker:
    """Makes the frames that come after so many steps. It gets there from its last bookmark for that `purpose`."""

    def __init__(self, seen: Seen, language: Language, after_steps: int = 0, purpose: str = "") -> None:
        self.state, self._shown = position_after(seen, after_steps, purpose)
        # The frames of steps before this one, but for the very first, have only their words.
        self.draws_from = 0
        # The board at the end of each step, if it `keeps_boards`.
        self.boards: dict[int, Board] = {}
        self.keeps_boards = False
        self._seen = seen
        self._narrator = StepNarrator(self.state, seen.heading.names, language, seen.dismissals)
        self._lingering = Lingering(self._narrator)
        self._frames: list[Frame] = []
        self._card_names = {name for name, _ in self._shown.values()}
        self._place: tuple[int, ...] = (0,)
        self._board: FlatBoard = {}
        self._window: OpenWindow | None = None

    def skip(self, happened: list[facts.Fact]) -> None:
        """Applies facts without telling them."""
        for fact in happened:
            fact.apply(self.state)
        self._note_cards(happened)

    def add_steps(self, steps: list[Step]) -> None:
        ends = [step.seq for step in steps[1:]] + [AFTER_EVERY_STEP]
        for step, end in zip(steps, ends, strict=True):
            yield_to_moves()
            self._add_step(step)
            for line in (line for before, line in self._seen.struck if step.seq <= before < end):
                text = self._narrator.word(f"tell.struck_{line.how}", line=line.line)
                self._add_after(step, Sentence(text, "struck"))
            for aside in (each for each in self._seen.asides if step.seq <= each.entry < end):
                self._add_dispute(step, aside)

    def story(self) -> Story:
        clauses, language = sorted({frame["why"] for frame in self._frames if "why" in frame}), self._narrator.language
        return {
            "names": self._seen.heading.names,
            "frames": self._frames,
            "cards": self._shown,
            "printed": {name: printed(self._seen.setup.cards[name]) for name in sorted(self._card_names)},
            "rules": {each: (basis(each).say(language), phrase(each).say(language)) for each in clauses},
        }

    def _add_step(self, step: Step) -> None:
        """The step's note goes with its first frame that is not a detail."""
        note = self._seen.notes.get(step.seq, "").strip()
        self._lingering.begin_step()
        for passage in self._narrator.passages(step):
            if passage.sentence.kind == "detail":
                self._add(passage)
            else:
                self._add(passage, note)
                note = ""

    def _add_dispute(self, step: Step, aside: Aside) -> None:
        word = self._narrator.word
        text = word(f"tell.dispute_{aside.kind}{'_by' * bool(aside.judge)}", reason=aside.reason, judge=aside.judge)
        if caller := next((name for seat, name in self._seen.heading.names.items() if seat == aside.called_by), ""):
            text = word("tell.dispute_seat_called", name=caller)
        if aside.minutes:
            text += f" {word('tell.extra_time', number=aside.minutes)}"
        frame = self._add_after(step, Sentence(text, "dispute"), aside.note)
        frame["open"] = aside.kind in ("open", "called")
        if aside.dispute:
            frame["dispute"] = aside.dispute

    def _add_after(self, step: Step, sentence: Sentence, note: str = "") -> Frame:
        """Adds a frame that tells no fact, in the place just after the last frame's."""
        fact, extra = (*self._place, 0)[:2]
        return self._add(Passage(step, sentence, place=(fact, extra + 1)), note)

    def _add(self, passage: Passage, note: str = "") -> Frame:
        step, sentence, self._place = passage.step.seq, passage.sentence, passage.place
        self._lingering.follow(passage)
        frame: Frame = {"at": (step, *passage.place), "text": sentence.text, "kind": sentence.kind}
        if window := self._window_at(passage.told):
            frame["window"] = window
        if step >= self.draws_from or not self._frames:
            self._annotate(frame, passage, note)
            if changed := self._redraw(step):
                frame["changes"] = changed
        self._frames.append(frame)
        self._note_cards(passage.facts)
        if isinstance(passage.told, facts.Looked):
            self._card_names.update(self._narrator.sighted)
        return frame

    @staticmethod
    def _annotate(frame: Frame, passage: Passage, note: str) -> None:
        if note:
            frame["note"] = note
        if told := passage.told:
            frame["why"], frame["rule"] = told.why, passage.rule
            if isinstance(told, facts.RuleBroken):
                frame["finding"] = f"{told.rule}-{told.player}"
            if cards := facts.cards_concerned(told):
                frame["cards"] = cards
        if passage.ledger:
            frame["ledger"] = passage.ledger

    def _redraw(self, step: int) -> FlatBoard:
        """What has changed since the board was last drawn."""
        board = board_of(self._narrator, self._lingering.agresion, self._lingering.sights)
        if self.keeps_boards:
            self.boards[step] = board
        for side in board.sides.values():
            self._card_names.update(side["mano"][1], side["intangible"][1])
        before, self._board = self._board, board.flat()
        return changes(before, self._board)

    def _note_cards(self, happened: list[facts.Fact]) -> None:
        if shown := cards_shown(happened):
            self._shown |= shown
            self._card_names.update(name for name, _ in shown.values())

    def _window_at(self, fact: facts.Fact | None) -> Window | None:
        if isinstance(fact, facts.WindowOpened):
            self._window = self._open_window(fact.player)
            return {**self._window, "closed": "open"}
        if isinstance(fact, facts.WindowClosed) and self._window:
            return {**self._window, "closed": fact.how}
        return None

    def _open_window(self, player: Player) -> OpenWindow:
        window: OpenWindow = {"player": player, "answers": self._narrator.chain[-1]}
        if self._seen.can_be_judged:
            available, piles = responses(self.state), self.state.sides[player].piles
            self._card_names.update(available)
            window["held"] = sorted(name for name, known in available.items() if known)
            window["possible"] = sorted(name for name, known in available.items() if not known)
            window["unknown"] = any(piles[zone].unknown or piles[zone].endless for zone in ("mano", "intangible"))
        return window
