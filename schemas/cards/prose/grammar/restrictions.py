"""What cards and players may not do, may do or must do, what protects them, and what things cost."""

from dataclasses import replace
from typing import Any, Final

from engine.model.terms import AREAS
from engine.script.effects.flow import If
from engine.script.effects.granting import Grant, Lasts
from engine.script.effects.standing import Switch
from engine.script.lasting import Keyword
from engine.script.phrases import amounts, conditions
from engine.script.phrases.filters import HasStatus, InArea, IsEither, IsNot, Whose
from engine.script.phrases.selectors import Cards
from engine.script.phrases.tally import CardsThisTurn
from engine.script.restrictions import (
    Cause,
    CostChange,
    EntersWith,
    Forbid,
    Free,
    JoinsOnly,
    MustAttack,
    NeedsRecipiente,
    Permit,
    PlacedOnly,
    Prevent,
    Strikes,
)
from engine.script.spaces import TakesSpaces
from schemas.cards.prose.grammar.cards import is_not, one_of, status, whose
from schemas.cards.prose.grammar.changes import change, flat, grant
from schemas.cards.prose.grammar.clauses import THIS, deed, own_play, predicate, statement
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.nouns import class_of, owner_of
from schemas.cards.prose.meaning.objects import is_a_class
from schemas.cards.prose.meaning.parts import Call, Clause, Noun, call, calling, playable, sensible
from schemas.cards.prose.words.conjugation import SECOND_PERSON
from schemas.cards.prose.words.patterns import listed, rule, values

_ANY_CARD: Final = Noun("each", ("carta",))
_NO_ATTACK: Final = call(Keyword, keyword="no_agresion")

# What a protection is against.

values("of_whom", {"you": "$yours", "opponent": "$enemy | de $opponent | que @control.now. $opponent"})
values("whose_cause", {"you": "tus"})
rule(
    "cause",
    "[el | un | {whose:whose_cause}] ($ability [de cartas] | habilidad+ (o | ni | y) [por | de | a] [el] milagros | milagros (o | ni | y) [por | de | a] [el] habilidades) [{whose:of_whom}]",
    calling(Cause, how="ability"),
)
rule("cause", "[el] $ability de {cards:plural_class}", calling(Cause, how="ability"))
rule(
    "cause",
    "[el $ability de] [el | un | {whose:whose_cause}] milagro+ [{whose:of_whom}]",
    calling(Cause, how="milagro"),
)
values("cause", {call(Cause, how="ability", whose="opponent"): "$opponent"})
values("by_their_cards", {call(Cause, how="ability", whose="opponent"): "[las] cartas ($enemy | de $opponent)"})
rule(
    "ban",
    "[ser] (@bury.part !buried | @choose.part [como objetivo] | objetivo | @affect.part !affected) (por | de) {cause:by_their_cards}",
    lambda cause, buried=False, affected=False: (
        call(Forbid, deed="buried" if buried else "affected" if affected else "chosen", cause=cause),
    ),
)
rule(
    "cause",
    "[el] [$ability de [el]] maldiciones [{whose:of_whom}]",
    calling(Cause, how="ability", cards=Noun("each", ("maldicion",))),
)
rule(
    "cause",
    "[el] (milagros (o | ni | y) [por | de | a] [el] maldiciones | maldiciones (o | ni | y) [por | de | a] [el] milagros) [{whose:of_whom}]",
    calling(Cause, how="ability", cards=Noun("each", ("milagro", "maldicion"))),
)
rule("any_cause", "{it:cause}")
rule(
    "any_cause",
    "[el | un] ($agresion | combate | batalla) [(de | por | contra | con) {cards:plural_class}]",
    calling(Cause, how="agresion"),
)


def _as_a_class(it: Noun) -> Noun:
    sensible(it.which in ("bare", "each", "none") or (it.which == "chosen" and it.count == 1 and not it.up_to))
    sensible(it.nouns)
    return it._replace(which="each")


rule("plural_class", "{it:cards}", _as_a_class)
rule("some_class", "{it:plural_class}")
rule("some_class", "{it:pointer}")

# What a card cannot do, or have done to it.

_ATTACK = "(@attack.inf. | declarar [un] $agresion)"
values("ban", {(_NO_ATTACK,): f"[volver a] {_ATTACK}"})
values(
    "ban",
    {
        (
            call(Forbid, deed="attack_player"),
        ): f"{_ATTACK} (< [$directly] & a ($opponent | el $vida [de $opponent | $enemy] | tu $vida) > | $directly)"
    },
)
rule("ban", f"{_ATTACK} a {{cards:some_class}}", lambda cards: (call(Forbid, deed="attack", cards=cards),))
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
rule(
    "ban",
    "(@switch.inf. [-se] | ser @switch.part | volver | regresar) a [el] {area}",
    lambda area: (call(_only_from, area=area),),
)


def _only_from(d: Discourse, area: Any) -> Forbid:
    """A card that cannot go to an Área can change only while it is there."""
    # A card that has just been moved out of that Área simply stays.
    if isinstance(d.last_effect, Switch) and d.last_effect.area not in (None, area) and d.mentions[-1].which == "it":
        return Forbid("switch")
    playable(d.mentions[-1].which in ("this", "host"))
    return Forbid("switch", only_if=conditions.CardIs(Cards(d.mentions[-1].which), InArea(area)))  # type: ignore[arg-type]


