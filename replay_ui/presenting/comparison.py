"""A record under its own readings and under others, move by move, with what differs."""

from collections.abc import Iterator
from typing import Any

from engine.model.terms import PLAYERS
from recorder.log.summaries import Heading
from recorder.replaying.whatif import Changes, Script, follow
from recorder.visibility.matches import Seen
from replay_ui.story.boards import boards_by_step
from replay_ui.story.frames import frames_between
from replay_ui.words.catalogue import words
from schemas.notation.lines.moves import write_move
from schemas.words.phrases import Language

Board = dict[str, Any]
_CARD_NUMBERS = ("damage", "agresor", "defensor", "vitalidad")


class _Differences:
    def __init__(self, stories: list[dict[str, Any]], language: Language) -> None:
        self.cards = stories[1]["cards"] | stories[0]["cards"]
        self.names = stories[0]["names"]
        self.language = language

    def _say(self, key: str, **values: object) -> str:
        return words(key, **values).say(self.language)

    def _listed(self, ids: list[int]) -> str:
        return ", ".join(sorted(self.cards[each][0] for each in ids)) or "–"

    def _traits(self, card: Board) -> list[str]:
        return [
            self._say("ui.cadaver" if card["cadaver"] else "compare.living"),
            self._say(f"ui.area.{card['area']}"),
            *(f"{self._say(f'ui.stat.{stat}')} {card[stat] or 0}" for stat in _CARD_NUMBERS),
            ", ".join(card.get("counters", ())) or self._say("ui.ledger.no_counters"),
            self._say("compare.borrowed" if card.get("borrowed") else "compare.not_borrowed"),
            self._say("ui.infected" if card["infected"] else "compare.not_infected"),
            f"{self._say('ui.joined_cards')}: {self._listed([each for each, _ in card['joined']])}",
        ]

    def _card(self, both: list[Board | None]) -> list[str]:
        one, other = both
        if not (one and other):
            return [self._say("compare.standing" if each else "compare.not_standing") for each in both]
        differing = [pair for pair in zip(self._traits(one), self._traits(other), strict=True) if pair[0] != pair[1]]
        return [", ".join(side) for side in zip(*differing, strict=True)]

    def _side(self, board: Board, player: str) -> dict[tuple[str, str], str]:
        held = (f"{amount} {self._say(f'ui.recurso.{kind}')}" for kind, amount in board[f"{player}.recursos"])
        sizes = {zone: board[f"{player}.{zone}"][0] for zone in ("mano", "tangible", "intangible")}
        return {
            ("vida", "ui.stat.vida"): str(board[f"{player}.vida"]),
            ("recursos", "table.position.recursos"): ", ".join(held) or "0",
            ("sepultura", "ui.zone.sepultura"): self._listed(board[f"{player}.sepultura"]),
            ("retirada", "ui.out_of_the_game"): self._listed(board.get(f"{player}.retirada", [])),
            ("score", "compare.asaltos"): str(board["result"]["score"][player]),
        } | {(zone, f"ui.zone.{zone}"): "?" if size is None else str(size) for zone, size in sizes.items()}

    def between(self, recorded: Board, other: Board) -> Iterator[dict[str, str]]:
        def difference(place: str, what: str, player: str, sides: list[str]) -> dict[str, str]:
            label = self._say("ui.of", what=what, name=self.names[player])
            return {"place": place, "what": label, "recorded": sides[0], "other": sides[1]}

        for player in PLAYERS:
            ours, theirs = self._side(recorded, player), self._side(other, player)
            for key in (key for key in ours if ours[key] != theirs[key]):
                yield difference(f"{player}.{key[0]}", self._say(key[1]), player, [ours[key], theirs[key]])
            for card in dict.fromkeys(recorded[f"{player}.tablero"] + other[f"{player}.tablero"]):
                if sides := self._card([recorded.get(str(card)), other.get(str(card))]):
                    yield difference(str(card), self.cards[card][0], player, sides)


def comparison(script: Script, heading: Heading, changes: Changes, start: int, language: Language) -> dict[str, Any]:
    """`drawing` has both stories, from move `start` to the last that could have followed."""
    other, stop = follow(script, changes, start)
    last = other.moves[-1].number if other.moves else 0
    stories = [
        frames_between(Seen("judge", heading, [], each.setup, each.steps(), {}, []), language, start, last)
        for each in (script, other)
    ]
    differences, boards = _Differences(stories, language), [boards_by_step(each["frames"]) for each in stories]
    lines = {each.number: write_move(each.move) for each in other.moves}
    moves = [
        {"move": step, "line": lines[step], "differences": list(differences.between(board, boards[1][step]))}
        for step, board in boards[0].items()
        if step >= start and step in lines and step in boards[1]
    ]
    stops = stop and {
        "move": stop.number,
        "line": write_move(stop.move),
        "kind": stop.kind,
        "rule": stop.rule,
        "message": stop.reason.say(language),
    }
    return {"moves": moves, "stops": stops, "drawing": {"recorded": stories[0], "other": stories[1]}}
