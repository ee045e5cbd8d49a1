"""What a card cannot do, or have done to it."""

from dataclasses import replace
from typing import Any, Final

from engine.model.terms import AREAS
from engine.script.effects.flow import If
from engine.script.effects.standing import Switch
from engine.script.lasting import Keyword
from engine.script.phrases import conditions
from engine.script.phrases.filters import HasStatus, InArea, IsA, IsEither, IsNot
from engine.script.phrases.selectors import Cards
from engine.script.restrictions import Cause, Forbid, Prevent
from schemas.cards.prose.grammar.changes.granting import change, grant
from schemas.cards.prose.grammar.clauses import predicate, statement
from schemas.cards.prose.grammar.rules.causes import as_a_class
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import ONE_UNSAID, THIS, Clause, Noun, call, playable, sensible
from schemas.cards.prose.meaning.phrases.filters import is_not, one_of, status
from schemas.cards.prose.meaning.phrases.nouns import class_of
from schemas.cards.prose.meaning.phrases.objects import is_a_class
from schemas.cards.prose.words.patterns import listed, rule, values

_NO_ATTACK: Final = call(Keyword, keyword="no_agresion")

TO_ATTACK = "(@attack.inf. | declarar [un] $agresion)"
values("ban", {(_NO_ATTACK,): f"[volver a] {TO_ATTACK}"})
values(
    "ban",
    {
        (call(Forbid, deed="attack_player"),): (
            f"{TO_ATTACK} (< [$directly] & a ($opponent | el $vida [de $opponent | $enemy] | tu $vida) > | $directly)"
        )
    },
)
rule("ban", f"{TO_ATTACK} a {{cards:some_class}}", lambda cards: (call(Forbid, deed="attack", cards=cards),))
_BANS: Final = {
    "switch": "[volver a] @switch.inf. [-se] de area | ser @switch.part de area",
    "activate": "@activate.inf. [sus] habilidades | @activate.inf. su habilidad",
    "guard": "@guard.inf. [(tu | su | la) $vida [de su controlador]]",
    "bajada": "ser @bajar.part | @bajar.inf. -se",
    "play": "ser @play.part | @play.inf. -se",
}
for _deed, _words in _BANS.items():
    values("ban", {(call(Forbid, deed=_deed),): _words})
values("ban", {(call(Forbid, deed="host", cards=Noun("each", ("maldicion",))),): "ser (maldit~ | maldecid~)"})
values("ban", {(call(Forbid, deed="host", cards=Noun("each", ("maldicion",))),): "maldit~"})


def only_from(d: Discourse, area: Any) -> Forbid:
    """A card that cannot go to an Área can change only while it is there."""
    # A card that has just been moved out of that Área simply stays.
    if isinstance(d.last_effect, Switch) and d.last_effect.area not in (None, area) and d.mentions[-1].which == "it":
        return Forbid("switch")
    playable(d.mentions[-1].which in ("this", "host"))
    stays = Cards("this" if d.mentions[-1].which == "this" else "host")
    return Forbid("switch", only_if=conditions.CardIs(stays, InArea(area)))


