"""Whole sets of printed cards, with no guion."""

import csv
import re
import shutil
from dataclasses import replace

import pytest

from engine.model.nodes import encode
from schemas.cards.card_files import CardSet
from schemas.files.rows import Row
from tests.support.printed_sets import FOLDER, SETS, abilities_of, printed_rows, printed_set, understood


def script(ability):
    return encode(replace(ability, text="", unread=""))


@pytest.mark.parametrize("name", SETS)
def test_edition_2_reads_a_set_as_it_always_has_and_reprinted_as_understood_it_plays_the_same(name):
    """Records depend on these readings, so a change to one needs a new edition."""
    assert understood(name) == (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()

    cards = printed_set(name)
    texts = {
        spec.name: [each.fixed if each.level == "automatic" else each.text for each in spec.abilities]
        for spec in cards.specs.values()
    }
    reprinted = CardSet([Row(row | {"habilidades": texts[row["nombre"]]}) for row in printed_rows(name)], 2)
    assert [script(each) for _, each in abilities_of(reprinted)] == [script(each) for _, each in abilities_of(cards)]


def test_most_of_a_real_set_is_automatic_and_every_case_of_those_cards_passes(acta, tmp_path):
    cards, rows = printed_set("edicion"), printed_rows("edicion")
    levels = [each.level for _, each in abilities_of(cards)]
    assert levels.count("automatic") >= 0.8 * len(levels)

    with (tmp_path / "cartas.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, [*rows[0]])
        writer.writeheader()
        writer.writerows(rows)
    (tmp_path / "cases").mkdir()
    unread = {spec.name for spec, each in abilities_of(cards) if each.level != "automatic"}
    for case in (SETS["edicion"].parent / "cases").glob("*.acta"):
        if not unread & {*re.findall('"([^"]+)"', case.read_text("utf-8"))}:
            shutil.copy(case, tmp_path / "cases")
    assert len([*(tmp_path / "cases").iterdir()]) > 170
    result = acta("test", tmp_path / "cases")
    assert result.exit_code == 0, result.output
