"""Card files, and the set of cards that a match is played with."""

import re
from collections.abc import Iterable, Mapping
from copy import copy
from functools import lru_cache
from typing import Any, Final

from marshmallow import Schema, ValidationError, fields, validates_schema

from engine.model.cards import CardSpec
from engine.model.terms import STANDING_KINDS, Kind, Recursos, write_recursos
from schemas.cards.edition_1.abilities import read_ability
from schemas.cards.edition_1.words import trait
from schemas.cards.recursos import read_recursos
from schemas.files.tables import Columns, Row, filled_tables
from schemas.files.text import fold, suggestion, tidy
from schemas.words.errors import UnreadableError, excerpt, unreadable
from schemas.words.phrases import Phrase, phrase

LONGEST_NAME: Final = 200
LONGEST_TEXT: Final = 5_000
MOST_ABILITIES: Final = 20_000
MOST_TEXT: Final = 1_500_000

CARD_COLUMNS: Final = Columns.of(
    ("nombre", "tipo"),
    nombre="name, carta, card, nombre de la carta, card name",
    numero="number, no, n, num, #, n°",
    tipo="type, kind, tipo de carta, card type",
    agresor="poder agresor, pa, attack, ataque",
    defensor="poder defensor, pd, defense, defence, defensa",
    vitalidad="vida, vitality, health, life, vitalidad/vida, vitalidad / vida",
    especie="species",
    bandera="flag, banner, faction",
    genera="generates, recursos, recursos que genera, resources",
    costo="coste, cost",
    habilidades="habilidad, abilities, ability, texto, text, efecto, efectos",
)
_KINDS: Final[dict[str, Kind]] = {
    "entidad": "entidad",
    "entidad tangible": "entidad",
    "jefe": "jefe",
    "entidad jefe": "jefe",
    "entidad tangible jefe": "jefe",
    "intangible": "intangible",
    "entidad intangible": "intangible",
    "estructura": "estructura",
    "herramienta": "herramienta",
    "milagro": "milagro",
    "maldicion": "maldicion",
}
_BLANKS = ("", "-", "null", "~")
_WHOLE_NUMBER = re.compile(r"([0-9]{1,6})(?:[.,]0{1,2})?")


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValidationError("not_text")
    return str(value)


