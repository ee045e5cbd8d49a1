"""Changes to a card that last: its stats, keywords, especie and controller."""

from typing import Any, Final

from engine.model.abilities import Options
from engine.model.nodes import walk, within
from engine.script import lasting
from engine.script.effects.granting import Grant
from engine.script.effects.moving import PlaceCards
from engine.script.effects.standing import Revive, Switch
from engine.script.phrases.amounts import Arithmetic
from engine.script.restrictions import Forbid
from schemas.cards.prose.grammar.amounts import X, stands_for
from schemas.cards.prose.grammar.cards import measure_of
from schemas.cards.prose.grammar.clauses import deed, predicate, statement
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.nouns import acted_on
from schemas.cards.prose.meaning.objects import as_the_last_class, is_a_class, shared_out
from schemas.cards.prose.meaning.parts import Call, Noun, call, playable, sensible
from schemas.cards.prose.words.names import Trait
from schemas.cards.prose.words.patterns import listed, rule, values

_SUBJECT: Final = Noun("subject")


def _needs(changes: tuple[Any, ...]) -> Any:
    parts = [(each.function, dict(each.parts)) for each in changes]
    fights = ("agresor", "penetrar", "infeccion", "no_agresion", "attack", "attack_player")
    if any(
        each.get("how") in ("double", "more", "past_defensor")
        or each.get("stat") in fights
        or each.get("keyword") in fights
        or each.get("deed") in fights
        or ("permission" in each and each["permission"].startswith(("attack", "from", "past", "first", "no_")))
        for _, each in parts
    ):
        return "fighter"
    return (
        "living"
        if any(function is _add or function is lasting.Rework for function, _ in parts)
        else "board"
        if any(each.get("deed") in ("revived", "buried") for _, each in parts)
        else "lasting"
    )


def _intent(changes: tuple[Any, ...]) -> str:
    stats = [dict(each.parts) for each in changes if each.function is _add]
    losses = {bool(each.get("is_loss") or each.get("sign") == "-") for each in stats}
    return "" if len(losses) != 1 else "harm" if True in losses else "help"


def grant(d: Discourse, cards: Noun, changes: tuple[Any, ...], lasts: Any = None, is_an_object: bool = False) -> Any:
    """Gives changes to cards, which are then what a verb with no subject goes on about."""
    # After a player's verb, one with no subject is theirs too.
    is_only_a_cards = any(
        "permission" in dict(each.parts)
        or (each.function in (_add, lasting.Keyword) and "no_agresion" not in dict(each.parts).values())
        for each in changes
    )
    sensible(cards.which != "subject" or d.subject in ("", "card", "you") or is_only_a_cards)
    sensible(cards.which not in ("bare", "none") and (cards.nouns or not is_a_class(cards) or cards.filters))
    if is_a_class(cards) and not cards.nouns:
        sensible(cards.which == "each")
        cards = as_the_last_class(d, cards)
    d.said["same_subject"] = cards.which == "subject"
    with d.where(intent=_intent(changes)):
        found = acted_on(d, cards, _needs(changes), role="topic")
    d.subject = d.subject if is_an_object else "card"
    given = flat(tuple(map(d.value, changes)))
    return Grant(given, found, lasts=d.value(lasts))


