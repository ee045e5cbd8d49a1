"""Another Bajada in a turn."""

from typing import Any

from engine.script.restrictions import Permit
from schemas.cards.prose.grammar.changes.granting import ruling
from schemas.cards.prose.grammar.rules.causes import as_a_class
from schemas.cards.prose.meaning.parts import Clause, Noun, call, sensible
from schemas.cards.prose.words.patterns import rule

_ONE_MORE = "(un (bajada (adicional | extra | mas) | segunda bajada) | otra bajada | (dos | 2) bajadas) [$each_turn]"
rule(
    "deed",
    f"(@have.now | @gain.now | @dispose.now de | @can.now (hacer | realizar | usar)) {_ONE_MORE}"
    " | @can.now @bajar.inf. un carta (adicional | extra | mas) [$each_turn]",
    lambda form: Clause("deed", form, call(ruling, changes=(call(Permit, permission="bajada_again"),))),
)

_ONLY_FOR = (
    "[,] siempre que sea de {cards:plural_class}"
    " | [,] [que | pero | y] $only ([@can.now.] (@activate.inf. [-la | -se] | sirve | servir | vale) | @be.now.)"
    " (para | en | con) [@bajar.inf.] {cards:plural_class}"
)
_A_CLASS = "(de | para [@bajar.inf.]) {cards:plural_class}"


def _one_more_of(form: Any, cards: Noun) -> Clause:
    return Clause("deed", form, call(ruling, changes=(call(Permit, permission="bajada_again", cards=cards),)))


rule(
    "deed",
    f"(@have.now | @dispose.now de | @can.now (hacer | realizar)) {_ONE_MORE} ({_ONLY_FOR}"
    f" | [$only] {_A_CLASS} [$each_turn])",
    _one_more_of,
)
rule(
    "deed",
    "@can.now @bajar.inf. {cards:one_of_a_class} ((adicional | extra) [$each_turn]"
    " | ademas de tu bajada [normal | habitual] | sin que @count.now. como tu bajada)",
    _one_more_of,
)


def _one_of_a_class(it: Noun) -> Noun:
    sensible(it.which == "chosen" and it.count == 1 and (it.filters or it.nouns != ("carta",)))
    return as_a_class(it)


rule("one_of_a_class", "{it:cards}", _one_of_a_class)
