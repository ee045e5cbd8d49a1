"""Findings near unread text are questions, a card may permit a move, and a judge can dismiss any finding."""

import pytest

from recorder.access.links import make_link
from recorder.log.deriving import count_old_questions
from recorder.log.entries import read_entries
from recorder.log.summaries import find_match
from schemas.api.audiences import LINK_VIEWS
from tests.support.doubts import LINES, PLAIN, QUESTION
from tests.support.site import said_in, story_in

REASON = 'Lo dice la carta # "sic" <b>'


@pytest.fixture
def match(paper):
    return paper(*LINES)


def counts(judge):
    found = judge.client.get(judge.root).json
    return found["findings"], found["doubtful"]


def dismissed(judge):
    return [(each["entry"], each["dismissed"]) for each in judge.get("findings").json["dismissed"]]


def dismiss(judge, which=PLAIN, reason=REASON):
    return judge.send("findings/dismiss", **which, reason=reason)


def test_a_file_and_its_stored_match_give_the_same_questions_and_permissions(acta, write_acta, judge):
    def essentials(view):
        findings = [(each["rule"], each["doubtful"], each["message"]) for each in view["findings"]]
        return findings, [(each["rule"], each["card"]) for each in view["permitted"]]

    findings, permitted = essentials(acta("replay", "--json", write_acta(*LINES)).json[0])
    assert [each[:2] for each in findings] == [("6.1", []), ("7.5", ["Halcón"])]
    assert permitted == [("7.5", "Halcón")]
    assert essentials(judge.get("state").json) == essentials(judge.get("findings").json) == (findings, permitted)


def test_a_question_names_the_cards_and_no_player(site, match, judge, acta, write_acta):
    frames = story_in(site.visitor("Olga").get(f"/matches/{match.id}").text)["frames"]
    [question] = [each["text"] for each in frames if each["kind"] == "question"]
    assert question.startswith("Does the unread text of Halcón explain this?")
    assert "Ana" not in question
    dispute = judge.post("disputes", noticed=QUESTION["entry"]).json["id"]
    for page in ("findings", f"disputes/{dispute}", f"disputes/{dispute}/report"):
        assert "Does the unread text of Halcón" in site.visitor("Olga").get(f"/matches/{match.id}/{page}").text
    assert all(each in site.visitor("Olga").get("/").text for each in ("1 finding<", "1 question<"))
    assert "does the text of Halcón explain it?" in acta("replay", write_acta(*LINES)).stdout
    assert acta("import", write_acta(*LINES)).stdout.endswith("with 1 finding. Questions about unread text: 1\n")


def test_a_live_move_and_its_undoing_change_the_counts(judge):
    judge.play('A agrede con "Monje" a B')
    assert counts(judge) == (3, 2)
    judge.send("undo", count=1)
    assert counts(judge) == (2, 1)


def test_unread_text_in_a_mano_casts_no_doubt(site, paper):
    judge = site.program(paper(*LINES[: LINES.index("A termina")]))
    assert [each["doubtful"] for each in judge.get("findings").json["findings"]] == [[]]


def test_questions_stored_by_an_older_release_are_counted_when_a_server_starts(store, match):
    with store.writing():
        store.execute("UPDATE summaries SET doubtful = NULL")
    count_old_questions(store)
    assert find_match(store, match.id).doubtful == 1


def test_a_dismissal_is_kept_shown_and_left_out_of_the_counts(site, match, judge):
    version = judge.get("story").json["version"]
    assert [each["rule"] for each in dismiss(judge).json["findings"]] == ["7.5"]
    assert dismissed(judge) == [(PLAIN["entry"], {"judge": "Olga", "reason": REASON})]
    assert counts(judge) == (1, 1)
    story = judge.get("story", since=version, step=QUESTION["entry"]).json
    [told] = [each["text"] for each in story["frames"] if each["kind"] == "dismissed"]
    assert told.endswith(f"Dismissed by Olga: {REASON}")
    page = site.visitor("Olga").get(f"/matches/{match.id}/findings").text
    assert "Dismissed by Olga" in page and '"sic" <b>' not in page
    dismiss(judge, QUESTION)
    assert counts(judge) == (0, 0)


def test_a_dismissal_can_be_taken_back_and_both_stay_in_the_log(store, match, judge):
    for _ in range(2):
        assert dismiss(judge).status_code == 200
    for _ in range(2):
        assert judge.send("findings/reinstate", **PLAIN).json["dismissed"] == []
    assert [each.body.kind for each in read_entries(store, match.id)].count("dismissal") == 2
    assert counts(judge) == (2, 1)


def test_a_late_retry_does_not_dismiss_again(judge):
    judge.post("findings/dismiss", client_id="once", reason=REASON, **PLAIN)
    judge.send("findings/reinstate", **PLAIN)
    assert judge.post("findings/dismiss", client_id="once", reason=REASON, **PLAIN).json["dismissed"] == []


def test_a_second_judge_is_told_and_keeps_what_they_typed(site, match, judge):
    site.add_staff("Eva", match.tournament, "judge")
    dismiss(judge)
    page = site.visitor("Eva").submit(f"/matches/{match.id}/findings/dismiss", reason="Otro motivo", **PLAIN)
    assert page.status_code == 422
    assert all(each in page.text for each in ("already been dismissed", "Otro motivo", "Dismissed by Olga"))


