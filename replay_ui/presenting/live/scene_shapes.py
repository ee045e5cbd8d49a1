"""The JSON that a table's or a seat's page is sent of one moment. Start at `Scene`."""

from typing import NotRequired, TypedDict

from engine.model.terms import Player
from recorder.live.views import ShownProposal
from replay_ui.presenting.live.answers import AwaitedAnswer
from replay_ui.presenting.live.prompts import PausedAbility, PaymentPrompt, UnaskedTrigger, WaitingTrigger
from replay_ui.presenting.live.seat_options import SeatOpening
from replay_ui.presenting.live.seat_questions import SeatQuestion
from replay_ui.presenting.live.undoing import UndoableMove
from replay_ui.presenting.live.ways import WayForm
from replay_ui.story.shapes import Story
from schemas.log.bodies import AutoPass


class CardReference(TypedDict):
    """The parts of a name that means this very card, even beside one that is alike. `nth` is 0 for the only one."""

    name: str
    zone: str
    nth: int


class SceneStory(Story):
    """The last turns, and by id what a page needs of the cards on their final board."""

    references: dict[int, CardReference]
    # Those that have attacked this turn.
    spent: list[int]


class _Drawn(TypedDict):
    story: SceneStory
    paused: PausedAbility | None
    # How many Asaltos have ended, and between Asaltos the last entry. It changes when there is a receipt to ask for.
    ends: list[int]


class TableScene(_Drawn):
    """A paper table, as it will stand if nobody speaks up."""

    # The board as it stands now, for a response.
    now: NotRequired[SceneStory]
    windows: list[Player]
    mover: Player
    waiting: list[WaitingTrigger]
    awaited: AwaitedAnswer | None
    # By id, the ways of the abilities that a card has gained.
    gained: dict[int, list[WayForm]]
    unasked: list[UnaskedTrigger]
    payments: PaymentPrompt | None
    # The names of each player's cards so far, the latest first.
    seen: dict[Player, list[str]]
    # Who has recorded their swaps since the last Asalto.
    swapped: list[Player]
    undoable: list[UndoableMove]


class SeatScene(_Drawn):
    """A match with two seats. Staff have no `options`, and none of the keys that are not required."""

    decider: Player | None
    # Who says who starts the next Asalto, and who is ready for it.
    chooser: Player | None
    ready: list[Player]
    proposal: ShownProposal | None
    question: SeatQuestion | None
    seed_hash: str | None
    # The seats that have called a judge, until there is a ruling.
    callers: list[str]
    options: list[SeatOpening]
    # The cards that the seat may say allow a play, and whether it may enter effects by hand.
    permitting: NotRequired[list[str]]
    by_hand: NotRequired[bool]
    auto_pass: NotRequired[AutoPass]
    # Its line that the opponent has just rejected.
    rejected: NotRequired[str | None]


class PermissionPrompt(TypedDict):
    """A recorded move that broke a rule, and the `cards` whose unread text may allow it."""

    entry: int
    line: str
    why: str
    cards: list[str]
    # The move's present entry, if what is wrong is that a text's question went unanswered before it.
    lacks_before: int | None


class SceneHeader(TypedDict):
    match: str
    position: int
    closed: bool
    judge_called: bool
    # It changes when the page must ask for the cards again.
    cards_version: int


class LiveTableScene(SceneHeader, TableScene):
    questions: list[PermissionPrompt]


class LiveSeatScene(SceneHeader, SeatScene):
    pass


Scene = LiveTableScene | LiveSeatScene
