"""The headers that start a record in the middle of an Asalto, read and written."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Final, cast

from engine.model.setup import JoinedCard, Position, SidePosition, StandingCard
from engine.model.terms import (
    PHASES,
    PLAYERS,
    RECIPIENTE_KINDS,
    STANDING_KINDS,
    TANGIBLE_ENTIDADES,
    Area,
    Phase,
    Player,
    Stat,
    write_recursos,
)
from schemas.cards.card_files import CardSet
from schemas.cards.recursos import read_recursos
from schemas.files.quotes import NAME, quoted, split_names
from schemas.files.text import normalise
from schemas.words.errors import excerpt, unreadable

MOST_IN_A_ZONE: Final = 999

_SIDE_HEADERS = ("Vida", "Recursos", "Mano", "Tangible", "Intangible", "Sepultura", "Agresor", "Defensor")
POSITION_HEADERS: Final = (
    "Turno",
    "Juega",
    "Fase",
    *(f"{name} {player}" for name in _SIDE_HEADERS for player in PLAYERS),
)

_AT_THE_START: Final = SidePosition()
AFTER_A_GAP: Final = SidePosition(mano=None, tangible=None, intangible=None)

_PHASES: dict[str, Phase] = {phase.replace("_", " "): phase for phase in PHASES}
_KEYWORD_WORDS: dict[Stat, str] = {"penetrar": "penetrar", "infeccion": "infección", "no_agresion": "no agrede"}
_KEYWORDS = {normalise(words): stat for stat, words in _KEYWORD_WORDS.items()}
_SEPARATOR = r" ?(?:, ?|y |$|(?=\x00))"
_ZONE_ITEM = re.compile(rf"(?:{NAME}|(?P<unknown>[0-9]{{1,3}}) ?ocult[ao]s?){_SEPARATOR}")
_STANDING_ITEM = re.compile(rf"{NAME}(?: ?\((?P<details>[^()]*)\))?{_SEPARATOR}")
_DETAIL = re.compile(
    rf" ?(?:dano (?P<damage>[0-9]{{1,6}})|(?P<cadaver>cadaver(?P<fought> por agresion)?)|(?P<infected>infectad[ao])"
    rf"|(?P<amount>[-+][0-9]{{1,6}}) (?P<stat>agresor|defensor|vitalidad)|(?P<keyword>{'|'.join(_KEYWORDS)})"
    r"|(?P<borrowed>prestad[ao])|(?P<counters>[1-9][0-9]{0,5}) contador(?:es)?"
    r"(?: (?:de (?P<kind>[a-z]+)|(?P<both>\+1/\+1|-1/-1)))?"
    rf"|(?P<joined>unid[ao]|recipiente) ?{NAME}(?: ?de (?P<owner>[ab])\b)?){_SEPARATOR}"
)


def _scan(pattern: re.Pattern[str], text: str, error: str) -> Iterator[re.Match[str]]:
    position = 0
    while position < len(text) and text != "-":
        match = pattern.match(text, position)
        if match is None:
            raise unreadable(error)
        yield match
        position = match.end()


def _with_state(card: StandingCard, detail: re.Match[str]) -> StandingCard:
    if detail["damage"]:
        return replace(card, damage=int(detail["damage"]))
    if detail["cadaver"]:
        return replace(card, cadaver=True, died_by_agresion=bool(detail["fought"]))
    if detail["infected"]:
        return replace(card, infected=True)
    if detail["borrowed"]:
        return replace(card, borrowed=True)
    if detail["counters"]:
        return replace(
            card, counters=(*card.counters, (detail["kind"] or detail["both"] or "", int(detail["counters"])))
        )
    stat = _KEYWORDS.get(detail["keyword"]) or cast("Stat", detail["stat"])
    return replace(card, modifiers=(*card.modifiers, (stat, int(detail["amount"] or 1))))


class PositionReader:
    """Builds a position from its headers. They must come in the file's order, which gives the age of its cards."""

    def __init__(self, cards: CardSet, usual: SidePosition = _AT_THE_START) -> None:
        """`usual` gives a player's values where no header does."""
        self.cards = cards
        self.position = Position(0, "A", "nucleo_1", {})
        self.sides = dict.fromkeys(PLAYERS, usual)
        self.standing: list[StandingCard] = []

    def result(self) -> Position:
        return replace(self.position, sides=self.sides, standing=tuple(self.standing))

    def read(self, header: str, value: str) -> None:
        """Takes in one of POSITION_HEADERS."""
        name, _, letter = header.lower().partition(" ")
        normalised = normalise(value)
        if not letter:
            self._read_moment(name, normalised)
            return
        player: Player = "A" if letter == "a" else "B"
        side = self.sides[player]
        if name == "vida":
            if not re.fullmatch(r"-?[0-9]{1,6}", normalised):
                raise unreadable("whole_number", header=header, text=excerpt(value))
            side = replace(side, vida=int(normalised))
        elif name == "recursos":
            side = replace(side, recursos=read_recursos(value))
        elif name in ("agresor", "defensor"):
            self.standing += self._standing(value, player, cast("Area", name))
        else:
            cards = None if normalised == "?" else self._zone(value)
            if name == "sepultura" and (cards is None or None in cards):
                raise unreadable("unknown_in_sepultura")
            side = replace(side, **{name: cards})  # type: ignore[arg-type]
        self.sides[player] = side

    def _read_moment(self, name: str, value: str) -> None:
        if name == "turno":
            if not re.fullmatch(r"0*[1-9][0-9]{0,3}", value):
                raise unreadable("turn", text=excerpt(value))
            self.position = replace(self.position, turn=int(value[-4:]))
        elif name == "juega":
            if value not in ("a", "b"):
                raise unreadable("player", text=excerpt(value))
            self.position = replace(self.position, active="A" if value == "a" else "B")
        elif phase := _PHASES.get(value.replace("_", " ")):
            self.position = replace(self.position, phase=phase)
        else:
            raise unreadable("phase", text=excerpt(value), phases=", ".join(PHASES))

    def _names(self, value: str) -> tuple[str, Iterator[str]]:
        skeleton, names = split_names(value)
        return normalise(skeleton), iter([self.cards.name(name) for name in names])

    def _zone(self, value: str) -> tuple[str | None, ...]:
        skeleton, names = self._names(value)
        cards: list[str | None] = []
        for item in _scan(_ZONE_ITEM, skeleton, "zone"):
            cards += [None] * int(item["unknown"]) if item["unknown"] else [next(names)]
            if len(cards) > MOST_IN_A_ZONE:
                raise unreadable("zone_too_big", number=MOST_IN_A_ZONE)
        return tuple(cards)

    def _standing(self, value: str, player: Player, area: Area) -> Iterator[StandingCard]:
        skeleton, names = self._names(value)
        for item in _scan(_STANDING_ITEM, skeleton, "area"):
            card = StandingCard(next(names), player, area)
            for detail in _scan(_DETAIL, (item["details"] or "").strip(), "area"):
                if detail["joined"]:
                    owner = cast("Player", (detail["owner"] or player).upper())
                    joined = JoinedCard(next(names), owner, detail["joined"] == "recipiente")
                    card = replace(card, joined=(*card.joined, joined))
                else:
                    card = _with_state(card, detail)
            self._check(card)
            yield card

    def _check(self, card: StandingCard) -> None:
        """Refuses states that a card of its type does not have."""
        kind = self.cards.specs[card.name].kind
        if kind not in STANDING_KINDS:
            raise unreadable("cannot_stand", name=card.name)
        if (card.cadaver or card.infected) and kind not in TANGIBLE_ENTIDADES:
            raise unreadable("not_tangible", name=card.name)
        if card.cadaver and card.damage:
            raise unreadable("damaged_cadaver", name=card.name)
        if card.cadaver and card.modifiers:
            raise unreadable("modified_cadaver", name=card.name)
        if sum(each.recipiente for each in card.joined) > (kind in RECIPIENTE_KINDS):
            raise unreadable("bad_recipiente", name=card.name)


