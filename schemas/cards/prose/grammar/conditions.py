"""What follows "si" and "mientras"."""

from dataclasses import replace
from typing import Any, Final

from engine.model.nodes import within
from engine.script.effects.flow import May
from engine.script.effects.mazo import Look
from engine.script.effects.moving import Discard
from engine.script.effects.players import LoseRecursos
from engine.script.effects.standing import Damage, PutCounters, TakeCounters
from engine.script.lasting import Control
from engine.script.phrases import amounts, conditions
from engine.script.phrases import filters as asked
from engine.script.phrases.events import When
from engine.script.phrases.groups import HowManyDifferent, Together
from engine.script.phrases.past import ThisTurn, Was
from engine.script.phrases.selectors import Cards
from engine.script.phrases.tally import CardsThisTurn, DamageThisTurn
from schemas.cards.prose.grammar.amounts import affected, held, holder, may_be_among_the_last
from schemas.cards.prose.grammar.cards import UNLIKE_IN_NAME, has_trait, is_not, one_of, qualified, status
from schemas.cards.prose.grammar.clauses import subject_for
from schemas.cards.prose.grammar.players import OPPONENT, THEIRS
from schemas.cards.prose.meaning.discourse import Discourse, Mention
from schemas.cards.prose.meaning.nouns import VIEWED, about, class_of, note, owner_of, pointed, where_of
from schemas.cards.prose.meaning.parts import Call, Noun, Spot, call, calling, playable, sensible
from schemas.cards.prose.meaning.pronouns import antecedent, own_card
from schemas.cards.prose.meaning.tails import opposite
from schemas.cards.prose.meaning.tidying import inner
from schemas.cards.prose.words.conjugation import PAST, SECOND_PERSON, Forms
from schemas.cards.prose.words.patterns import listed, rule, values

_AT_LEAST_ONE: Final = (">=", 1)
_NEGATED: Final = {">=": "<", ">": "<=", "<=": ">", "<": ">="}
_NOT = "[no !negated]"


def _negated(d: Discourse, condition: Any) -> Any:
    return opposite(d.value(condition))


def maybe_not(condition: Call, negated: bool) -> Call:
    return call(_negated, condition=condition) if negated else condition


# So many cards: a bound, and their class.


def _so_many(it: Noun, bound: tuple[str, Any] = _AT_LEAST_ONE, is_other: bool = False, who: Any = None) -> Any:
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


def _count_is(d: Discourse, many: Any, negated: bool = False) -> Any:
    (comparison, number), noun = many
    playable(not noun.is_a_sum or len(noun.nouns) == 1)
    if (different := call(Together, what="nombre", differ=True)) in noun.filters:
        playable(not negated)
        return _of_so_many_kinds(
            d, noun._replace(filters=tuple(e for e in noun.filters if e != different)), "nombre", (comparison, number)
        )
    d.said["counted"] = noun
    cards = class_of(d, noun)
    # "Si controlas dos Humanos, todos ellos…".
    if number != 1 and noun.is_plural is not False:
        d.mentions.append(Mention(noun._replace(is_plural=True), cards, where_of(cards), d.clause, "object"))
    elif not negated:
        one = noun._replace(is_plural=False)
        role: Any = "object" if cards.zone == "viewed" else "counted"
        d.mentions.append(
            Mention(one, replace(cards, which="chosen"), where_of(cards), d.clause, role, owner_of(cards))
        )
    number = d.value(number)
    owners = [each for each in cards.filters if isinstance(each, asked.Whose)]
    if (
        comparison == ">="
        and isinstance(number, int)
        and owners
        and owners[0].who in ("you", "opponent")
        and not cards.places
    ):
        own = replace(cards, filters=tuple(each for each in cards.filters if each not in owners))
        controls = conditions.Controls(owners[0].who, number, own)
        return conditions.Not(controls) if negated else controls
    compares = conditions.Compares(amounts.HowMany(cards), comparison, number)
    return _denied(compares) if negated else compares


def _denied(compares: conditions.Compares) -> Any:
    if (compares.comparison, compares.right) == _AT_LEAST_ONE:
        return replace(compares, comparison="=", right=0)
    flipped: Any = _NEGATED.get(compares.comparison)
    return replace(compares, comparison=flipped) if flipped else conditions.Not(compares)


def _all_of(parts: list[Call]) -> Call:
    return parts[0] if len(parts) == 1 else call(conditions.AllOf, conditions=tuple(parts))


