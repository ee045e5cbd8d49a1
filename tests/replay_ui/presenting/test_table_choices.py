"""What a table is told of a text's choices: one at a time, and nothing of hidden cards."""

import cProfile
import pstats

from tests.support.scripted import MORE, scripted_match

FILLER = [f"Peón {number},,entidad,1,0,2,Humano,,1 fe,,," for number in range(259)]
HAMBRUNA = next(row for row in MORE if row.startswith("Hambruna"))
PLAYED = ('A baja "Carpincho" en agresor', 'A agrede con "Carpincho" a B', "A termina", 'B baja "Tero" en defensor')


def calls_to_show(site, match):
    table, judge = site.program(match, "table"), site.visitor("Olga")
    with cProfile.Profile() as profile:
        answers = [table.get("scene"), table.get("cards"), judge.get(f"/matches/{match.id}")]
    assert [each.status_code for each in answers] == [200] * 3
    return pstats.Stats(profile).total_calls


def test_a_card_that_buries_six_of_four_hundred_costs_the_pages_no_more_work(site, tmp_path):
    def work(*rows, ronda):
        return calls_to_show(site, scripted_match(site, tmp_path, f"Ronda: {ronda}", *PLAYED, rows=[*FILLER, *rows]))

    # The first also fills the caches.
    work(HAMBRUNA, ronda=1)
    assert work(HAMBRUNA, ronda=2) < work(ronda=3) * 1.1


def test_six_cards_are_one_ask_and_their_line_plays(site, tmp_path):
    table = site.program(scripted_match(site, tmp_path, rows=[*FILLER, HAMBRUNA]), "table")
    [card] = [each for each in table.get("cards").json["cards"] if each["nombre"] == "Hambruna"]
    [[ask]] = [way["asks"] for way in card["drawing"]["ways"]]
    assert (ask["zone"], ask["least"], ask["most"]) == ("mano", 6, 6)
    table.play('A activa "Hambruna" sobre ' + ", ".join(f'"Peón {number}"' for number in range(6)), "B pasa")
    assert (table.state["players"]["A"]["vida"], table.get("scene").status_code) == (36, 200)


def test_a_late_choice_in_a_mano_tells_the_table_nothing_of_it(site, tmp_path):
    def awaited(mano):
        match = scripted_match(site, tmp_path, f"Mano B: {mano}", 'A baja "Mandinga de Pulpería" en agresor')
        return site.program(match, "table").get("scene").json["awaited"]

    asked = awaited('"Tero", "Pirca"')
    assert (asked["player"], asked["name"]) == ("B", "Mandinga de Pulpería")
    assert asked == awaited('"Puma Cebado", 1 oculta') == awaited("2 ocultas")


def test_a_table_is_shown_a_trigger_that_no_card_prints(site, paper):
    table = site.program(paper("Turno: 3", 'Agresor A: "Lobo"'), "table")
    table.play('A aplica: "Lobo" gana la habilidad (IGN AL AGREDIR: Mata 1 Entidad)', 'A agrede con "Lobo" a B')
    [trigger] = table.get("scene").json["waiting"]
    assert (trigger["name"], trigger["way"]["line"]) == ("Lobo", "resuelve {card}{0}")
    table.play('A resuelve "Lobo" sobre "Lobo"')
