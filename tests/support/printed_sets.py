"""Card sets as publishers print them, which a model wrote from the rulebook. Run this to store how they are read."""

import csv
from functools import cache

from schemas.cards.card_files import CardSet
from schemas.files.rows import Row
from tests.support.paths import CONFORMANCE, ROOT

FOLDER = ROOT / "tests" / "schemas" / "cards" / "sets"
SETS = {each.stem: each for each in sorted(FOLDER.glob("*.csv"))} | {"edicion": CONFORMANCE / "edicion" / "cartas.csv"}


def printed_rows(name):
    with SETS[name].open(encoding="utf-8", newline="") as file:
        return [{column: cell for column, cell in row.items() if column != "guion"} for row in csv.DictReader(file)]


@cache
def printed_set(name):
    return CardSet([Row(each) for each in printed_rows(name)], 2)


def abilities_of(cards):
    return [(spec, each) for spec in cards.specs.values() for each in spec.abilities]


def understood(name):
    return [f"{spec.name} #{each.number}: {each.fixed}" for spec, each in abilities_of(printed_set(name))]


if __name__ == "__main__":
    for name in SETS:
        (FOLDER / f"{name}.txt").write_text("".join(f"{line}\n" for line in understood(name)), "utf-8")