def _has(d: Discourse, many: Any, who: Any, negated: bool, is_controlled: bool) -> Any:
    bound, noun, *shared = many
    who = d.value(who)
    if shared:
        playable(not negated and who in ("you", "opponent"))
        return _alike(d, held(noun, who), shared[0], bound)
    playable(who not in ("each", "any"))
    # After a Mano is shown, "si tiene un Jefe" may be of that Mano.
    if d.viewed and not noun.spots and not is_controlled and who != "you":
        return _count_is(d, (bound, noun._replace(spots=(Spot("viewed"),))), negated)
    # "Si tienes 3 cartas" may be in the Mano.
    playable(is_controlled or noun.spots or noun.filters or noun.nouns != ("carta",))
    d.subject = who
    with d.where(own=who):
        return _count_is(d, (bound, held(noun, who)), negated)


def _holding(form: Forms, all_of_many: Any, who: Any = None, negated: bool = False, controls: bool = False) -> Call:
    sensible(not negated or len(all_of_many) == 1)
    parts = {"who": holder(form, who), "negated": negated, "is_controlled": controls}
    return _all_of([call(_has, many=each, **parts) for each in all_of_many])


def _there_are(all_of_many: Any, negated: bool = False, spots: Any = None) -> Call:
    sensible(not negated or len(all_of_many) == 1)
    sensible(all(len(each) == 2 for each in all_of_many))
    placed = [(bound, qualified(noun, (spots,) if spots else ())) for bound, noun in all_of_many]
    return _all_of([call(_exists, many=each, negated=negated) for each in placed])


def _exists(d: Discourse, many: Any, negated: bool) -> Any:
    bound, noun = many
    is_of_those_seen = d.viewed and not noun.spots
    playable(is_of_those_seen or not may_be_among_the_last(d, noun))
    return _count_is(d, (bound, noun._replace(spots=(Spot("viewed"),)) if is_of_those_seen else noun), negated)


_WHO = f"[{{who:player}}] [ya] {_NOT}"
rule("condition", f"{_WHO} (@control.now !controls | @have.now) {{all_of_many}}", _holding)
rule(
    "condition",
    f"{_WHO} @have.now en {{spots}} {{many:so_many}}",
    lambda spots, many, **parts: _holding(all_of_many=((many[0], qualified(many[1], (spots,)), *many[2:]),), **parts),
)
rule("condition", f"[en {{spots}}] {_NOT} @have_done.now. {{all_of_many}}", _there_are)
rule(
    "condition",
    f"{_NOT} @have_done.past. {{all_of_many}}",
    lambda **parts: call(_there_were, condition=_there_are(spots=(Spot("viewed"),), **parts)),
)
rule(
    "condition",
    f"< (entre ellas | en ella) & {_NOT} @have_done.now. > {{all_of_many}}",
    lambda **parts: _there_are(spots=(Spot("viewed"),), **parts),
)
rule(
    "condition",
    f"{{it:kinds}} {_NOT} @be_at.now. en ({{spots}} | juego)",
    lambda it, spots=(Spot("tablero"),), **parts: _named_is_there(it, spots=spots, **parts),
)


def _there_were(d: Discourse, condition: Call) -> Any:
    playable(isinstance(d.last_effect, Look))
    return d.value(condition)


def _named_is_there(it: Noun, **parts: Any) -> Call:
    sensible(it.is_plural is None and not it.is_own_name)
    return call(_as_a_subject, it=it, condition=_there_are((_so_many(it),), **parts))


def _as_a_subject(d: Discourse, it: Noun, condition: Call) -> Any:
    """After "si “Puma” está en tu Tablero", a verb with no subject may go on about that card."""
    is_the_first = not d.mentions
    found = d.value(condition)
    if is_the_first and d.mentions and d.mentions[-1].role == "counted" and d.mentions[-1].where in ("living", "board"):
        d.mentions[-1] = d.mentions[-1]._replace(role="object")
    return found


def _than(form: Forms, strictly: str, it: Noun, rival: Any, who: Any = None, controls: bool = False) -> Call:
    sensible(controls or it.spots or it.filters or it.nouns != ("carta",))
    counts = [call(amounts.HowMany, cards=held(it._replace(which="each"), each)) for each in (holder(form, who), rival)]
    return call(_compared, left=counts[0], comparison=strictly, right=counts[1], who=holder(form, who))


def _compared(d: Discourse, left: Any, comparison: Any, right: Any, who: Any = None, negated: bool = False) -> Any:
    d.subject = d.value(who) or d.subject
    compares = conditions.Compares(d.value(left), comparison, d.value(right))
    # Both players' VIDA would be summed.
    playable(all(getattr(each, "who", "") not in ("each", "any") for each in (compares.left, compares.right)))
    return _denied(compares) if negated else compares