rule(
    "ban",
    "(@switch.inf. [-se] | ser @switch.part | volver | regresar) a [el] {area}",
    lambda area: (call(only_from, area=area),),
)
values(
    "ban",
    {
        (
            call(Forbid, deed="attacked"),
            call(Forbid, deed="chosen", cause=call(Cause, how="ability", whose="opponent")),
        ): (
            "ser [@choose.part como] objetivo de ($agresion (ni | o) [de] habilidades"
            " | habilidades (ni | o) [de] $agresion) ($enemy | de $opponent)"
        )
    },
)
rule("ban", "[ser] @switch.part [de area] por {cause}", lambda cause: (call(Forbid, deed="switch", cause=cause),))
rule(
    "ban",
    "(llevar | portar | ser portador de) {cards:plural_class} [unid~]",
    lambda cards: (call(Forbid, deed="host", cards=cards),),
)
rule(
    "ban",
    "[ser] (@attack.part | [el] objetivo de [un] $agresion"
    " | elegid~ como objetivo de [un] $agresion) [(por | de) {cards:some_class}]",
    lambda **parts: (call(Forbid, deed="attacked", **parts),),
)
rule("ban", "@suffer.inf. $damage [(de | por) {cause:any_cause}]", lambda **parts: (call(Prevent, **parts),))
values(
    "undergone",
    {
        ("chosen",): "[ser] (@choose.part [como objetivo] | [el] (objetivo | blanco))",
        ("die",): "@die.inf. | [ser] (@destroy.part | @die.part)",
        ("buried",): "[ser] @bury.part",
        ("returned",): (
            "([ser] @give_back.part | volver | regresar) a (el | su | tu) mano (ni | o) a (el | su | tu) $mazo"
        ),
        ("infected",): "[ser] @infect.part | @infect.inf. -se | quedar @infect.part",
        ("revived",): "@revive.inf. | [ser] @revive.part",
        ("taken",): "cambiar de (control | controlador)",
        ("lose",): "perder su+ habilidad+",
        ("affected",): "[ser] @affect.part",
        ("healed",): "[ser] @heal.part | @heal.inf. -se",
        ("leave",): "(@exit.inf. de | @leave.inf.) (el | tu) ($tablero | juego)",
    },
)
listed("all_undergone", "undergone", "ni | o")
rule(
    "ban",
    "{it:all_undergone} [(por | de | en | mediante) {cause:any_cause}]",
    lambda it, cause=None: tuple(call(Forbid, deed=each, cause=cause) for [each] in it),
)
listed("bans", "ban", "ni | o")


def _banned(d: Discourse, cards: Noun, bans: Any, lasts: Any = None) -> Any:
    changes = tuple(each for ban in bans for each in ban)
    if cards.which in ("each", "none") and [each.function for each in changes] == [only_from]:
        # Of many cards, it is those in the other Área that cannot change.
        other = next(each for each in AREAS if each != dict(changes[0].parts)["area"])
        cards = cards._replace(filters=(call(InArea, area=other), *cards.filters))
        changes = (call(Forbid, deed="switch"),)
    # In "ni sepultada ni infectada por habilidades", the cause is of both.
    causes = {each.part("cause") for each in changes if "cause" in dict(each.parts)}
    sensible(len(causes) < 2 or None not in causes or changes[-1].part("cause") is None)
    # A joined card can be buried, returned or chosen just as its host can.
    is_of_either = all(each.part("deed") in ("buried", "returned", "chosen", "affected", "leave") for each in changes)
    if is_of_either and d.is_joined and cards.which == "subject" and not d.mentions:
        cards = d.either(THIS, cards)
    return grant(d, cards._replace(which="each") if cards.which == "none" else cards, changes, lasts)


predicate("[ya] no @can.now [{lasts}] {bans}", _banned)
_AS_IT_ARRIVES = "[en] el [mismo] turno (en [el] que | que) (@be.ever. colocad~ | @enter.ever. [$in_play])"


def _while_new(d: Discourse, cards: Noun, bans: Any) -> Any:
    playable(d.is_static)
    if cards.which == "each":
        return _banned(d, cards._replace(filters=(status("placed"), *cards.filters)), bans)
    given = _banned(d, cards, bans)
    return If(conditions.CardIs(replace(given.cards), HasStatus("placed")), (given,))


predicate(f"no @can.now {{bans}} {_AS_IT_ARRIVES}", _while_new)


def _all_but(d: Discourse, cards: Noun, bans: Any, but: Any) -> Any:
    may_be_of_a_ban = any("cards" in dict(each.parts) or each.part("cause") for ban in bans for each in ban)
    sensible(cards.which == "each" and not may_be_of_a_ban)
    return _banned(d, cards._replace(filters=(*cards.filters, is_not(one_of(but)))), bans)


predicate("no @can.now {bans} [,] $except [a] [el] {but:beings}", _all_but)


def _of_none(form: Any, cards: Noun, bans: Any) -> Clause:
    sensible(cards.which == "none")
    return Clause("card", form, call(_banned, cards=cards, bans=bans))


