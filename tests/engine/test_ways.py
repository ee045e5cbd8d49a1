"""The ways to record each card agree with the rules that judge the move, under both values of each reading."""

from functools import cache

import pytest

from engine import Game, UnclearMoveError, check, facts
from engine.game import foresee
from engine.model.abilities import Ref
from engine.model.cards import CardSpec
from engine.model.moves import Move
from engine.model.rulebook import READINGS, Readings
from engine.model.setup import JoinedCard, Position, Setup, SidePosition, StandingCard
from engine.model.terms import RECURSOS, STANDING_KINDS, TANGIBLE_ENTIDADES
from engine.queries.options import openings
from engine.queries.ways import ways_of
from schemas.cards.card_files import read_cards
from tests.support.paths import CONFORMANCE

OTHERS = {name: CardSpec(name, "entidad", None, 0, 99) for name in ("Ally", "Corpse", "Enemy")}
ALLY, CORPSE = Ref("Ally"), Ref("Corpse")
# What a card's own text asks of the position or forbids, which no way can know.
OF_ITS_TEXT = {"10.3", "10.4", "12.1", "cannot_pay_cost", "forbidden_to_attack", "text_forbids"}


@cache
def conformance_cards():
    return [
        spec
        for file in sorted(CONFORMANCE.rglob("cartas.csv"))
        for spec in read_cards(file.read_bytes()).specs.values()
    ]


def places_of(spec):
    fits = {
        "living": spec.kind in STANDING_KINDS,
        "cadaver": spec.kind in TANGIBLE_ENTIDADES,
        "joined": spec.kind in ("herramienta", "maldicion"),
    }
    return ["hidden", "sepultura", *(place for place in fits if fits[place])]


def game_with(spec, place, readings, active="A"):
    """A has the card in that place, an Entidad, a Cadáver and every Recurso."""
    held = {"hidden": {spec.home: (spec.name,)}, "sepultura": {"sepultura": (spec.name,)}}.get(place, {})
    standing = [
        StandingCard("Ally", "A", "agresor", joined=(JoinedCard(spec.name, "A"),) * (place == "joined")),
        StandingCard("Corpse", "A", "agresor", cadaver=True),
        StandingCard("Enemy", "B", "agresor"),
        *[StandingCard(spec.name, "A", "agresor", cadaver=place == "cadaver")] * (place in ("living", "cadaver")),
    ]
    sides = {"A": SidePosition(recursos=dict.fromkeys(RECURSOS, 20), **held), "B": SidePosition()}
    position = Position(3, active, "nucleo_1", sides, tuple(standing))
    game = Game(Setup(OTHERS | {spec.name: spec}, readings=readings, position=position))
    if active == "B":
        game.play(Move("cambia", "B", Ref("Enemy")))
    return game


def plays(spec):
    """Every play that could be said of a card, by its verb and what its second card is."""
    card = Ref(spec.name)
    return {
        ("baja", None): Move("baja", "A", card, area="agresor"),
        ("coloca", None): Move("coloca", "A", card, area="agresor"),
        ("coloca", "recipiente"): Move("coloca", "A", card, CORPSE, area="agresor"),
        ("une", "host"): Move("une", "A", card, ALLY),
        ("agrede", "target"): Move("agrede", "A", card, Ref("Enemy")),
        ("cambia", None): Move("cambia", "A", card),
        ("sepulta", None): Move("sepulta", "A", card),
    }


def is_allowed(state, move):
    try:
        broken = check(state, move)
    except UnclearMoveError:
        # It breaks nothing, and has still to say its choices.
        return True
    return all({each.rule, each.code} & OF_ITS_TEXT or each.code.startswith("only_in_") for each in broken)


def usual(spec, place, readings):
    return [way for way in ways_of(spec, readings) if way.place == place and way.is_usual]


def cards_in_places():
    return [(spec, place) for spec in conformance_cards() for place in places_of(spec)]


# Between them these give each reading both of its values, beside both values of the next.
@pytest.fixture(params=["00", "11", "01", "10"])
def readings(request):
    values = {name: both[int(request.param[at % 2])] for at, (name, both) in enumerate(READINGS.items())}
    return Readings(**values)


def test_a_play_is_usual_just_when_the_rules_allow_it(readings):
    wrong = {}
    for spec, place in cards_in_places():
        state, every = game_with(spec, place, readings).state, plays(spec)
        allowed = {key for key, move in every.items() if is_allowed(state, move)}
        if differ := allowed ^ {(way.verb, way.target) for way in usual(spec, place, readings)} & set(every):
            wrong[spec.name] = wrong.get(spec.name, set()) | differ
    # Plays go by a card's type. One of these has no Poder Agresor, and the other's text needs a Recipiente.
    known = {"Ermitaño": {("agrede", "target")}, "Condenado": {("coloca", "recipiente")}}
    if readings.recipiente == "cadaver_al_colocar":
        del known["Condenado"]
    assert wrong == known


@pytest.mark.parametrize(("verb", "active"), [("activa", "A"), ("responde", "B")])
def test_an_ability_is_offered_where_and_when_the_rules_allow_it(readings, verb, active):
    wrong = []
    for spec, place in (each for each in cards_in_places() if each[0].activated):
        state = game_with(spec, place, readings, active).state
        ways = [
            way for way in usual(spec, place, readings) if way.verb == verb or (way.responds and verb == "responde")
        ]
        for ability in spec.activated:
            way = next((way for way in ways if way.ability is ability), None)
            move = Move(verb, "A", Ref(spec.name), ability=way.number if way else ability.number or None)
            # Text that does not say where it works is allowed anywhere, and offered only in the likely places.
            if (way or ability.origin) and bool(way) != is_allowed(state, move):
                wrong.append((spec.name, place, ability.number, bool(way)))
    assert wrong == []


@pytest.mark.parametrize("active", "AB")
def test_every_listed_move_has_a_usual_way(readings, active):
    wrong = []
    for spec, place in cards_in_places():
        ways = usual(spec, place, readings)
        offered = {(way.verb, way.number) for way in ways} | {("responde", way.number) for way in ways if way.responds}
        for _, move in openings(game_with(spec, place, readings, active).state, "A"):
            if move.card and move.card.name == spec.name and (move.verb, move.ability) not in offered:
                wrong.append((spec.name, place, move.verb, move.ability))
    assert wrong == []


def test_a_play_fires_the_triggers_that_its_way_names():
    fired_any, wrong = set(), []
    for spec, place in (each for each in cards_in_places() if each[0].triggers):
        triggers = {way.ability.number: way for way in ways_of(spec, Readings()) if way.place == "trigger"}
        for (verb, _), move in plays(spec).items():
            game = game_with(spec, place, Readings())
            if verb not in ("baja", "coloca", "agrede") or check(game.state, move):
                continue
            game.play(move)
            ahead = foresee(game.state)
            fired = {each.ability for each in game.facts + ahead.scratch.facts if isinstance(each, facts.TriggerFired)}
            own = {number for number in fired if triggers[number].ability.events}
            waiting = {each.ability for each in ahead.triggers}
            if own != {number for number, way in triggers.items() if verb in way.fired_by}:
                wrong.append((spec.name, verb, own))
            wrong += [(spec.name, "waits") for number in waiting if not triggers[number].waits]
            fired_any |= {verb} if own else set()
    assert (wrong, fired_any) == ([], {"baja", "coloca", "agrede"})
