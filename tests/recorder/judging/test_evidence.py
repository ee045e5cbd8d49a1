"""Calls, evidence, the rewind planner, and the pages' forms."""

import pytest

from recorder.judging.hearings import open_dispute
from tests.support.paths import PLAYED_CASES, WHOLE_MATCHES
from tests.support.seats import Seats

JUDGED = [each for each in PLAYED_CASES if each.stem.startswith(("11-judge-", "11-gap-"))]


def test_the_queue_has_the_longest_waiting_first_and_only_for_judges(site, match, judge, table, paper):
    other = paper("Torneo: Otra", "Mesa: 2")
    site.program(other, "table").send("calls")
    table.send("calls")
    assert [each["mesa"] for each in site.program().get("calls").json["calls"]] == ["2", "1"]
    for role, tables in (("judge", ["1"]), ("scribe", [])):
        staff = site.program(account=site.add_staff(role, match.tournament, role))
        assert [each["mesa"] for each in staff.get("calls").json["calls"]] == tables


def test_the_evidence_gathers_what_the_dispute_is_about(site, match, judge, dispute, paper):
    other = paper("Torneo: Copa", "Mesa: 2", "Turno: 2", 'Agresor A: "Lobo"', 'A agrede con "Lobo" a B')
    penalty = {"player": "B", "infraction": "Jugada ilegal", "level": "warning"}
    earlier = site.program(other).post("disputes", noticed=1).json["id"]
    site.program(other).post(f"disputes/{earlier}/ruling", reason="Antes.", penalties=[penalty])
    evidence = judge.get(f"{dispute}/evidence").json
    assert [card["name"] for card in evidence["cards"]] == ["Lobo", "Monje"]
    assert {"7.8", "7.9"} <= {each["rule"] for each in evidence["rules"] if each["basis"]}
    assert (5, "A", "implied") in [(each["move"], each["player"], each["closed"]) for each in evidence["windows"]]
    assert (6, "dano") in [(each["move"], each["reading"]) for each in evidence["readings"]]
    assert [each["dispute"]["rulings"][0]["reason"] for each in evidence["earlier"]] == ["Antes."]
    assert [len(evidence["penalties"][player]) for player in "AB"] == [0, 1]
    assert [evidence["suggestions"][player][0]["earlier_times"] for player in "AB"] == [0, 1]


def test_the_planner_lists_what_to_undo_latest_first(judge):
    plan = judge.get("rewind", step=5).json
    assert [(move["move"], move["tasks"]) for move in plan["moves"]] == [
        (
            7,
            [
                "Ana puts the card that they drew back on top of their Mazo. The record does not know which it was",
                "Ana's Conocimiento: from 1 to 0",
                "Escriba goes back to Ana's Mano",
            ],
        ),
        (
            6,
            [
                "Ana puts the card that they drew back on top of their Mazo. The record does not know which it was",
                "It is turn 2 again, Beto's",
            ],
        ),
        (
            5,
            [
                "Beto's Lobo is no longer a Cadáver, and has 4 damage",
                "Damage on Beto's Lobo: from 4 to 0",
                "Damage on Ana's Monje: from 3 to 0",
            ],
        ),
    ]
    assert plan["learned"] == {"A": ["Drew a card on turn 3"] * 2, "B": ["Knows that Escriba was in Ana's Mano"]}


def test_in_a_seeded_match_it_names_the_draws_and_offers_a_reshuffle(site, write_acta):
    seats = Seats(site, write_acta, "Turno: 3", 'Tangible B: "Gigante", "Rata"')
    seats.play("A termina")
    plan = seats.judge.get("rewind", step=1).json
    assert (plan["learned"]["B"], plan["can_reshuffle"]) == (["Drew Gigante on turn 4"], True)


@pytest.mark.parametrize("case", [WHOLE_MATCHES[0], WHOLE_MATCHES[-3], *JUDGED], ids=lambda case: case.stem)
def test_a_dispute_can_be_shown_at_any_move(site, case):
    match, visitor = site.add_match(case), site.visitor("Olga")
    for move in range(0, match.moves + 1, max(1, match.moves // 5)):
        url = f"/matches/{match.id}/disputes/{open_dispute(site.store, match.id, 'test', move)}"
        assert [visitor.get(each).status_code for each in (url, f"{url}/report")] == [200, 200]


def test_a_table_with_no_record_or_cards_is_ruled_on_and_takes_a_typed_position(site):
    tournament, visitor = site.program().post("tournaments", name="Nueva").json["id"], site.visitor("Olga")
    first, second = (
        visitor.submit(f"/tournaments/{tournament}/calls", client_id=each, ronda="1", mesa="4", a="Ana").location
        for each in "xy"
    )
    assert first == second
    assert "has no record" in visitor.get(first).text
    assert "Vidda" in visitor.submit(f"{first}/position", asalto="1", position="Turno: 5\nVidda A: 12").text
    assert visitor.submit(f"{first}/position", asalto="1", position="Turno: 5\r\nVida A: 12").status_code == 303
    assert '"A.vida":12' in visitor.get(first).text
    assert visitor.submit(f"{second}/ruling", reason="Pierde.", after="2", result="partida B").status_code == 303
    assert site.program().get("matches").json["matches"][0]["winner"] == "B"


@pytest.mark.parametrize(
    ("form", "says"),
    [
        ({"infraction_A": "Trampa"}, "half filled"),
        ({"card": '"Monje" de A', "fate": ""}, "half filled"),
        ({"typed": "Juez baila"}, "Juez baila"),
        ({"rules": "6.1 77"}, "no rule"),
        ({"back": "5", "after": "3"}, "changed in the meantime"),
        ({"correction": "remove", "entry": "4"}, "B agrede con &#34;Lobo&#34;"),
    ],
)
def test_a_refused_ruling_keeps_what_was_typed(site, match, dispute, form, says):
    page = site.visitor("Olga").submit(
        f"/matches/{match.id}/{dispute}/ruling", **{"reason": "Mi razón", "after": "8"} | form
    )
    assert (page.status_code, "Mi razón</textarea>" in page.text) == (422, True)
    assert says in page.text.partition('id="problem"')[2].partition("</div>")[0]


def test_an_error_cannot_be_noticed_before_it_happens(judge, dispute):
    assert judge.post("disputes", happened=5, noticed=2).status_code == 409
    assert judge.client.patch(f"{judge.root}/{dispute}", json={"noticed": 2}).status_code == 409
