"""Limits on a card's copies, and on how often and by whom an ability is used."""

from typing import Any

from engine.model.nodes import within
from engine.script.effects.flow import May
from engine.script.effects.granting import Grant
from engine.script.phrases.conditions import Compares
from engine.script.phrases.filters import HasTrait, Whose
from engine.script.phrases.selectors import Cards
from engine.script.phrases.tally import CardsThisTurn
from engine.script.restrictions import Forbid
from schemas.cards.prose.grammar.clauses import statement
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Opener, playable
from schemas.cards.prose.words.patterns import rule, values


def _says(d: Discourse, **said: Any) -> list[Any]:
    d.ability_parts |= {name: each for name, each in said.items() if name != "_"}
    return []


_OF_IT = "[de ($this {_:kind} | {_:own_name})]"
_IN_A_LIST = (
    "(por (mazo [tangible | intangible] | jugador) | en (tu+ | el | un) $mazo [intangible]"
    " | (entre | en) [todos] tus mazos)"
)
rule("copies", f"{{it:n}} [sola] copia+ {_OF_IT} {_IN_A_LIST}")
rule("copies", "{it:n} por mazo")
rule("limit", "[$only | maximo [de] [:] | limitad~ a | limite [de] [:] | hasta] {it:copies}")
rule(
    "limit",
    "[$only] (puedes | podes) @include.inf. [$only | hasta | $at_most] {it:copies}"
    " | no (puedes | podes) @include.inf. mas de {it:copies}",
)
rule(
    "limit",
    "($only | maximo | limitad~ a) {it:n} copia+"
    f" | $only (puedes | podes) (llevar | incluir) {{it:n}} copia+ {_OF_IT}",
)
rule(
    "limit",
    "(tu | un | el) $mazo [$only] @can.now. (tener | llevar | incluir | contener) [$only"
    f" | hasta] {{it:n}} copia+ {_OF_IT}",
)
values("limit", {1: "[carta] unic~"})
values("limit", {99: f"(puedes | podes) @include.inf. cualquier (cantidad | numero) de copias {_OF_IT} {_IN_A_LIST}"})
statement("[[carta] unic~ (: | . | ,)] {most_copies:limit}", _says)


def _is_obliged(d: Discourse) -> list[Any]:
    d.claims.append(lambda effects: not within(effects, May) and not d.ability_parts.get("costs"))
    return []


statement("$this_ability no @be.now. opcional", _is_obliged)
statement(
    "($opponent $also | cualquier jugador | ambos jugadores) @can.now. @activate.inf. (-la"
    " | $this_ability) [en su turno]",
    _says,
    is_shared=True,
)
_USE_IT = (
    "(@activate. (-la | $this_ability) | [$only] (puedes | podes) [$only] @activate.inf. (-la | $this_ability)"
    " | [$this_ability] [$only] @can.now. (@activate.inf. -se | ser @activate.part)"
    " | $this_ability [$only] (@activate.now. | @trigger.now.) -se)"
)
statement(f"{_USE_IT} $once", _says, once_a_turn=True)
_ONCE_AN_ASALTO = "[$only] un [sola] vez (por | en cada | en el) asalto"
statement(f"{_USE_IT} {_ONCE_AN_ASALTO}", _says, limit="asalto")
statement(_ONCE_AN_ASALTO, _says, limit="asalto")
values("opener", {Opener("limit", "asalto"): f"{_ONCE_AN_ASALTO} [, | :]"})
values("per", {"name_turn": "$each_turn", "name_asalto": "(por | en cada) asalto"})
statement("$only (puedes | podes) @activate.inf. $this_ability de {_:own_name} un [sola] vez {limit:per}", _says)


def _once_by_name(d: Discourse, limit: str, _: Any = None) -> Any:
    """ "Solo puedes jugar un “X” por turno" limits a Milagro's text, and any other card's play."""
    if d.kind == "milagro" or d.header not in ("", "pasivo"):
        playable(d.kind == "milagro" and d.header in ("", "respuesta") and d.origin in (None, "intangible"))
        return _says(d, limit=limit)
    playable(limit == "name_turn")
    copies = Cards("each", filters=(HasTrait(_.trait, _.spelling), Whose("you")))
    d.is_static = True
    return Grant((Forbid("play", only_if=Compares(CardsThisTurn("played", copies), "=", 0)),), Cards("this"))


_ONE_OF_IT = "un [sol~] [copia de] {_:own_name}"
statement(
    "($only (puedes | podes) (@play.inf. | @activate.inf.)"
    f" | no (puedes | podes) (@play.inf. | @activate.inf.) mas de) {_ONE_OF_IT} {{limit:per}}",
    _once_by_name,
)
statement("$only (puedes | podes) (@play.inf. | @activate.inf.) {_:own_name} un [sola] vez {limit:per}", _once_by_name)
statement("no (puedes | podes) @play.inf. otr~ {_:own_name} $this_turn", _once_by_name, limit="name_turn")
rule("asides", "{it:limit}")
