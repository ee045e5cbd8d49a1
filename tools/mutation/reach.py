"""Which checks run the statement that a mutant changes. No other check can tell it from the original."""

import ast
import inspect
import sys
from collections.abc import Callable
from types import FrameType, FunctionType
from typing import Any

Line = tuple[str, int]


def lines_run_by(call: Callable[[], object]) -> set[Line]:
    seen: set[Line] = set()

    def on_line(frame: FrameType, _event: str, _argument: object) -> Any:
        seen.add((frame.f_code.co_filename, frame.f_lineno))
        return on_line

    def on_call(frame: FrameType, _event: str, _argument: object) -> Any:
        return on_line if "__mutmut_orig" in frame.f_code.co_qualname else None

    sys.settrace(on_call)
    try:
        call()
    finally:
        sys.settrace(None)
    return seen


def _original_and_mutant(name: str) -> tuple[FunctionType, FunctionType]:
    module, _, mutant = name.rpartition(".")
    versions = getattr(sys.modules[module], f"mutants_{mutant.rpartition('_')[0]}")
    return versions["_mutmut_orig"], versions[mutant]


def lines_changed_by(name: str) -> list[Line]:
    """The lines of the original's innermost statement that holds a mutant's first difference."""
    original, mutant = _original_and_mutant(name)
    (before, start), (after, _) = inspect.getsourcelines(original), inspect.getsourcelines(mutant)
    after = [line.replace(mutant.__name__, original.__name__) for line in after]
    differing = (index for index, (old, new) in enumerate(zip(before, after, strict=False)) if old != new)
    changed = next(differing, 0)
    indent = len(before[0]) - len(before[0].lstrip())
    function = ast.parse("".join(line[indent:] or "\n" for line in before))
    spans = [range(node.lineno - 1, node.end_lineno or 0) for node in ast.walk(function) if isinstance(node, ast.stmt)]
    span = min((each for each in spans if changed in each), key=len, default=range(len(before)))
    return [(original.__code__.co_filename, start + index) for index in span]
