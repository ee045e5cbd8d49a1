"""What follows "cuando" or "al": events, with any condition on them."""

from typing import Any, Final

from engine.script.phrases.amounts import Noted, VidaOf
from engine.script.phrases.conditions import AllOf, Compares, IsPhase, IsTurnOf
from schemas.cards.prose.grammar.events.happenings import of_a_card, of_a_player, of_cards_in
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Noun, call, playable, provided, sensible
from schemas.cards.prose.meaning.phrases.conditions import opposite
from schemas.cards.prose.meaning.phrases.events import Event, Heard
from schemas.cards.prose.words.conjugation import Forms
from schemas.cards.prose.words.patterns import listed, rule


def _heard(events: tuple[tuple[Event, ...], ...], condition: Any = None, this_turn: bool = False) -> Heard:
    return Heard(tuple(event for each in events for event in each), condition, this_turn)


rule(
    "heard",
    "[{who:player}] @generate.now ({n} o mas | $at_least {n}) recursos (a la vez | de una vez)",
    lambda form, n, who=None: _heard(
        (of_a_player((form, Event("generates")), who),),
        call(Compares, left=call(Noted, what="amount"), comparison=">=", right=n),
    ),
)

listed("events", "event", "o [$when]")
rule(
    "heard",
    "{events} [(este turno | en este turno | durante este turno) !this_turn]"
    " [(y | , si | mientras) {condition:conditions}]",
    _heard,
)


def _unless(d: Discourse, condition: Any) -> Any:
    found = d.value(condition)
    playable(all(getattr(each, "who", "you") in ("you", "opponent") for each in found.conditions))
    return opposite(found)


def _is_turn_of(d: Discourse, who: Any) -> Any:
    return IsTurnOf(d.value(who))


def _outside_the_inicio(form: Forms, who: Any = None) -> Heard:
    in_it = call(AllOf, conditions=(call(_is_turn_of, who=who or "you"), call(IsPhase, phase="inicio")))
    return _heard((of_a_player((form, Event("draws")), who),), call(_unless, condition=in_it))


rule(
    "heard",
    "[{who:player}] @draw.now un carta fuera de (su | tu) (inicio de [el] turno | fase de inicio)",
    _outside_the_inicio,
)
_HIT = (Event("damaged", who="you", is_of_player=True, by_agresion=True),)
rule(
    "heard",
    "un $agresion (@leave.now. | @lower.now.) tu $vida (en | a) {bound}",
    lambda bound: _heard(
        (_HIT,), call(Compares, left=call(VidaOf, who="you"), comparison=bound[0] or "=", right=bound[1])
    ),
)
rule("heard", "{events} (en | durante) {who:turn}", lambda events, who: _heard(events, call(_is_turn_of, who=who)))
# A trigger of an announcement comes before what is announced has happened, and so is not "después de" it.
_ANNOUNCED: Final = ("attacks", "attacked", "played", "ability", "chosen")
rule("over", "{it:heard}", provided(lambda it: not any(each.what in _ANNOUNCED for each in it.events)))
# "Al morir", "al ser colocada o al dejar el Tablero".
listed("on_doing", "undergoes", "o [a el]")
rule("at_doing", "a el {it:on_doing}", lambda it: _heard((of_cards_in("inf")(it),)))


def _at_its_doing(undergoes: tuple[Forms, Event], subject: Noun) -> Heard:
    """As in "al morir esta carta". The cards after "al bajar" are its object."""
    form, event = undergoes
    sensible(form == {"inf"} and event.what not in ("bajada", "attacks", "revives"))
    return _heard((of_a_card((frozenset({"3"}), event), subject),))


rule("at_doing", "a el {undergoes} {subject}", _at_its_doing)
for _what, _verb in (
    ("joined", "join"),
    ("bajada", "bajar"),
    ("placed", "place"),
    ("played", "play"),
    ("buried", "bury"),
    ("revives", "revive"),
    ("discarded", "discard"),
):
    rule("at_doing", f"a el @{_verb}.inf. {{it:itself}}", lambda it, what=_what: Heard((Event(what, it),)))
