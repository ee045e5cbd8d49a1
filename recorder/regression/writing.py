"""A record as one readable case that needs no other file."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Final

from engine.model.cards import CardSpec
from recorder.regression.cases import parse_case
from recorder.regression.updating import updated
from schemas.cards.card_files import CardSet
from schemas.files.quotes import split_names
from schemas.files.rows import Row
from schemas.notation.record import Record
from schemas.notation.writer import write_acta

_GOES_WITHOUT_SAYING: Final = ("Lecturas:", "Juega: A", "Fase: nucleo_1")


def _levels(spec: CardSpec) -> list[str]:
    return [ability.level for ability in spec.abilities]


def _cards_named(record: Record) -> CardSet:
    """The cards that a record names, or all if fewer would read otherwise, as when a text needs another's especie."""
    cards, lines = record.cards, write_acta(replace(record, cards=CardSet())).split("\n")
    named = {cards.find(name) for line in lines for name in split_names(line)[1]}
    named |= {name for deck in record.setup.lists.values() for mazo in asdict(deck).values() for name in mazo}
    rows = (*cards.pinned_rows(), *cards.added_rows())
    kept = CardSet((Row(row) for row in rows if row["nombre"] in named), cards.edition)
    return kept if all(_levels(spec) == _levels(cards.specs[name]) for name, spec in kept.specs.items()) else cards


def write_case(record: Record, expectations: Sequence[str] = ()) -> str:
    """A case's text. With no expectations given, it expects all that each move changes."""
    lines = write_acta(replace(record, cards=_cards_named(record), struck={}, dismissals={})).split("\n")[:-1]
    source = "".join(f"{line}\n" for line in (*lines, *expectations) if line not in _GOES_WITHOUT_SAYING)
    return source if expectations else updated(parse_case(source or "Lecturas:\n"))
