"""A record under its own readings and under others, move by move, with what differs."""

from collections.abc import Iterator
from functools import partial
from typing import Final, Literal, TypedDict

from engine.model.terms import PLAYERS, Player
from recorder.log.summaries import Heading
from recorder.replaying.driver import Replay
from recorder.replaying.whatif import Changes, Stop, follow
from recorder.visibility.matches import Seen
from replay_ui.story.boards import Board
from replay_ui.story.frames import frames_between
from replay_ui.story.shapes import StandingCard, Story
from replay_ui.words.catalogue import say
from schemas.notation.lines.moves import write_move
from schemas.words.phrases import Language

_CARD_NUMBERS: Final = ("damage", "agresor", "defensor", "vitalidad")


class Difference(TypedDict):
    """Something on the board, and in words how each side has it. `place` is its key there, such as "A.vida"."""

    place: str
    what: str
    recorded: str
    other: str


class ComparedMove(TypedDict):
    move: int
    line: str
    differences: list[Difference]


class ToldStop(TypedDict):
    """The first recorded move that could not have followed, and why."""

    move: int
    line: str
    kind: Literal["illegal", "impossible", "unclear"]
    rule: str | None
    message: str


class BothStories(TypedDict):
    recorded: Story
    other: Story


class Comparison(TypedDict):
    moves: list[ComparedMove]
    stops: ToldStop | None
    drawing: BothStories


class _Differences:
    """Puts into words what differs between a board of one story and a board of the other."""

    def __init__(self, recorded: Story, other: Story, language: Language) -> None:
        self.cards = other["cards"] | recorded["cards"]
        self.names = recorded["names"]
        self._say = partial(say, language)

    def _listed(self, ids: list[int]) -> str:
        return ", ".join(sorted(self.cards[each][0] for each in ids)) or "–"

    def _traits(self, card: StandingCard) -> list[str]:
        return [
            self._say("ui.cadaver" if card["cadaver"] else "compare.living"),
            self._say(f"ui.area.{card['area']}"),
            *(f"{self._say(f'ui.stat.{stat}')} {card[stat] or 0}" for stat in _CARD_NUMBERS),
            ", ".join(card.get("counters", ())) or self._say("ui.ledger.no_counters"),
            self._say("compare.borrowed" if card.get("borrowed") else "compare.not_borrowed"),
            self._say("ui.infected" if card["infected"] else "compare.not_infected"),
            f"{self._say('ui.joined_cards')}: {self._listed([each for each, _ in card['joined']])}",
        ]

    def _card(self, both: list[StandingCard | None]) -> list[str]:
        """What each side has that the other does not, or nothing if they are alike."""
        one, other = both
        if not (one and other):
            return [self._say("compare.standing" if each else "compare.not_standing") for each in both]
        differing = [pair for pair in zip(self._traits(one), self._traits(other), strict=True) if pair[0] != pair[1]]
        return [", ".join(side) for side in zip(*differing, strict=True)]

    def _side(self, board: Board, player: Player) -> dict[tuple[str, str], str]:
        """Each of a player's values in words, by its place and the key of its label."""
        side = board.sides[player]
        held = (f"{amount} {self._say(f'ui.recurso.{kind}')}" for kind, amount in side["recursos"])
        sizes = {"mano": side["mano"][0], "tangible": side["tangible"][0], "intangible": side["intangible"][0]}
        return {
            ("vida", "ui.stat.vida"): str(side["vida"]),
            ("recursos", "table.position.recursos"): ", ".join(held) or "0",
            ("sepultura", "ui.zone.sepultura"): self._listed(side["sepultura"]),
            ("retirada", "ui.out_of_the_game"): self._listed(side.get("retirada", [])),
            ("score", "compare.asaltos"): str(board.centre["result"]["score"][player]),
        } | {(zone, f"ui.zone.{zone}"): "?" if size is None else str(size) for zone, size in sizes.items()}

    def between(self, recorded: Board, other: Board) -> Iterator[Difference]:
        def difference(place: str, what: str, player: Player, sides: list[str]) -> Difference:
            label = self._say("ui.of", what=what, name=self.names[player])
            return {"place": place, "what": label, "recorded": sides[0], "other": sides[1]}

        for player in PLAYERS:
            ours, theirs = self._side(recorded, player), self._side(other, player)
            for key in (key for key in ours if ours[key] != theirs[key]):
                yield difference(f"{player}.{key[0]}", self._say(key[1]), player, [ours[key], theirs[key]])
            for card in dict.fromkeys(recorded.sides[player]["tablero"] + other.sides[player]["tablero"]):
                if sides := self._card([recorded.cards.get(card), other.cards.get(card)]):
                    yield difference(str(card), self.cards[card][0], player, sides)


def _told(stop: Stop, language: Language) -> ToldStop:
    line, message = write_move(stop.move), stop.reason.say(language)
    return {"move": stop.number, "line": line, "kind": stop.kind, "rule": stop.rule, "message": message}


def comparison(replay: Replay, heading: Heading, changes: Changes, start: int, language: Language) -> Comparison:
    """Compares the moves from `start` to the last that could have followed under the changed readings."""
    other, stop = follow(replay, changes, start)
    last = other.moves[-1].number if other.moves else 0
    (recorded, recorded_boards), (otherwise, other_boards) = [
        frames_between(Seen("judge", heading, [], each.record.setup, each.steps(), {}, []), language, start, last)
        for each in (replay, other)
    ]
    differences = _Differences(recorded, otherwise, language)
    lines = {each.number: write_move(each.move) for each in other.moves}
    moves: list[ComparedMove] = [
        {"move": step, "line": lines[step], "differences": list(differences.between(board, other_boards[step]))}
        for step, board in recorded_boards.items()
        if step >= start and step in lines and step in other_boards
    ]
    stops = _told(stop, language) if stop else None
    return {"moves": moves, "stops": stops, "drawing": {"recorded": recorded, "other": otherwise}}