def _owns(amount: Any, alone: str) -> Any:
    def build(form: Forms, bound: Any = None, who: Any = None, negated: bool = False, **parts: Any) -> Call:
        who = holder(form, who)
        comparison, right = bound or ((parts.pop("or_so"), parts.pop("n")) if "n" in parts else _AT_LEAST_ONE)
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
rule("condition", f"{_WHO} @have.now ({{bound}} $of $vida | {{n}} $of $vida o {{or_so}})", _owns(amounts.VidaOf, "="))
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
    f"{_WHO} @have.now (el | tu | su) mano vacia",
    lambda negated=False, **parts: _holding(
        all_of_many=(_so_many(Noun(nouns=("carta",), spots=(Spot("mano"),))),), negated=not negated, **parts
    ),
)
rule("condition", f"{_NOT} @remain.now. -te {{all_of_many}}", lambda **parts: _holding(frozenset({"2"}), **parts))
rule("condition", f"{_HAS} {{strictly}} [puntos de] $vida que {{rival:player}}", _owns_more(amounts.VidaOf))
rule("condition", f"{_HAS} {{strictly}} recursos que {{rival:player}}", _owns_more(amounts.RecursosOf))
_IN_THE_ZONE = "[en (tu | su) zona de recursos | disponibles | acumulados]"
rule(
    "condition",
    f"{_WHO} @have.now ([{{bound}} | algun | ningun] {{recurso:kind_of_recurso}} | {{n}} {{recurso:kind_of_recurso}} o {{or_so}}) {_IN_THE_ZONE}",
    _owns(amounts.RecursosOf, ">="),
)
rule(
    "condition",
    f"{{left:worked_out}} {_NOT} @be.now. [de] {{bound}}",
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
    f"{{spot}} {_NOT} @be_at.now. vaci~",
    lambda spot, negated=False: _there_are((_so_many(Noun(nouns=("carta",), spots=(spot,))),), not negated),
)
rule("condition", "{spot} @have.now. {many:so_many}", lambda spot, many: _there_are((many,), spots=(spot,)))


def _alike(d: Discourse, cards: Noun, what: Any, bound: Any) -> Any:
    return conditions.Compares(amounts.MostAlike(class_of(d, cards), what), bound[0], bound[1])


rule(
    "so_many",
    "{bound} {it:kinds} ((de | con) el mism~ | que @share.now.) {what:shared}",
    lambda what, **parts: (*_so_many(**parts), what),
)


def _all_are(d: Discourse, cards: Noun, filter: Any) -> Any:
    others = cards._replace(filters=(is_not(filter), *cards.filters))
    return _count_is(d, (_AT_LEAST_ONE, others), negated=True)


# What a card is, has or has done.


def _tested(d: Discourse, cards: Noun, filter: Any) -> Mention | None:
    """The card that a condition is about. Nobody asks of their own card what it says that it is."""
    is_printed = isinstance(filter, asked.HasTrait | asked.IsA | asked.IsEither | asked.IsNamed | asked.Whose)
    earlier = [
        each for each in d.mentions if each.which not in ("this", "host") and each.role not in ("implied", "counted")
    ]
    if cards.which == "subject" and earlier:
        latest = (
            antecedent(d, Noun("possessor", is_plural=cards.is_plural), "any")
            if d.mentions[-1] is earlier[-1]
            else None
        )
        if latest and (is_printed or d.last_effect):
            return latest
        if is_printed and not d.is_joined:
            playable(len({each.which for each in earlier}) == 1)
            return earlier[-1]
    if cards.which == "subject" and is_printed and all(each.role == "counted" for each in d.mentions):
        playable(d.is_joined or d.kind == "herramienta")
        return own_card(d, "host")
    return pointed(d, cards, "board" if cards.which == "subject" else "any")