def flat(values: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(one for each in values for one in (each if isinstance(each, tuple) else (each,)))


def change(pattern: str, function: Any, /, **fixed: Any) -> None:
    """Adds a verb that gives its subject one change."""
    from schemas.cards.prose.meaning.parts import Clause

    def build(form: Any, lasts: Any = None, **parts: Any) -> Clause:
        return Clause("card", form, call(grant, changes=(call(function, **fixed | parts),), lasts=lasts))

    rule("predicate", pattern, build)


# Stats and keywords.


def _add(d: Discourse, stat: Any, amount: Any, sign: str = "", is_loss: bool = False) -> lasting.Add:
    # "Pierde -1" loses 1, as "gana -1" does. Nobody writes "pierde +1".
    sensible(not (is_loss and sign == "+"))
    stat = stat or d.stat
    sensible(stat or sign)
    playable(stat)
    d.stat = stat
    return lasting.Add(stat, d.value(amount), is_loss or sign == "-")


def _boon(stats: tuple[str, ...], amount: Any = X, sign: str = "", equal: Any = None) -> tuple[Call, ...]:
    sensible(amount == X or equal is None)
    sensible(len(stats) == 1 or equal is None)
    amount = amount if equal is None else call(stands_for, amount=equal)
    return tuple(call(_add, stat=each, amount=amount, sign=sign) for each in stats)


listed("stats", "stat", "y [de | a el | su | el]")
values("plus", {"+": "+", "-": "-"})
values("more_or_less", {"+": "$extra", "-": "menos"})
_OF = "[punto+] [de | a [el | su] | en [su]]"
rule("signed", f"{{sign:plus}} {{amount:count}} {_OF} {{stats}} [$extra]", _boon)
rule(
    "signed",
    f"{{amount:count}} [punto+] {{sign:more_or_less}} de {{stats}} | {{amount:count}} {_OF} {{stats}} {{sign:more_or_less}}",
    _boon,
)
rule("signed", "{stats} {sign:plus} {amount:count}", _boon)
rule("signed", "{sign:plus} {amount:count}", lambda **parts: _boon(("",), **parts))
rule("signed", "[el habilidad [de]] {keyword}", lambda keyword: (call(lasting.Keyword, keyword=keyword),))
rule("boon", "{it:signed}")
rule("boon", "{amount:n}", lambda amount: _boon(("",), amount))
rule("boon", f"{{amount:count}} {_OF} {{stats}} [{{equal}}]", _boon)
rule("boon", "{stats} [$extra] {equal}", _boon)
listed("all_signed", "signed", "y | /")
listed("boons", "boon", "y | /")


def _flat(boons: tuple[tuple[Call, ...], ...], **fields: Any) -> tuple[Call, ...]:
    return tuple(each.given(**fields) if each.function is _add else each for boon in boons for each in boon)


def _gains(d: Discourse, cards: Noun, boons: Any, lasts: Any = None, is_suffered: bool = False) -> Any:
    # To "recibir INFECCIÓN" is to be infected, as the rulebook has it.
    sensible(call(lasting.Lose) not in _flat(boons))
    sensible(not (is_suffered and call(lasting.Keyword, keyword="infeccion") in _flat(boons)))
    return grant(d, cards, _flat(boons), lasts)


def _loses(d: Discourse, cards: Noun, boons: Any, lasts: Any = None, is_an_object: bool = False) -> Any:
    changes = (
        call(lasting.Lose, **dict(e.parts)) if e.function is lasting.Keyword else e for e in _flat(boons, is_loss=True)
    )
    return grant(d, cards, tuple(changes), lasts, is_an_object)


def _vitalidad(d: Discourse, cards: Noun, amount: Any, is_loss: bool = False, sign: str = "") -> Any:
    """12.2: an Entidad's VIDA is its Vitalidad. With no subject, it is more often the player's."""
    if cards.which == "subject":
        goes_on = isinstance(d.last_effect, Grant) and d.subject == "card"
        sensible(goes_on or (d.subject == "card" and (is_loss or d.kind == "intangible")))
    return grant(d, cards, (call(_add, stat="vitalidad", amount=amount, sign=sign, is_loss=is_loss),))


_MEANWHILE = "[$also] [[,] {lasts} [,]]"
predicate(f"@gain_only.now {_MEANWHILE} {{boons}}", _gains)
predicate(f"@suffer.now {_MEANWHILE} {{boons}}", _gains, is_suffered=True)
predicate(f"@have.now {_MEANWHILE} {{boons:all_signed}}", _gains)
predicate(f"@lose.now {_MEANWHILE} {{boons}}", _loses)
predicate("no @have.now habilidades", _loses, boons=((call(lasting.Lose),),))
predicate(
    "@gain_only.now [[,] a tu eleccion [,]] {first:boon} o {second:signed} [[,] a tu eleccion]",
    lambda d, **parts: _gains_either(d, **parts),
)


def _gains_either(d: Discourse, cards: Noun, first: Any, second: Any, lasts: Any = None) -> Any:
    sensible(all(each.function is not _add or dict(each.parts)["stat"] for each in _flat((first, second))))
    playable(not d.is_static)
    branches = []
    for boon in (first, second):
        with d.where(mentions=d.mentions.copy()):
            branches.append((_gains(d, cards, (boon,), lasts),))
    return Options(tuple(branches))


predicate("@gain_only.now [{sign:plus}] {amount:so_much_vida}", _vitalidad)
predicate("@lose.now {amount:so_much_vida}", _vitalidad, is_loss=True)


def _to_objects(function: Any, **fixed: Any) -> Any:
    def effects(d: Discourse, objects: tuple[Noun, ...], **parts: Any) -> list[Any]:
        return [function(d, each, **fixed | parts) for each in shared_out(d, objects)]

    return effects


def _given(d: Discourse, cards: Noun, boons: Any) -> Any:
    sensible(call(lasting.Lose) not in _flat(boons))
    return grant(d, cards, _flat(boons), is_an_object=True)


_TO_THEM = "(a {objects:all_cards} | {objects:to_them})"
deed(f"(@give | @add) [-le] < {{boons}} & {_TO_THEM} >", _to_objects(_given))
deed(f"@take_away [-le] < {{boons:stat_boons}} & {_TO_THEM} >", _to_objects(_loses, is_an_object=True))
rule("stat_boons", "{it:boons}", lambda it: it if not sensible(all(e.function is _add for e in _flat(it))) else it)
statement("{boons:all_signed} (a | para | de) {objects:all_cards}", _to_objects(_given))
statement("{boons:all_signed}", lambda d, boons: _with_no_verb(d, boons))


def _with_no_verb(d: Discourse, boons: Any) -> Any:
    """ "PASIVO: +1 de Poder Agresor por cada …"."""
    sensible(
        not d.last_effect
        and not d.depth
        and all(each.function is _add and dict(each.parts)["stat"] for each in _flat(boons))
    )
    return grant(d, Noun("subject", is_plural=False), _flat(boons))


# "El Poder Agresor de esta carta", as what a verb is about.
rule("its_stat", "el {stats} de {cards}", lambda stats, cards: (stats, cards))
rule("its_stat", "su+ {stats}", lambda stats: (stats, _SUBJECT))


def _by(d: Discourse, its_stat: Any, amount: Any, is_loss: bool = False) -> Any:
    stats, cards = its_stat
    amount = amount if isinstance(amount, int) or amount == X else call(stands_for, amount=amount)
    return grant(d, cards, tuple(call(_add, stat=each, amount=amount, is_loss=is_loss) for each in stats))


def _reworked(d: Discourse, its_stat: Any, what: str = "set", amount: Any = 0) -> Any:
    stats, cards = its_stat
    amount = amount if isinstance(amount, int) or amount == X else call(stands_for, amount=amount)
    playable(len(stats) == 1 or isinstance(amount, int))
    return grant(d, cards, tuple(call(lasting.Rework, what=what, stat=each, amount=amount) for each in stats))


_BY = "en ({amount:count} [punto+] | [un cantidad igual a] {amount:worked_out})"
for _verb, _is_loss in (("@raise", False), ("@lower", True)):
    deed(f"{_verb} < {{its_stat}} & {_BY} >", _by, is_loss=_is_loss)
    statement(f"{{its_stat}} {_verb}.now. [-se] {_BY}", _by, is_loss=_is_loss)
deed("@add < {amount:worked_out} & a {its_stat} >", _by)
deed("@double {its_stat}", _reworked, what="double")
statement("{its_stat} @double.now. -se", _reworked, what="double")
deed("@lower < {its_stat} & a la mitad > [[,] (redondead~ | redondeando) [hacia] abajo]", _reworked, what="halve")
deed("(@lower | @change) < {its_stat} & a {amount:n} >", _reworked)
_BECOMES = "(@be.now. [siempre] [igual+ a | de] | @pass.now. a [ser] [igual a] | @become.now. -se [en] | (@lower.now. -se | @bajar.now.) a | @remain.now. en)"
statement(f"{{its_stat}} {_BECOMES} {{amount}}", _reworked)
statement(
    "{its_stat} (@lower.now. -se | @remain.now. [@lower.part]) a la mitad [[,] (redondead~ | redondeando) [hacia] abajo]",
    _reworked,
    what="halve",
)
statement(
    "{its_stat} @be.now. igual a el de {other:definite} [{sign} {n}]",
    lambda d, its_stat, other, sign="", n=0: _like(d, its_stat, other, sign, n),
)


def _like(d: Discourse, its_stat: Any, other: Noun, sign: str, n: int) -> Any:
    measure = call(measure_of, what=its_stat[0][0], cards=other)
    return _reworked(d, its_stat, amount=call(Arithmetic, left=measure, sign=sign, right=n) if sign else measure)


statement(
    "{its_stat} no @can.now. (ser (@change.part | @raise.part (ni | o) @lower.part) | @change.inf. -se)",
    _reworked,
    what="freeze",
)
predicate(
    "(@have.now | @pass.now a tener | @remain.now con) ({amount:n} $of {stats} | {stats} [de] {amount:n} | {stats} igual a {amount})",
    lambda d, cards, stats, amount: _reworked(d, (stats, cards), amount=amount),
)
predicate("@lose.now todo su {stats}", lambda d, cards, stats: _reworked(d, (stats, cards), amount=0))
predicate("@double.now su {stats}", lambda d, cards, stats: _reworked(d, (stats, _said(cards)), "double"))
predicate("@add.now {amount} a su {stats}", lambda d, cards, stats, amount: _by(d, (stats, cards), amount))


def _swapped(d: Discourse, cards: Noun, first: Any, second: Any) -> Any:
    sensible(first != second)
    return grant(d, cards, (call(lasting.Swap, first=first, second=second),))


deed("@swap el {first:stat} (y | con | por) [el] {second:stat} de {cards}", _swapped)
deed("@swap su {first:stat} (y | con | por) [su] {second:stat}", _swapped, cards=_SUBJECT)
predicate(
    "@swap.now su {first:stat} (y | con | por) [su] {second:stat}",
    lambda d, cards, **parts: _swapped(d, _said(cards), **parts),
)


def _said(cards: Noun) -> Noun:
    sensible(cards.which != "subject")
    return cards


# Abilities, types and control.

values("boon", {(call(lasting.Lose),): "[todas] (su+ | las) habilidad+"})
deed(
    "((@negate | @remove) [todas] las habilidades | @remove la habilidad) (de | a) {objects:all_cards}",
    lambda d, objects: _silenced(d, objects),
)


statement(
    "(sus | las) habilidades [de {cards}] ((@be.now. | @remain.now.) @negate.part | @negate.now. -se)",
    lambda d, cards=_SUBJECT: grant(d, cards, (call(lasting.Lose),)),
)


statement(
    "(sus | las) habilidades [de {cards}] no @can.now. (@activate.inf. -se | ser @activate.part)",
    lambda d, cards=_SUBJECT: grant(d, cards, (call(Forbid, deed="activate"),)),
)


def _gained(d: Discourse, quoted: Any) -> lasting.Gain:
    """An ability in quotes is read as that of an Entidad."""
    ability = d.read_quoted(quoted)
    playable(ability and ability.header not in ("keyword", "inmediato"))
    return lasting.Gain(ability)


change("(@gain_only.now | @have.now) [{lasts}] [el habilidad | el siguiente habilidad] [:] {quoted:quotation}", _gained)


def _silenced(d: Discourse, objects: tuple[Noun, ...]) -> list[Any]:
    # In a response, to negate an ability is to cancel it.
    sensible(not d.events or all(map(is_a_class, objects)))
    playable(d.events or d.header != "respuesta")
    return [grant(d, each, (call(lasting.Lose),), is_an_object=True) for each in objects]


def _become(d: Discourse, it: Trait, also: bool = False, instead: bool = False) -> lasting.Become:
    kind: Any = it.trait.partition(":")[0]
    playable(kind == "especie" or not also)
    return lasting.Become("also" if also else kind, it.trait, it.spelling)


def _also(d: Discourse, it: Trait, own: Trait | None = None) -> lasting.Become:
    return _become(d, it, also=True)


def _also_named(d: Discourse) -> lasting.Become:
    playable(d.said.get("named") == "especie")
    return lasting.Become("also")


def _become_named(d: Discourse, what: Any) -> lasting.Become:
    playable(d.said.get("named") == what)
    return lasting.Become(what)


rule("new_trait", "[un | de [la] especie] {it:especie}")
rule("new_trait", "de [la] (especie {it:any_especie} | bandera {it:any_bandera})")
_IS_NOW = "(@pass.now a ser | @become.now -se [en] | @be.now ahora)"
_COUNTS_AS = "(@be.now | @treat.now -se [como] | @count.now como | @be.now @treat.part [como])"
_TOO = "[,] ademas de (su+ [otr~ | demas | propi~] (especie+ | tipo+) [original] | [ser] {own:especie})"
change(
    f"{_IS_NOW} {{it:new_trait}} [$instead_of su especie] | @be.now {{it:new_trait}} [$instead_of su especie]", _become
)
change(f"$also {_COUNTS_AS} {{it:new_trait}} [{_TOO}]", _also)
change(f"({_COUNTS_AS} | {_IS_NOW}) ($also {{it:new_trait}} | {{it:new_trait}} ($also | {_TOO}))", _also)
statement(
    "(su especie | la especie de {cards}) (@pass.now. a ser | @be.now. [ahora] | @switch.now. a) {it:any_especie}",
    lambda d, it, cards=_SUBJECT: grant(d, cards, (call(_become, it=it),)),
)
change("(@be.now $also | $also @be.now) de ($that especie | la especie @name.part)", lambda d: _also_named(d))
change(f"({_IS_NOW} | @be.now) de ($that {{what:shared}} | la {{what:shared}} @name.part)", _become_named)


def _counts_as(d: Discourse, cards: Noun, stats: Any = (), amount: int = 0) -> Any:
    sensible(cards.nouns != ("entidad",))
    changes = (
        call(lasting.CountAs, kind="entidad"),
        *(call(lasting.Rework, stat=each, amount=amount) for each in stats),
    )
    return grant(d, cards, changes)


predicate(
    f"({_COUNTS_AS} | {_IS_NOW}) [$also] [un] entidad+ [con {{amount:n}} $of {{stats}} | con {{stats}} [de] {{amount:n}}]",
    _counts_as,
)


def _seized(d: Discourse, objects: tuple[Noun, ...]) -> list[Any]:
    return [grant(d, each, (call(lasting.Control),), is_an_object=True) for each in objects]


deed("@seize (el control (de | sobre) {objects:all_cards})", _seized)
deed("@seize su control", _seized, objects=(Noun("object"),))
deed("@pass a controlar {objects}", _seized)
predicate(
    "@can.now @attack.inf. ($this_turn | con normalidad | normalmente)", lambda d, cards: _may_attack_already(d, cards)
)


def _may_attack_already(d: Discourse, cards: Noun) -> list[Any]:
    """A card may attack in the turn that it arrives (7.2), so this only recalls that."""
    playable(cards.which in ("subject", "that") and any(each.role == "topic" for each in d.mentions))
    playable(
        any(isinstance(each, Revive | PlaceCards | lasting.Control) for each in walk(d.last_effect))
        and not within(d.last_effect, Switch)
    )
    return []


change("(@pass.now | @remain.now) (a | bajo) (tu control | tu $tablero)", lasting.Control, who="you")


def _transformed(d: Discourse, cards: Noun, it: Trait, stats: Any = (), is_blank: bool = False) -> Any:
    """ "Se convierte en una Bestia sin habilidades, con 1 de Poder Agresor y 0 de Poder Defensor"."""
    reworked = (call(lasting.Rework, stat=stat, amount=amount) for stat, amount in stats)
    return grant(d, cards, (call(_become, it=it), *[call(lasting.Lose)] * is_blank, *reworked))


rule("set_stat", "{amount:n} $of {stat} | {stat} [de] {amount:n}", lambda stat, amount: (stat, amount))
listed("set_stats", "set_stat", "y")
_BLANK = "[,] [y] sin habilidades !is_blank"
predicate(
    f"({_IS_NOW} | @be.now) {{it:new_trait}} ({_BLANK} | [{_BLANK}] [,] [y] (con | de) {{stats:set_stats}} | (con | de) {{stats:set_stats}} {_BLANK})",
    _transformed,
)


def _also_several(d: Discourse, traits: tuple[Trait, ...]) -> tuple[lasting.Become, ...]:
    return tuple(_also(d, each) for each in traits)


rule("one_more_trait", "[como] {it:new_trait}")
listed("more_traits", "one_more_trait", "y")
change(
    f"($also {_COUNTS_AS} | @count.now $also como | {_COUNTS_AS} $also) {{traits:several_more_traits}}", _also_several
)
change("@count.now $also como {it:new_trait}", _also)
