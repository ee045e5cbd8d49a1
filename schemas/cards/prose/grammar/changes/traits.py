"""Changes to a card's especie, bandera or type."""

from typing import Any

from engine.script import lasting
from schemas.cards.prose.grammar.changes.granting import change, grant
from schemas.cards.prose.grammar.clauses import predicate, statement
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import UNSAID, Clause, Noun, call, playable, sensible
from schemas.cards.prose.words.names import Trait
from schemas.cards.prose.words.patterns import listed, rule


def _become(d: Discourse, it: Trait, also: bool = False, instead: bool = False) -> lasting.Become:
    kind: Any = it.trait.partition(":")[0]
    playable(kind == "especie" or not also)
    return lasting.Become("also" if also else kind, it.trait, it.spelling)


def _also(d: Discourse, it: Trait, own: Trait | None = None) -> lasting.Become:
    return _become(d, it, also=True)


def _also_named(d: Discourse) -> lasting.Become:
    playable(d.notes.named == "especie")
    return lasting.Become("also")


def _become_named(d: Discourse, what: Any) -> lasting.Become:
    playable(d.notes.named == what)
    return lasting.Become(what)


def takes_a_new_trait(clause: Clause) -> bool:
    """Whether it is "es Bestia", which after "también" would have a rule of its own."""
    return any(each.function in (_become, _become_named) for each in clause.meaning.part("changes") or ())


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
    lambda d, it, cards=UNSAID: grant(d, cards, (call(_become, it=it),)),
)
change("(@be.now $also | $also @be.now) de ($that especie | la especie @name.part)", _also_named)
change(f"({_IS_NOW} | @be.now) de ($that {{what:shared}} | la {{what:shared}} @name.part)", _become_named)


def _counts_as(d: Discourse, cards: Noun, stats: Any = (), amount: int = 0) -> Any:
    sensible(cards.nouns != ("entidad",))
    changes = (
        call(lasting.CountAs, kind="entidad"),
        *(call(lasting.Rework, stat=each, amount=amount) for each in stats),
    )
    return grant(d, cards, changes)


predicate(
    f"({_COUNTS_AS} | {_IS_NOW}) [$also] [un] entidad+ [con {{amount:n}} $of {{stats}}"
    " | con {stats} [de] {amount:n}]",
    _counts_as,
)


def _transformed(d: Discourse, cards: Noun, it: Trait, stats: Any = (), is_blank: bool = False) -> Any:
    """As in "Se convierte en una Bestia sin habilidades, con 1 de Poder Agresor y 0 de Poder Defensor"."""
    reworked = (call(lasting.Rework, stat=stat, amount=amount) for stat, amount in stats)
    return grant(d, cards, (call(_become, it=it), *[call(lasting.Lose)] * is_blank, *reworked))


rule("set_stat", "{amount:n} $of {stat} | {stat} [de] {amount:n}", lambda stat, amount: (stat, amount))
listed("set_stats", "set_stat", "y")
_BLANK = "[,] [y] sin habilidades !is_blank"
predicate(
    f"({_IS_NOW} | @be.now) {{it:new_trait}} ({_BLANK} | [{_BLANK}] [,] [y] (con | de) {{stats:set_stats}}"
    f" | (con | de) {{stats:set_stats}} {_BLANK})",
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
