"""A table is one match, however it is typed, and has one result."""

import csv
import html
import io
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from recorder.log.matches import load_match
from recorder.log.summaries import find_match
from recorder.organising.rounds.opening import NewMatch, call_at_table
from recorder.store.database import Store
from recorder.store.stamps import new_id
from tests.recorder.organising.test_rounds import at, report, start
from tests.recorder.organising.test_setting_up import STRONGER
from tests.support.organiser import NORTE, SUR
from tests.support.paths import ROOT

SEATED = {"1": ["Ana López", "Beto"], "3": ["Carla", "Darío"]}
HEADING = ("Ronda: 1", "A: Ana López", "B: Beto")
OPENING = "Asalto 1: empieza A"


@pytest.fixture
def copa(copa):
    copa.pair("1 Ana López vs Beto", "3 Carla vs Darío")
    return copa


@pytest.fixture
def judge(site):
    return site.visitor("Olga")


def results(copa):
    rows = csv.reader(copa.api.get(f"tournaments/{copa.id}/report", of="results", format="csv").text.splitlines())
    return [(row[0], row[1], row[6]) for row in rows][1:]


def offered(page, field="table"):
    return re.findall(f'name="{field}" value="([^"]*)"', page.text)


def call(copa, judge, **typed):
    return judge.submit(f"/tournaments/{copa.id}/calls", client_id=new_id(), **typed)


def make(copa, judge, **typed):
    return judge.submit(f"/tournaments/{copa.id}/new-match", **{"client_id": new_id()} | typed)


def upload(copa, *lines, **more):
    file = {"name": "mesa.acta", "text": "\n".join(lines)}
    [stored] = copa.send("POST", "records", files=[file], **more)["records"]
    return stored


def won_by(seat):
    return (OPENING, f"{seat} gana la partida por decisión ({'2-0' if seat == 'A' else '0-2'})")


@pytest.mark.parametrize("typed", [{}, {"ronda": "1", "a": "Karla"}, {"a": "dario", "b": "Carla"}])
def test_a_call_finds_its_table_with_no_round_or_a_misspelt_name(copa, judge, typed):
    assert call(copa, judge, mesa="Mesa 3", **typed).location == f"/{at(copa, '3', 'disputes')}/1"
    assert (copa.seating, len(results(copa)), len(copa.players)) == (SEATED, 2, 4)


@pytest.mark.parametrize(
    ("typed", "tables"),
    [
        ({"mesa": "3", "a": "Beto"}, "31"),
        ({"mesa": "3", "a": "Zoe"}, "3"),
        ({"mesa": "33"}, ""),
        ({"ronda": "11", "mesa": "3", "a": "Carla", "b": "Darío"}, "3"),
    ],
)
def test_a_call_that_could_be_for_another_table_is_asked_about(copa, judge, typed, tables):
    asked = call(copa, judge, **typed)
    assert (asked.status_code, offered(asked)) == (422, [*(copa.tables[each]["id"] for each in tables), "+"])
    assert (offered(asked, "mesa"), len(results(copa))) == ([typed["mesa"]], 2)
    assert copa.tables["3"]["id"] in call(copa, judge, **typed, table=copa.tables["3"]["id"]).location


def test_a_program_is_asked_only_if_the_table_has_other_players(copa):
    refused = copa.send("POST", "calls", client_id="x", mesa="3", a="Zoe")["error"]
    assert (refused["kind"], refused["tables"]) == ("which_table", [copa.tables["3"]["id"]])
    assert copa.send("POST", "calls", client_id="x", mesa="4")["match"] == copa.tables["4"]["id"]
    assert copa.send("POST", "matches", client_id="x", ronda="1", mesa="3")["id"] == copa.tables["3"]["id"]


def test_two_judges_at_an_unrecorded_table_make_one_match_and_one_dispute(site, copa):
    together = Barrier(2)

    def calling(client_id):
        with Store(site.store.location) as store:
            for mesa in range(10, 20):
                together.wait(30)
                yield call_at_table(store, site.owner, copa.id, NewMatch(client_id, ronda="1", mesa=str(mesa)))

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda each: [*calling(each)], "xy")
    assert (first, len(results(copa)), len(copa.api.get("calls").json["calls"])) == (second, 12, 10)


