"""A list of moves that is too long to work out."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Any

from engine.model.moves import Move


class LazyMoves(Sequence[Move]):
    """Moves that are worked out as they are read, after those that are `ready`. Its length takes them all."""

    def __init__(self, ready: list[Move], rest: Iterator[Move]) -> None:
        self.ready = ready
        self._moves = ready.copy()
        self._rest = rest

    def _reach(self, length: int | None) -> None:
        self._moves += islice(self._rest, None if length is None else max(0, length - len(self._moves)))

    def __getitem__(self, index: Any) -> Any:
        ends = (index.start or 0, index.stop) if isinstance(index, slice) else (index, index + 1)
        self._reach(None if ends[1] is None or min(ends) < 0 else max(ends))
        return self._moves[index]

    def __iter__(self) -> Iterator[Move]:
        for index in count():
            self._reach(index + 1)
            if index == len(self._moves):
                return
            yield self._moves[index]

    def __len__(self) -> int:
        self._reach(None)
        return len(self._moves)

    def __bool__(self) -> bool:
        return True

    def __add__(self, other: Sequence[Move]) -> list[Move]:
        return [*self, *other]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]
