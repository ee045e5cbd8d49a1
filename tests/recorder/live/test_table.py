"""What a paper table can record, and what its device is told."""

import pytest

from recorder.live import roles
from tests.support.site import said_in

START = "Asalto 1: empieza A"
BATTLE = ("Turno: 3", "Vida B: 3", 'Agresor A: "Monje"', 'Intangible B: "Alto"', "Recursos B: 1 fe")
DRAGON = {
    "nombre": "Dragón",
    "tipo": "entidad",
    "agresor": 9,
    "vitalidad": 9,
    "habilidades": "IGN AL BAJAR: Roba 1 carta.",
}


def rules_broken(judge):
    return [each["rule"] for each in judge.get("state").json["findings"]]


def test_an_illegal_move_is_kept_and_only_judges_are_told(table, judge):
    table.play(START, 'A baja "Monje" en agresor')
    answer = table.send("moves", line='A baja "Guardia" en agresor')
    assert answer.json == {"entry": 3, "position": 3}
    assert rules_broken(judge) == ["6.1"]
    for path in ("state", "story", "scene", "moves"):
        assert "finding" not in table.get(path).text and "!" not in table.get(path).text


@pytest.mark.parametrize(
    ("line", "kind", "says"),
    [
        ('A agrede con "Monje" a B', "illegal", "cannot have happened"),
        ('A baja "Monge" en agresor', "unreadable", "Monje"),
        ("A termina\nB termina", "unreadable", "one at a time"),
        ("# nada", "unreadable", "move"),
        ("A gana la partida por decisión", "forbidden", "Only a judge"),
    ],
)
def test_what_cannot_be_recorded_is_refused_in_words(table, line, kind, says):
    table.play(START)
    error = table.refusal(line)
    assert (error["kind"], says in error["message"]) == (kind, True), error
    assert table.lines == [START]


def test_an_unclear_line_is_refused_with_the_lines_that_it_could_mean(site, paper):
    table = site.program(paper("Turno: 3", 'Agresor A: "Monje"', 'Agresor B: "Lobo", "Lobo" (daño 1)'), "table")
    meanings = table.refusal('A agrede con "Monje" a "Lobo"')["meanings"]
    assert meanings == [f'A agrede con "Monje" a "Lobo" ({number})' for number in (1, 2)]
    table.play(meanings[1])


def test_what_was_missed_tells_new_moves_from_those_that_a_correction_played_again(table):
    seen = table.play(START, 'A baja "Monje" en agresor', "A termina")
    table.play("B termina")
    table.send("corrections", changes=[{"entry": 2, "action": "replace", "line": 'A baja "Monje" en defensor'}])
    missed = table.send("moves", after=seen, line="B termina").json["error"]["missed"]
    assert [each["line"] for each in missed if not {"struck", "replayed"} & set(each)] == ["B termina"]


def test_only_staff_are_offered_the_lists(site, match, table):
    scribe = site.program(match, account=site.add_staff("Eva", match.tournament, "scribe"))
    assert table.get("lists").json == {"lists": {}}
    assert "Monje" in scribe.get("lists").json["lists"]["A"]["tangible"]


def test_a_swap_off_the_list_is_kept_without_telling_the_table(table, judge):
    table.play(START, "B concede", 'A apoyo: saca "Lobo" mete "Bruma"')
    assert table.lines[-1] == "A apoyo: …"
    assert (judge.lines[-1], rules_broken(judge)) == ('A apoyo fuera de lista: saca "Lobo" mete "Bruma"', ["1.7"])


def test_a_missing_card_is_added_played_and_outlasts_an_undo(table):
    table.play(START)
    assert table.send("cards", card=DRAGON).json["position"] == 1
    table.play('A baja "dragon" en agresor')
    assert table.send("cards", card=DRAGON | {"agresor": 8}, unless_played=True).status_code == 409
    table.send("undo")
    assert table.send("cards", card=DRAGON | {"agresor": 8}).status_code == 200
    table.play('A baja "Dragón" en agresor', "A termina")
    assert table.state["players"]["A"]["tablero"][0]["agresor"] == 8
    assert len(table.state["players"]["A"]["mano"]) == 5


@pytest.mark.parametrize("card", [DRAGON | {"nombre": "monje"}, {"nombre": "Sin vida", "tipo": "entidad"}])
def test_a_card_that_a_card_file_would_refuse_is_refused(table, card):
    assert table.send("cards", card=card).json["error"]["kind"] == "unreadable"


