import json
from dataclasses import replace

import pytest

from engine.model.nodes import encode
from schemas.cards.card_files import CardSet, card_cells, read_cards
from schemas.files.rows import Row
from schemas.files.spreadsheets import write_csv, write_xlsx
from schemas.words.errors import UnreadableError
from tests.support.editions import HEALS, OPENING, PARTERA, PROSE, carta
from tests.support.paths import CASES, CONFORMANCE, DEMO

THREE = PARTERA | {"habilidades": ["PENETRAR", PROSE, "IGN AL MORIR: Roba 1 carta."]}


def scripts(cards):
    return [encode(replace(each, guion="", unread="")) for spec in cards.specs.values() for each in spec.abilities]


def abilities(guion, card=THREE, edition=1):
    return read_cards(json.dumps([card | {"guion": guion}]).encode(), edition).specs["Partera"].abilities


@pytest.mark.parametrize(
    "guion",
    [
        *(f"|{HEALS}|a mano", f" | {HEALS} | a mano |", f"\n{HEALS}\na mano\n", f"-\r\n{HEALS}\r\na mano"),
        *(f"|\n{HEALS} |\na mano", f"-_x000D_\n{HEALS}_x000D_\na mano", ["", HEALS, "a mano"], [None, HEALS, "a mano"]),
    ],
    ids=repr,
)
@pytest.mark.parametrize("edition", [1, 2])
def test_a_blank_keeps_its_place_and_the_printed_text_stays(guion, edition):
    read = abilities(guion, edition=edition)
    assert [(each.text, each.guion) for each in read] == [
        *zip(THREE["habilidades"], ["", HEALS, "a mano"], strict=True)
    ]
    assert [each.level == "automatic" for each in read] == [True, True, False]


@pytest.mark.parametrize("guion", ["", "-", "||", [], None], ids=repr)
def test_a_blank_guion_is_none(guion):
    assert CardSet([Row(THREE | {"guion": guion})]).pinned_rows() == [THREE]


@pytest.mark.parametrize(("guion", "given"), [(HEALS, 1), (f"|{HEALS}", 2), (f"|||{HEALS}", 4)])
def test_parts_that_cannot_be_matched_to_the_abilities_are_refused(guion, given):
    with pytest.raises(UnreadableError, match=f"Partera.*different numbers of parts: {given} and 3"):
        abilities(guion)


@pytest.mark.parametrize(
    "guion", ["IGN AL BAJAR: Zurce 2 medias.", "Zurce 2 medias", "IGN AL BAJAR: Zurce 2 medias: a mano"]
)
def test_a_guion_that_is_not_understood_is_refused_with_its_place(guion):
    data = f"nombre,tipo,vitalidad,habilidades,guion\nPeón,entidad,1,,\nPartera,entidad,2,PENETRAR|{PROSE},|{guion}"
    with pytest.raises(UnreadableError, match=r"(?i)line 3.*Partera.*ability 2 is not understood from “Zurce"):
        read_cards(data.encode())


def test_a_guion_may_leave_only_the_effect_to_people():
    [ability] = abilities("IGN AL MORIR: a mano", PARTERA)
    assert ability.level == "framed"


def test_effects_before_a_mano_are_not_dropped_in_silence():
    with pytest.raises(UnreadableError, match="not understood from “a mano”"):
        abilities("IGN AL BAJAR: Roba 1 carta y a mano", PARTERA)


@pytest.mark.parametrize(("guion", "fixed"), [("a mano", "IGN AL MORIR: a mano"), ("Todo a mano.", "a mano")])
def test_a_mano_keeps_the_printed_header_and_todo_a_mano_does_not(guion, fixed):
    assert abilities(["", "", guion])[2].fixed == fixed


@pytest.mark.parametrize("edition", [1, 2])
def test_it_is_played_in_any_edition(acta, record, edition):
    file = record(f"Lenguaje: {edition}", carta(PARTERA, guion=HEALS), *OPENING)
    assert acta("replay", "--json", file).json[0]["players"]["A"]["vida"] == 32


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_a_download_carries_it(write):
    cards = CardSet([Row(THREE | {"guion": ["", HEALS, ""]})])
    assert read_cards(write(card_cells(cards))).rows() == [THREE | {"guion": ["", HEALS, ""]}]


def test_cards_check_gives_what_will_be_played(acta, tmp_path):
    (file := tmp_path / "cartas.json").write_text(json.dumps([THREE | {"guion": ["", HEALS, "a mano"]}]))
    found = acta("cards", "check", "--json", file).json[0]["cards"][0]["abilities"]
    assert [each["text"] for each in found] == THREE["habilidades"]
    assert "2 de VIDA" in found[1]["understood"] and found[2]["understood"].endswith("a mano")
    assert f"Played as: {found[1]['understood']}" in acta("cards", "check", file).stdout


@pytest.mark.parametrize(
    "file",
    [*CONFORMANCE.rglob("cartas.csv"), CASES / "cartas.csv", DEMO / "cartas.csv"],
    ids=lambda each: each.parent.name,
)
def test_pinned_cards_are_pinned_as_themselves(file):
    cards = read_cards(file.read_bytes(), 2)
    again = CardSet(map(Row, cards.pinned_rows()), 2)
    assert all(each.guion for spec in again.specs.values() for each in spec.abilities)
    assert again.pinned_rows() == cards.pinned_rows()
    assert scripts(again) == scripts(cards)