values(
    "ban",
    {
        (
            call(Forbid, deed="attacked"),
            call(Forbid, deed="chosen", cause=call(Cause, how="ability", whose="opponent")),
        ): "ser [@choose.part como] objetivo de ($agresion (ni | o) [de] habilidades | habilidades (ni | o) [de] $agresion) ($enemy | de $opponent)"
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
    "[ser] (@attack.part | [el] objetivo de [un] $agresion | elegid~ como objetivo de [un] $agresion) [(por | de) {cards:some_class}]",
    lambda **parts: (call(Forbid, deed="attacked", **parts),),
)
rule("ban", "@suffer.inf. $damage [(de | por) {cause:any_cause}]", lambda **parts: (call(Prevent, **parts),))
values(
    "undergone",
    {
        ("chosen",): "[ser] (@choose.part [como objetivo] | [el] (objetivo | blanco))",
        ("die",): "@die.inf. | [ser] (@destroy.part | @die.part)",
        ("buried",): "[ser] @bury.part",
        (
            "returned",
        ): "([ser] @give_back.part | volver | regresar) a (el | su | tu) mano (ni | o) a (el | su | tu) $mazo",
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
    if cards.which in ("each", "none") and [each.function for each in changes] == [_only_from]:
        # Of many cards, it is those in the other Área that cannot change.
        other = next(each for each in AREAS if each != dict(changes[0].parts)["area"])
        cards = cards._replace(filters=(call(InArea, area=other), *cards.filters))
        changes = (call(Forbid, deed="switch"),)
    # In "ni sepultada ni infectada por habilidades", the cause is of both.
    causes = {dict(each.parts).get("cause") for each in changes if "cause" in dict(each.parts)}
    sensible(len(causes) < 2 or None not in causes or dict(changes[-1].parts).get("cause") is None)
    # A joined card can be buried, returned or chosen just as its host can.
    is_of_either = all(
        dict(each.parts).get("deed") in ("buried", "returned", "chosen", "affected", "leave") for each in changes
    )
    if is_of_either and d.is_joined and cards.which == "subject" and not d.mentions:
        cards = d.either(THIS, cards)
    return grant(d, cards._replace(which="each") if cards.which == "none" else cards, changes, lasts)


predicate("[ya] no @can.now [{lasts}] {bans}", _banned)
_AS_IT_ARRIVES = "[en] el [mismo] turno (en [el] que | que) (@be.ever. colocad~ | @enter.ever. [$in_play])"
predicate(f"no @can.now {{bans}} {_AS_IT_ARRIVES}", lambda d, cards, bans: _while_new(d, cards, bans))


def _while_new(d: Discourse, cards: Noun, bans: Any) -> Any:
    playable(d.is_static)
    if cards.which == "each":
        return _banned(d, cards._replace(filters=(status("placed"), *cards.filters)), bans)
    given = _banned(d, cards, bans)
    return If(conditions.CardIs(replace(given.cards), HasStatus("placed")), (given,))


predicate(
    "no @can.now {bans} [,] $except [a] [el] {but:beings}", lambda d, cards, bans, but: _all_but(d, cards, bans, but)
)


def _all_but(d: Discourse, cards: Noun, bans: Any, but: Any) -> Any:
    sensible(
        cards.which == "each"
        and not any("cards" in dict(each.parts) or dict(each.parts).get("cause") for ban in bans for each in ban)
    )
    return _banned(d, cards._replace(filters=(*cards.filters, is_not(one_of(but)))), bans)


statement(
    "{who:vida} (no @suffer.now. $damage | no @can.now. (@suffer.inf. $damage | ser @harm.part)) [(de | por) {cause:any_cause}]",
    lambda d, who, cause=None: ruling(d, (call(Prevent, cause=cause),), who),
)
rule("clause", "{cards} @can.now {bans}", lambda form, cards, bans: _of_none(form, cards, bans))
change(
    "no @guard.now [(tu | su | la) $vida [de su controlador]] [(frente a | de | contra | ante) {cards:plural_class}]",
    Forbid,
    deed="guard",
)
change("(no @be.now @affect.part por | @be.now inmune+ a | no @affect.now -le) {cause}", Forbid, deed="affected")


def _of_none(form: Any, cards: Noun, bans: Any) -> Clause:
    sensible(cards.which == "none")
    return Clause("card", form, call(_banned, cards=cards, bans=bans))


def _unaffected(d: Discourse, cause: Any, cards: Noun) -> Any:
    return grant(d, cards, (call(Forbid, deed="affected", cause=cause),))


def _no_joining(d: Discourse, joined: Noun, cards: Noun = Noun("subject", is_plural=False)) -> Any:
    return grant(d, cards, (call(Forbid, deed="host", cards=joined),))


def _not_by_these(d: Discourse, attackers: Noun, cards: Noun) -> Any:
    return grant(d, cards._replace(which="subject"), (call(Forbid, deed="attacked", cards=attackers),))


def _only_by(d: Discourse, cards: Noun, others: Noun, deed: str) -> Any:
    """ "Solo puede ser agredida por Brujos": by no other."""
    wanted = class_of(d, others._replace(is_other=False))
    if deed == "attacked" and len(wanted.filters) == 1 and isinstance(wanted.filters[0], IsEither):
        none_of = tuple(map(IsNot, wanted.filters[0].filters))
        return grant(d, cards, (call(Forbid, deed=deed, cards=Cards("each", filters=none_of)),))
    tests = [*wanted.filters, *([] if wanted.nouns in (("entidad",), ("carta",)) else [_is_a(wanted)])]
    playable(
        len(tests) == 1
        and not wanted.places
        and (deed == "attacked" or wanted.nouns == ("carta",) or (not wanted.filters and wanted.nouns != ("entidad",)))
    )
    forbidden = [call(Forbid, deed=deed, cards=Cards("each", filters=(IsNot(tests[0]),)))]
    return grant(d, cards, (*forbidden, *([call(Forbid, deed="attack_player")] if deed == "attack" else [])))


def _is_a(cards: Cards) -> Any:
    from engine.script.phrases.filters import IsA

    return IsA(cards.nouns)


statement("{cause} no @affect.now. (a {cards} | {cards:it} | {cards:to_it})", _unaffected)
statement("no @can.now. @join.inf. -se [-le] {joined:plural_class} [a {cards}]", _no_joining)
own_play(
    "[$this (carta | herramienta | maldicion)] no @can.now. (@join.inf. -se | ser @join.part | @curse.inf.) a [un] {beings}",
    lambda d, beings: _joins_only(d, Noun("each", ("carta",), (is_not(one_of(beings)),))),
)
statement("{attackers:plural_class} no @can.now. @attack.inf. {cards:it}", _not_by_these)
predicate(
    "no @can.now @choose.inf. {others:object} (para | como objetivo de) sus $agresion",
    lambda d, cards, others: _not_these(d, cards, others),
)


def _not_these(d: Discourse, cards: Noun, others: Noun) -> Any:
    sensible(cards.which != "subject")
    return _banned(
        d, cards, ((call(Forbid, deed="attack", cards=_as_a_class(others) if is_a_class(others) else others),),)
    )


predicate("$only @can.now ser @attack.part por {others:plural_class}", _only_by, deed="attacked")
predicate("$only @can.now @attack.inf. a {others:plural_class}", _only_by, deed="attack")


def _only_if(d: Discourse, cards: Noun, bans: Any, condition: Any) -> Any:
    given = _banned(d, cards, bans)
    d.clause += 1
    only_if = d.value(condition)
    changes = [Forbid("attack") if isinstance(each, Keyword) else each for each in given.changes]
    playable(all(isinstance(each, Forbid) for each in changes))
    return replace(given, changes=tuple(replace(each, only_if=only_if) for each in changes))


_IF = "(si | mientras | cuando) {condition:conditions}"
predicate(f"($only @can.now {{bans}} | @can.now {{bans}} $only) {_IF}", _only_if)

# Its own way into play.

values(
    "own_play", {"bajada": "@bajar.inf.", "play": "@play.inf.", "activate": "@activate.inf.", "enter": "@place.inf."}
)
rule("itself", "[a] {it:pointer} | {it}", lambda it: _this(it))


def _this(it: Noun) -> Noun:
    sensible(it.which in ("this", "object") and not it.is_plural)
    return THIS


def _own_play(d: Discourse, deed: str, condition: Any = None, itself: Any = None) -> Any:
    # To "usar" or "activar" a card that has abilities of its own is to use one of those.
    sensible(deed != "activate" or d.kind in ("milagro", "maldicion"))
    deed = "play" if deed == "activate" else deed
    # With other sentences, a Milagro's is the condition of them all.
    sensible(not (d.kind == "milagro" and condition and d.said.get("is_own_play")))
    # Among other sentences, "no puedes jugarla" may be of some other card.
    playable(condition or not d.said.get("is_own_play") or not itself)
    playable(
        itself is None or d.mentions == [] or all(each.which == "this" or each.role == "counted" for each in d.mentions)
    )
    d.is_static = True
    return grant(d, THIS, (call(Forbid, deed=deed, only_if=condition),))


def _joins_only(d: Discourse, hosts: Noun) -> Any:
    return grant(d, THIS, (call(JoinsOnly, hosts=hosts),))


def _one_at_most(d: Discourse, it: Any = None) -> Any:
    """ "No puedes controlar más de un …" keeps a second one from entering."""
    same_name = Cards("each", is_other=True, filters=(_shares_its_name(),))
    return grant(
        d, THIS, (call(Forbid, deed="enter", only_if=conditions.Not(conditions.Controls("you", 1, same_name))),)
    )


def _shares_its_name() -> Any:
    from engine.script.phrases.filters import Shares

    return Shares("nombre", Cards("this"))


def _needs_to(deed: str, form: Any, all_of_many: Any, itself: Any, controls: bool = False) -> Clause:
    from schemas.cards.prose.grammar.conditions import _holding

    return Clause(
        "own_play",
        form,
        call(_own_play, deed=deed, condition=_holding(frozenset({"2"}), all_of_many, controls=controls)),
    )


own_play(
    f"$only (puedes | podes) {{deed:own_play}} {{itself}} {_IF} | (puedes | podes) {{deed:own_play}} {{itself}} $only {_IF}",
    _own_play,
)
own_play("no (puedes | podes) {deed:own_play} {itself}", _own_play)
own_play(f"@play.now. {{itself}} $only {_IF}", _own_play, deed="play")
own_play(f"@activate.now. {{itself}} $only {_IF}", _own_play, deed="activate")
rule(
    "clause",
    "para {deed:own_play} {itself} [,] (@must.now | @need.now) (controlar !controls | tener) {all_of_many}",
    _needs_to,
)
_JOINS = "(@join.inf. -se | ser @join.part | @join.inf. -la | @join.inf. $this (carta | herramienta | maldicion) | @curse.inf.)"
own_play(
    f"[$this (carta | herramienta | maldicion)] ($only @can.now. {_JOINS} | @can.now. {_JOINS} $only | $only @join.now. -se | @curse.now. $only | $only @curse.now. | @join.now. -la $only) [a] {{hosts:plural_class}}",
    _joins_only,
)
own_play(
    "($only @can.now. haber | no @can.now. haber mas de) un [copia de] {it:own_name} $in_play [a la vez | a el mismo tiempo]",
    lambda d, it: _one_in_play(d),
)


def _one_in_play(d: Discourse) -> Any:
    same_name = Cards("each", is_other=True, filters=(_shares_its_name(),))
    return grant(
        d, THIS, (call(Forbid, deed="enter", only_if=conditions.Compares(amounts.HowMany(same_name), "=", 0)),)
    )


own_play(
    "(@curse.now | @join.now -la) [a] {hosts:one_of_a_kind}",
    lambda d, hosts: sensible(d.kind == "maldicion" and not d.header) or _joins_only(d, hosts),
)
rule("one_of_a_kind", "{it:cards}", lambda it: sensible(it.which == "chosen") or _as_a_class(it))


def _of_itself(d: Discourse, rule: Any, **_: Any) -> Any:
    d.is_static = True
    return Grant((d.value(rule),), Cards("this"))


_ITSELF = "[{_:itself_said}]"
rule("itself_said", "{it:pointer}", _this)
own_play(
    f"{_ITSELF} no @occupy.now. [un] espacio [(en | de) (el | tu) $tablero]",
    _of_itself,
    rule=call(TakesSpaces, spaces=0),
)
own_play(
    f"{_ITSELF} @occupy.now. {{n}} espacios [(en | de) (el | tu) $tablero]",
    lambda d, n, _=None: _of_itself(d, call(TakesSpaces, spaces=n)),
)
own_play(
    f"{_ITSELF} @enter.now. [$in_play] con {{amount:n}} {{kind:counters}} [encima]",
    lambda d, _=None, **parts: _of_itself(d, call(EntersWith, **parts)),
)
own_play(
    f"{_ITSELF} ($only @can.now. (@place.inf. -se | ser colocad~) | @must.now. (@place.inf. -se | ser colocad~) [siempre]) en [el] {{area}}",
    lambda d, area, _=None: _of_itself(d, call(PlacedOnly, area=area)),
)
own_play(
    "$only (puedes | podes) @place.inf. {_:itself} en [el | tu] {area}",
    lambda d, area, _: _of_itself(d, call(PlacedOnly, area=area)),
)
own_play("(puedes | podes) (@play.inf. | @activate.inf.) {_:itself} sin pagar su costo", _of_itself, rule=call(Free))
_A_COPY = "(un | 1) ([copia de] {it:own_name} | copia de $this (carta | entidad | estructura))"
_AT_ONCE = "[a la vez | a el mismo tiempo]"
for _opening, _more in (("$only", ""), ("no", "mas de")):
    own_play(
        f"{_opening} (puedes | podes) (controlar {_more} {_A_COPY} | tener {_more} {_A_COPY} (en tu $tablero | $in_play)) {_AT_ONCE}",
        _one_at_most,
    )
own_play(
    "para (jugar | colocar) {itself} [,] @must.now. unir -le {cadaver:plural_class} como recipiente",
    lambda d, itself, cadaver: _needs_a_recipiente(d, cadaver),
)


def _needs_a_recipiente(d: Discourse, cadaver: Noun) -> Any:
    cards = class_of(d, cadaver)
    playable(
        cards.nouns == ("cadaver",)
        and not cards.is_other
        and all(isinstance(each, Whose) and each.who == "you" for each in cards.filters)
    )
    return grant(d, THIS, (call(NeedsRecipiente),))


# What a card may or must do.

_THE_PLAYER = "(a ($opponent | el $vida [de $opponent | $enemy] | su $vida))"
_GUARDS = "[las | sus] (cartas | entidades | defensores) [$enemy] [(en | de) [el | su] area (defensor | defensora) [$enemy | de $opponent]]"
_DESPITE = f"(aunque | aun (si | cuando) | incluso (si | cuando)) ([$opponent | este | =el] (@have.now. | @control.now.) | @have_done.now.) {_GUARDS} | (sin importar | ignorando [a]) ({_GUARDS} | (el | su) area defensor [$enemy | de $opponent])"
_EVEN = "(aunque | aun (si | cuando) | incluso (si | cuando))"
_PERMITS: Final = {
    "past_guards": f"{_ATTACK} < $directly & [{_THE_PLAYER}] > [[,] ({_DESPITE})] | {_ATTACK} {_THE_PLAYER} [,] ({_DESPITE})",
    "from_defensor": f"{_ATTACK} [$also | incluso] (desde | estando en | {_EVEN} @be_at.now. [-se] en | mientras @be_at.now. en) [el | tu] area (defensor | defensora)",
    "no_recipiente": f"{_ATTACK} (< $directly & [{_THE_PLAYER}] > | {_THE_PLAYER}) [,] ({_EVEN} no (@have.now. recipiente | @be_at.now. encarnad~) | [aun | incluso] sin (recipiente | estar encarnad~))",
    "first_turn": f"{_ATTACK} [incluso] (en | durante) (el | tu) primer turno [de el asalto]",
    "attack_again": f"{_ATTACK} ([hasta] (dos | 2) veces | un (vez (mas | adicional) | segunda vez) | de nuevo | nuevamente | otra vez) [$each_turn | (en | por | durante) cada fase de agresion | por fase de agresion] | volver a @attack.inf. | (declarar | realizar) (un $agresion (adicional | extra | mas) | un segunda $agresion | (dos | 2) $agresion) [$each_turn]",
    "guard": "@guard.inf. [tu $vida] [como si @be.ever. un entidad | como si fuera un entidad | {_EVEN} no @have.now. recipiente | [aun | incluso] sin recipiente]".replace(
        "{_EVEN}", _EVEN
    ),
    "switch_when_placed": "@switch.inf. [-se] de area [incluso] [en] el [mismo] turno (en [el] que | que) (@be.ever. (colocad~ | @bajar.part) | @enter.ever. [$in_play] | @bajar.ever. [-la])",
    "switch_after_attack": f"@switch.inf. [-se] de area ({_EVEN} [ya] @have_done.now. @attack.part $this_turn | [incluso] (despues | luego) de (@attack.inf. | haber @attack.part) | tras @attack.inf.)",
    "switch_again": "@switch.inf. [-se] de area (varias veces | cualquier (cantidad | numero) de veces | (todas las | cuantas) veces [que] @want.now.) [$each_turn]",
}
change(f"@can.now {_ATTACK} [hasta] {{n:several_times}} veces $each_turn", lambda d, n: Permit("attack_again", n - 1))
rule("several_times", "{n}", lambda n: n if not sensible(n > 2) else n)
for _permission, _words in _PERMITS.items():
    change(f"@can.now [$also] [{{lasts}}] ({_words})", Permit, permission=_permission)
_ATTACKED, _PLACED = (
    "[ya] (@have_done.now. @attack.part | @attack.past.)",
    "(@have_done.now. sido | @be.past. | @have_done.now.) (colocad~ | entrado)",
)
change(
    f"@can.now @switch.inf. [-se] de area {_EVEN} ({_ATTACKED} o {_PLACED} | {_PLACED} [$this_turn] o {_ATTACKED}) $this_turn",
    lambda d: (Permit("switch_when_placed"), Permit("switch_after_attack")),
)
change(f"@can.now @switch.inf. [-se] de area {_EVEN} {_PLACED} $this_turn", Permit, permission="switch_when_placed")
change(
    f"@can.now @switch.inf. [-se] de area {_EVEN} [ya] @have_done.now. @attack.part", lambda d: _without_a_duration(d)
)
change(f"@ignore.now [a] {_GUARDS} a el @attack.inf. [$directly] [{_THE_PLAYER}]", Permit, permission="past_guards")
statement(
    f"{_GUARDS} no @hinder.now. -le @attack.inf. < $directly & [{_THE_PLAYER}] >",
    grant,
    cards=Noun("subject", is_plural=False),
    changes=(call(Permit, permission="past_guards"),),
)
change("@attack.now ($each_turn | siempre) (si | siempre que) @can.now.", MustAttack)
change(
    f"(@must.now | @have.now que | @be_at.now obligad~ a) {_ATTACK} [$each_turn | en cada (un de tus fases | fase) de agresion | siempre]",
    MustAttack,
)


def _without_a_duration(d: Discourse) -> Permit:
    """A "este turno" after "aunque haya agredido" is part of that."""
    d.said["takes_no_turn"] = True
    return Permit("switch_after_attack")


# The damage of its agresiones.


def _strikes(d: Discourse, how: Any, amount: int = 0, cards: Noun | None = None, victim: Any = None) -> Strikes:
    sensible(cards is None or cards.filters or cards.nouns not in (("carta",),) or how != "past_defensor")
    sensible(victim != "you")
    # 12.2 has no word for a card's damage as a whole, and that of its abilities is seldom meant.
    return Strikes(how, amount, cards and class_of(d, cards), to_player=victim is not None)


_TO = "< [$by_agresion | a el @attack.inf.] & [a {cards:plural_class} | a {victim}] >"
change(f"@deal.now (el doble de $damage | $damage doble | doble $damage) {_TO}", _strikes, how="double")
change(
    f"@deal.now ({{amount:n}} $of $damage $extra | {{amount:n}} [punto+] $extra de $damage | + {{amount:n}} $of $damage) {_TO}",
    _strikes,
    how="more",
)
_IGNORES = "@ignore.now el $defensor [de ((las | la) (carta+ | entidad+) (que @attack.now. | a las que @attack.now. | agredid~) | {cards:plural_class} [a el que @attack.now.])]"
change(f"{_IGNORES} [a el @attack.inf. | cuando @attack.now.]", _strikes, how="past_defensor")
rule(
    "clause",
    f"(las $agresion de {{subject}} | sus $agresion) {_IGNORES}",
    lambda form, subject=Noun("subject", is_plural=False), **parts: Clause(
        "other", form, call(grant, cards=subject, changes=(call(_strikes, how="past_defensor", **parts),))
    ),
)
rule(
    "clause",
    f"cuando @attack.now. , {_IGNORES}",
    lambda form, **parts: Clause(
        "other",
        form,
        call(grant, cards=Noun("subject", is_plural=False), changes=(call(_strikes, how="past_defensor", **parts),)),
    ),
)

# Damage that is prevented.

_FROM = "[(de | por | en) {cause:any_cause} | (de | por) (esa | esta | dicha) $agresion !of_this_one | (de | por) {by_cards:plural_class}]"
rule(
    "shield",
    f"no @suffer.now [ningun] $damage {_FROM} | @be.now inmune+ a el $damage {_FROM}",
    lambda form, **parts: (form, call(_prevents, **parts)),
)
rule(
    "shield",
    f"@suffer.now {{amount:n}} [punto+] (menos de $damage | de $damage menos) {_FROM}",
    lambda form, **parts: (form, call(_prevents, limit="blow", **parts)),
)
rule("predicate", "{it:shield}", lambda it: Clause("card", it[0], call(grant, changes=(it[1],))))
rule("deed", "{it:shield}", lambda it: Clause("deed", it[0] - {"imp"}, call(ruling, changes=(it[1],))))


def _prevents(
    d: Discourse, cause: Any = None, by_cards: Noun | None = None, of_this_one: bool = False, **how: Any
) -> tuple[Prevent, ...]:
    """ "Daño de Entidades" is by their agresiones and by their abilities, which a script says apart."""
    if of_this_one:
        d.implied_lasts = Lasts("agresion")
        return (Prevent(cause=Cause("agresion"), **how),)
    if by_cards is None:
        return (Prevent(cause=d.value(cause), **how),)
    sensible("milagro" not in by_cards.nouns and "maldicion" not in by_cards.nouns)
    playable(how.get("limit") != "turn")
    return tuple(Prevent(cause=Cause(each, cards=class_of(d, by_cards)), **how) for each in ("agresion", "ability"))  # type: ignore[arg-type]


def ruling(d: Discourse, changes: tuple[Any, ...], who: Any = None, lasts: Any = None) -> Any:
    """Gives rules to a player, by default the one who does the clause."""
    player = d.value(who) or d.actor
    with d.where(own="any" if player in ("each", "any") else player):
        given = flat(tuple(map(d.value, changes)))
    return Grant(given, who="each" if player == "any" else player, lasts=d.value(lasts))


def _prevent(d: Discourse, shielded: Any, **how: Any) -> Any:
    rules = (call(_prevents, **how),)
    # With no duration it would be for ever, which a response cannot mean.
    d.claims.append(lambda effects: d.is_static or all(each.lasts for each in _grants(effects)))
    if shielded == "all":
        return [ruling(d, rules, "each"), grant(d, Noun("each", ("carta",), is_plural=True), rules)]
    return grant(d, shielded, rules) if isinstance(shielded, Noun) else ruling(d, rules, shielded)


def _grants(effects: Any) -> list[Grant]:
    from engine.model.nodes import within

    return [each for each in within(effects, Grant) if within(each, Prevent)]


rule("shielded", "{it:cards}")
rule("shielded", "{it:victim}")
rule("shielded", "{it:player}")
_WOULD_GET = "($would recibir | @suffer.now. | recibiria | recibirian)"
values(
    "that_is_dealt",
    {
        "you": "que ((fueras | vayas) a recibir | recibas | recibes | recibirias)",
        Noun("subject", is_plural=False): "que ((fuera | vaya) a recibir | reciba | recibe)",
    },
)
values(
    "that_is_dealt",
    {
        Noun(
            "object", is_plural=False
        ): "que (fuera | vaya) -se -le a @deal.inf. | que se le (fuera | vaya) a @deal.inf. | que @deal.now. -se -le"
    },
)
values(
    "that_is_dealt",
    {"all": "que (fuera | vaya) -se a @deal.inf. | que se (fuera | vaya) a @deal.inf. | que @deal.now. -se"},
)
rule(
    "that_is_dealt",
    "que (se (fuera | vaya) a @deal.inf. | (fuera | vaya) -se a @deal.inf. | @deal.now. -se) [-le] a {it:shielded}",
)
rule(
    "that_is_dealt",
    f"que < {{it:shielded}} & {_WOULD_GET} > | a {{it:shielded}} | que $would ser @deal.part a {{it:shielded}}",
)
_THE_DAMAGE = f"$damage < {_FROM} & {{shielded:that_is_dealt}} >"
deed(f"@prevent (todo [el] | el | cualquier) {_THE_DAMAGE}", _prevent)
deed(
    "@prevent (todo [el] | el) $damage que ({cause:any_cause} | {by_cards:plural_class}) ($would @deal.inf. | @deal.now.) [-le] a {shielded}",
    _prevent,
)
deed(f"@prevent el $first [{{amount:n}}] punto+ de {_THE_DAMAGE} $each_turn", _prevent, limit="turn", amount=1)
deed(
    f"@prevent el $next~ [{{amount:n}}] [punto+] de {_THE_DAMAGE}".replace("$next~", "(proxim~ | siguiente+ | $first)"),
    lambda d, **parts: _prevent_this_turn(d, **parts),
    amount=1,
)
deed(
    "@prevent (todo | {amount:n} [punto+] de !limit) (el | ese) $damage [de (esa | esta | dicha) $agresion] | @lower (el | ese) $damage [de (esa | esta | dicha) $agresion] a (0 | cero) | @prevent (el | ese) $damage [de (esa | esta | dicha) $agresion]",
    lambda d, limit=False, **parts: _prevent_that(d, **parts),
)
deed(f"@lower < (todo [el] | el | cualquier) {_THE_DAMAGE} & en {{amount:n}} [punto+] >", _prevent, limit="blow")
statement(
    f"(todo [el] | el | cualquier) {_THE_DAMAGE} @lower.now. -se en {{amount:n}} [punto+]", _prevent, limit="blow"
)


def _prevent_that(d: Discourse, amount: int = 0) -> Any:
    """ "Prevén ese daño", of the agresión that is answered, or of a replacement."""
    if [each.what for each in d.events] == ["damaged"] and not d.events[0].cards and not d.events[0].who and not amount:
        d.is_replaced = True
        return []
    playable(len(d.events) == 1 and d.header in ("respuesta", "inmediato"))
    [when] = d.events
    is_of_a_player = when.is_of_player or when.victim == "you"
    playable(when.what == "attacked" or (when.what == "attacks" and is_of_a_player))
    shielded: Any = "you" if is_of_a_player else Noun("target", is_plural=False)
    return _prevent(d, shielded, of_this_one=True, **{"limit": "blow", "amount": amount} if amount else {})


def _prevent_this_turn(d: Discourse, **parts: Any) -> Any:
    # For several cards, so many points may be in all.
    playable(not d.is_static and parts["shielded"] != "all" and not getattr(parts["shielded"], "is_plural", False))
    d.claims.append(
        lambda effects: all(each.lasts and each.lasts.kind in ("turn", "agresion") for each in _grants(effects))
    )
    return _prevent(d, limit="turn", **parts)


# What a player cannot do, or may.


def _player_ban(deed: str) -> Any:
    return lambda cards=None: call(Forbid, deed=deed, cards=cards)


rule("player_ban", f"{_ATTACK} [con {{cards:plural_class}}]", _player_ban("attack"))
rule("player_ban", "@switch.inf. < de area & [[a] {cards:plural_class}] >", _player_ban("switch"))
rule("player_ban", "@bajar.inf. [mas] {cards:plural_class}", _player_ban("bajada"))
values("player_ban", {call(Forbid, deed="bajada", cards=_ANY_CARD): "(hacer | realizar | usar) [su | tu | la] bajada+"})
rule("player_ban", "@play.inf. [mas] {cards:plural_class}", _player_ban("play"))
values("player_ban", {call(Forbid, deed="play", cards=Noun("each", ("milagro",))): "@activate.inf. [mas] milagros"})
rule("player_ban", "@activate.inf. [el | sus] habilidades [de {cards:plural_class}]", _player_ban("activate"))
rule("player_ban", "@place.inf. {cards:plural_class} [$in_play]", _player_ban("enter"))
values(
    "player_ban",
    {
        call(Forbid, deed="respond"): "@respond.inf. | @activate.inf. (respuestas | habilidades [de] respuesta)",
        call(Forbid, deed="draw"): "@draw.inf. [cartas]",
        call(
            Forbid, deed="turn_draw"
        ): "@draw.inf. [cartas] (a | en | durante) (el | su | tu) inicio [de (el | su | tu) turno]",
        call(Forbid, deed="gain_vida"): "@regain.inf. [ni @regain.inf.] [puntos de] $vida",
        call(Forbid, deed="search"): "@search.inf. [cartas] [en (su+ | tu | el) $mazo]",
        call(Forbid, deed="attacked"): "ser @attack.part $directly",
    },
)
listed("player_bans", "player_ban", "ni | o")


def _may_not(form: Any, changes: Any, lasts: Any = None) -> Clause:
    return Clause("deed", form - {"imp"}, call(ruling, changes=changes, lasts=lasts))


def _may_not_touch(d: Discourse, cards: Noun, deed: str) -> Any:
    """ "Tu oponente no puede agredir a tus otras cartas" protects those cards."""
    playable(d.actor == "opponent")
    with d.where(actor="you", own="you", subject=""):
        noun = cards if not is_a_class(cards) and cards.which != "bare" else _as_a_class(cards)
        cause = call(Cause, how="ability", whose="opponent") if deed == "chosen" else None
        given = grant(d, noun, (call(Forbid, deed=deed, cause=cause),))
    # Only their opponent attacks one's own cards.
    playable(deed == "chosen" or given.cards.which in ("this", "host") or owner_of(given.cards) == "you")
    return given


def _so_many_agresiones(d: Discourse, most: int, who: Any = None, of_cards: bool = False) -> list[Any]:
    """ "Tu oponente solo puede declarar dos agresiones por turno": none, once there have been so many."""
    playable(d.is_static)
    player = d.value(who) or d.actor
    # Only the turn's player attacks, so all of a turn's agresiones are theirs.
    so_far = conditions.Compares(amounts.Agresiones(Cards("each")), ">=", most)
    if not of_cards:
        return [If(so_far, (ruling(d, (call(Forbid, deed="attack"),), player),))]
    # Those that have attacked may again, and one that attacks twice still counts once.
    playable(most == 1)
    fresh = Cards("each", nouns=("entidad",), filters=(IsNot(HasStatus("attacked")),))
    return [If(so_far, (ruling(d, (call(Forbid, deed="attack", cards=fresh),), player),))]


_SO_MANY = "(declarar | realizar | hacer) MORE {most:n} $agresion $each_turn | @attack.inf. MORE {most:n} (vez | veces) $each_turn"
_SO_MANY += " | @attack.inf. con MORE {most:n} entidad+ $each_turn !of_cards"
_MORE_THAN = _SO_MANY.replace("MORE", "mas de")
rule(
    "clause",
    f"[{{who:player}}] ($only @can.now ({_SO_MANY.replace('MORE', '')}) | no @can.now ({_MORE_THAN}))",
    lambda **parts: _at_most_so_many(**parts),
)
statement(f"$nobody @can.now. ({_MORE_THAN})", _so_many_agresiones, who="each")


def _at_most_so_many(form: Any, who: Any = None, **parts: Any) -> Clause:
    sensible(who or form & SECOND_PERSON)
    return Clause("other", form, call(_so_many_agresiones, who=who or "you", **parts))


values(
    "done_to_it",
    {
        "taken": "@seize.inf. el control de",
        "buried": "@bury.inf.",
        "die": "@kill.inf. | @destroy.inf.",
        "infected": "@infect.inf.",
    },
)


def _may_not_do(d: Discourse, cards: Noun, deeds: tuple[str, ...]) -> Any:
    """ "Tu oponente no puede infectar tus Entidades" is by their abilities, where nothing else could."""
    playable(d.actor == "opponent" and not {"die", "infected"} & {*deeds})
    with d.where(actor="you", own="you", subject=""):
        by_them = call(Cause, how="ability", whose="opponent")
        noun = _as_a_class(cards) if is_a_class(cards) or cards.which == "bare" else cards
        given = grant(d, noun, tuple(call(Forbid, deed=each, cause=by_them) for each in deeds))
    playable(given.cards.which == "this" or owner_of(given.cards) == "you")
    return given


rule(
    "deed",
    "no @can.now {deed:done_to_it} {cards:object} [con [sus] habilidades]",
    lambda form, deed, cards: Clause("deed", form - {"imp"}, call(_may_not_do, cards=cards, deeds=(deed,))),
)


def _ban_on_cards(deed: str) -> Any:
    return lambda form, cards: Clause("deed", form - {"imp"}, call(_may_not_touch, cards=cards, deed=deed))


rule("deed", "[ya] no @can.now [{lasts}] {changes:player_bans}", _may_not)
rule(
    "deed",
    f"no @can.now ({_ATTACK} (a | contra) {{cards}} | @attack.inf. {{cards:it}} | @choose.inf. < {{cards:object}} & como (objetivo | blanco) de [un | sus] $agresion >)",
    _ban_on_cards("attacked"),
)
rule(
    "clause",
    "no (puedes | podes) @switch.inf. < {cards:object} & (de area | a [el] {area}) >",
    lambda cards, area=None: Clause("other", frozenset(), call(_may_not_switch, cards=cards, area=area)),
)


def _may_not_switch(d: Discourse, cards: Noun, area: Any) -> Any:
    sensible(not is_a_class(cards) and cards.which != "bare")
    return grant(d, cards, (call(_only_from, area=area) if area else call(Forbid, deed="switch"),))


rule(
    "deed",
    "no @can.now @choose.inf. < {cards:object} & como (objetivo | blanco) > de [sus] ($agresion (ni | o) [de] habilidades | habilidades (ni | o) [de] $agresion)",
    lambda form, cards: Clause(
        "deed", form - {"imp"}, call(lambda d: [_may_not_touch(d, cards, each) for each in ("attacked", "chosen")])
    ),
)
rule(
    "deed",
    "no @can.now @choose.inf. {cards:object} (como objetivo de | con) [sus] habilidades",
    _ban_on_cards("chosen"),
)
statement(
    "($nobody @can.now. @revive.inf. | no @can.now. @revive.inf. -se) {cards:plural_class}",
    grant,
    changes=(call(Forbid, deed="revived"),),
)
statement(
    "no (puede | pueden | podra | podran) (declarar | realizar) -se $agresion",
    ruling,
    changes=(call(Forbid, deed="attack", cards=None),),
    who="each",
)
statement("$nobody @can.now. {changes:player_bans}", ruling, who="each")
statement(
    "no @can.now. (@play.inf. | @activate.inf.) -se {cards:plural_class}",
    lambda d, cards: ruling(d, (call(Forbid, deed="play", cards=cards),), "each"),
)
statement(
    "{cards:plural_class} no @can.now. (@play.inf. -se | ser @play.part)",
    lambda d, cards: ruling(d, (call(Forbid, deed="play", cards=cards),), "each"),
)
_NEXT_START = (
    "((a | en | durante) el $start de {who:next_turn} | (en | durante) (tu | su) $next inicio [de [el] turno])"
)
rule(
    "deed",
    f"< no @draw.now [carta+] & {_NEXT_START} >",
    lambda form, who=None: Clause("deed", form - {"imp"}, call(_skips_the_draw)),
)


def _skips_the_draw(d: Discourse) -> Any:
    return Grant((Forbid("turn_draw"),), who=d.actor, lasts=Lasts("through", d.actor))  # type: ignore[arg-type]


_ONE_MORE = "(un (bajada (adicional | extra | mas) | segunda bajada) | otra bajada | (dos | 2) bajadas) [$each_turn]"
rule(
    "deed",
    f"(@have.now | @gain.now | @dispose.now de | @can.now (hacer | realizar | usar)) {_ONE_MORE} | @can.now @bajar.inf. un carta (adicional | extra | mas) [$each_turn]",
    lambda form: Clause("deed", form, call(ruling, changes=(call(Permit, permission="bajada_again"),))),
)

_ONLY_FOR = "[,] siempre que sea de {cards:plural_class} | [,] [que | pero | y] $only ([@can.now.] (@activate.inf. [-la | -se] | sirve | servir | vale) | @be.now.) (para | en | con) [@bajar.inf.] {cards:plural_class}"
_A_CLASS = "(de | para [@bajar.inf.]) {cards:plural_class}"


def _one_more_of(form: Any, cards: Noun) -> Clause:
    return Clause("deed", form, call(ruling, changes=(call(Permit, permission="bajada_again", cards=cards),)))


rule(
    "deed",
    f"(@have.now | @dispose.now de | @can.now (hacer | realizar)) {_ONE_MORE} ({_ONLY_FOR} | [$only] {_A_CLASS} [$each_turn])",
    _one_more_of,
)
rule(
    "deed",
    "@can.now @bajar.inf. {cards:one_of_a_class} ((adicional | extra) [$each_turn] | ademas de tu bajada [normal | habitual] | sin que @count.now. como tu bajada)",
    _one_more_of,
)
rule(
    "one_of_a_class",
    "{it:cards}",
    lambda it: (
        sensible(it.which == "chosen" and it.count == 1 and (it.filters or it.nouns != ("carta",))) or _as_a_class(it)
    ),
)

# Costs.


def _by_so_much(amount: Any, is_raise: bool, recurso: str = "", floor: int = 0) -> Call:
    sensible(recurso not in ("named", "theirs") and not (floor and is_raise))
    return call(
        CostChange, amount=amount, is_raise=is_raise, recurso=None if recurso in ("", "any") else recurso, floor=floor
    )


values("raised", {True: "$extra", False: "menos"})
rule("by_so_much", "{amount:count} < [{recurso:some_recurso}] & {is_raise:raised} > [[,] {floor}]", _by_so_much)
rule("floor", "([hasta un | con un] minimo [de] | [pero] nunca menos de | sin bajar de) {it:n} [recurso+] [en total]")


def _costs(d: Discourse, cards: Noun, by: Call, who: Any = None) -> Any:
    if cards.which in ("this", "subject"):
        playable(cards.which == "this" or all(each.role == "counted" for each in d.mentions))
        d.is_static = True
        return Grant((d.value(by),), Cards("this"))
    sensible(cards.which in ("each", "bare"))
    intangible = [each for each in cards.spots if each.zone == "intangible"]
    found = class_of(d, cards)
    owner = d.value(who) or owner_of(found) or "each"
    sensible(owner_of(found) in ("", owner))
    playable(all(each.zone == "intangible" for each in found.places))
    filters = tuple(each for each in found.filters if not isinstance(each, Whose))
    if intangible and found.nouns == ("carta",):
        filters = (HasStatus("intangible"), *filters)
    return Grant((replace(d.value(by), cards=replace(found, filters=filters, places=())),), who=owner)


def _pays_to(d: Discourse, by: Call, cards: Noun, of_abilities: bool = False) -> Any:
    return ruling(d, (by.given(cards=cards, of_abilities=of_abilities),))


def _played_by(form: Any, cards: Noun, by: Call, who: Any = None) -> Clause:
    sensible(who or form & SECOND_PERSON)
    return Clause("other", form, call(_costs, cards=cards, by=by, who=who or "you"))


predicate("@cost.now [-te !_] {by:by_so_much}".replace(" [-te !_]", ""), _costs)
rule(
    "clause",
    "{cards} que < [{who:player}] & (@play.now | @activate.now) > @cost.now. [-te | -le] {by:by_so_much}",
    _played_by,
)
statement("@play.inf. {cards:plural_class} @cost.now. {by:by_so_much}", _costs)
statement("@cost.now. -te {by:by_so_much} @play.inf. {cards:plural_class}", _costs, who="you")
statement(
    "@play.inf. {cards:plural_class} @cost.now. -te {by:by_so_much} | {cards:plural_class} @cost.now. -te {by:by_so_much}",
    _costs,
    who="you",
)
statement("[@play.inf.] {cards:plural_class} @cost.now. [-le] < {by:by_so_much} & a {who:other_player} >", _costs)
rule(
    "clause",
    "para (@play.inf. | @activate.inf.) {cards:plural_class} , [{who:player}] (@must.now @pay.inf. | @pay.now) {by:by_so_much}",
    lambda form, who=None, **parts: Clause("deed", form, call(_pays_to, **parts), who),
)
deed("@pay {by:by_so_much} (por | para | a el) (@play.inf. | @activate.inf.) {cards:plural_class}", _pays_to)


def _the_first_costs(d: Discourse, kind: Noun, by: Call, form: Any, who: Any = None) -> Any:
    """ "El primer Milagro que juegues cada turno cuesta …": for as long as none has been."""
    playable(d.is_static and (who or form & SECOND_PERSON))
    player, cards = d.value(who) or "you", kind._replace(which="each")
    playable(player in ("you", "opponent"))
    played = CardsThisTurn("played", class_of(d, cards._replace(filters=(*cards.filters, whose(player)))))
    return If(conditions.Compares(played, "=", 0), (_costs(d, cards, by, player),))


rule(
    "clause",
    "el $first {kind:class} que < [{who:player}] & (@play.now | @activate.now) > $each_turn @cost.now. [-te | -le] {by:by_so_much}",
    lambda **parts: Clause("other", frozenset(), call(_the_first_costs, **parts)),
)
deed(
    "@pay {by:by_so_much} (por | para | a el) @activate.inf. habilidades [de {cards:plural_class}]",
    _pays_to,
    of_abilities=True,
    cards=_ANY_CARD,
)


def _toll(d: Discourse, recursos: Any, ban: Call, cards: Noun | None = None) -> Any:
    amount, recurso = recursos
    playable(isinstance(amount, int))
    toll = {"toll": amount, "recurso": "incoloro" if recurso in ("", "any", "named", "theirs") else recurso}
    if cards:
        return grant(d, cards, (call(Forbid, deed="attacked", **toll),))
    return ruling(d, (ban.given(**toll),))


values(
    "tolled",
    {
        call(
            Forbid, deed="attack"
        ): "por cada $agresion [que (@declare.now. | @want.now. declarar)] | (para | por) (@attack.inf. | declarar (un | cada) $agresion)"
    },
)
deed("@pay {recursos} {ban:tolled}", _toll)
