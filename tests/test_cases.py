"""Every `.acta` case, as the command prints it, and again after a trip through the database."""

import pytest

from engine.facts import fold
from engine.views import judge_view
from recorder import replay
from recorder.importing import import_replay
from recorder.matches import as_record, load_match
from recorder.projection import project
from recorder.replaying import replay_record
from recorder.store.database import Store
from replay_ui.story.frames import frames_of
from schemas.explanations import clauses
from schemas.notation.reader import parse_acta
from schemas.notation.writer import write_acta
from tests.support.expectations import assert_meets, assert_refused, is_refused
from tests.support.paths import ALL_CASES

PLAYED = pytest.mark.parametrize(
    "case", [each for each in ALL_CASES if not is_refused(each)], ids=lambda case: case.stem
)
REFUSED = pytest.mark.parametrize("case", [each for each in ALL_CASES if is_refused(each)], ids=lambda case: case.stem)


@pytest.fixture(scope="module")
def shared_store(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("cases") / "acta.db") as store:
        yield store


@PLAYED
def test_case_ends_as_expected(acta, case):
    result = acta("replay", "--json", case)
    assert_meets(result.json[0], case)
    assert result.exit_code == 0
    assert all(finding["message"] for finding in result.json[0]["findings"])


@REFUSED
@pytest.mark.parametrize("language", ["es", "en"])
def test_case_is_refused(acta, case, language):
    result = acta("replay", "--json", "--lang", language, case)
    assert_refused(result.json[0], case)
    assert result.exit_code == (1 if result.json[0]["error"]["kind"] == "illegal" else 2)


@PLAYED
def test_case_survives_import_and_export(shared_store, case):
    original = replay(case)
    match = load_match(shared_store, import_replay(shared_store, original))
    exported = replay_record(parse_acta(write_acta(as_record(match))))
    assert exported.game.facts == original.game.facts
    assert import_replay(shared_store, exported) == match.summary.id
    stored = fold(match.setup, (fact for entry in match.entries for fact in entry.facts))
    assert judge_view(stored) == judge_view(original.game.state)


@PLAYED
def test_case_can_be_told_in_every_view_and_cites_real_clauses(shared_store, case):
    played = replay(case)
    match = load_match(shared_store, import_replay(shared_store, played))
    assert {fact.why for fact in played.game.facts} <= set(clauses())
    for view, language in (("judge", "es"), ("judge", "en"), ("A", "es"), ("B", "en"), ("spectator", "es")):
        assert all(frame["text"] for frame in frames_of(project(match, view), language)["frames"])
