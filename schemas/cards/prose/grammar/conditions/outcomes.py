"""Conditions on what came of the last effect: "si sale cara", "si lo haces"."""

from typing import Any

from engine.model.nodes import within
from engine.script.effects.flow import May
from engine.script.effects.moving import Discard
from engine.script.effects.players import LoseRecursos, Pay
from schemas.cards.prose.grammar.conditions.counts import MAYBE_NOT
from schemas.cards.prose.grammar.nouns.amounts import affected
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Noun, call, calling, playable, provided
from schemas.cards.prose.meaning.phrases.conditions import (
    came_up,
    card_is,
    guessed,
    has_any,
    holds_what_was_named,
    rolled,
    was_done,
)
from schemas.cards.prose.meaning.tidying import inner
from schemas.cards.prose.words.conjugation import SECOND_PERSON, Forms
from schemas.cards.prose.words.patterns import listed, rule, values

values("side", {"cara": "cara | aguila", "cruz": "cruz | sello | ceca | sol"})
rule("plain_bound", "{it:bound}", provided(lambda it: isinstance(it[1], int)))
rule("face", "[un] {it:plain_bound}", lambda it: (it,))
rule(
    "range",
    "[de] {low:n} (- | a) {high:n} | entre {low:n} y {high:n}",
    lambda low, high: tuple(("", each) for each in range(low, min(high, low + 20) + 1)),
)
rule("face", "{it:range}")
values("face", {(("", 2), ("", 4), ("", 6)): "[un numero] par", (("", 1), ("", 3), ("", 5)): "[un numero] impar"})
listed("some_faces", "face", "o")
rule("faces", "{it:some_faces}", lambda it: tuple(one for each in it for one in each))
_COMES_UP = "(@exit.now. | cae [en] | sacas | obtienes | el resultado @be.now.)"
rule("condition", f"({_COMES_UP} | @be.now.) {{side}}", calling(came_up))
rule("condition", f"{_COMES_UP} {{faces}}", calling(rolled))


def _was_paid(d: Discourse, **parts: Any) -> Any:
    playable(isinstance(d.last_effect, Pay))
    return was_done(d, **parts)


def _had_none(d: Discourse, **parts: Any) -> Any:
    """As in "Pierde 1 Recurso; si no tiene, …": there was none to lose or to discard."""
    last = inner(d.last_effect)
    loses_one = isinstance(last, LoseRecursos) and last.amount == 1
    discards_one = isinstance(last, Discard) and last.cards.count == 1
    playable((loses_one or discards_one) and not within(d.last_effect, May))
    return was_done(d, negated=True, able=True, **parts)


def _with_form(function: Any) -> Any:
    return lambda **parts: call(function, **parts)


rule("condition", f"[{{who:player}}] {MAYBE_NOT} @do.ever -lo", _with_form(was_done))
rule("condition", f"[{{who:player}}] {MAYBE_NOT} @can.ever !able [@do.inf -lo]", _with_form(was_done))
rule("condition", "[{who:player}] no @have.ever [ningun~]", _with_form(_had_none))
rule("condition", f"{MAYBE_NOT} (@succeed.ever. [-le] | @have_done.now. @succeed.part)", calling(guessed))
rule("condition", "fallas | fallaste", calling(guessed, negated=True))
rule(
    "condition",
    f"[{{who:other_player}}] {MAYBE_NOT} @have.now. (-la"
    " | ($that carta | la carta @name.part | [alguna | un] copia [de ella])) (en su mano | ahi | alli)",
    calling(holds_what_was_named),
)
rule(
    "condition",
    f"($that carta | la carta @name.part) {MAYBE_NOT} @be_at.now. (en su mano | ahi | alli | entre ellas)",
    calling(holds_what_was_named),
)
rule("condition", f"[{{who:player}}] {MAYBE_NOT} @pay.ever [-la]", _with_form(_was_paid))


def _one_was(d: Discourse, filter: Any, how: str, form: Forms) -> Any:
    """As in "Si destruiste una tuya"."""
    playable(bool(form & SECOND_PERSON) == (d.last_doer == "you"))
    affected(d, how=how)
    return card_is(d, Noun("that", ("carta",), is_plural=False), filter, is_past=True)


def _any_was(d: Discourse, how: str, negated: bool) -> Any:
    return has_any(affected(d, how=how), negated)


for _how in ("destroy", "bury", "kill", "discard", "revive"):
    rule(
        "condition",
        f"@{_how}.past (un | algun~) {{filter:being}} [$this_way]",
        lambda form, filter, how=_how: call(_one_was, filter=filter, how=how, form=form),
    )
    rule(
        "condition",
        f"{MAYBE_NOT} @{_how}.past (un | algun~ | ningun~) [carta] [$this_way]",
        lambda form, negated=False, how=_how: call(_any_was, negated=negated, how=how),
    )
