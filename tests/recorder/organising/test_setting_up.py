from base64 import b64encode

import pytest

from schemas.cards.card_files import read_cards
from tests.support.organiser import CARDS, NORTE, SUR, Organiser
from tests.support.paths import CONFORMANCE

STRONGER = CARDS.replace("Monje,1,entidad,4", "Monje,1,entidad,5")


def test_a_preview_shows_the_diff_and_saves_nothing(copa):
    shown = copa.cards(STRONGER.replace("Lobo,", "Loba,").replace("Roba 1", "Rooba 1", 1), preview=True)
    assert (shown["diff"]["added"], shown["diff"]["removed"]) == (["Loba"], ["Lobo"])
    assert shown["diff"]["changed"][0] == {"name": "Monje", "columns": {"agresor": [4, 5]}}
    [ability] = next(card["abilities"] for card in shown["cards"] if card["name"] == "Escriba")
    assert (ability["level"], ability["nearest"]) == ("framed", "IGN AL BAJAR: Roba 1 carta.")
    assert (shown["version"], copa.send("GET", "cards")["version"], copa.cards()["version"]) == (None, 1, 1)


def test_a_match_that_has_started_keeps_its_cards_and_the_others_take_all_that_is_new(site, copa):
    copa.pair("1 Ana vs Beto", "2 Carla vs Darío")
    slip = copa.send("POST", "round/slips", ronda="1")["slips"][1]
    copa.send("POST", f"matches/{copa.tables['1']['id']}/moves", client_id="x", after=0, line="Asalto 1: empieza A")
    assert copa.cards(STRONGER)["version"] == 2
    copa.lists(f"Ana\n{NORTE}\nCarla\n{SUR}")
    copa.send("PATCH", "", readings="dano = se_cura", name="Copa Nueva")
    copa.send("PATCH", f"players/{copa.players['Darío']['id']}", name="Dario Paz")
    new = ('"agresor": 5, "defensor": 2, "vitalidad": 5', "Mazo A:", "dano = se_cura", "Copa Nueva")
    assert [[each in copa.record(mesa) for each in new] for mesa in "12"] == [[False] * 4, [True] * 4]
    table, former = site.program(token=slip["link"]["token"]), slip["match"]["id"]
    assert table.post(f"matches/{former}/moves", client_id="y", after=0, line="Asalto 1: empieza B").status_code == 200
    assert (copa.tables["2"]["moves"], copa.seating["2"]) == (1, ["Carla", "Dario Paz"])
    assert len(copa.api.get("matches").json["matches"]) == 2


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_the_cards_download_as_a_file_that_reads_the_same(site, copa, form):
    data = site.visitor("Olga").get(f"/tournaments/{copa.id}/cards.{form}").data
    assert read_cards(data).rows() == read_cards(CARDS.encode()).rows()
    assert copa.send("PUT", "cards", file={"base64": b64encode(data).decode()})["version"] == 1


def test_cards_are_found_by_any_words_and_by_name_first(copa):
    assert [each["name"] for each in copa.send("GET", "cards", q="MAQUINA norte")["cards"]] == ["Ariete", "Centinela"]
    assert [each["name"] for each in copa.send("GET", "cards", q="rey")["cards"]][:1] == ["Rey Hueco"]


def test_each_list_stands_or_falls_alone_and_no_name_is_guessed(copa):
    copa.enrol("Ana López", "Beto Ruiz")
    text = f"Jugador: ana lopez\n{NORTE}\nJugador: Ruiz, Beto\n{SUR}\n"
    text += "Jugador: Eva\n3 Monge\n2 Lovo\nJugador: Gael\n4 Monje"
    ana, beto, eva, gael = copa.lists(text)
    assert [each["is_saved"] for each in (ana, beto, eva, gael)] == [True, False, False, True]
    assert beto["stranger"] == {"typed": "Ruiz, Beto", "nearest": "Beto Ruiz"}
    assert ["“Monje”" in eva["errors"][0], "“Lobo”" in eva["errors"][1]] == [True, True]
    assert [rule for rule in ("1.1", "1.4", "1.5") if rule in " ".join(gael["problems"])] == ["1.1", "1.4", "1.5"]
    assert copa.lists(text, who={"Ruiz, Beto": "Beto Ruiz"})[1]["is_saved"]
    assert {name: bool(each["deck"]) for name, each in copa.players.items()} == dict.fromkeys(
        ("Ana López", "Beto Ruiz", "Gael"), True
    )