def test_a_judge_who_comes_to_a_table_that_called_joins_its_dispute(copa, judge):
    copa.send("POST", at(copa, "3", "calls"), client_id="x")
    start(copa, "3")
    pages = {call(copa, judge, mesa="3").location, judge.submit(f"/{at(copa, '3', 'call')}").location}
    assert (pages, copa.tables["3"]["open_disputes"]) == ({f"/{at(copa, '3', 'disputes')}/1"}, 1)


@pytest.mark.parametrize(
    "typed", [{"mesa": "3"}, {"a": "Karla", "b": "Darío"}, {"ronda": "1", "mesa": "3", "a": "Zoe"}]
)
def test_a_new_match_at_a_table_that_exists_is_asked_about_and_can_be_that_one(copa, judge, typed):
    table = copa.tables["3"]["id"]
    assert offered(make(copa, judge, **typed)) == [table, "+"]
    opened = make(copa, judge, **typed, table=table)
    assert (opened.status_code, f"/matches/{table}" in opened.text, len(results(copa))) == (201, True, 2)


def test_a_new_match_asks_who_a_name_is_and_nobody_plays_themselves(copa, judge):
    typed = {"ronda": "2", "mesa": "1", "a": "Ana Lopes", "b": "Carla", "client_id": "x"}
    assert 'name="who:Ana Lopes"' in make(copa, judge, **typed).text
    assert "both sides" in make(copa, judge, **typed, **{"who:Ana Lopes": "Carla"}).text
    assert "both sides" in make(copa, judge, a="Eva", b="eva").text
    assert [make(copa, judge, **typed, **{"who:Ana Lopes": "Ana López"}).status_code for _ in "12"] == [201, 201]
    assert (copa.seating, len(results(copa)), len(copa.players)) == ({"1": ["Ana López", "Carla"]}, 3, 4)


def test_a_match_with_no_round_does_not_take_over_the_rounds_page(copa, judge):
    assert make(copa, judge, a="Eva", b="Zoe").status_code == 201
    assert (copa.seating, copa.send("GET", "round")["rounds"]) == (SEATED, ["1", ""])


def test_seats_for_a_paired_table_take_its_place(copa):
    copa.lists(f"Carla\n{NORTE}\nDarío\n{SUR}")
    made = copa.send("POST", "matches", client_id="x", ronda="1", mesa="3", seats=True)
    assert (copa.tables["3"]["id"], copa.seating, len(made["links"])) == (made["id"], SEATED, 2)


def test_a_match_made_by_mistake_is_removed_and_can_come_back(site, copa, judge):
    match = copa.send("POST", "calls", client_id="x", ronda="11", mesa="3", a="Zoe")["match"]
    table, page = site.program(find_match(site.store, match), "table"), f"/matches/{match}/result"
    assert "This leaves the round and the results: Round 11 · Table 3 · Zoe" in judge.get(page).text
    assert [judge.submit(f"/matches/{match}/seating", remove="1").location for _ in "12"] == [page, page]
    assert (copa.seating, len(results(copa)), copa.api.get("calls").json["calls"]) == (SEATED, 2, [])
    assert "removed this match" in table.refusal(OPENING)["message"]
    assert "Bring it back" in judge.get(page).text and page in judge.get(f"/tournaments/{copa.id}/round").text
    assert judge.submit(f"/matches/{match}/restore").status_code == 303
    assert (table.play(OPENING), len(results(copa)), len(copa.api.get("calls").json["calls"])) == (2, 3, 1)


def test_a_removed_table_does_not_come_back_to_a_place_that_was_taken(copa):
    removed = f"matches/{copa.tables['3']['id']}"
    copa.send("DELETE", removed)
    copa.pair("3 Darío vs Carla")
    assert "cannot come back" in copa.send("POST", f"{removed}/restore")["error"]["message"]


