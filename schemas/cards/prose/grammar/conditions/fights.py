"""Conditions on who attacks, has attacked, dies or survives."""

from dataclasses import replace
from typing import Any, Final

from engine.model.nodes import within
from engine.script.effects.standing import Damage
from engine.script.phrases import amounts, conditions
from engine.script.phrases import filters as asked
from engine.script.phrases.past import ThisTurn
from engine.script.phrases.selectors import Cards
from schemas.cards.prose.grammar.conditions.cards import CARD_SUBJECT, of_a_card
from schemas.cards.prose.grammar.conditions.counts import MAYBE_NOT, PLAYER_SUBJECT
from schemas.cards.prose.grammar.nouns.amounts import held, holder
from schemas.cards.prose.meaning.discourse import Discourse, Mention
from schemas.cards.prose.meaning.parts import Call, Noun, call, playable, sensible
from schemas.cards.prose.meaning.phrases.conditions import AT_LEAST_ONE, card_is, denied
from schemas.cards.prose.meaning.phrases.filters import status
from schemas.cards.prose.meaning.phrases.nouns import about, class_of, pointed
from schemas.cards.prose.meaning.tidying import inner
from schemas.cards.prose.words.conjugation import SECOND_PERSON, Forms
from schemas.cards.prose.words.patterns import rule


def _attacks_a(d: Discourse, cards: Noun, other: Noun | None) -> Any:
    """As in "Si agrede a una Bestia", in a text that is already about its agresión."""
    sensible(len(d.events) == 1 and d.events[0].what == "attacks" and not d.last_effect)
    attacker = about(d, cards, "fighter")
    playable(d.events[0].cards and d.events[0].cards.which == attacker.which)
    if other is None:
        return conditions.Not(conditions.CardIs(Cards("target"), asked.IsA(("carta",))))
    wanted = class_of(d, other)
    playable(wanted.is_of_a_class and not wanted.places)
    d.mentions[-1] = d.mentions[-1]._replace(role="subject")
    d.mentions.append(Mention(other, Cards("target"), "living", d.clause, "object", "opponent"))
    has_an_especie = any(getattr(each, "trait", "").startswith("especie") for each in wanted.filters)
    is_of_an_especie = has_an_especie and wanted.nouns == ("entidad",)
    tests = [*([] if is_of_an_especie else [asked.IsA(wanted.nouns)]), *wanted.filters]
    found = tuple(conditions.CardIs(Cards("target"), each) for each in tests)
    return found[0] if len(found) == 1 else conditions.AllOf(found)


rule(
    "condition", "[{subject}] (@attack.now | @be_at.now (agrediendo | atacando)) a {other:cards}", of_a_card(_attacks_a)
)
rule(
    "condition",
    "[{subject}] @attack.now (< $directly & [a {_:victim}] > | a {_:victim})",
    of_a_card(lambda d, cards, _=None: _attacks_a(d, cards, None)),
)


def _survives(d: Discourse, **parts: Any) -> Any:
    """ "Si sobrevive" to the last effect. Whether it survives an agresión is not known until that is over."""
    playable(within(d.last_effect, Damage) or not any(each.what in ("attacks", "attacked") for each in d.events))
    return card_is(d, filter=status("surviving" if d.last_effect else "living"), **parts)


rule("condition", f"{CARD_SUBJECT} @survive.now", of_a_card(_survives))
rule(
    "condition",
    f"{CARD_SUBJECT} (@attack.past | @have_done.now @attack.part) [$this_turn]",
    of_a_card(card_is, filter=status("attacked")),
)


def _dies_of_it(d: Discourse, cards: Noun) -> Any:
    """As in "Si muere", of the damage just dealt. It is not dead yet, so nothing more can be done to it."""
    sensible(isinstance(inner(d.last_effect), Damage))
    condition = card_is(d, cards, status("surviving"), negated=True)
    playable(d.mentions[-1].which == inner(d.last_effect).cards.which or d.mentions[-1].which == "it")
    d.mentions = [
        each._replace(pointer=None, where="dead") if each.which == d.mentions[-1].which else each for each in d.mentions
    ]
    d.subject = ""
    # A host may have been a Cadáver already.
    was_living = conditions.CardIs(Cards("host"), asked.HasStatus("living"))
    return conditions.AllOf((was_living, condition)) if condition.cards.which == "host" else condition


rule("condition", "[{subject}] @die.now [$this_way | por (esto | ello | (este | ese) $damage)]", of_a_card(_dies_of_it))


def _died_by_agresion(d: Discourse, cards: Noun, negated: bool = False) -> Any:
    mention = pointed(d, cards, "any")
    dies = [each.cards.which for each in d.events if each.what == "dies" and each.cards]
    playable(mention and not d.last_effect and ((mention.which == "this" and not {*dies} - {"this"}) or dies))
    return conditions.Not(conditions.DiedByAgresion()) if negated else conditions.DiedByAgresion()


rule(
    "condition",
    f"[{{subject}}] {MAYBE_NOT} (@die.past | @be.past (@die.part | @destroy.part)) $by_agresion",
    of_a_card(_died_by_agresion),
)


def _attacked(d: Discourse, cards: Noun, bound: Any = AT_LEAST_ONE, negated: bool = False) -> Any:
    # A script counts agresiones, and one Entidad may make two.
    playable(bound[1] == 1 and bound[0] == ">=")
    counted = class_of(d, cards._replace(which="each", count=1))
    # One that has died since is no longer an Entidad, and only Entidades attack.
    counted = replace(counted, nouns=("carta",)) if counted.nouns == ("entidad",) else counted
    compares = conditions.Compares(amounts.Agresiones(counted), *bound)
    return denied(compares) if negated else compares


_HAS_ATTACKED = (
    "(@attack.past | @have_done.now @attack.part"
    " | (@declare.past | @have_done.now @declare.part) [un | alguna | ninguna] $agresion)"
)

_ANY_CARD_AT_ALL: Final = (AT_LEAST_ONE, Noun(nouns=("carta",)))


def _player_attacked(form: Forms, who: Any = None, negated: bool = False, many: Any = _ANY_CARD_AT_ALL) -> Call:
    sensible(len(many) == 2 and (who or form & SECOND_PERSON))
    return call(_attacked, cards=held(many[1], holder(form, who)), bound=many[0], negated=negated)


rule("condition", f"{PLAYER_SUBJECT} {_HAS_ATTACKED} < [con {{many:so_many}}] & [$this_turn] >", _player_attacked)


def _cards_attacked(many: Any, negated: bool) -> Call:
    sensible(not negated and len(many) == 2 and not many[1].is_own_name)
    return call(_attacked, cards=many[1], bound=many[0])


rule(
    "condition",
    f"{{many:so_many}} [ya] {MAYBE_NOT} {_HAS_ATTACKED} $this_turn",
    lambda many, form, negated=False: _cards_attacked(many, negated),
)


def _none_attacked(cards: Noun) -> Call:
    sensible(cards.which == "none")
    return call(_attacked, cards=cards, negated=True)


rule("condition", f"{{cards}} {_HAS_ATTACKED} $this_turn", lambda form, cards: _none_attacked(cards))

rule("condition", f"$nobody {_HAS_ATTACKED} [$this_turn]", lambda form: _none_attacked(Noun("none", ("carta",))))
rule(
    "condition",
    f"{CARD_SUBJECT} (@kill.past | @have_done.now @kill.part) [a] (un | alguna | ninguna) (entidad | carta) $this_turn",
    of_a_card(card_is, filter=call(ThisTurn, what="killed")),
)
