"""The search boxes of penalties and precedents."""

import re

import pytest


@pytest.fixture
def match(site, write_acta):
    return site.add_match(write_acta("Torneo: Copa", "A: Lucía Peña", "B: Lucas", "Asalto 1: empieza A"))


@pytest.fixture
def dispute(judge):
    path = f"disputes/{judge.post('disputes', noticed=1).json['id']}"
    penalties = [{"player": each, "infraction": "Jugada ilegal", "level": "warning"} for each in "AB"]
    judge.post(f"{path}/ruling", reason="Se sigue.", penalties=penalties)
    return path


@pytest.mark.parametrize(
    ("query", "penalised", "offered", "may_give"),
    [
        ("player=Luc", ["Lucas", "Lucía Peña"], ["Lucas", "Lucía Peña"], False),
        ("player=pena,+luc", ["Lucía Peña"], ["Lucía Peña"], False),
        ("player=lucia+pena", ["Lucía Peña"], ["Lucía Peña"], False),
        ("player=lucía+peña", ["Lucía Peña"], [], True),
        ("player=Luc&new=1", [], ["Lucas", "Lucía Peña"], True),
        ("player=Eva", [], [], True),
    ],
)
def test_penalties_are_found_by_part_of_a_name_which_is_not_given_one_unasked(
    site, match, dispute, query, penalised, offered, may_give
):
    page = site.visitor("Olga").get(f"/tournaments/{match.tournament}/penalties?{query}").text
    assert sorted(re.findall(r"(Luc[\w ]+) · ", page)) == penalised
    assert re.findall(r">(Luc[\w ]+)</a>", page) == offered
    assert ('name="infraction"' in page) == may_give


def test_a_precedent_is_found_by_its_readings_rule(site, match, judge, dispute):
    assert judge.post(f"{dispute}/precedent", title="Heridas", readings={"dano": "se_cura"}).json["rules"] == []
    found = [
        "Heridas" in site.visitor().get(f"/tournaments/{match.tournament}/precedents", query_string={"q": typed}).text
        for typed in ("7.12", "her, regla 7.12", "DAÑO sig", "7.1", "7.8")
    ]
    assert found == [True, True, True, False, False]
