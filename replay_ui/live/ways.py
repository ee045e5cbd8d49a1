"""The ways in which a table can record a card, as lines with blanks. The page fills them in and knows no rules."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Final, Literal

from engine.model.abilities import Ability, Choice, Origin
from engine.model.cards import CardSpec
from engine.model.rulebook import Readings
from engine.model.terms import AREAS, ENTIDADES, STANDING_KINDS, TANGIBLE_ENTIDADES
from engine.queries.asking import Wanted, plan
from replay_ui.live.asks import Ask, area_ask, card_ask
from replay_ui.phrases import words
from schemas.words.phrases import Language

# Where the card is when the way is usual for it. "hidden" is the Mano or the Mazo Intangible.
Place = Literal["hidden", "living", "cadaver", "joined", "sepultura", "trigger"]

_PLACES: Final[dict[Origin, Place]] = {
    "entidad": "living",
    "cadaver": "cadaver",
    "unida": "joined",
    "mano": "hidden",
    "sepultura": "sepultura",
    "intangible": "hidden",
}
_FIRED_BY: Final = {"bajar": ("baja",), "colocarse": ("baja", "coloca"), "agredir": ("agrede",)}


@dataclass(frozen=True, slots=True)
class Way:
    """In `line`, `{card}` is the card, `{verb}` is activa or responde, and `{0}` the answer to the first of `asks`."""

    label: str
    place: Place
    line: str
    asks: list[Ask] = field(default_factory=list)
    # Whether a tap on the board, with no way chosen, answers its first ask.
    direct: bool = False
    # Offered only under "other", since it is illegal or seldom seen.
    rare: bool = False
    responds: bool = False
    activates: bool = False
    ability: int = 0
    # The verbs of its own card that fire a trigger, for a page that cannot ask.
    fired_by: tuple[str, ...] = ()
    # Whether a trigger waits for a line of its own.
    waits: bool = False
    # The text of an ability whose effects are entered by hand.
    unread: str = ""


def choice_label(choice: Choice | Wanted, language: Language) -> str:
    return words(f"ask.for.{choice.purpose}").say(language)


class _Ways:
    def __init__(self, spec: CardSpec, readings: Readings, language: Language) -> None:
        self.spec = spec
        self.readings = readings
        self.language = language

    def _way(self, key: str, place: Place, line: str, **more: Any) -> Way:
        return Way(words(f"way.{key}").say(self.language), place, line, **more)

    def _with_choices(self, way: Way, ability: Ability | None) -> Way:
        if ability is None:
            return way
        chosen = [
            {"kind": "card", "label": choice_label(wanted, self.language), "zone": wanted.zones[0]}
            for wanted in plan(ability).cards
            for _ in range(wanted.most or 1)
        ]
        asks, line = [*way.asks, *chosen], way.line
        if chosen:
            line += " sobre " + ", ".join(f"{{{number}}}" for number in range(len(way.asks), len(asks)))
        if ability.places:
            line += f" en {{{len(asks)}}}"
            asks.append(area_ask(self.language))
        return replace(way, line=line, asks=asks, unread="" if ability.level == "automatic" else ability.text)

    def plays(self) -> Iterator[Way]:
        spec, kind = self.spec, self.spec.kind
        if kind in STANDING_KINDS:
            verb = "coloca" if kind == "intangible" else "baja"
            for area in AREAS:
                yield self._way(f"{verb}.{area}", "hidden", f"{verb} {{card}} en {area}", rare=kind == "jefe")
        if kind == "intangible":
            asks = [card_ask(self.language, "recipiente") | {"own": True}, area_ask(self.language)]
            line, rare = "coloca {card} en {1} con recipiente {0}", self.readings.recipiente == "por_habilidad"
            yield self._way("recipiente", "hidden", line, asks=asks, rare=rare)
        if kind in ("herramienta", "maldicion"):
            way = self._way("une", "hidden", "une {card} a {0}", asks=[card_ask(self.language, "host")], direct=True)
            yield self._with_choices(way, spec.played if kind == "maldicion" else None)

    def on_the_tablero(self) -> Iterator[Way]:
        kind = self.spec.kind
        if kind in STANDING_KINDS:
            target = {"kind": "target", "label": words("ask.target").say(self.language)}
            line = "agrede con {card} a {0}"
            yield self._way("agrede", "living", line, asks=[target], direct=True, rare=kind not in ENTIDADES)
            yield self._way("cambia", "living", "cambia {card}")
            yield self._way("sepulta", "cadaver", "sepulta {card}", rare=kind not in TANGIBLE_ENTIDADES)
        if kind in ("herramienta", "maldicion"):
            yield self._way("sepulta", "joined", "sepulta {card}", rare=True)

    def _usual_places(self, ability: Ability) -> list[Place]:
        if ability.origin:
            return [_PLACES[ability.origin]]
        return ["hidden"] if self.spec.kind == "milagro" else ["living", "joined", "hidden"]

    def abilities(self) -> Iterator[Way]:
        spec = self.spec
        for ability in spec.activated:
            number = f" habilidad {ability.number}" if ability.number and len(spec.activated) > 1 else ""
            immediate = ability.header == "inmediato" and self.readings.inmediato == "en_respuesta"
            responds = immediate or ability.header in ("respuesta", "manual")
            label = ability.text or words("way.activa").say(self.language)
            for place in self._usual_places(ability):
                way = Way(label, place, f"{{verb}} {{card}}{number}", responds=responds, ability=ability.number)
                yield self._with_choices(replace(way, activates=ability.header != "respuesta"), ability)
        triggered = spec.triggered
        for ability in triggered:
            number = f" habilidad {ability.number}" if len(triggered) > 1 else ""
            way = Way(ability.text, "trigger", f"resuelve {{card}}{number}", ability=ability.number)
            fired_by, waits = _FIRED_BY.get(ability.event or "", ()), ability.optional or ability.needs_choice
            yield self._with_choices(replace(way, fired_by=fired_by, waits=waits), ability)


def ways_of(spec: CardSpec, readings: Readings, language: Language) -> list[Way]:
    ways = _Ways(spec, readings, language)
    return [*ways.plays(), *ways.on_the_tablero(), *ways.abilities()]