def _card_is(d: Discourse, cards: Noun, filter: Any, negated: bool = False, is_past: bool = False) -> Any:
    if cards.which == "each":
        playable(not negated)
        return _all_are(d, cards, filter)
    # "Si sigue viva", after damage.
    filter = status("surviving") if filter == status("living") and within(d.last_effect, Damage) else filter
    found = d.value(filter)
    mention = _tested(d, cards, found)
    sensible(mention or (isinstance(found, asked.HasStatus) and found.status != "attacked"))
    playable(mention and mention.pointer and not mention.sought)
    assert mention and mention.pointer
    # "Si era un Brujo" is rather of a card that has died.
    playable(not (is_past and mention.where == "living" and any(each.where == "dead" for each in d.mentions)))
    # Only what is printed on a card is still so once something has been done to it.
    lasts = isinstance(found, asked.HasTrait | asked.IsNamed) or (
        isinstance(found, asked.IsEither) and all(isinstance(each, asked.HasTrait) for each in found.filters)
    )
    is_of_its_type = isinstance(found, asked.IsA) and "cadaver" not in found.nouns
    is_there = mention.where not in ("dead", "sepultura", "mano", "mazo", "gone")
    can_tell = (is_there and not is_past) or (mention.where in ("dead", "sepultura") and lasts)
    # Whose a card is outlasts its death and its burial.
    can_tell = can_tell or (
        isinstance(found, asked.Whose) and mention.where not in ("mazo", "gone") and not within(d.last_effect, Control)
    )
    can_tell = can_tell or (lasts and mention.where == "mano" and mention.which == "it")
    can_tell = can_tell or (
        is_of_its_type and (mention.where == "sepultura" or (is_there and d.events and not d.last_effect))
    )
    is_own_state = mention.which in ("this", "host") and not is_past
    playable(can_tell or is_own_state or (lasts and is_there))
    note(d, mention, "topic" if mention.role != "spent" else "spent")
    d.subject = "card"
    if mention.where == "viewed":
        playable(d.viewed and d.viewed.which == "top" and d.viewed.count == 1)
        is_a = {"nouns": found.nouns} if isinstance(found, asked.IsA) else {"filters": (found,)}
        return conditions.Compares(amounts.HowMany(replace(VIEWED, **is_a)), *(("=", 0) if negated else (">=", 1)))  # type: ignore[arg-type]
    playable(not mention.pointer.are_several)
    tests = found.filters if isinstance(found, asked.IsEither) else (found,)
    each_one = tuple(conditions.CardIs(replace(mention.pointer), each) for each in tests)
    if len(tests) > 1:
        return conditions.AllOf(tuple(map(opposite, each_one))) if negated else conditions.AnyOf(each_one)
    [condition] = each_one
    return opposite(condition) if negated else condition


def _of_a_card(function: Any, **fixed: Any) -> Any:
    def build(form: Forms, subject: Noun | None = None, **parts: Any) -> Call:
        return call(function, cards=subject_for(form, subject), **fixed | parts)

    return build


def _is_or_was(form: Forms, subject: Noun | None = None, negated: bool = False, **parts: Any) -> Call:
    filter = one_of(parts["beings"]) if "beings" in parts else parts["filter"]
    return call(_card_is, cards=subject_for(form, subject), filter=filter, negated=negated, is_past=form <= PAST)


def is_still_there(d: Discourse, cards: Noun, negated: bool = False) -> Any:
    # A name alone is of any card that has it.
    sensible(cards.which in ("this", "host") and d.depth)
    playable(d.stands or cards.which == "host")
    return _card_is(d, cards, status("living"), negated)


_IT = f"[{{subject}}] [ya] {_NOT}"
rule("condition", f"{_IT} @be.ever {{beings}}", _is_or_was)
rule("condition", f"{_IT} (@be_at.ever [-se] | @stay.now) {{filter:placed}}", _is_or_was)
rule("condition", f"{_IT} @have.ever {{filter:having}}", _is_or_was)
rule(
    "condition",
    "[{subject}] no @remain.now [-le] [mas] {kind:counters}",
    lambda form, kind, subject=None: call(
        _has_counters, cards=subject or Noun("subject", is_plural=False), bound=("=", 0), kind=kind
    ),
)
values("condition", {call(lambda d: _none_is_left(d)): "no @remain.now. [-le] ningun~"})
rule("condition", f"{_IT} @carry.ever {{filter:carried}}", _is_or_was)
rule("carried", "{it:having}")
values("carried", {status("equipped"): "(un | alguna | ninguna) herramienta | herramientas"})
rule("placed", "{it:states}", one_of)
rule("placed", "en (el | tu | su) {area} | en {area}", calling(asked.InArea))
values("placed", {call(asked.IsIn, zone="sepultura"): "en (el | tu) $sepultura"})
rule(
    "condition",
    f"{_IT} @call.now -se {{name:nombre}}",
    lambda name, **parts: _is_or_was(filter=has_trait(name), **parts),
)
rule(
    "condition",
    "[{subject}] (@attack.now | @be_at.now (agrediendo | atacando)) a {other:cards}",
    _of_a_card(lambda d, **parts: _attacks_a(d, **parts)),
)
rule(
    "condition",
    "[{subject}] @attack.now (< $directly & [a {_:victim}] > | a {_:victim})",
    _of_a_card(lambda d, cards, _=None: _attacks_a(d, cards, None)),
)
rule("condition", f"{_IT} @stay.now [-se] [viv~] ($in_play | en tu $tablero)", _of_a_card(is_still_there))
rule("condition", f"{_IT} @survive.now", _of_a_card(lambda d, **parts: _survives(d, **parts)))
rule(
    "condition",
    f"{_IT} (@attack.past | @have_done.now @attack.part) [$this_turn]",
    _of_a_card(_card_is, filter=status("attacked")),
)
rule(
    "condition",
    f"{_IT} (@be.past | @have_done.now sido) colocad~ $this_turn",
    _of_a_card(_card_is, filter=status("placed")),
)