class _Text(fields.Field[str]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        text = tidy(_as_text(value))
        if len(text) > LONGEST_NAME:
            raise ValidationError("too_long")
        return text


class _Kind(fields.Field[Kind]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Kind:
        if (kind := _KINDS.get(fold(_as_text(value)))) is None:
            raise ValidationError("kind")
        return kind


class _Stat(fields.Field[int]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if (match := _WHOLE_NUMBER.fullmatch(fold(_as_text(value)))) is None:
            raise ValidationError("not_whole")
        return int(match[1])


class _Recursos(fields.Field[Recursos]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Recursos:
        if isinstance(value, dict):
            value = [f"{amount} {kind}" for kind, amount in value.items()]
        try:
            return read_recursos(", ".join(map(_as_text, value)) if isinstance(value, list) else _as_text(value))
        except UnreadableError:
            raise ValidationError("recursos") from None


class _Lines(fields.Field[list[str]]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[str]:
        text = "\n".join(map(_as_text, value)) if isinstance(value, list) else _as_text(value)
        if len(text) > LONGEST_TEXT:
            raise ValidationError("too_long")
        # A workbook spells a carriage return in a cell as _x000D_.
        return [line for part in re.split(r"[|\r\n\v\u2028]|_x000D_", text) if (line := tidy(part))]


class CardSchema(Schema):
    """One row of a card file. Each error message is a key of the catalogue."""

    nombre = _Text(required=True, error_messages={"required": "missing"})
    numero = _Text(load_default="")
    tipo = _Kind(required=True, error_messages={"required": "missing"})
    agresor = _Stat(load_default=None)
    defensor = _Stat(load_default=None)
    vitalidad = _Stat(load_default=None)
    especie = _Text(load_default="")
    bandera = _Text(load_default="")
    genera = _Recursos(load_default=dict)
    costo = _Recursos(load_default=dict)
    habilidades = _Lines(load_default=list)

    @validates_schema
    def _can_stand(self, card: dict[str, Any], **_: Any) -> None:
        if card["tipo"] in STANDING_KINDS and card["vitalidad"] is None:
            raise ValidationError("needs_vitalidad", "vitalidad")


_SCHEMA = CardSchema()


def _load(row: Row) -> dict[str, Any]:
    given = {key: value for key, value in row.values.items() if value is not None and fold(str(value)) not in _BLANKS}
    try:
        card: dict[str, Any] = _SCHEMA.load(given)
    except ValidationError as error:
        column, codes = next(iter(error.messages_dict.items()))
        name, value = excerpt(given.get("nombre", "?")), excerpt(given.get(column, ""))
        raise row.refusal(unreadable(f"card.{codes[0]}", name=name, column=column, value=value), column) from None
    return card


class CardSet:
    """Cards by the name that their file spells, and the matching of typed names to those."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        loaded: dict[str, dict[str, Any]] = {}
        abilities = characters = 0
        for row in rows:
            card = _load(row)
            abilities += len(card["habilidades"])
            characters += sum(map(len, card["habilidades"]))
            if abilities > MOST_ABILITIES or characters > MOST_TEXT:
                raise row.refusal(unreadable("too_much_text", number=MOST_ABILITIES, characters=MOST_TEXT))
            if loaded.setdefault(fold(card["nombre"]), card) != card:
                raise row.refusal(unreadable("card.twice", name=card["nombre"]), "nombre")
        self.spellings: dict[str, str] = {key: card["nombre"] for key, card in loaded.items()}
        self.traits = frozenset(trait(key, card[key]) for card in loaded.values() for key in ("especie", "bandera"))
        self.specs: Mapping[str, CardSpec] = {card["nombre"]: self._spec(card) for card in loaded.values()}
        # The names of the cards that were added during a match.
        self.added: tuple[str, ...] = ()
        self.warnings: tuple[Phrase, ...] = ()

    def _spec(self, card: dict[str, Any]) -> CardSpec:
        kind = card["tipo"]
        return CardSpec(
            card["nombre"],
            kind,
            **{key: value for key, value in card.items() if key not in ("nombre", "tipo", "habilidades")},
            abilities=tuple(read_ability(n, text, kind, self.traits) for n, text in enumerate(card["habilidades"], 1)),
            traits=frozenset(trait(key, card[key]) for key in ("nombre", "especie", "bandera")),
        )

    def with_card(self, values: dict[str, Any]) -> "CardSet":
        """Another set, with one more card or a new version of an added one. No other card is read again."""
        card = _load(Row(values))
        earlier = self.find(card["nombre"])
        if earlier and earlier not in self.added:
            raise unreadable("card.twice", name=earlier)
        cards = copy(self)
        cards.spellings = self.spellings | {fold(card["nombre"]): card["nombre"]}
        cards.traits = self.traits | {trait(key, card[key]) for key in ("especie", "bandera")}
        kept = {name: spec for name, spec in self.specs.items() if name != earlier}
        cards.specs = kept | {card["nombre"]: cards._spec(card)}
        cards.added = (*(name for name in self.added if name != earlier), card["nombre"])
        return cards

    def find(self, typed: str) -> str | None:
        return typed if typed in self.specs else self.spellings.get(fold(typed))

    def name(self, typed: str) -> str:
        """The card file's spelling of a name that must be in it."""
        if found := self.find(typed):
            return found
        raise self.unknown(typed)

    def unknown(self, typed: str) -> UnreadableError:
        if not self.specs:
            return unreadable("no_card_file", name=excerpt(typed))
        return unreadable("unknown_card", name=excerpt(typed), hint=suggestion(typed, self.spellings))

    def rows(self) -> list[dict[str, Any]]:
        """The cards as a card file would give them, without blank columns or added cards."""
        return [_filled_columns(spec) for name, spec in self.specs.items() if name not in self.added]

    def added_rows(self) -> list[dict[str, Any]]:
        return [_filled_columns(self.specs[name]) for name in self.added]


def _filled_columns(spec: CardSpec) -> dict[str, Any]:
    return {key: value for key, value in row_of(spec).items() if value or value == 0}


def row_of(spec: CardSpec) -> dict[str, Any]:
    return {
        "nombre": spec.name,
        "numero": spec.numero,
        "tipo": spec.kind,
        "agresor": spec.agresor,
        "defensor": spec.defensor,
        "vitalidad": spec.vitalidad,
        "especie": spec.especie,
        "bandera": spec.bandera,
        "genera": write_recursos(spec.genera),
        "costo": write_recursos(spec.costo),
        "habilidades": [ability.text for ability in spec.abilities],
    }


def card_table(cards: CardSet) -> list[list[object]]:
    """A card file that reads as these cards."""
    rows = [row_of(spec) for spec in cards.specs.values()]
    rows = [row | {"habilidades": "|".join(row["habilidades"])} for row in rows]
    return [[*_SCHEMA.fields], *([row[column] for column in _SCHEMA.fields] for row in rows)]


@lru_cache(maxsize=8)
def read_cards(data: bytes) -> CardSet:
    """Cached, since the records of one tournament all name the same file."""
    tables = filled_tables(data, CARD_COLUMNS)
    if not tables:
        raise unreadable("no_card_header")
    rows, *others = tables
    if not rows:
        raise unreadable("no_cards")
    cards = CardSet(rows)
    # Another sheet may be more cards or an older draft, and only its owner knows which.
    read = excerpt(rows[0].sheet)
    cards.warnings = tuple(phrase("warning.other_sheet", read=read, sheet=excerpt(each[0].sheet)) for each in others)
    return cards
