"""Conditions on whose turn it is, and on what has happened in it."""

from typing import Any

from engine.script.phrases import conditions
from engine.script.phrases.tally import CardsThisTurn, DamageThisTurn
from schemas.cards.prose.grammar.conditions.counts import MAYBE_NOT, PLAYER_SUBJECT
from schemas.cards.prose.grammar.nouns.amounts import held, holder
from schemas.cards.prose.grammar.players import OPPONENT, THEIRS
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import call, calling, sensible
from schemas.cards.prose.meaning.phrases.conditions import denied
from schemas.cards.prose.meaning.phrases.nouns import class_of
from schemas.cards.prose.words.patterns import rule, values

values(
    "turn",
    {
        "you": "tu turno | [cada un de] tus turnos",
        OPPONENT: "el turno+ $enemy",
        THEIRS: "su turno | [cada un de] sus turnos",
    },
)
rule("turn", "(el | cada) turno+ de {it:other_player}")


def _other(who: Any) -> Any:
    sensible(who in ("you", OPPONENT))
    return OPPONENT if who == "you" else "you"


rule(
    "condition",
    f"{MAYBE_NOT} @be.now. {{who:turn}}",
    lambda who, negated=False: call(conditions.IsTurnOf, who=_other(who) if negated else who),
)


def _so_far(d: Discourse, what: Any, many: Any, negated: bool = False, who: Any = None) -> Any:
    sensible(len(many) == 2)
    (comparison, number), noun = many
    cards = class_of(d, held(noun, who) if who else noun)
    compares = conditions.Compares(CardsThisTurn(what, cards), comparison, d.value(number))
    return denied(compares) if negated else compares


def _was_damaged(d: Discourse, who: Any, negated: bool = False) -> Any:
    compares = conditions.Compares(DamageThisTurn(d.value(who)), ">=", 1)
    return denied(compares) if negated else compares


_DIED = "(@die.past. | @have_done.now. @die.part)"
rule(
    "condition",
    f"< $this_turn & [ya] {MAYBE_NOT} ({{many:so_many}} [ya] {_DIED} | {_DIED} {{many:so_many}}) >",
    calling(_so_far, what="dies"),
)
for _what, _verb in (("bajada", "bajar"), ("played", "play")):
    rule(
        "condition",
        f"< $this_turn & {PLAYER_SUBJECT} (@{_verb}.past | @have_done.now @{_verb}.part) {{many:so_many}} >",
        lambda form, who=None, what=_what, **parts: call(_so_far, what=what, who=holder(form, who), **parts),
    )
rule(
    "condition",
    f"< $this_turn & {PLAYER_SUBJECT} (@suffer.past | @have_done.now @suffer.part) $damage >",
    lambda form, who=None, **parts: call(_was_damaged, who=holder(form, who), **parts),
)
rule(
    "counted",
    f"{{it:class}} que {_DIED} $this_turn | {{it:class}} @die.part $this_turn",
    lambda it: call(CardsThisTurn, what="dies", cards=it),
)
rule(
    "counted",
    "{it:class} que (@play.past | @have_done.now @play.part) $this_turn",
    lambda form, it: call(CardsThisTurn, what="played", cards=held(it, holder(form))),
)