def test_a_call_opens_one_dispute_at_the_latest_move(site, match, table, judge):
    table.play(START, "A termina")
    table.send("calls")
    table.send("calls")
    [dispute] = judge.get("disputes").json["disputes"]
    assert (dispute["noticed"], dispute["called_by"], table.get("scene").json["judge_called"]) == (2, "table", True)
    assert [each["id"] for each in site.program().get("matches", disputed="true").json["matches"]] == [match.id]
    assert "The table calls a judge" in said_in(site.visitor("Olga").get(f"/matches/{match.id}").text)
    judge.post(f"disputes/{dispute['id']}/ruling", reason="Se sigue.")
    assert table.get("scene").json["judge_called"] is False


def test_the_last_blow_ends_the_partida_unasked_and_can_still_be_answered(site, paper):
    match = paper("Turno: 3")
    table = site.program(match, "table")
    table.play("; ".join(["Asalto 2: hueco", "Marcador: 1-0", *BATTLE]), 'A agrede con "Monje" a B')
    assert site.program().get(f"matches/{match.id}").json["winner"] == "A"
    table.play('B responde "Alto"')
    assert site.program().get(f"matches/{match.id}").json["winner"] is None


def test_a_table_stops_recording_a_while_after_the_end(table, judge, monkeypatch):
    table.play(START, "B concede la partida")
    monkeypatch.setattr(roles, "TIME_TO_CORRECT_THE_END", -roles.TIME_TO_CORRECT_THE_END)
    assert (table.send("undo").status_code, table.get("scene").json["closed"]) == (403, True)
    assert judge.send("undo").status_code == 200


def test_a_judges_result_closes_the_table_at_once(table, judge):
    table.play(START)
    judge.play("Empate de la partida por decisión")
    assert (table.state["partida_winner"], table.send("undo").status_code) == ("draw", 403)


@pytest.mark.parametrize("view", ["spectator", "A"])
def test_a_link_that_watches_cannot_record(site, match, table, view):
    table.play(START)
    watcher = site.program(match, view)
    answers = [watcher.send("moves", line="A termina"), watcher.send("undo"), watcher.send("cards", card=DRAGON)]
    answers += [
        watcher.send("moves", after=0, line="A termina"),
        *map(watcher.get, ("scene", "moves", "lists", "cards")),
    ]
    assert [each.status_code for each in answers] == [403] * 8


def test_a_delayed_spectator_learns_nothing_of_the_turn_under_way(site, match, table):
    table.play(START, "A termina", "B termina")
    token = site.program(match).post("links", view="spectator", turns_behind=1).json["token"]
    spectator = site.program(match, token=token)
    before = {path: spectator.get(path).json for path in ("state", "story")}
    table.play('A baja "Monje" en agresor')
    assert [spectator.get(path, since=before[path]["version"]).status_code for path in before] == [204, 204]
    table.play("A termina")
    assert "Monje" in spectator.get("story", since=before["story"]["version"]).text


def test_all_that_a_table_records_survives_export_and_import(site, match, table, judge, tmp_path):
    table.send("cards", card=DRAGON)
    table.play(START, 'A baja "Dragón" en agresor # se ve mal', "B sin preguntar", 'A olvida "Dragón"', "A termina")
    table.play('B baja "Lobo" en agresor', "A tiene vida 28", 'B tiene daño 1 en "Lobo"', "B termina", "A termina")
    table.send("undo")
    table.send("corrections", changes=[{"entry": 7, "action": "replace", "line": 'B baja "Lobo" en defensor'}])
    table.play(
        'Asalto 1: hueco; Turno: 9; Juega: B; Vida A: 4; Agresor A: "Dragón" (daño 2)', "B aplica: Roba 2 cartas"
    )
    judge.play("A gana el asalto por decisión")
    text = site.exported(match)
    for part in ("Carta añadida", "~ deshecha: A termina", '~ corregida: B baja "Lobo" en agresor', "# se ve mal"):
        assert part in text
    (tmp_path / "again.acta").write_text(text, "utf-8")
    again = site.add_match(tmp_path / "again.acta")
    assert site.exported(again) == text
    assert (site.program(again).state, rules_broken(site.program(again))) == (judge.state, rules_broken(judge))