def _survives(d: Discourse, **parts: Any) -> Any:
    """ "Si sobrevive" to the last effect. Whether it survives an agresión is not known until that is over."""
    playable(within(d.last_effect, Damage) or not any(each.what in ("attacks", "attacked") for each in d.events))
    return _card_is(d, filter=status("surviving" if d.last_effect else "living"), **parts)


def _dies_of_it(d: Discourse, cards: Noun) -> Any:
    """ "Si muere", of the damage just dealt. It is not dead yet, so nothing more can be done to it."""
    sensible(isinstance(inner(d.last_effect), Damage))
    condition = _card_is(d, cards, status("surviving"), negated=True)
    playable(d.mentions[-1].which == inner(d.last_effect).cards.which or d.mentions[-1].which == "it")
    d.mentions = [
        each._replace(pointer=None, where="dead") if each.which == d.mentions[-1].which else each for each in d.mentions
    ]
    d.subject = ""
    return condition


rule(
    "condition", "[{subject}] @die.now [$this_way | por (esto | ello | (este | ese) $damage)]", _of_a_card(_dies_of_it)
)


def _attacks_a(d: Discourse, cards: Noun, other: Noun | None) -> Any:
    """ "Si agrede a una Bestia", in a text that is already about its agresión."""
    sensible(len(d.events) == 1 and d.events[0].what == "attacks" and not d.last_effect)
    attacker = about(d, cards, "fighter")
    playable(d.events[0].cards and d.events[0].cards.which == attacker.which)
    if other is None:
        return conditions.Not(conditions.CardIs(Cards("target"), asked.IsA(("carta",))))
    wanted = class_of(d, other)
    playable(wanted.is_of_a_class and not wanted.places)
    d.mentions[-1] = d.mentions[-1]._replace(role="subject")
    d.mentions.append(Mention(other, Cards("target"), "living", d.clause, "object", "opponent"))
    is_of_an_especie = wanted.nouns == ("entidad",) and any(
        getattr(e, "trait", "").startswith("especie") for e in wanted.filters
    )
    tests = [*([] if is_of_an_especie else [asked.IsA(wanted.nouns)]), *wanted.filters]
    found = tuple(conditions.CardIs(Cards("target"), each) for each in tests)
    return found[0] if len(found) == 1 else conditions.AllOf(found)


def _has_counters(d: Discourse, cards: Noun, bound: Any, kind: str) -> Any:
    return conditions.Compares(
        amounts.CountersOn(about(d, cards, "any" if d.last_effect is None else "board"), kind),
        bound[0] or ">=",
        d.value(bound[1]),
    )


def _none_is_left(d: Discourse) -> Any:
    """ "Quita un contador. Si no queda ninguno"."""
    taken = inner(d.last_effect)
    playable(isinstance(taken, TakeCounters) and taken.cards.which in ("this", "host"))
    return conditions.Compares(amounts.CountersOn(replace(taken.cards), taken.kind), "=", 0)


def _died_by_agresion(d: Discourse, cards: Noun, negated: bool = False) -> Any:
    mention = pointed(d, cards, "any")
    dies = [each.cards.which for each in d.events if each.what == "dies" and each.cards]
    playable(mention and not d.last_effect and ((mention.which == "this" and not {*dies} - {"this"}) or dies))
    return conditions.Not(conditions.DiedByAgresion()) if negated else conditions.DiedByAgresion()


def _is_the_only(d: Discourse, cards: Noun, it: Noun) -> Any:
    playable(about(d, cards).which in ("this", "host"))
    return _count_is(d, (_AT_LEAST_ONE, it._replace(which="each", is_other=True)), negated=True)


rule(
    "condition",
    "[{subject}] (@have.ever | @enter.now a (tener | reunir | acumular) | @gather.now) {bound} {kind:counters}",
    _of_a_card(_has_counters),
)
rule("condition", "@have_done.now. {bound} {kind:counters} (en | sobre) {cards:definite}", calling(_has_counters))
rule(
    "condition",
    "[{subject}] @have.now {n} {kind:counters} o {or_so}",
    lambda n, or_so, **parts: _of_a_card(_has_counters)(bound=(or_so, n), **parts),
)
rule(
    "condition",
    f"[{{subject}}] {_NOT} (@die.past | @be.past (@die.part | @destroy.part)) $by_agresion",
    _of_a_card(_died_by_agresion),
)
rule(
    "condition",
    "[{subject}] @be.now (el | tu !yours) unic~ {it:class}",
    lambda it, yours=False, **parts: _of_a_card(_is_the_only)(it=held(it, "you") if yours else it, **parts),
)


