"""Card files, and the set of cards that a match is played with."""

import re
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Any, Final

from marshmallow import Schema, ValidationError, fields, validates_schema

from engine.model.abilities import Ability
from engine.model.cards import CardSpec
from engine.model.terms import STANDING_KINDS, Kind, Recursos, write_recursos
from schemas.cards.edition_1.words import trait
from schemas.cards.guiones import ALL_BY_HAND, one_to_each, pinned_guion, split_guion, stopped_at
from schemas.cards.reader import BY_HAND, NEWEST_EDITION, read_ability
from schemas.cards.recursos import read_recursos
from schemas.files.rows import Columns, Row, filled_sheets
from schemas.files.text import normalise, suggestion, tidy
from schemas.words.errors import UnreadableError, excerpt, unreadable
from schemas.words.phrases import Phrase, phrase

LONGEST_NAME: Final = 200
LONGEST_TEXT: Final = 5_000
MOST_ABILITIES: Final = 20_000
MOST_TEXT: Final = 1_500_000
# A match pins its cards as guiones, and the fixed form spells out what printed text leaves unsaid.
LONGEST_GUION: Final = 12_000
MOST_GUION: Final = 3 * MOST_TEXT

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
    guion="guiones",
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


class _ShortText(fields.Field[str]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        text = tidy(_as_text(value))
        if len(text) > LONGEST_NAME:
            raise ValidationError("too_long")
        return text


class _Kind(fields.Field[Kind]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Kind:
        if (kind := _KINDS.get(normalise(_as_text(value)))) is None:
            raise ValidationError("kind")
        return kind


class _Stat(fields.Field[int]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if (match := _WHOLE_NUMBER.fullmatch(normalise(_as_text(value)))) is None:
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


class _Guion(fields.Field[list[str]]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[str]:
        parts = [_as_text("" if each is None else each) for each in (value if isinstance(value, list) else [value])]
        if sum(map(len, parts)) > LONGEST_GUION:
            raise ValidationError("too_long")
        return parts if isinstance(value, list) else split_guion(parts[0])


class CardSchema(Schema):
    """One row of a card file. Each error message is a key of the catalogue."""

    nombre = _ShortText(required=True, error_messages={"required": "missing"})
    numero = _ShortText(load_default="")
    tipo = _Kind(required=True, error_messages={"required": "missing"})
    agresor = _Stat(load_default=None)
    defensor = _Stat(load_default=None)
    vitalidad = _Stat(load_default=None)
    especie = _ShortText(load_default="")
    bandera = _ShortText(load_default="")
    genera = _Recursos(load_default=dict)
    costo = _Recursos(load_default=dict)
    habilidades = _Lines(load_default=list)
    guion = _Guion(load_default=list)

    @validates_schema
    def _can_stand(self, card: dict[str, Any], **_: Any) -> None:
        if card["tipo"] in STANDING_KINDS and card["vitalidad"] is None:
            raise ValidationError("needs_vitalidad", "vitalidad")


_SCHEMA = CardSchema()


def _load(row: Row) -> dict[str, Any]:
    """Checks one row of a card file and gives its values, with a guion or a blank for each ability."""
    given = {
        key: value for key, value in row.values.items() if value is not None and normalise(str(value)) not in _BLANKS
    }
    try:
        card: dict[str, Any] = _SCHEMA.load(given)
    except ValidationError as error:
        column, codes = next(iter(error.messages_dict.items()))
        name, value = excerpt(given.get("nombre", "?")), excerpt(given.get(column, ""))
        raise row.refusal(unreadable(f"card.{codes[0]}", name=name, column=column, value=value), column) from None
    if (guion := one_to_each(card["guion"], len(card["habilidades"]))) is None:
        counts = {"given": len(card["guion"]), "abilities": len(card["habilidades"])}
        raise row.refusal(unreadable("card.guion_count", name=excerpt(card["nombre"]), **counts), "guion")
    return card | {"guion": guion}


class CardSet:
    """The cards of a match or a tournament, by name, and the matching of typed names to them.

    `edition` is the edition of the card language in which their printed text is read.
    """

    def __init__(self, rows: Iterable[Row] = (), edition: int = 1) -> None:
        loaded: dict[str, dict[str, Any]] = {}
        places: dict[str, Row] = {}
        abilities = characters = of_guion = 0
        for row in rows:
            card = _load(row)
            abilities += len(card["habilidades"])
            characters += sum(map(len, card["habilidades"]))
            of_guion += sum(map(len, card["guion"]))
            if abilities > MOST_ABILITIES or characters > MOST_TEXT or of_guion > MOST_GUION:
                raise row.refusal(unreadable("too_much_text", number=MOST_ABILITIES, characters=MOST_TEXT))
            if loaded.setdefault(key := normalise(card["nombre"]), card) != card:
                raise row.refusal(unreadable("card.twice", name=card["nombre"]), "nombre")
            places.setdefault(key, row)
        self.edition = edition
        self.spellings: dict[str, str] = {key: card["nombre"] for key, card in loaded.items()}
        self.traits = frozenset(trait(key, card[key]) for card in loaded.values() for key in ("especie", "bandera"))
        self.specs: Mapping[str, CardSpec] = {
            card["nombre"]: self._spec(card, places[key]) for key, card in loaded.items()
        }
        self.is_automatic = not any(spec.unread for spec in self.specs.values())
        # The names of the cards that were added during a match.
        self.added: tuple[str, ...] = ()
        self.warnings: tuple[Phrase, ...] = ()

    def _abilities(self, card: dict[str, Any]) -> tuple[Ability, ...]:
        def read(number: int, text: str, guion: str) -> Ability:
            if normalise(guion).removesuffix(".") == ALL_BY_HAND:
                return replace(read(number, "", BY_HAND), text=text, guion=guion)
            return read_ability(number, text, card["nombre"], card["tipo"], self.traits, self.edition, guion)

        return tuple(map(read, count(1), card["habilidades"], card["guion"]))

    def _spec(self, card: dict[str, Any], row: Row) -> CardSpec:
        name, kind, abilities = card["nombre"], card["tipo"], self._abilities(card)
        for ability in abilities:
            # Left to people in silence, it would start to play by itself once a release understood it.
            if words := stopped_at(ability):
                error = unreadable("card.guion_unread", name=excerpt(name), ability=ability.number, text=excerpt(words))
                raise row.refusal(error, "guion")
        return CardSpec(
            name,
            kind,
            **{key: value for key, value in card.items() if key not in ("nombre", "tipo", "habilidades", "guion")},
            abilities=abilities,
            traits=frozenset(trait(key, card[key]) for key in ("nombre", "especie", "bandera")),
        )

    def with_card(self, values: dict[str, Any]) -> "CardSet":
        """A copy with one more card, or a new version of an added one. No other card is read again."""
        card = _load(row := Row(values))
        earlier = self.find(card["nombre"])
        if earlier and earlier not in self.added:
            raise unreadable("card.twice", name=earlier)
        cards = copy(self)
        cards.spellings = self.spellings | {normalise(card["nombre"]): card["nombre"]}
        cards.traits = self.traits | {trait(key, card[key]) for key in ("especie", "bandera")}
        kept = {name: spec for name, spec in self.specs.items() if name != earlier}
        cards.specs = kept | {card["nombre"]: cards._spec(card, row)}
        cards.is_automatic = not any(spec.unread for spec in cards.specs.values())
        cards.added = (*(name for name in self.added if name != earlier), card["nombre"])
        return cards

    def with_guion(self, name: str, guion: list[str]) -> "CardSet":
        """A copy in which that card has this guion. No other card is read again."""
        if any("|" in part for part in guion):
            raise unreadable("card.guion_bar")
        row, cards = Row(row_of(self.specs[name]) | {"guion": guion}), copy(self)
        cards.specs = {**self.specs, name: self._spec(_load(row), row)}
        cards.is_automatic = not any(spec.unread for spec in cards.specs.values())
        return cards

    def tried(self, name: str, guion: list[str]) -> tuple[Ability, ...]:
        """That card's abilities as they would be with this guion, however little of it is understood."""
        return self._abilities(_load(Row(row_of(self.specs[name]) | {"guion": guion})))

    def in_edition(self, edition: int) -> "CardSet":
        return self if edition == self.edition else _read_again(self, edition)

    def find(self, typed: str) -> str | None:
        """The card file's spelling of a typed name, or None if no card has it."""
        return typed if typed in self.specs else self.spellings.get(normalise(typed))

    def name(self, typed: str) -> str:
        """The card file's spelling of a typed name. Raises UnreadableError if no card has it."""
        if found := self.find(typed):
            return found
        raise self.unknown(typed)

    def unknown(self, typed: str) -> UnreadableError:
        """The error for a name that no card has, with the nearest as a hint."""
        if not self.specs:
            return unreadable("no_card_file", name=excerpt(typed))
        return unreadable("unknown_card", name=excerpt(typed), hint=suggestion(typed, self.spellings))

    def rows(self) -> list[dict[str, Any]]:
        """The cards as a card file would give them, without blank columns or added cards."""
        return [_filled(row_of(spec)) for name, spec in self.specs.items() if name not in self.added]

    def pinned_rows(self) -> list[dict[str, Any]]:
        """The cards as a match stores them, without the added ones: see `pinned_row`."""
        return [pinned_row(spec) for name, spec in self.specs.items() if name not in self.added]

    @property
    def is_pinned_otherwise(self) -> bool:
        """Whether a match would store some ability with a guion other than the card file's."""
        return any(pinned_guion(each) != each.guion for spec in self.specs.values() for each in spec.abilities)

    def added_rows(self) -> list[dict[str, Any]]:
        """The cards that were added during the match, as it stores them."""
        return [pinned_row(self.specs[name]) for name in self.added]


@lru_cache(maxsize=8)
def _read_again(cards: CardSet, edition: int) -> CardSet:
    again = CardSet(map(Row, cards.rows()), edition)
    for name in cards.added:
        again = again.with_card(row_of(cards.specs[name]))
    return again


def _filled(row: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in row.items() if value or value == 0}


def _unless_blank(guion: list[str]) -> list[str]:
    return guion if any(guion) else []


def pinned_row(spec: CardSpec) -> dict[str, Any]:
    """A card as a match stores it.

    Its guion is what is played, in the fixed form, so that no later reader of printed text can change it.
    """
    return _filled(row_of(spec) | {"guion": _unless_blank([*map(pinned_guion, spec.abilities)])})


def row_of(spec: CardSpec) -> dict[str, Any]:
    """A card as a row of a card file."""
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
        "guion": _unless_blank([ability.guion for ability in spec.abilities]),
    }


def card_cells(cards: CardSet) -> list[list[object]]:
    """The cells of a card file that reads as these cards."""
    rows = [row_of(spec) for spec in cards.specs.values()]
    rows = [row | {column: "|".join(row[column]) for column in ("habilidades", "guion")} for row in rows]
    return [[*_SCHEMA.fields], *([row[column] for column in _SCHEMA.fields] for row in rows)]


@lru_cache(maxsize=8)
def read_cards(data: bytes, edition: int = 1) -> CardSet:
    """Reads a card file. It is cached, since the records of one tournament all name the same file."""
    sheets = filled_sheets(data, CARD_COLUMNS)
    if not sheets:
        raise unreadable("no_card_header")
    rows, *others = sheets
    if not rows:
        raise unreadable("no_cards")
    cards = CardSet(rows, edition)
    # Another sheet may be more cards or an older draft, and only its owner knows which.
    read = excerpt(rows[0].sheet)
    cards.warnings = tuple(phrase("warning.other_sheet", read=read, sheet=excerpt(each[0].sheet)) for each in others)
    return cards


def read_new_cards(data: bytes) -> CardSet:
    """Reads a card file that no record depends on yet, and so in the newest edition."""
    return read_cards(data, NEWEST_EDITION)