def test_a_record_becomes_its_tables_and_the_earlier_ones_are_its_history(site, copa, acta):
    paired = copa.tables["1"]["id"]
    slip = site.program(token=copa.send("POST", "round/slips", ronda="1")["slips"][0]["link"]["token"])
    copa.send("POST", at(copa, "1", "extra-time"), client_id="t", minutes=4, reason="Tarde.")
    report(copa, "1", "A gana la partida sin acta (2-0)")
    first = upload(copa, *HEADING, *won_by("A"))["match"]
    corrected = (*HEADING, "# Corregida", *won_by("A"))
    second, again = (upload(copa, *corrected)["match"] for _ in "12")
    assert results(copa) == [("1", "1", "Ana López"), ("1", "3", "Unfinished")]
    assert (copa.tables["1"]["id"], copa.tables["1"]["extra_minutes"], again) == (second, 4, second)
    assert (slip.get("me").json["link"]["match"], slip.get(f"matches/{paired}/state").status_code) == (second, 200)
    assert [each["id"] for each in copa.send("GET", at(copa, "1", "earlier"))["matches"]] == [first, paired]
    assert site.visitor("Olga").get(f"/matches/{paired}/disputes/1").status_code == 200
    late = copa.send("POST", f"matches/{paired}/result", client_id="y", line="B gana la partida sin acta (0-2)")
    assert "another record" in late["error"]["message"]

    for withdrawn, counts in ((second, first), (first, paired)):
        copa.send("DELETE", f"matches/{withdrawn}")
        assert (copa.tables["1"]["id"], slip.get("me").json["link"]["match"]) == (counts, counts)
    assert (upload(copa, *corrected)["match"], copa.tables["1"]["id"], len(results(copa))) == (second, second, 2)
    assert [acta(each).exit_code for each in ("rebuild", "verify")] == [0, 0] and len(results(copa)) == 2


def test_a_record_that_disagrees_with_its_table_is_asked_about(copa, judge):
    report(copa, "1", "A gana la partida sin acta (2-0)")
    url, table = f"/tournaments/{copa.id}/records", copa.tables["1"]["id"]
    asked = judge.submit(url, file=(io.BytesIO("\n".join([*HEADING, *won_by("B")]).encode()), "mesa.acta"))
    assert "At the table: Ana López wins, 2–0. In the record: Beto wins, 2–0." in asked.text
    assert (offered(asked, "table:mesa.acta"), len(copa.api.get("matches").json["matches"])) == ([table, "-"], 2)
    answer = {"kept": html.unescape(offered(asked, "kept")[0]), "table:mesa.acta": table}
    assert "mesa.acta" not in judge.submit(url, **answer | {"table:mesa.acta": "-"}).text
    assert [judge.submit(url, **answer).status_code for _ in "12"] == [200, 200]
    assert results(copa) == [("1", "1", "Beto"), ("1", "3", "Unfinished")]
    record = f"/matches/{copa.tables['1']['id']}"
    assert "The table goes back to what it had: Ana López wins, 2–0." in judge.get(f"{record}/result").text
    assert (
        "what its table has now: Ana López wins" in judge.get(judge.submit(f"{record}/seating", remove=1).location).text
    )
    assert [judge.submit(f"{record}/restore").status_code for _ in "12"] == [303, 303]
    assert results(copa) == [("1", "1", "Beto"), ("1", "3", "Unfinished")]


def test_a_record_that_stops_early_keeps_the_reported_result_whichever_side_it_calls_a(copa):
    report(copa, "1", "A gana la partida sin acta (2-1)")
    match = upload(copa, "Ronda: 1", "A: Beto", "B: Ana López", OPENING)["match"]
    assert [copa.tables["1"][each] for each in ("id", "winner", "score")] == [match, "B", {"A": 1, "B": 2}]


@pytest.mark.parametrize("heading", [HEADING, HEADING[1:], ("Ronda: 1", "A: Ana López", "B: Zoe")])
def test_a_record_is_asked_about_if_its_table_was_recorded_live_or_is_not_clear(copa, heading):
    start(copa, "1")
    table, lines = copa.tables["1"]["id"], (*heading, *won_by("A"))
    assert (upload(copa, *lines)["error"]["tables"], copa.tables["1"]["id"]) == ([table], table)
    stored = [upload(copa, *lines, tables={"mesa.acta": table})["match"] for _ in "12"]
    assert (stored, copa.seating, len(results(copa))) == ([copa.tables["1"]["id"]] * 2, SEATED, 2)