def _attacked(d: Discourse, cards: Noun, bound: Any = _AT_LEAST_ONE, negated: bool = False) -> Any:
    playable(bound[1] == 1 or bound[0] == ">=")
    counted = class_of(d, cards._replace(which="each", count=1))
    # One that has died since is no longer an Entidad, and only Entidades attack.
    counted = replace(counted, nouns=("carta",)) if counted.nouns == ("entidad",) else counted
    compares = conditions.Compares(amounts.Agresiones(counted), *bound)
    return _denied(compares) if negated else compares


_HAS_ATTACKED = "(@attack.past | @have_done.now @attack.part | (@declare.past | @have_done.now @declare.part) [un | alguna | ninguna] $agresion)"
rule(
    "condition",
    f"{_WHO} {_HAS_ATTACKED} < [con {{many:so_many}}] & [$this_turn] >",
    lambda form, who=None, negated=False, many=(_AT_LEAST_ONE, Noun(nouns=("carta",))): _player_attacked(
        form, who, negated, many
    ),
)
rule(
    "condition",
    f"{{many:so_many}} [ya] {_NOT} {_HAS_ATTACKED} $this_turn",
    lambda many, form, negated=False: _cards_attacked(many, negated),
)


def _player_attacked(form: Forms, who: Any, negated: bool, many: Any) -> Call:
    sensible(len(many) == 2 and (who or form & SECOND_PERSON))
    return call(_attacked, cards=held(many[1], holder(form, who)), bound=many[0], negated=negated)


rule("condition", f"{{cards}} {_HAS_ATTACKED} $this_turn", lambda form, cards: _none_attacked(cards))


rule("condition", f"$nobody {_HAS_ATTACKED} [$this_turn]", lambda form: _none_attacked(Noun("none", ("carta",))))


def _none_attacked(cards: Noun) -> Call:
    sensible(cards.which == "none")
    return call(_attacked, cards=cards, negated=True)


def _cards_attacked(many: Any, negated: bool) -> Call:
    sensible(not negated and len(many) == 2 and not many[1].is_own_name)
    return call(_attacked, cards=many[1], bound=many[0])


# Turns, chance, and what came of the last effect.

values(
    "turn",
    {
        "you": "tu turno | [cada un de] tus turnos",
        OPPONENT: "el turno+ $enemy",
        THEIRS: "su turno | [cada un de] sus turnos",
    },
)
rule("turn", "(el | cada) turno+ de {it:other_player}")
rule(
    "condition",
    f"{_NOT} @be.now. {{who:turn}}",
    lambda who, negated=False: call(conditions.IsTurnOf, who=_other(who) if negated else who),
)


def _other(who: Any) -> Any:
    sensible(who in ("you", OPPONENT))
    return OPPONENT if who == "you" else "you"


def came_up(d: Discourse, side: Any) -> Any:
    d.subject = ""
    return conditions.CameUp(side)


def rolled(d: Discourse, faces: tuple[tuple[str, int], ...]) -> Any:
    d.subject = ""
    result = amounts.Noted("result")
    tests = tuple(conditions.Compares(result, comparison or "=", number) for comparison, number in faces)  # type: ignore[arg-type]
    return tests[0] if len(tests) == 1 else conditions.AnyOf(tests)


values("side", {"cara": "cara | aguila", "cruz": "cruz | sello | ceca | sol"})
rule("face", "[un] {it:bound}", lambda it: (it,))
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


def _was_done(
    d: Discourse, form: Forms, who: Any = None, negated: bool = False, able: bool = False, verb: str = ""
) -> Any:
    sensible(negated or not able)
    playable(d.last_effect)
    is_of_another = not form & SECOND_PERSON
    if is_of_another:
        d.subject = d.value(who) or (d.players[-1] if d.players else "")
        playable(d.subject)
        d.said["did_it"] = not negated
    else:
        d.subject = ""
    return conditions.WasDone(not negated, able, is_of_another)


def _was_paid(d: Discourse, **parts: Any) -> Any:
    playable(type(d.last_effect).__name__ == "Pay")
    return _was_done(d, **parts)


def _had_none(d: Discourse, **parts: Any) -> Any:
    """ "Pierde 1 Recurso; si no tiene, …": there was none to lose or to discard."""
    last = inner(d.last_effect)
    is_of_one = (isinstance(last, LoseRecursos) and last.amount == 1) or (
        isinstance(last, Discard) and last.cards.count == 1
    )
    playable(is_of_one and not within(d.last_effect, May))
    return _was_done(d, negated=True, able=True, **parts)


def _guessed(d: Discourse, negated: bool = False) -> Any:
    """ "Si aciertas": what was named is what was then shown."""
    playable(d.said.get("named") and d.viewed and d.viewed.which == "top" and d.viewed.count == 1)
    with d.where(subject=d.subject):
        return _card_is(d, Noun("subject", is_plural=False), call(asked.IsNamed), negated)


