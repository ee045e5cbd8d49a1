"""The values that a case can expect of a position, and how they are compared."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Final

from engine.game import at_the_end
from engine.queries.views import judge_view
from recorder.replaying.driver import Replay
from schemas.cards.card_files import CardSet
from schemas.files.text import normalise
from schemas.notation.expectations import Subject
from schemas.notation.record import Record

FINDINGS: Final = Subject("findings")
PERMITTED: Final = Subject("permitted")
DOUBTFUL: Final = Subject("doubtful")
WINDOWS: Final = Subject("windows")
# What a card's subject has when no such card stands.
ABSENT: Final = object()

_IN_ANY_ORDER: Final = ("mano", "sepultura", "unidas")
_AS_PLACED: Final = {
    "area": "agresor",
    "cadaver": False,
    "infectada": False,
    "damage": 0,
    "unidas": [],
    "contadores": 0,
}


def _comparable(value: Any) -> Any:
    if isinstance(value, dict):
        return {normalise(key): _comparable(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_comparable(each) for each in value]
    return normalise(value) if isinstance(value, str) else value


def are_alike(subject: Subject, one: Any, other: Any) -> bool:
    """Whether two values are the same, as typed words are matched. `true` is not 1."""
    if one is ABSENT or other is ABSENT:
        return one is other
    if subject.key in _IN_ANY_ORDER and isinstance(one, list) and isinstance(other, list):
        one, other = (sorted(_comparable(each), key=str) for each in (one, other))
    return json.dumps(_comparable(one), sort_keys=True) == json.dumps(_comparable(other), sort_keys=True)


@dataclass(frozen=True, slots=True)
class Values:
    """What `acta replay --json` would print if the record ended here."""

    values: dict[Subject, Any]
    cards: CardSet

    def spelled(self, subject: Subject) -> Subject:
        return replace(subject, card=self.cards.find(subject.card) or subject.card) if subject.card else subject

    def __getitem__(self, subject: Subject) -> Any:
        return self.values.get(self.spelled(subject), ABSENT)

    def _as_placed(self, subject: Subject) -> Any:
        spec = self.cards.specs[subject.card or ""]
        printed = {"name": spec.name, "agresor": spec.agresor, "defensor": spec.defensor or 0}
        return (_AS_PLACED | printed | {"vitalidad": spec.vitalidad or 0}).get(subject.key)

    def changed_since(self, before: "Values") -> dict[Subject, Any]:
        """By subject, what each was. A card that is new is compared with its print.

        Windows only ever grow. Doubt is left out too, since strict cases were written before there was any.
        """
        changed = {}
        for subject, value in self.values.items():
            was = before.values[subject] if subject in before.values else self._as_placed(subject)
            if value != was and subject not in (WINDOWS, DOUBTFUL) and not are_alike(subject, value, was):
                changed[subject] = was
        return changed

    def worth_saying(self) -> list[Subject]:
        """The whole position, but for windows and for what a card's print already says."""
        unsaid = (WINDOWS, *(each for each in (PERMITTED, DOUBTFUL) if not self.values[each]))
        plain = (subject for subject in self.values if subject not in unsaid)
        return [each for each in plain if not each.card or self.values[each] != self._as_placed(each)]


def _flattened(view: dict[str, Any]) -> Iterator[tuple[Subject, Any]]:
    players, windows = view.pop("players"), view.pop("windows")
    yield from ((Subject(key), value) for key, value in view.items())
    yield WINDOWS, [f"{each['player']} {each['closed']}" for each in windows]
    for player, side in players.items():
        standing, seen = side.pop("tablero"), Counter[str]()
        yield from ((Subject(key, player), value) for key, value in side.items())
        yield Subject("tablero", player), [card["name"] for card in standing]
        for card in standing:
            seen[card["name"]] += 1
            yield from ((Subject(key, player, card["name"], seen[card["name"]]), value) for key, value in card.items())


def values_of(replay: Replay) -> Values:
    findings = replay.findings
    view = judge_view(at_the_end(replay.game.state)) | {
        "findings": [each.rule for each in findings],
        "doubtful": [each.rule for each in findings if each.doubtful],
        "permitted": [each.rule for each in replay.permitted],
    }
    return Values(dict(_flattened(view)), replay.record.cards)


def is_settled(record: Record, moves: int) -> bool:
    """Whether what would go without saying after so many moves is not at once contradicted."""
    return moves == len(record.lines) or record.lines[moves].move.verb not in ("responde", "olvida")
