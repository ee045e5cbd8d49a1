"""What the architecture promises and import-linter cannot see."""

import re

import pytest

from tests.support.paths import ROOT

OF_A_MATCH = "matches|entries|texts|nameless_texts|card_sets"
DERIVED = "summaries|search_terms|shown_cards|ruling_terms"


def files_with(package, pattern):
    sources = ROOT.glob(f"{package}/**/*.py")
    return {path.relative_to(ROOT).as_posix() for path in sources if re.search(pattern, path.read_text("utf-8"))}


@pytest.mark.parametrize(("sql_tables", "writer"), [(OF_A_MATCH, "match_rows"), (DERIVED, "deriving")])
def test_one_module_writes_these_rows(sql_tables, writer):
    writes = rf'(UPDATE|INSERT INTO|DELETE FROM) ({sql_tables})\b|insert\(\s*"({sql_tables})"'
    assert files_with("recorder", writes) - {"recorder/store/migrations.py"} == {f"recorder/log/{writer}.py"}


def test_only_recorder_opens_a_transaction_or_sends_sql():
    uses = r"\.(writing|reading)\(|store(\(\))?\.(rows?|execute|insert)\("
    assert (files_with("replay_ui", uses), "recorder/log/appending.py" in files_with("recorder", uses)) == (set(), True)