def test_a_list_that_names_nobody_is_its_files_or_is_asked_about(copa):
    assert "does not say whose" in copa.lists(NORTE)[0]["errors"][0]
    files = [{"name": "Ana_Paz.txt", "text": NORTE}, {"name": "roto.xlsx", "text": "PK\x03\x04"}]
    assert [(each["player"], each["is_saved"]) for each in copa.send("POST", "lists", files=files)["lists"]] == [
        ("Ana Paz", True),
        ("roto", False),
    ]
    assert copa.lists(SUR, player="ana paz")[0]["warnings"] == ["It replaces the list that they had."]


def test_a_list_whose_card_has_gone_is_flagged_and_left_out_of_its_tables(copa):
    copa.lists(f"Jugador: Ana\n{NORTE}")
    copa.cards(CARDS.replace("Monje,", "Monja,"))
    copa.pair("1 Ana vs Beto")
    assert "no longer have: Monje" in copa.players["Ana"]["problems"][0]
    assert "Mazo A" not in copa.record("1")


def test_a_new_match_takes_the_tournaments_cards_lists_and_readings(copa):
    copa.lists(f"Jugador: Ana\n{NORTE}\nJugador: Beto\n{SUR}")
    copa.send("PATCH", "", readings="escudo = siempre")
    assert len(copa.send("POST", "matches", client_id="x", a="ana", b="Beto", mesa="9", seats=True)["links"]) == 2
    assert "escudo = siempre" in copa.record("9")


def test_names_stay_apart_and_a_player_with_a_match_stays(site, copa):
    copa.enrol("Ana", "Beto", "Eva")
    copa.pair("1 Ana vs Beto")
    ana, eva = (f"players/{copa.players[name]['id']}" for name in ("Ana", "Eva"))
    refusals = [
        copa.send("PATCH", ana, name="BETO"),
        copa.send("DELETE", ana),
        Organiser(site, "Otra").send("PATCH", "", name="copa"),
    ]
    assert [each["error"]["kind"] for each in refusals] == ["refused"] * 3
    assert Organiser(site, "Otra").send("DELETE", eva)["error"]["kind"] == "not_found"
    assert (copa.send("DELETE", eva), list(copa.players)) == (None, ["Ana", "Beto"])


def upload(copa, files, **more):
    sent = [{"name": name, "text": text} for name, text in files.items()]
    return {each["file"]: each for each in copa.send("POST", "records", files=sent, **more)["records"]}


def test_one_bad_record_does_not_stop_the_rest(copa):
    copa.pair("1 Ana vs Beto")
    head = "Torneo: Otro\nRonda: 1\nMesa: 1\nA: Beto\nB: Ana\nCartas: ../cartas.csv\nMazo A: C:\\listas\\NORTE.txt\n"
    files = {
        "mala.acta": "Asalto 1: empieza A\nB termina",
        "buena.acta": f"{head}Asalto 1: empieza A",
        "norte.txt": NORTE,
    }
    done = upload(copa, files | {"nada.acta": "\x00"})
    assert [(each["error"] or {}).get("line", "stored") for each in done.values()] == [2, "stored", None]
    assert "tournament's cards were used" in done["buena.acta"]["warnings"][0]
    assert [each["id"] for each in copa.send("GET", "round")["tables"]] == [done["buena.acta"]["match"]]
    assert upload(copa, files, lenient=True)["mala.acta"]["match"]
    assert [each["name"] for each in copa.api.get("tournaments").json["tournaments"]] == ["Copa"]


@pytest.mark.parametrize("header", ["Cartas", "Mazo A"])
def test_a_path_in_an_upload_never_reads_the_servers_disk(site, monkeypatch, header):
    monkeypatch.chdir(CONFORMANCE)
    name = "cartas.csv" if header == "Cartas" else "norte.txt"
    organiser = Organiser(site)
    done = upload(organiser, {f"{at}.acta": f"{header}: {path}" for at, path in enumerate((name, CONFORMANCE / name))})
    assert ["not among the uploaded files" in each["error"]["message"] for each in done.values()] == [True, True]


def test_a_match_of_another_tournament_is_not_touched(site, copa, paper, acta):
    log = acta("export", paper("Torneo: Otro", "Asalto 1: empieza A").id, "--format", "log").stdout
    assert "in another tournament" in upload(copa, {"x.jsonl": log})["x.jsonl"]["error"]["message"]
