"""Conditions on how many cards, and how much VIDA or Recursos, there are."""

from typing import Any, Final

from engine.script.effects.mazo import Look
from engine.script.phrases import amounts, conditions
from engine.script.phrases import filters as asked
from schemas.cards.prose.grammar.nouns.amounts import held, holder, may_be_among_the_last
from schemas.cards.prose.grammar.nouns.classes import qualified
from schemas.cards.prose.grammar.nouns.comparing import UNLIKE_IN_NAME
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Call, Noun, Spot, call, playable, required, sensible
from schemas.cards.prose.meaning.phrases.conditions import AT_LEAST_ONE, count_is, denied, of_so_many_kinds
from schemas.cards.prose.meaning.phrases.nouns import class_of
from schemas.cards.prose.words.conjugation import Forms
from schemas.cards.prose.words.patterns import listed, rule

MAYBE_NOT = "[no !negated]"


def _so_many(it: Noun, bound: tuple[str, Any] = AT_LEAST_ONE, is_other: bool = False, who: Any = None) -> Any:
    sensible(it.which == "bare" and not it.chooser)
    # Several "de distinto nombre" differ from each other.
    sensible(bound[1] == 1 or UNLIKE_IN_NAME not in it.filters)
    it = held(it, who) if who else it
    return (bound[0] or ">=", bound[1]), it._replace(which="each", is_other=is_other or it.is_other)


_OTHER = "[otr~ !is_other]"
rule("so_many", f"< {{bound}} & {_OTHER} > [de {{who:possessive}}] {{it:class}}", _so_many)
rule("so_many", f"[a] [algun | algun~ | ningun | ninguna | cualquier] {_OTHER} {{it:class}}", _so_many)
rule("so_many", "a {bound} {it:class}", _so_many)
rule("so_many", "$at_least [a] (otr~ !is_other | a un) {it:class}", _so_many)
rule("so_many", "(otr~ !is_other | algun~) de {who:possessive} {it:class}", _so_many)
rule(
    "so_many",
    "{n} {it:kinds} o {or_so} [{qualifiers}]",
    lambda n, it, or_so, qualifiers=(): _so_many(qualified(it, qualifiers), (or_so, n)),
)
rule("so_many", "{n} o ningun~ {it:class}", lambda n, it: _so_many(it, ("<=", n)))
listed("all_of_many", "so_many", "y")


def all_of(parts: list[Call]) -> Call:
    return parts[0] if len(parts) == 1 else call(conditions.AllOf, conditions=tuple(parts))


def _alike(d: Discourse, cards: Noun, what: Any, bound: Any) -> Any:
    return conditions.Compares(amounts.MostAlike(class_of(d, cards), what), bound[0], d.value(bound[1]))


def _has(d: Discourse, many: Any, who: Any, negated: bool, is_controlled: bool) -> Any:
    bound, noun, *shared = many
    who = d.value(who)
    if shared:
        playable(not negated and who in ("you", "opponent"))
        return _alike(d, held(noun, who), shared[0], bound)
    playable(who not in ("each", "any"))
    # After a Mano is shown, "si tiene un Jefe" may be of that Mano.
    if d.viewed and not noun.spots and not is_controlled and who != "you":
        return count_is(d, (bound, noun._replace(spots=(Spot("viewed"),))), negated)
    # "Si tienes 3 cartas" may be in the Mano.
    playable(is_controlled or noun.spots or noun.filters or noun.nouns != ("carta",))
    d.subject = who
    with d.where(own=who):
        return count_is(d, (bound, held(noun, who)), negated)


def holding_all(form: Forms, all_of_many: Any, who: Any = None, negated: bool = False, controls: bool = False) -> Call:
    sensible(not negated or len(all_of_many) == 1)
    parts = {"who": holder(form, who), "negated": negated, "is_controlled": controls}
    return all_of([call(_has, many=each, **parts) for each in all_of_many])


def _exists(d: Discourse, many: Any, negated: bool) -> Any:
    bound, noun = many
    is_of_those_seen = d.viewed and not noun.spots
    playable(is_of_those_seen or not may_be_among_the_last(d, noun))
    return count_is(d, (bound, noun._replace(spots=(Spot("viewed"),)) if is_of_those_seen else noun), negated)