def _holds_what_was_named(d: Discourse, who: Any = None, negated: bool = False) -> Any:
    playable(d.said.get("named") == "nombre" and d.viewed and d.viewed.places[0].zone == "mano")
    d.subject = d.value(who) or d.subject
    named = Noun("each", ("carta",), (call(asked.IsNamed),), (Spot("viewed"),), gender="f", is_plural=False)
    return _count_is(d, (_AT_LEAST_ONE, named), negated)


def _only_when(d: Discourse, ignicion: str, whens: tuple[Any, ...], _: Any = None) -> None:
    """Makes an ignición fire only if its card came there in this way."""
    playable(d.said.get("events") == (ignicion,) and not d.last_effect and not d.depth)
    d.said |= {"header": "pasivo", "events": (), "when": d.value(whens)}


def _of_this(what: str, **how: Any) -> Call:
    return call(When, what=what, cards=Noun("this"), **how)


def _with_form(function: Any) -> Any:
    return lambda **parts: call(function, **parts)


rule("condition", f"[{{who:player}}] {_NOT} @do.ever -lo", _with_form(_was_done))
rule("condition", f"[{{who:player}}] {_NOT} @can.ever !able [@do.inf -lo]", _with_form(_was_done))
rule("condition", "[{who:player}] no @have.ever [ningun~]", lambda **parts: call(_had_none, **parts))
rule("condition", f"{_NOT} (@succeed.ever. [-le] | @have_done.now. @succeed.part)", calling(_guessed))
rule("condition", "fallas | fallaste", calling(_guessed, negated=True))
rule(
    "condition",
    f"[{{who:other_player}}] {_NOT} @have.now. (-la | ($that carta | la carta @name.part | [alguna | un] copia [de ella])) (en su mano | ahi | alli)",
    calling(_holds_what_was_named),
)
rule(
    "condition",
    f"($that carta | la carta @name.part) {_NOT} @be_at.now. (en su mano | ahi | alli | entre ellas)",
    calling(_holds_what_was_named),
)
rule("condition", f"[{{who:player}}] {_NOT} @pay.ever [-la]", _with_form(_was_paid))

_THIS_WAS = "[$this (carta | entidad)] (@be.past. | @have_done.now. sido)"
_BURIED = "(@bury.part | @put.part [ahi | alli | a la $sepultura])"
values(
    "buried_how",
    {
        _of_this("buried", from_tablero=True): f"{_BURIED} (desde | de) (el | tu) $tablero",
        _of_this("buried", from_mazo=True): f"{_BURIED} (desde | de) (el | tu) $mazo",
    },
)
values(
    "buried_how",
    {_of_this("discarded"): f"@discard.part [(de | desde) (tu | la) mano] | {_BURIED} (de | desde) (tu | la) mano"},
)
rule("buried_how", "@bury.part {by_ability}", lambda by_ability: _of_this("buried", by_ability=by_ability))
listed("all_buried_how", "buried_how", "o")
values("came_from", {_of_this("buried", from_tablero=True): "$tablero", _of_this("buried", from_mazo=True): "$mazo"})
rule(
    "condition",
    "[$this (carta | entidad)] (@enter.past. | @have_done.now. @enter.part) (a la $sepultura | ahi | alli) desde (el | tu) {when:came_from}",
    lambda when: call(_only_when, ignicion="sepultarse", whens=(when,)),
)
rule("condition", f"{_THIS_WAS} {{whens:all_buried_how}}", calling(_only_when, ignicion="sepultarse"))
values(
    "condition",
    {
        call(
            _only_when, ignicion="sepultarse", whens=(_of_this("buried", from_tablero=True),)
        ): "@be_at.past. en el $tablero"
    },
)
rule(
    "condition",
    f"{_THIS_WAS} colocad~ {{by_ability}}",
    lambda by_ability: call(_only_when, ignicion="colocarse", whens=(_of_this("placed", by_ability=by_ability),)),
)
rule(
    "condition",
    "[$this (carta | entidad)] @die.past. {by_ability}",
    lambda by_ability: call(_only_when, ignicion="morir", whens=(_of_this("dies", by_ability=by_ability),)),
)


# What has happened this turn.


def _so_far(d: Discourse, what: Any, many: Any, negated: bool = False, who: Any = None) -> Any:
    sensible(len(many) == 2)
    (comparison, number), noun = many
    cards = class_of(d, held(noun, who) if who else noun)
    compares = conditions.Compares(CardsThisTurn(what, cards), comparison, d.value(number))
    return _denied(compares) if negated else compares


def _was_damaged(d: Discourse, who: Any, negated: bool = False) -> Any:
    compares = conditions.Compares(DamageThisTurn(d.value(who)), ">=", 1)
    return _denied(compares) if negated else compares


