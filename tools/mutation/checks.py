"""What runs against a mutant, as plain calls: pytest would collect every test anew for each one."""

import inspect
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import reload
from itertools import product
from pathlib import Path
from types import ModuleType
from typing import Any

from recorder.regression.cases import Case, read_case
from recorder.regression.checking import first_failure
from tests import conftest
from tests.engine import test_facts, test_game, test_library, test_options, test_random_partidas, test_refusals
from tests.support.paths import ALL_CASES, WHOLE_MATCHES

Check = Callable[[], None]

# The first would object to mutmut's own import. The second is slow, and runs only for `engine.queries.options`.
_LEFT_OUT = (
    test_game.test_the_engine_imports_only_the_standard_library_and_nothing_that_varies,
    test_game.test_every_move_of_a_recorded_match_is_among_the_options,
)


def _passes(case: Case) -> None:
    # Playing a case changes it, so a copy is played.
    assert first_failure(Case(case.source, case.expected, case.record, case.error)) is None, case.source


def _forget_what_was_read() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith("schemas.") and not name.startswith("schemas.cards"):
            for each in vars(module).values():
                if hasattr(each, "cache_clear"):
                    each.cache_clear()


def _case_checks() -> list[Check]:
    return [partial(_passes, read_case(path)) for path in ALL_CASES]


def _calls(module: ModuleType, fixtures: dict[str, Any]) -> Iterator[Check]:
    for name, test in vars(module).items():
        if not name.startswith("test_") or test in _LEFT_OUT:
            continue
        given = {each: fixtures[each] for each in inspect.signature(test).parameters if each in fixtures}
        tables = [
            [{names: row} if isinstance(names, str) else dict(zip(names, row, strict=True)) for row in rows]
            for names, rows in (mark.args for mark in getattr(test, "pytestmark", ()))
        ]
        for rows in product(*tables):
            yield partial(test, **given, **{key: value for row in rows for key, value in row.items()})


def _engine_checks() -> list[Check]:
    folder = Path("records")
    folder.mkdir(exist_ok=True)
    table = inspect.unwrap(test_game.table)(inspect.unwrap(conftest.write_acta)(folder.resolve()))
    modules = (test_facts, test_library, test_options, test_refusals)
    return [check for module in (test_game, *map(reload, modules)) for check in _calls(module, {"table": table})]


def fresh_checks() -> list[Check]:
    """All the checks, with every card and record read anew."""
    _forget_what_was_read()
    return _case_checks() + _engine_checks()


def options_checks() -> list[Check]:
    return [
        partial(test_game.test_every_move_of_a_recorded_match_is_among_the_options, WHOLE_MATCHES[0]),
        partial(test_random_partidas.test_every_listed_option_is_legal_as_it_is_written, 0),
    ]
