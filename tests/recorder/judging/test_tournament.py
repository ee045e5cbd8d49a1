"""Penalties, their policy, precedents and reports."""

import csv
import io

import openpyxl
import pytest

from recorder.log.matches import load_match
from schemas.files.spreadsheets import write_csv, write_xlsx
from schemas.tournament.penalty_policy import default_policy, read_policy, write_policy
from schemas.words.errors import UnreadableError


@pytest.fixture
def tournament(site, match):
    program = site.program()
    program.root += f"/tournaments/{match.tournament}"
    return program


def give(tournament, player="Beto", infraction="Conducta antideportiva", level="warning"):
    return tournament.post("penalties", player=player, infraction=infraction, level=level, reason="En el pasillo.").json


def test_a_repeat_suggests_the_next_step_and_never_applies_it(judge, tournament, dispute):
    def suggested():
        offered = judge.get(f"{dispute}/evidence").json["suggestions"]["B"]
        return next(each["level"] for each in offered if each["infraction"] == "Conducta antideportiva")

    steps = [suggested()]
    for _ in range(3):
        last = give(tournament, "beto")
        steps.append(suggested())
    assert steps == ["warning", "partida_loss", "disqualification", "disqualification"]
    assert {each["level"] for each in tournament.get("penalties").json["penalties"]} == {"warning"}
    for each in tournament.get("penalties").json["penalties"][:2]:
        tournament.post(f"penalties/{each['id']}/lift", reason="Error.")
    assert (suggested(), last["player"]) == ("partida_loss", "Beto")


def test_a_disqualification_follows_the_player_to_their_next_match(tournament):
    give(tournament, infraction="Trampa", level="disqualification")
    assert tournament.post("matches", client_id="x", a="BETO", b="Eva").json["warnings"] == [
        "The player in seat A is disqualified from this tournament."
    ]


def test_a_rulings_penalty_is_lifted_only_on_appeal(judge, tournament, dispute):
    judge.post(
        f"{dispute}/ruling", reason="Mal.", penalties=[{"player": "A", "infraction": "Cheating", "level": "warning"}]
    )
    [penalty] = tournament.get("penalties").json["penalties"]
    assert tournament.post(f"penalties/{penalty['id']}/lift", reason="No.").status_code == 409


def test_a_tournament_replaces_the_policy_and_old_penalties_keep_their_words(site, match, tournament):
    give(tournament)
    assert "unofficial" in site.visitor("Olga").get(f"/tournaments/{match.tournament}/penalties").text
    policy = tournament.client.put(
        f"{tournament.root}/policy", json={"file": "Infracción;Sanciones\nRuido;Aviso > advertencia\n"}
    )
    assert (policy.json["infractions"][0]["ladder"], policy.json["is_default"]) == (["caution", "warning"], False)
    assert give(tournament)["error"]["kind"] == "refused"
    give(tournament, infraction="ruido")
    assert [each["infraction"] for each in tournament.get("penalties").json["penalties"]] == [
        "Conducta antideportiva",
        "Ruido",
    ]


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_a_policy_that_was_downloaded_reads_the_same(write):
    assert read_policy(write(write_policy(default_policy()))) == default_policy()


@pytest.mark.parametrize(
    ("rows", "line", "says"),
    [
        ("Ruido,advertensia,", 2, "advertencia"),
        ("Ruido,,", 2, "at least one"),
        ("Ruido,aviso,seis", 2, "6.1"),
        ("Ruido,aviso,\nruido,advertencia,", 3, "twice"),
        ("", None, "not a penalty policy"),
    ],
)
def test_a_bad_policy_is_refused_at_its_line(rows, line, says):
    with pytest.raises(UnreadableError, match=says) as refused:
        read_policy(f"infraccion,sanciones,reglas\n{rows}".encode())
    assert refused.value.line == line


def test_a_precedent_sets_a_reading_only_for_matches_that_start_later(site, match, judge, tournament, dispute):
    def make(name, **more):
        return load_match(site.store, tournament.post("matches", client_id=name, **more).json["id"])

    assert judge.post(f"{dispute}/precedent", title="Pronto").status_code == 409
    judge.post(f"{dispute}/ruling", reason="Se cura.", rules=["7.12"])
    waiting, exported = make("made before"), site.exported(match)
    precedent = judge.post(f"{dispute}/precedent", title="El daño", readings={"dano": "se_cura"}).json
    assert (precedent["text"], precedent["cards"]) == ("Se cura.", ["Lobo", "Monje"])
    assert [make(each, readings=each).setup.readings.dano for each in ("escudo = siempre", "dano = persiste")] == [
        "se_cura",
        "persiste",
    ]
    site.program(waiting.summary, "table").play("Asalto 1: empieza A")
    assert site.program(waiting.summary).lines == ["Juez lee dano = se_cura", "Asalto 1: empieza A"]
    site.program(match, "table").play("A termina")
    assert site.exported(match) == f"{exported}A termina\n"
    found = [
        len(site.program(token="none").get(f"tournaments/{match.tournament}/precedents", q=q).json["precedents"])
        for q in ("7.12 lobo", "DANO", "7.1")
    ]
    assert found == [1, 1, 0]
    tournament.client.delete(f"{tournament.root}/precedents/{precedent['id']}")
    assert make("withdrawn").setup.readings.dano == "persiste"


@pytest.mark.parametrize("report", ["penalties", "results"])
def test_a_name_that_looks_like_a_formula_stays_text(tournament, report):
    name = '=HYPERLINK("x")'
    tournament.post("matches", client_id="x", a=name, b="Ñu")
    give(tournament, name)
    rows = list(csv.reader(io.StringIO(tournament.get("report", of=report).data.decode("utf-8-sig"))))
    assert f"'{name}" in rows[-1] and len(rows[0]) == len(rows[-1])
    sheet = openpyxl.load_workbook(io.BytesIO(tournament.get("report", of=report, format="xlsx").data)).active
    assert [cell.data_type for row in sheet for cell in row if cell.value == name] == ["s"]


def test_results_have_the_score_and_the_extra_time_that_stands(match, judge, tournament, dispute):
    judge.post(f"{dispute}/ruling", reason="Tarde.", remedies={"minutes": 5, "result": {"of": "asalto", "winner": "A"}})
    judge.post(
        f"{dispute}/appeal", outcome="amended", reason="Menos.", fallen_remedies=["minutes"], remedies={"minutes": 2}
    )
    assert tournament.get("report", of="results").text.splitlines()[1] == f",1,Ana,Beto,1,0,Unfinished,2,{match.id},"
