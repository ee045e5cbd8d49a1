"""Conditions on a card's counters."""

from dataclasses import replace
from typing import Any

from engine.script.effects.standing import PutCounters, TakeCounters
from engine.script.phrases import amounts, conditions
from schemas.cards.prose.grammar.conditions.cards import of_a_card
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import ONE_UNSAID, Noun, call, calling, playable
from schemas.cards.prose.meaning.phrases.nouns import about
from schemas.cards.prose.meaning.tidying import inner
from schemas.cards.prose.words.patterns import rule, values


def _has_counters(d: Discourse, cards: Noun, bound: Any, kind: str) -> Any:
    return conditions.Compares(
        amounts.CountersOn(about(d, cards, "any" if d.last_effect is None else "board"), kind),
        bound[0] or ">=",
        d.value(bound[1]),
    )


rule(
    "condition",
    "[{subject}] no @remain.now [-le] [mas] {kind:counters}",
    lambda form, kind, subject=None: call(_has_counters, cards=subject or ONE_UNSAID, bound=("=", 0), kind=kind),
)


def _none_is_left(d: Discourse) -> Any:
    """As in "Quita un contador. Si no queda ninguno"."""
    taken = inner(d.last_effect)
    playable(isinstance(taken, TakeCounters) and taken.cards.which in ("this", "host"))
    return conditions.Compares(amounts.CountersOn(replace(taken.cards), taken.kind), "=", 0)


values("condition", {call(_none_is_left): "no @remain.now. [-le] ningun~"})
rule(
    "condition",
    "[{subject}] (@have.ever | @enter.now a (tener | reunir | acumular) | @gather.now) {bound} {kind:counters}",
    of_a_card(_has_counters),
)
rule("condition", "@have_done.now. {bound} {kind:counters} (en | sobre) {cards:definite}", calling(_has_counters))
rule(
    "condition",
    "[{subject}] @have.now {n} {kind:counters} o {or_so}",
    lambda n, or_so, **parts: of_a_card(_has_counters)(bound=(or_so, n), **parts),
)


def _has_so_many(d: Discourse, bound: Any, cards: Noun = ONE_UNSAID, kind: str = "") -> Any:
    """As in "Si tiene 3", of the counters that were just put."""
    playable(kind or isinstance(inner(d.last_effect), PutCounters))
    return _has_counters(d, cards, bound, kind or inner(d.last_effect).kind)


rule(
    "condition",
    "[{subject}] (@have.now | @enter.now a [tener | reunir | acumular] | @gather.now) {bound}",
    of_a_card(_has_so_many),
)
rule("so_many_counters", "{bound} [{kind:counters}]", calling(_has_so_many))
