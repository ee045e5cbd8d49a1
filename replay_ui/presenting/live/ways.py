"""The ways in which a table can record a card, as lines with blanks. The page fills them in and knows no rules."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Final, Literal

from engine.model.abilities import Ability, Choice, Origin
from engine.model.cards import CardSpec
from engine.model.rulebook import Readings
from engine.model.state import Card
from engine.model.terms import AREAS, ENTIDADES, STANDING_KINDS, TANGIBLE_ENTIDADES
from engine.script.listening import gained_abilities
from replay_ui.presenting.live.announcing import announcement_asks
from replay_ui.presenting.live.asks import Ask, area_ask, card_ask, purpose_label
from replay_ui.words.catalogue import words
from schemas.cards.fixed_form.reader import describe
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
    # Whether either player may use it.
    shared: bool = False
    # Whether even its header is unread, so that it may be no ability to activate at all.
    unframed: bool = False

    def brief(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value}


def choice_label(choice: Choice, language: Language) -> str:
    return purpose_label(choice.purpose, language)


def _announcing(way: Way, ability: Ability, language: Language) -> Way:
    asks = [*way.asks, *announcement_asks(ability, language)]
    line = way.line + "".join(f"{{{number}}}" for number in range(len(way.asks), len(asks)))
    return replace(way, line=line, asks=asks, unread="" if ability.level == "automatic" else ability.text)


class _Ways:
    def __init__(self, spec: CardSpec, readings: Readings, language: Language) -> None:
        self.spec = spec
        self.readings = readings
        self.language = language

    def _way(self, key: str, place: Place, line: str, **more: Any) -> Way:
        return Way(words(f"way.{key}").say(self.language), place, line, **more)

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
            yield _announcing(way, spec.played, self.language) if kind == "maldicion" and spec.played else way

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

    def activations(self, ability: Ability, is_one_of_several: bool) -> Iterator[Way]:
        number = f" habilidad {ability.number}" if ability.number and is_one_of_several else ""
        immediate = ability.header == "inmediato" and self.readings.inmediato == "en_respuesta"
        how: dict[str, Any] = {
            "responds": immediate or ability.header in ("respuesta", "manual"),
            "activates": ability.header != "respuesta",
            "shared": ability.is_shared,
            "unframed": ability.header == "manual",
        }
        label = ability.text or words("way.activa").say(self.language)
        for place in self._usual_places(ability):
            way = Way(label, place, f"{{verb}} {{card}}{number}", ability=ability.number, **how)
            yield _announcing(way, ability, self.language)


def trigger_way(spec: CardSpec, ability: Ability, language: Language) -> Way:
    is_one_of_several = any(each.number != ability.number for each in spec.triggered)
    line = f"resuelve {{card}}{f' habilidad {ability.number}' * is_one_of_several}"
    fired_by = tuple(verb for event in ability.events for verb in _FIRED_BY.get(event, ()))
    waits = ability.optional or ability.needs_choice
    way = Way(ability.text, "trigger", line, ability=ability.number, fired_by=fired_by, waits=waits)
    return _announcing(way, ability, language)


def ways_of(spec: CardSpec, readings: Readings, language: Language) -> list[Way]:
    ways, several = _Ways(spec, readings, language), len(spec.activated) > 1
    return [
        *ways.plays(),
        *ways.on_the_tablero(),
        *(way for ability in spec.activated for way in ways.activations(ability, several)),
        *(trigger_way(spec, ability, language) for ability in spec.triggered),
    ]


def gained_ways(card: Card, readings: Readings, language: Language) -> list[Way]:
    """For the abilities that another text has given a card, which its printed ways lack."""
    ways = _Ways(card.spec, readings, language)
    gained = [replace(ability, text=describe(script)) for ability, script in gained_abilities(card)]
    activated = (each for each in gained if each.header in ("basico", "respuesta", "sepultar"))
    return [way for ability in activated for way in ways.activations(ability, is_one_of_several=True)]
