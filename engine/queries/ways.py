"""The ways to record a card: each move that a table could make with it, whatever the position."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Final, Literal

from engine.model.abilities import Ability, Event
from engine.model.cards import CardSpec
from engine.model.moves import Verb
from engine.model.rulebook import Readings
from engine.model.state import UNKNOWN, Card
from engine.model.terms import AREAS, ENTIDADES, STANDING_KINDS, TANGIBLE_ENTIDADES, Area
from engine.rules.activation import gained_activated, may_activate, may_respond
from engine.rules.plays import BAJADA_KINDS, JOINING_KINDS, PLACED_KINDS, any_may_take_a_recipiente, text_of_union
from engine.rules.triggers import trigger_number
from engine.script.phrases.selectors import in_origin

# Where the card is. "hidden" is the Mano or the Mazo Intangible, and "trigger" is wherever, once its trigger waits.
Place = Literal["hidden", "living", "cadaver", "joined", "sepultura", "trigger"]

_BLANK: Final = CardSpec("", "entidad")
_CARDS_IN_PLACE: Final[tuple[tuple[Place, Card], ...]] = (
    ("living", Card(UNKNOWN, _BLANK, "A", "standing", living=True)),
    ("cadaver", Card(UNKNOWN, _BLANK, "A", "standing", cadaver=True)),
    ("joined", Card(UNKNOWN, _BLANK, "A", "joined")),
    ("sepultura", Card(UNKNOWN, _BLANK, "A", "sepultura")),
    ("hidden", Card(UNKNOWN, _BLANK, "A", "mano")),
    ("hidden", Card(UNKNOWN, _BLANK, "A", "intangible")),
)
# The rules fire these as they go, so a test holds this to what they do.
_FIRED_BY: Final[dict[Event, tuple[Verb, ...]]] = {
    "bajar": ("baja",),
    "colocarse": ("baja", "coloca"),
    "agredir": ("agrede",),
}


@dataclass(frozen=True, slots=True)
class Way:
    """A move with a card, without what the table will choose for it."""

    verb: Verb
    place: Place
    # One that is not usual breaks a rule, unless some text says otherwise.
    is_usual: bool = True
    area: Area | None = None
    # What the move's second card is.
    target: Literal["host", "recipiente", "target"] | None = None
    # The text that it announces, that text's number if the move must say it, and its script if it was gained.
    ability: Ability | None = None
    number: int | None = None
    script: str = ""
    # Whether it can be made with `responde`.
    responds: bool = False
    # For a trigger: the verbs of its own card that fire it, and whether it may then wait for a move of its own.
    fired_by: tuple[Verb, ...] = ()
    waits: bool = False


def ways_of(spec: CardSpec, readings: Readings) -> list[Way]:
    """The ways of a card as it is printed."""
    return [
        *_plays(spec, readings),
        *_on_the_tablero(spec),
        *(way for ability in spec.activated for way in _activations(spec, ability, readings)),
        *(trigger_way(spec, ability) for ability in spec.triggered),
        # A table is not asked about these, so it starts from the card.
        *(replace(trigger_way(spec, each), place="hidden") for each in spec.triggered if each.is_offered),
    ]


def gained_ways(card: Card, readings: Readings) -> list[Way]:
    """The ways to activate the abilities that other texts have given a card."""
    gained = gained_activated(card)
    return [way for ability, script in gained for way in _activations(card.spec, ability, readings, script)]


def trigger_way(spec: CardSpec, ability: Ability) -> Way:
    fired_by = tuple(verb for event in ability.events for verb in _FIRED_BY.get(event, ()))
    number, waits = trigger_number(spec, ability.number), ability.optional or ability.needs_choice
    return Way("resuelve", "trigger", ability=ability, number=number, fired_by=fired_by, waits=waits)


def activation_number(spec: CardSpec, ability: Ability, has_gained: bool) -> int | None:
    """The ability's number, if a move must say it because the card has others to activate."""
    return ability.number if ability.number and (has_gained or len(spec.activated) > 1) else None


def _plays(spec: CardSpec, readings: Readings) -> Iterator[Way]:
    if spec.kind in PLACED_KINDS:
        yield from (Way("coloca", "hidden", area=area, ability=spec.price) for area in AREAS)
        yield Way("coloca", "hidden", any_may_take_a_recipiente(readings), target="recipiente", ability=spec.price)
    elif spec.kind in STANDING_KINDS:
        yield from (Way("baja", "hidden", spec.kind in BAJADA_KINDS, area, ability=spec.price) for area in AREAS)
    if spec.kind in JOINING_KINDS:
        yield Way("une", "hidden", target="host", ability=text_of_union(spec))


def _on_the_tablero(spec: CardSpec) -> Iterator[Way]:
    if spec.kind in STANDING_KINDS:
        yield Way("agrede", "living", spec.kind in ENTIDADES, target="target")
        yield Way("cambia", "living")
        yield Way("sepulta", "cadaver", spec.kind in TANGIBLE_ENTIDADES)
    if spec.kind in JOINING_KINDS:
        yield Way("sepulta", "joined", is_usual=False)


def _places(spec: CardSpec, ability: Ability) -> list[Place]:
    """Where the ability works. One that does not say works anywhere, and is offered where its card is of use."""
    if ability.origin:
        return [place for place, card in _CARDS_IN_PLACE if in_origin(card, ability)]
    return ["living", "joined", "hidden"] if spec.kind in STANDING_KINDS | JOINING_KINDS else ["hidden"]


def _activations(spec: CardSpec, ability: Ability, readings: Readings, script: str = "") -> Iterator[Way]:
    verb: Verb = "activa" if may_activate(ability) else "responde"
    number, responds = activation_number(spec, ability, bool(script)), may_respond(readings, ability)
    for place in _places(spec, ability):
        yield Way(verb, place, ability=ability, number=number, script=script, responds=responds)