def _there_are(all_of_many: Any, negated: bool = False, spots: Any = None) -> Call:
    sensible(not negated or len(all_of_many) == 1)
    sensible(all(len(each) == 2 for each in all_of_many))
    placed = [(bound, qualified(noun, (spots,) if spots else ())) for bound, noun in all_of_many]
    return all_of([call(_exists, many=each, negated=negated) for each in placed])


PLAYER_SUBJECT = f"[{{who:player}}] [ya] {MAYBE_NOT}"
rule("condition", f"{PLAYER_SUBJECT} (@control.now !controls | @have.now) {{all_of_many}}", holding_all)
rule(
    "condition",
    f"{PLAYER_SUBJECT} @have.now en {{spots}} {{many:so_many}}",
    lambda spots, many, **parts: holding_all(
        all_of_many=((many[0], qualified(many[1], (spots,)), *many[2:]),), **parts
    ),
)
rule("condition", f"[en {{spots}}] {MAYBE_NOT} @have_done.now. {{all_of_many}}", _there_are)


def _there_were(d: Discourse, condition: Call) -> Any:
    playable(isinstance(d.last_effect, Look))
    return d.value(condition)


rule(
    "condition",
    f"{MAYBE_NOT} @have_done.past. {{all_of_many}}",
    lambda **parts: call(_there_were, condition=_there_are(spots=(Spot("viewed"),), **parts)),
)
rule(
    "condition",
    f"< (entre ellas | en ella) & {MAYBE_NOT} @have_done.now. > {{all_of_many}}",
    lambda **parts: _there_are(spots=(Spot("viewed"),), **parts),
)

_IN_PLAY: Final = (Spot("tablero"),)


def _as_a_subject(d: Discourse, it: Noun, condition: Call) -> Any:
    """After "si “Puma” está en tu Tablero", a verb with no subject may go on about that card."""
    is_the_first = not d.mentions
    found = d.value(condition)
    if is_the_first and d.mentions and d.mentions[-1].role == "counted" and d.mentions[-1].where in ("living", "board"):
        d.mentions[-1] = d.mentions[-1]._replace(role="object")
    return found


def _named_is_there(it: Noun, spots: tuple[Spot, ...] = _IN_PLAY, negated: bool = False) -> Call:
    sensible(it.is_plural is None and not it.is_own_name)
    return call(_as_a_subject, it=it, condition=_there_are((_so_many(it),), negated, spots))


rule("condition", f"{{it:kinds}} {MAYBE_NOT} @be_at.now. en ({{spots}} | juego)", _named_is_there)


def _compared(d: Discourse, left: Any, comparison: Any, right: Any, who: Any = None, negated: bool = False) -> Any:
    d.subject = d.value(who) or d.subject
    compares = conditions.Compares(d.value(left), comparison, d.value(right))
    # Both players' VIDA would be summed.
    playable(all(getattr(each, "who", "") not in ("each", "any") for each in (compares.left, compares.right)))
    return denied(compares) if negated else compares


def _than(form: Forms, strictly: str, it: Noun, rival: Any, who: Any = None, controls: bool = False) -> Call:
    sensible(controls or it.spots or it.filters or it.nouns != ("carta",))
    counts = [call(amounts.HowMany, cards=held(it._replace(which="each"), each)) for each in (holder(form, who), rival)]
    return call(_compared, left=counts[0], comparison=strictly, right=counts[1], who=holder(form, who))


def _owns(amount: Any, alone: str) -> Any:
    def build(form: Forms, bound: Any = None, who: Any = None, negated: bool = False, **parts: Any) -> Call:
        who = holder(form, who)
        comparison, right = bound or ((parts.pop("or_so"), parts.pop("n")) if "n" in parts else AT_LEAST_ONE)
        left = call(amount, who=who, **{name: each or None for name, each in parts.items()})
        return call(_compared, left=left, comparison=comparison or alone, right=right, who=who, negated=negated)

    return build


def _owns_more(amount: Any) -> Any:
    def build(form: Forms, strictly: str, rival: Any, who: Any = None) -> Call:
        who = holder(form, who)
        return call(_compared, left=call(amount, who=who), comparison=strictly, right=call(amount, who=rival), who=who)

    return build