_DIED = "(@die.past. | @have_done.now. @die.part)"
rule(
    "condition",
    f"< $this_turn & [ya] {_NOT} ({{many:so_many}} [ya] {_DIED} | {_DIED} {{many:so_many}}) >",
    calling(_so_far, what="dies"),
)
for _what, _verb in (("bajada", "bajar"), ("played", "play")):
    rule(
        "condition",
        f"< $this_turn & {_WHO} (@{_verb}.past | @have_done.now @{_verb}.part) {{many:so_many}} >",
        lambda form, who=None, what=_what, **parts: call(_so_far, what=what, who=holder(form, who), **parts),
    )
rule(
    "condition",
    f"< $this_turn & {_WHO} (@suffer.past | @have_done.now @suffer.part) $damage >",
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

listed("all_conditions", "condition", "y [si | $also]")
listed("any_conditions", "condition", "o [si]")
rule("conditions", "{it:all_conditions}", lambda it: _all_of([*it]))
rule("conditions", "{conditions:several_any_conditions}", calling(conditions.AnyOf))

for _how in ("destroy", "bury", "kill", "discard", "revive"):
    rule(
        "condition",
        f"@{_how}.past (un | algun~) {{filter:being}} [$this_way]",
        lambda form, filter, how=_how: call(_one_was, filter=filter, how=how, form=form),
    )
    rule(
        "condition",
        f"{_NOT} @{_how}.past (un | algun~ | ningun~) [carta] [$this_way]",
        lambda form, negated=False, how=_how: call(_any_was, negated=negated, how=how),
    )


def _one_was(d: Discourse, filter: Any, how: str, form: Forms) -> Any:
    """ "Si destruiste una tuya"."""
    playable(bool(form & SECOND_PERSON) == (d.last_doer == "you"))
    affected(d, how=how)
    return _card_is(d, Noun("that", ("carta",), is_plural=False), filter, is_past=True)


def _any_was(d: Discourse, how: str, negated: bool) -> Any:
    return conditions.Compares(affected(d, how=how), *(("=", 0) if negated else (">=", 1)))  # type: ignore[arg-type]


def _has_none_like_it(d: Discourse, who: Any, negated: bool = False, controls: bool = False) -> Any:
    playable(last := d.said.get("counted"))
    kind = last._replace(filters=tuple(each for each in last.filters if each.function is not asked.Whose))
    playable(not kind.spots)
    return _has(d, (_AT_LEAST_ONE, kind), who, negated, controls)


def _has_so_many(d: Discourse, bound: Any, cards: Noun = Noun("subject", is_plural=False), kind: str = "") -> Any:
    """ "Si tiene 3", of the counters that were just put."""
    playable(kind or isinstance(inner(d.last_effect), PutCounters))
    return _has_counters(d, cards, bound, kind or inner(d.last_effect).kind)  # type: ignore[union-attr]


rule(
    "condition",
    f"{_WHO} (@control.now !controls | @have.now) (ningun~ | algun~)",
    lambda form, who=None, **parts: call(_has_none_like_it, who=holder(form, who), **parts),
)
rule(
    "condition",
    "[{subject}] (@have.now | @enter.now a [tener | reunir | acumular] | @gather.now) {bound}",
    _of_a_card(_has_so_many),
)
rule("so_many_counters", "{bound} [{kind:counters}]", calling(_has_so_many))


def _of_so_many_kinds(d: Discourse, cards: Noun, what: Any, bound: Any) -> Any:
    return conditions.Compares(HowManyDifferent(class_of(d, cards), what), bound[0] or ">=", d.value(bound[1]))


rule(
    "condition",
    "[{who:player}] @control.now {it:kinds} de {bound} {what:kinds_of} (distint~ | diferente+)",
    lambda form, it, who=None, **parts: call(_of_so_many_kinds, cards=held(it, holder(form, who)), **parts),
)
rule(
    "condition",
    f"{_IT} (@kill.past | @have_done.now @kill.part) [a] (un | alguna | ninguna) (entidad | carta) $this_turn",
    _of_a_card(_card_is, filter=call(ThisTurn, what="killed")),
)


def _was(d: Discourse, cards: Noun, how: Any, negated: bool = False) -> Any:
    playable(about(d, cards).which == "this" and not d.last_effect)
    condition = conditions.CardIs(Cards("this"), Was(how))
    return opposite(condition) if negated else condition


rule("condition", f"{_IT} @be_at.past unid~", _of_a_card(_was, how="joined"))
rule(
    "condition",
    f"{_IT} @be_at.past (en el $tablero como | en posicion de | como) cadaver",
    _of_a_card(_was, how="cadaver"),
)