@pytest.mark.parametrize(
    ("sent", "status"), [({"reason": " \u200b"}, 409), ({"rule": "7.3"}, 404), ({"entry": 999}, 404)]
)
def test_a_dismissal_needs_a_reason_and_a_finding(judge, sent, status):
    assert judge.send("findings/dismiss", **PLAIN | {"reason": REASON} | sent).status_code == status
    assert dismissed(judge) == []


def test_a_dismissal_follows_its_move_through_a_correction_but_not_onto_another_line(judge):
    dismiss(judge)
    judge.send("corrections", changes=[{"entry": 2, "action": "replace", "line": 'A baja "Monje" en defensor'}])
    [(moved, _)] = dismissed(judge)
    assert moved > PLAIN["entry"]
    judge.send("corrections", changes=[{"entry": moved, "action": "replace", "line": 'A baja "Lobo" en defensor'}])
    assert dismissed(judge) == []
    assert [each["rule"] for each in judge.get("findings").json["findings"]].count("6.1") == 1


def test_each_list_has_its_own_finding(site, paper, tmp_path):
    (tmp_path / "corto.txt").write_text("3 Monje\n", "utf-8")
    match = paper("! Mazo A: corto.txt", "! Mazo B: corto.txt")
    judge = site.program(match)
    which = {"entry": 0, "rule": judge.get("findings").json["findings"][0]["rule"]}
    assert "which player" in dismiss(judge, which).json["error"]["message"]
    assert [each["player"] for each in dismiss(judge, which | {"player": "B"}).json["dismissed"]] == ["B"]
    assert f"~ desestimada B {which['rule']} (Olga): {REASON}\n" in site.exported(match)


@pytest.mark.parametrize("form", ["acta", "log"])
def test_a_dismissal_goes_with_an_export_to_another_installation(acta, site, match, judge, tmp_path, form):
    dismiss(judge)
    (tmp_path / "copia").write_text(acta("export", match.id, "--format", form).stdout, "utf-8")
    other = ("--db", tmp_path / "otra.db")
    [copy] = acta("import", "--json", tmp_path / "copia", *other).json
    assert [each["result"] for each in acta("verify", "--json", *other).json] == ["intact"]
    (tmp_path / "copia.acta").write_text(acta("export", copy["match"], *other).stdout, "utf-8")
    assert (tmp_path / "copia.acta").read_text("utf-8") == site.exported(match)
    [view] = acta("replay", "--json", tmp_path / "copia.acta").json
    assert [each.get("dismissed") for each in view["findings"]] == [{"judge": "Olga", "reason": REASON}, None]
    assert "Dismissed by Olga" in acta("replay", tmp_path / "copia.acta").stdout


def test_a_file_is_told_of_a_dismissal_that_is_misplaced_or_misspelled(acta, write_acta):
    assert "has no such finding" in acta("replay", write_acta(*LINES, "~ desestimada A 6.1: Vale")).stderr
    [refused] = acta("replay", "--json", write_acta(*LINES, "~ desestimada: Vale")).json
    assert (refused["error"]["kind"], refused["error"]["line"]) == ("unreadable", len(LINES) + 2)


def test_an_exported_case_expects_questions_and_permissions_and_names_no_judge(acta, match, judge, tmp_path):
    dismiss(judge)
    case = acta("export", match.id, "--format", "test").stdout
    assert '#= doubtful ["7.5"]' in case and '#= permitted ["7.5"]' in case and "Olga" not in case
    for text, exit_code in ((case, 0), (case.replace('#= doubtful ["7.5"]', "#= doubtful []"), 1)):
        (tmp_path / "caso.acta").write_text(text, "utf-8")
        assert acta("test", tmp_path / "caso.acta").exit_code == exit_code
    acta("test", "--update", tmp_path / "caso.acta")
    assert (tmp_path / "caso.acta").read_text("utf-8") == case


def test_only_judges_see_or_dismiss_a_finding(site, store, match, judge):
    scribe = site.program(match, account=site.add_staff("Eli", match.tournament, "scribe"))
    views = [view for view in LINK_VIEWS if view not in ("judge", "open")]
    others = [scribe, *(site.program(match, token=make_link(store, match.id, view)) for view in views)]
    before = [(each.get("story").text, each.get("state").text) for each in others]
    dismiss(judge)
    assert [(each.get("story").text, each.get("state").text) for each in others] == before
    for each in others:
        answers = (each.get("findings"), dismiss(each, QUESTION), each.send("findings/reinstate", **PLAIN))
        assert {answer.status_code for answer in answers} <= {401, 403}
        assert "Does the unread text" not in each.get("story").text
    assert not {"findings", "doubtful"} & scribe.client.get(scribe.root).json.keys()


def test_everybody_is_told_that_a_card_permitted_a_move(site, match):
    told = said_in(site.visitor().get(site.link(match, "spectator")).text)
    assert "As recorded, the text of Halcón allows this move despite rule 7.5" in told
