"""What reaches back over a clause."""

from typing import Any

from engine.script.phrases.conditions import AllOf, IsPhase, IsTurnOf
from schemas.cards.prose.grammar.conditions.cards import is_still_there
from schemas.cards.prose.grammar.nouns.amounts import affected, held, how_many
from schemas.cards.prose.grammar.sentences.clauses import with_a_modal
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Call, Clause, Noun, Steps, Tail, call, provided, sensible
from schemas.cards.prose.meaning.phrases.conditions import in_the_turn_of
from schemas.cards.prose.words.patterns import rule, values


def _tail(kind: str, pattern: str) -> None:
    rule("tail", pattern, lambda it=None, **_: Tail(kind, it))


def _paying(it: Steps) -> Tail:
    sensible(all(each.form == {"ger"} for each in it if isinstance(each, Clause)))
    return Tail("paying", it)


# "Mientras siga en juego" is a duration.
rule("meanwhile", "{it:conditions}", provided(lambda it: it.function is not is_still_there))
values("each_one", {call(affected): "un [de (ellas | ellos)]"})
rule("each_one", "un {how:done}", lambda how: call(affected, how=how))
rule("each_one", "{it:counted}")


def _of_theirs(who: Any, it: Noun, is_other: bool = False) -> Call:
    return call(how_many, cards=held(it._replace(which="each", is_other=is_other or it.is_other), who))


rule("each_one", "un de {who:possessive} [otr~ !is_other] {it:class}", _of_theirs)
_tail("each", "por cada {it:each_one}")
_tail("x", "{it:equal} | [, | .] (donde | siendo) x [@be.now.] [igual a] {it:amount}")
_tail("at_most", "[,] ((hasta | con) un maximo de | maximo [de] | como maximo) [+] {it:n} [carta+ | punto+ | recurso+]")
_tail("if", "[,] [$only] (si | siempre (que | y cuando)) {it:conditions}")
_tail("while", "[,] mientras {it:meanwhile}")
_tail("unless", "[,] ($unless | (salvo | excepto) si) {it:conditions}")
_tail("unless_paid", "[,] $unless {it:paying}")
_tail("later", "{it:moment}")
_tail("lasts", "[,] {it:lasts}")
_tail("also", "tambien | ademas")
_tail("if_able", "[,] (si | siempre que) (@can.now. [@do.inf. -lo] | [-le] @be.now. [-le] posible)")
_tail("instead", "[,] $instead | $instead_of [+ | -] {_:n} | $instead_of @draw.inf.")
_tail("instead_of", "$instead_of ({_:woulds} | (@bury.inf. | @kill.inf. | @destroy.inf.) -la)")
_tail("once", "[,] $once")
rule(
    "tail",
    "(en | durante) [(esta+ | esa+) fase+ de] {who:turn}",
    lambda who: Tail("while", call(in_the_turn_of, who=who)),
)


def _phase_is(d: Discourse, phase: Any, yours: bool) -> Any:
    return AllOf((IsTurnOf("you"), IsPhase(phase))) if yours else IsPhase(phase)


rule(
    "tail",
    "(en | durante) (tu !yours | el) {phase:middle_phase}",
    lambda phase, yours=False: Tail("while", call(_phase_is, phase=phase, yours=yours)),
)
rule("tail", "[,] {it:gerunds}", _paying)
rule(
    "gerunds", "{first:deed} [y {second:deed}]", lambda first, second=None: (first, "y", second) if second else (first,)
)


def _subjunctive(deed: Clause, who: Any = None) -> Clause:
    sensible(deed.form & {"s2", "s3", "s3p"})
    return deed._replace(form=deed.form & {"s2", "s3", "s3p"}, subject=who, modal="")


rule("paying", "[{who:player}] [$also] {deed}", _subjunctive)
rule(
    "paying",
    "[{who:player}] @want.now {deed}",
    lambda form, deed, who=None: _subjunctive(with_a_modal(deed, form), who),
)