_HAS = "[{who:player}] @have.now"
rule("condition", "[{who:player}] (@control.now !controls | @have.now) {strictly} {it:class} que {rival:player}", _than)
rule(
    "condition",
    f"{PLAYER_SUBJECT} @have.now ({{bound}} $of $vida | {{n}} $of $vida o {{or_so}})",
    _owns(amounts.VidaOf, "="),
)
rule(
    "condition",
    "@remain.now. -te ({bound} $of $vida | {n} $of $vida o {or_so})",
    lambda **parts: _owns(amounts.VidaOf, "=")(form=frozenset({"2"}), **parts),
)
rule(
    "condition",
    "{who:vida} @remain.now. en {bound}",
    lambda who, bound: call(_compared, left=call(amounts.VidaOf, who=who), comparison=bound[0] or "=", right=bound[1]),
)
rule(
    "condition",
    f"{PLAYER_SUBJECT} @have.now (el | tu | su) mano vacia",
    lambda negated=False, **parts: holding_all(
        all_of_many=(_so_many(Noun(nouns=("carta",), spots=(Spot("mano"),))),), negated=not negated, **parts
    ),
)
rule(
    "condition", f"{MAYBE_NOT} @remain.now. -te {{all_of_many}}", lambda **parts: holding_all(frozenset({"2"}), **parts)
)
rule("condition", f"{_HAS} {{strictly}} [puntos de] $vida que {{rival:player}}", _owns_more(amounts.VidaOf))
rule("condition", f"{_HAS} {{strictly}} recursos que {{rival:player}}", _owns_more(amounts.RecursosOf))
_IN_THE_ZONE = "[en (tu | su) zona de recursos | disponibles | acumulados]"
rule(
    "condition",
    f"{PLAYER_SUBJECT} @have.now ([{{bound}} | algun | ningun] {{recurso:kind_of_recurso}}"
    f" | {{n}} {{recurso:kind_of_recurso}} o {{or_so}}) {_IN_THE_ZONE}",
    _owns(amounts.RecursosOf, ">="),
)
rule(
    "condition",
    f"{{left:worked_out}} {MAYBE_NOT} @be.now. [de] {{bound}}",
    lambda left, bound, negated=False: call(
        _compared, left=left, comparison=bound[0] or "=", right=bound[1], negated=negated
    ),
)
rule(
    "condition",
    "{who:vida} @be.now. {comparison:compared} la (de {rival:other_player} | tuya)",
    lambda who, comparison, rival="you": call(
        _compared,
        left=call(amounts.VidaOf, who=who),
        comparison=comparison,
        right=call(amounts.VidaOf, who=rival),
        who=who,
    ),
)
rule(
    "condition",
    f"{{spot}} {MAYBE_NOT} @be_at.now. vaci~",
    lambda spot, negated=False: _there_are((_so_many(Noun(nouns=("carta",), spots=(spot,))),), not negated),
)
rule("condition", "{spot} @have.now. {many:so_many}", lambda spot, many: _there_are((many,), spots=(spot,)))
rule(
    "so_many",
    "{bound} {it:kinds} ((de | con) el mism~ | que @share.now.) {what:shared}",
    lambda what, **parts: (*_so_many(**parts), what),
)


def _has_none_like_it(d: Discourse, who: Any, negated: bool = False, controls: bool = False) -> Any:
    last = required(d.notes.counted)
    kind = last._replace(filters=tuple(each for each in last.filters if each.function is not asked.Whose))
    playable(not kind.spots)
    return _has(d, (AT_LEAST_ONE, kind), who, negated, controls)


rule(
    "condition",
    f"{PLAYER_SUBJECT} (@control.now !controls | @have.now) (ningun~ | algun~)",
    lambda form, who=None, **parts: call(_has_none_like_it, who=holder(form, who), **parts),
)

rule(
    "condition",
    "[{who:player}] @control.now {it:kinds} de {bound} {what:kinds_of} (distint~ | diferente+)",
    lambda form, it, who=None, **parts: call(of_so_many_kinds, cards=held(it, holder(form, who)), **parts),
)
