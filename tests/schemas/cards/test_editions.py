"""Which edition a record or a match is read in, and that a match keeps what it was played with."""

import pytest

from recorder import replay
from schemas.cards import editions
from schemas.cards.card_files import CardSet, read_cards
from schemas.files.rows import Row
from schemas.notation.reader import parse_acta
from schemas.notation.writer import write_acta
from tests.support.editions import HEALS, OPENING, PARTERA, PEON, PROSE, carta
from tests.support.paths import CARTAS, PHRASEBOOK_CARDS


def vida(acta, file):
    return acta("replay", "--json", file).json[0]["players"]["A"]["vida"]


@pytest.mark.parametrize(("header", "expected"), [("", 30), ("Lenguaje: 1", 30), ("lenguaje : 2", 32)])
def test_the_header_decides_how_printed_text_is_read(acta, record, reader, header, expected):
    reader({PROSE: HEALS})
    assert vida(acta, record(header, carta(PARTERA), *OPENING)) == expected


@pytest.mark.parametrize("value", ["3", "0", "dos", "", "2.5"])
def test_an_unknown_edition_is_refused(acta, record, value):
    [error] = acta("replay", "--json", record("A: Ana", f"Lenguaje: {value}")).json[0].values()
    assert (error["line"], error["kind"]) == (2, "unreadable") and "from 1 to 2" in error["message"]


def test_a_misspelt_header_is_refused_and_a_note_about_a_tongue_is_kept(acta, record):
    assert "Lenguaje" in acta("replay", "--json", record("Language: 2")).json[0]["error"]["message"]
    read = parse_acta("Lenguaje: Español\nLengua: guaraní")
    assert (read.headers, read.cards.edition) == ([("Idioma", "Español"), ("Lengua", "guaraní")], 1)


def test_a_note_that_an_old_match_kept_is_not_exported_as_its_edition():
    old = parse_acta("A: Ana")
    old.headers.append(("Lenguaje", "2"))
    assert parse_acta(write_acta(old)).cards.edition == 1


@pytest.mark.parametrize(
    ("lines", "is_told"),
    [
        (OPENING, True),
        (("Turno: 3", 'Agresor A: "partera"'), True),
        (("Lenguaje: 1", *OPENING), False),
        (("Lenguaje: 2", *OPENING), False),
        (("Asalto 1: empieza A", 'A baja "Peón" en agresor'), False),
    ],
)
def test_a_notice_names_the_played_cards_that_the_newest_understands_better(acta, record, reader, lines, is_told):
    reader({PROSE: HEALS})
    result = acta("replay", record(carta(PARTERA), carta(PEON), *lines))
    assert (result.exit_code, "would understand more of: Partera." in result.stderr) == (0, is_told)


def test_there_is_no_notice_if_the_newest_understands_no_more(record):
    assert replay(record(carta(PARTERA), *OPENING)).record.warnings == []


def test_automatic_cards_are_not_read_a_second_time(record, monkeypatch):
    monkeypatch.delattr(editions, "read_ability")
    file = record(carta(PARTERA), carta(PEON), "Asalto 1: empieza A", 'A baja "Peón" en agresor')
    assert replay(file).record.warnings == []


@pytest.mark.parametrize("header", ["Carta", "Carta añadida"])
@pytest.mark.parametrize(
    ("then", "now", "by_hand"),
    [
        ({PROSE: HEALS}, {}, ()),
        ({PROSE: HEALS}, {PROSE: "IGN AL BAJAR: Gana 9 de VIDA."}, ()),
        ({}, {PROSE: HEALS}, ("A aplica: Gana 2 de VIDA",)),
    ],
    ids=["forgets", "changes", "learns"],
)
def test_a_match_and_its_exports_do_not_depend_on_the_reader(
    acta, record, reader, tmp_path, header, then, now, by_hand
):
    reader(then)
    file = record("Lenguaje: 2", carta(PARTERA).replace("Carta", header), *OPENING[:2], *by_hand, "A termina")
    [imported] = acta("import", "--json", file).json
    exported = acta("export", imported["match"]).stdout
    (log := tmp_path / "log.jsonl").write_text(acta("export", imported["match"], "--format", "log").stdout)
    assert PROSE in exported and "Lenguaje: 2\n" in exported

    reader(now)
    assert vida(acta, file) != 32
    assert [acta("verify", "--json", each).json[0]["result"] for each in (imported["match"], log)] == ["intact"] * 2
    assert acta("export", imported["match"]).stdout == exported
    assert vida(acta, record(exported)) == 32
    assert acta("import", "--json", record(exported)).json == [imported]


@pytest.mark.parametrize("edition", [1, 2])
def test_other_cards_are_tried_in_the_matchs_own_edition(acta, record, reader, tmp_path, edition):
    reader({PROSE: HEALS})
    acta("import", record(f"Lenguaje: {edition}", carta(PARTERA), *OPENING))
    (cards := tmp_path / "cartas.csv").write_text(f"nombre,tipo,vitalidad,habilidades\nPartera,entidad,2,{PROSE}")
    assert acta("recheck", "--cards", cards).exit_code == 0
    reader({PROSE: "IGN AL BAJAR: Gana 9 de VIDA."})
    assert bool(acta("recheck", "--cards", cards).exit_code) == (edition == 2)


@pytest.mark.parametrize("file", [CARTAS, PHRASEBOOK_CARDS], ids=lambda each: each.stem)
def test_cards_that_were_written_for_edition_1_are_played_alike_in_2(file):
    assert [*editions.rereadings(*(read_cards(file.read_bytes(), each) for each in (1, 2)))] == []


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        # As prose it is the card's VIDA, and not its player's.
        ("Entidad/ BÁSICO: Esta carta gana 2 de Poder Agresor y pierde 1 de VIDA.", ("automatic", "automatic")),
        ("AL BAJAR: Roba 1 carta.", ("manual", "automatic")),
    ],
)
def test_an_ability_that_edition_2_plays_otherwise_is_told_of(text, levels):
    old = CardSet([Row(PARTERA | {"habilidades": text})])
    assert [(each.was, each.level) for each in editions.rereadings(old, old.in_edition(2))] == [levels]


def test_an_ability_that_is_automatic_in_both_editions_with_two_meanings_is_told_of(reader):
    reader({HEALS: "IGN AL BAJAR: Gana 9 de VIDA."})
    old = CardSet([Row(PARTERA | {"habilidades": HEALS})])
    [told] = editions.rereadings(old, old.in_edition(2))
    assert (told.was, told.level, told.understood) == ("automatic", "automatic", "IGN AL BAJAR: Gana 9 de VIDA.")