rule("clause", "{cards} @can.now {bans}", _of_none)
change(
    "no @guard.now [(tu | su | la) $vida [de su controlador]] [(frente a | de | contra | ante) {cards:plural_class}]",
    Forbid,
    deed="guard",
)
change("(no @be.now @affect.part por | @be.now inmune+ a | no @affect.now -le) {cause}", Forbid, deed="affected")


def _unaffected(d: Discourse, cause: Any, cards: Noun) -> Any:
    return grant(d, cards, (call(Forbid, deed="affected", cause=cause),))


def _no_joining(d: Discourse, joined: Noun, cards: Noun = ONE_UNSAID) -> Any:
    return grant(d, cards, (call(Forbid, deed="host", cards=joined),))


def _not_by_these(d: Discourse, attackers: Noun, cards: Noun) -> Any:
    return grant(d, cards._replace(which="subject"), (call(Forbid, deed="attacked", cards=attackers),))


def _only_by(d: Discourse, cards: Noun, others: Noun, deed: str) -> Any:
    """As in "Solo puede ser agredida por Brujos": by no other."""
    wanted = class_of(d, others._replace(is_other=False))
    if deed == "attacked" and len(wanted.filters) == 1 and isinstance(wanted.filters[0], IsEither):
        none_of = tuple(map(IsNot, wanted.filters[0].filters))
        return grant(d, cards, (call(Forbid, deed=deed, cards=Cards("each", filters=none_of)),))
    tests = [*wanted.filters, *([] if wanted.nouns in (("entidad",), ("carta",)) else [IsA(wanted.nouns)])]
    is_one_test = wanted.nouns == ("carta",) or (not wanted.filters and wanted.nouns != ("entidad",))
    playable(len(tests) == 1 and not wanted.places and (deed == "attacked" or is_one_test))
    forbidden = [call(Forbid, deed=deed, cards=Cards("each", filters=(IsNot(tests[0]),)))]
    return grant(d, cards, (*forbidden, *([call(Forbid, deed="attack_player")] if deed == "attack" else [])))


statement("{cause} no @affect.now. (a {cards} | {cards:it} | {cards:to_it})", _unaffected)
statement("no @can.now. @join.inf. -se [-le] {joined:plural_class} [a {cards}]", _no_joining)
statement("{attackers:plural_class} no @can.now. @attack.inf. {cards:it}", _not_by_these)


def _not_these(d: Discourse, cards: Noun, others: Noun) -> Any:
    sensible(cards.which != "subject")
    ban = call(Forbid, deed="attack", cards=as_a_class(others) if is_a_class(others) else others)
    return _banned(d, cards, ((ban,),))


predicate("no @can.now @choose.inf. {others:object} (para | como objetivo de) sus $agresion", _not_these)
predicate("$only @can.now ser @attack.part por {others:plural_class}", _only_by, deed="attacked")
predicate("$only @can.now @attack.inf. a {others:plural_class}", _only_by, deed="attack")


def _only_if(d: Discourse, cards: Noun, bans: Any, condition: Any) -> Any:
    given = _banned(d, cards, bans)
    d.clause += 1
    only_if = d.value(condition)
    changes = [Forbid("attack") if isinstance(each, Keyword) else each for each in given.changes]
    playable(all(isinstance(each, Forbid) for each in changes))
    return replace(given, changes=tuple(replace(each, only_if=only_if) for each in changes))


ON_A_CONDITION = "(si | mientras | cuando) {condition:conditions}"
predicate(f"($only @can.now {{bans}} | @can.now {{bans}} $only) {ON_A_CONDITION}", _only_if)
rule(
    "ban",
    "[ser] (@bury.part !buried | @choose.part [como objetivo] | objetivo"
    " | @affect.part !affected) (por | de) {cause:by_their_cards}",
    lambda cause, buried=False, affected=False: (
        call(Forbid, deed="buried" if buried else "affected" if affected else "chosen", cause=cause),
    ),
)
