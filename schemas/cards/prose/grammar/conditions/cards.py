"""Conditions on what a card is or has."""

from typing import Any

from engine.script.phrases import conditions
from engine.script.phrases import filters as asked
from engine.script.phrases.past import Was
from engine.script.phrases.selectors import Cards
from schemas.cards.prose.grammar.clauses import subject_for
from schemas.cards.prose.grammar.conditions.counts import MAYBE_NOT
from schemas.cards.prose.grammar.nouns.amounts import held
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Call, Noun, call, calling, playable, sensible
from schemas.cards.prose.meaning.phrases.conditions import AT_LEAST_ONE, card_is, count_is, opposite
from schemas.cards.prose.meaning.phrases.filters import has_trait, one_of, status
from schemas.cards.prose.meaning.phrases.nouns import about
from schemas.cards.prose.words.conjugation import PAST, Forms
from schemas.cards.prose.words.patterns import rule, values


def of_a_card(function: Any, **fixed: Any) -> Any:
    def build(form: Forms, subject: Noun | None = None, **parts: Any) -> Call:
        return call(function, cards=subject_for(form, subject), **fixed | parts)

    return build


def _is_or_was(form: Forms, subject: Noun | None = None, negated: bool = False, **parts: Any) -> Call:
    filter = one_of(parts["beings"]) if "beings" in parts else parts["filter"]
    return call(card_is, cards=subject_for(form, subject), filter=filter, negated=negated, is_past=form <= PAST)


def is_still_there(d: Discourse, cards: Noun, negated: bool = False) -> Any:
    # A name alone is of any card that has it.
    sensible(cards.which in ("this", "host") and d.depth)
    playable(d.stands or cards.which == "host")
    return card_is(d, cards, status("living"), negated)


CARD_SUBJECT = f"[{{subject}}] [ya] {MAYBE_NOT}"
rule("condition", f"{CARD_SUBJECT} @be.ever {{beings}}", _is_or_was)
rule("condition", f"{CARD_SUBJECT} (@be_at.ever [-se] | @stay.now) {{filter:placed}}", _is_or_was)
rule("condition", f"{CARD_SUBJECT} @have.ever {{filter:having}}", _is_or_was)
rule("condition", f"{CARD_SUBJECT} @carry.ever {{filter:carried}}", _is_or_was)
rule("carried", "{it:having}")
values("carried", {status("equipped"): "(un | alguna | ninguna) herramienta | herramientas"})
rule("placed", "{it:states}", one_of)
rule("placed", "en (el | tu | su) {area} | en {area}", calling(asked.InArea))
values("placed", {call(asked.IsIn, zone="sepultura"): "en (el | tu) $sepultura"})
rule(
    "condition",
    f"{CARD_SUBJECT} @call.now -se {{name:nombre}}",
    lambda name, **parts: _is_or_was(filter=has_trait(name), **parts),
)
rule("condition", f"{CARD_SUBJECT} @stay.now [-se] [viv~] ($in_play | en tu $tablero)", of_a_card(is_still_there))
rule(
    "condition",
    f"{CARD_SUBJECT} (@be.past | @have_done.now sido) colocad~ $this_turn",
    of_a_card(card_is, filter=status("placed")),
)


def _is_the_only(d: Discourse, cards: Noun, it: Noun) -> Any:
    playable(about(d, cards).which in ("this", "host"))
    return count_is(d, (AT_LEAST_ONE, it._replace(which="each", is_other=True)), negated=True)


rule(
    "condition",
    "[{subject}] @be.now (el | tu !yours) unic~ {it:class}",
    lambda it, yours=False, **parts: of_a_card(_is_the_only)(it=held(it, "you") if yours else it, **parts),
)


def _was(d: Discourse, cards: Noun, how: Any, negated: bool = False) -> Any:
    playable(about(d, cards).which == "this" and not d.last_effect)
    condition = conditions.CardIs(Cards("this"), Was(how))
    return opposite(condition) if negated else condition


rule("condition", f"{CARD_SUBJECT} @be_at.past unid~", of_a_card(_was, how="joined"))
rule(
    "condition",
    f"{CARD_SUBJECT} @be_at.past (en el $tablero como | en posicion de | como) cadaver",
    of_a_card(_was, how="cadaver"),
)
