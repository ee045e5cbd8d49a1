"""Dropping from a record all that an outcome does not depend on."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from typing import Any, Final, TypeVar

from engine.model.rulebook import Readings
from engine.model.setup import Position, SidePosition, StandingCard
from schemas.notation.record import Record

T = TypeVar("T")

# Each try is a replay, and somebody is waiting.
MOST_TRIES: Final = 3_000
_USUAL_SIDE: Final = SidePosition()


def _shorter(items: tuple[T, ...]) -> Iterator[tuple[T, ...]]:
    """Shorter copies: without all of the items, then without each half, and so on down to each one."""
    size = len(items)
    while size:
        yield from (items[:at] + items[at + size :] for at in range(0, len(items), size))
        size //= 2


def _plainer(value: T, usual: Any) -> Iterator[T]:
    """Plainer copies of a dataclass: with one field as usual, or with less in it."""
    for name in (each.name for each in fields(usual)):
        now = getattr(value, name)
        if now != getattr(usual, name):
            less: list[Any] = [*_shorter(now)] if isinstance(now, tuple) else []
            less += [dict(each) for each in _shorter(tuple(now.items()))] if isinstance(now, dict) else []
            yield from (replace(value, **{name: each}) for each in (getattr(usual, name), *less))  # type: ignore[type-var]


def _smaller_positions(position: Position) -> Iterator[Position]:
    standing = position.standing
    yield from (replace(position, standing=each) for each in _shorter(standing))
    for player, side in position.sides.items():
        yield from (replace(position, sides={**position.sides, player: each}) for each in _plainer(side, _USUAL_SIDE))
    for at, card in enumerate(standing):
        for each in _plainer(card, StandingCard(card.name, card.owner, card.area)):
            if each.cadaver or not each.died_by_agresion:
                yield replace(position, standing=(*standing[:at], each, *standing[at + 1 :]))


def _smaller(record: Record, kept: set[int]) -> Iterator[Record]:
    setup = record.setup
    for others in _shorter(tuple(id(line) for line in record.lines if line.number not in kept)):
        yield replace(record, lines=[line for line in record.lines if line.number in kept or id(line) in others])
    if setup.position:
        yield from (replace(record, setup=replace(setup, position=each)) for each in _smaller_positions(setup.position))
    yield from (replace(record, setup=replace(setup, readings=each)) for each in _plainer(setup.readings, Readings()))
    if setup.seed is not None:
        yield replace(record, setup=replace(setup, seed=None, seated=False))
        return
    for player in setup.lists:
        lists = {each: deck for each, deck in setup.lists.items() if each != player}
        list_lines = {each: line for each, line in record.list_lines.items() if each != player}
        yield replace(record, setup=replace(setup, lists=lists), list_lines=list_lines)


def shrink(record: Record, kept: set[int], holds: Callable[[Record], bool]) -> Record:
    """The smallest record found for which `holds` is true. The lines numbered in `kept` stay."""
    tries = iter(range(MOST_TRIES))
    while smaller := next((each for each, _ in zip(_smaller(record, kept), tries, strict=False) if holds(each)), None):
        record = smaller
    return record
