"""SQLite takes much that PostgreSQL does not, and most tests run only on SQLite."""

import ast
import re
from contextlib import suppress
from importlib import import_module
from itertools import count

import pytest

from tests.support.paths import ROOT


def strings_in(node):
    if isinstance(node, ast.JoinedStr | ast.Constant):
        yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from strings_in(child)


def statements():
    """All that are written out whole, or from their module's constants."""
    for path in (each for each in ROOT.glob("recorder/**/*.py") if each.parent.name != "store"):
        module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
        for node in strings_in(ast.parse(path.read_text("utf-8"))):
            with suppress(NameError):
                text = eval(compile(ast.Expression(node), path, "eval"), vars(module))
                if isinstance(text, str) and re.match(r"\s*(SELECT|INSERT|UPDATE|DELETE) ", text):
                    yield text


@pytest.mark.parametrize("back_end", ["postgres"])
def test_postgresql_understands_every_statement(store):
    found, refused = list(statements()), {}
    for sql in found:
        try:
            numbered = re.sub(r"\?", lambda _, numbers=count(1): f"${next(numbers)}", sql)  # noqa: B008
            store.connection.execute(f"PREPARE tried AS {numbered}")
            store.connection.execute("DEALLOCATE tried")
        except store.connection.errors as error:
            refused[sql] = str(error)
    assert (refused, len(found) > 80) == ({}, True)