def _write_zone(cards: tuple[str | None, ...] | None) -> str:
    if cards is None:
        return "?"
    items = []
    for name, run in groupby(cards):
        count = len(list(run))
        items += [quoted(name)] * count if name else [f"{count} {'oculta' if count == 1 else 'ocultas'}"]
    return ", ".join(items) or "0 ocultas"


def _write_standing(card: StandingCard) -> str:
    cadaver = "cadáver por agresión" if card.died_by_agresion else "cadáver"
    details = [f"daño {card.damage}"] * bool(card.damage) + [cadaver] * card.cadaver + ["infectada"] * card.infected
    details += [_KEYWORD_WORDS.get(stat) or f"{amount:+} {stat}" for stat, amount in card.modifiers]
    details += ["prestada"] * card.borrowed
    for kind, count in card.counters:
        details.append(f"{count} contador{'es' * (count > 1)} {'de ' * kind.isalpha()}{kind}".strip())
    for each in card.joined:
        whose = f" de {each.owner}" if each.owner != card.owner else ""
        details.append(f"{'recipiente' if each.recipiente else 'unida'} {quoted(each.name)}{whose}")
    return f"{quoted(card.name)} ({', '.join(details)})" if details else quoted(card.name)


def write_position(position: Position, usual: SidePosition = _AT_THE_START) -> list[tuple[str, str]]:
    """A position as headers' names and values, leaving out what is `usual`."""
    headers = [("Turno", str(position.turn)), ("Juega", position.active), ("Fase", position.phase)]
    for player, side in position.sides.items():
        if side.vida != usual.vida:
            headers.append((f"Vida {player}", str(side.vida)))
        if side.recursos:
            headers.append((f"Recursos {player}", write_recursos(side.recursos)))
        for zone in ("mano", "tangible", "intangible", "sepultura"):
            if (cards := getattr(side, zone)) != getattr(usual, zone):
                headers.append((f"{zone.title()} {player}", _write_zone(cards)))
    for (owner, area), run in groupby(position.standing, lambda card: (card.owner, card.area)):
        headers.append((f"{area.title()} {owner}", ", ".join(map(_write_standing, run))))
    return headers