def test_a_record_takes_its_tables_lists_cards_and_readings(site, copa):
    copa.lists(f"Ana López\n{NORTE}\nBeto\n{SUR}")
    copa.send("PATCH", "", readings="dano = se_cura")
    report(copa, "1", "A gana la partida sin acta (2-0)")
    table = load_match(site.store, copa.tables["1"]["id"])
    copa.cards(STRONGER)
    stored = upload(copa, "Ronda: 1", "Cartas: cartas.csv", "A: Beto", "B: Ana López", *won_by("B"))
    record = load_match(site.store, stored["match"])
    assert (record.start.cards, record.start.language) == (table.start.cards, table.start.language)
    assert record.start.lists == {"A": table.start.lists["B"], "B": table.start.lists["A"]}
    assert (record.start.readings.dano, dict(record.headers)["Mesa"]) == ("se_cura", "1")


def test_a_log_from_elsewhere_takes_its_tables_place_and_number(copa):
    copa.pair("7 Ana 1 vs Beto 1", who={"Ana 1": "+", "Beto 1": "+"})
    copa.send("DELETE", at(copa, "1", "seating"))
    log = (ROOT / "tests/released/format-1-paper.jsonl").read_text("utf-8")
    assert upload(copa, log)["match"] == upload(copa, log)["match"] == copa.tables["7"]["id"]
    assert results(copa) == [("1", "3", "Unfinished"), ("1", "7", "Beto 1")]
    assert [len(copa.api.get("matches", mesa=mesa).json["matches"]) for mesa in "17"] == [0, 1]


def test_what_a_record_says_for_itself_stands_with_a_warning(copa):
    [own, _] = upload(copa, *HEADING, "Lecturas: dano = se_cura", OPENING)["warnings"]
    assert "own readings" in own and "dano = se_cura" in copa.record("1")


def test_the_upload_page_gives_no_advice_for_a_command_line(copa):
    message = upload(copa, OPENING, *['A baja "Monje" en agresor'] * 2)["error"]["message"]
    assert "keeping illegal moves" in message and "--lenient" not in message


def test_a_table_with_extra_time_a_call_or_a_cleared_no_show_takes_later_lists_and_errata(site, copa, judge, acta):
    before = {mesa: f"matches/{each['id']}" for mesa, each in copa.tables.items()}
    copa.send("POST", f"{before['1']}/extra-time", client_id="t", minutes=4, reason="Tarde.")
    dispute = copa.send("POST", f"{before['1']}/disputes", noticed=0, note="Fundas marcadas.")["id"]
    infraction = copa.send("GET", "policy")["infractions"][0]["name"]
    penalties = [{"player": "A", "infraction": infraction, "level": "warning"}]
    copa.send("POST", f"{before['1']}/disputes/{dispute}/ruling", reason="Cambia.", penalties=penalties)
    copa.send("POST", f"{before['1']}/calls", client_id="c")
    disputes = copa.send("GET", f"{before['1']}/disputes")
    report(copa, "3", "A gana la partida por ausencia (2-0)")
    copa.lists(f"Ana López\n{NORTE}\nCarla\n{SUR}")
    copa.cards(STRONGER)
    assert report(copa, "3")["id"] == copa.tables["3"]["id"]

    for mesa in "13":
        assert "Mazo A:" in copa.record(mesa) and '"agresor": 5, "defensor": 2, "vitalidad": 5' in copa.record(mesa)
    assert "~ corregida: A gana la partida por ausencia" in copa.record("3")
    assert copa.send("GET", f"{before['1']}/disputes") == disputes
    assert (copa.tables["1"]["extra_minutes"], copa.tables["1"]["open_disputes"]) == (4, 1)
    assert [each["match"] for each in copa.send("GET", "penalties")["penalties"]] == [copa.tables["1"]["id"]]
    assert judge.get(f"/{before['1']}/disputes/{dispute}").status_code == 200
    start(copa, "1")
    assert (copa.tables["1"]["moves"], acta("verify").exit_code) == (1, 0)


def test_impact_passes_over_tables_that_were_made_again_or_removed(copa):
    copa.lists(f"Ana López\n{NORTE}")
    copa.send("DELETE", f"matches/{copa.tables['3']['id']}")
    impact = copa.send("POST", "impact", readings={"dano": "se_cura"})
    assert (impact["done"], impact["total"]) == (1, 1)
