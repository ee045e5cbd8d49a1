"""What a text says of the whole ability or card, and what it only recalls of the rules."""

from typing import Any

from engine.model.nodes import within
from engine.script.effects.declaring import Negate
from engine.script.effects.flow import Act, May
from engine.script.effects.granting import Grant
from engine.script.effects.moving import Bury, PlaceCards
from engine.script.effects.standing import Damage, Destroy, Kill, Revive
from engine.script.phrases.conditions import Compares
from engine.script.phrases.filters import HasTrait, Whose
from engine.script.phrases.groups import Extreme
from engine.script.phrases.selectors import Cards
from engine.script.phrases.tally import CardsThisTurn
from engine.script.restrictions import Forbid
from schemas.cards.prose.grammar.clauses import THIS, statement
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Opener, call, playable, sensible
from schemas.cards.prose.meaning.tails import opposite
from schemas.cards.prose.words.patterns import rule, values


def _says(d: Discourse, **said: Any) -> list[Any]:
    d.said |= {name: each for name, each in said.items() if name != "_"}
    return []


_OF_IT = "[de ($this {_:kind} | {_:own_name})]"
_IN_A_LIST = "(por (mazo [tangible | intangible] | jugador) | en (tu+ | el | un) $mazo [intangible] | (entre | en) [todos] tus mazos)"
rule("copies", f"{{it:n}} [sola] copia+ {_OF_IT} {_IN_A_LIST}")
rule("copies", "{it:n} por mazo")
rule("limit", "[$only | maximo [de] [:] | limitad~ a | limite [de] [:] | hasta] {it:copies}")
rule(
    "limit",
    "[$only] (puedes | podes) @include.inf. [$only | hasta | $at_most] {it:copies} | no (puedes | podes) @include.inf. mas de {it:copies}",
)
rule(
    "limit",
    f"($only | maximo | limitad~ a) {{it:n}} copia+ | $only (puedes | podes) (llevar | incluir) {{it:n}} copia+ {_OF_IT}",
)
rule(
    "limit",
    f"(tu | un | el) $mazo [$only] @can.now. (tener | llevar | incluir | contener) [$only | hasta] {{it:n}} copia+ {_OF_IT}",
)
values("limit", {1: "[carta] unic~"})
values("limit", {99: f"(puedes | podes) @include.inf. cualquier (cantidad | numero) de copias {_OF_IT} {_IN_A_LIST}"})
statement("[[carta] unic~ (: | . | ,)] {most_copies:limit}", _says)
statement("$this_ability no @be.now. opcional", lambda d: _is_obliged(d))


def _is_obliged(d: Discourse) -> list[Any]:
    d.claims.append(lambda effects: not within(effects, May) and not d.said.get("costs"))
    return []


statement(
    "($opponent $also | cualquier jugador | ambos jugadores) @can.now. @activate.inf. (-la | $this_ability) [en su turno]",
    _says,
    is_shared=True,
)
_USE_IT = "(@activate. (-la | $this_ability) | [$only] (puedes | podes) [$only] @activate.inf. (-la | $this_ability) | [$this_ability] [$only] @can.now. (@activate.inf. -se | ser @activate.part) | $this_ability [$only] (@activate.now. | @trigger.now.) -se)"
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
    f"($only (puedes | podes) (@play.inf. | @activate.inf.) | no (puedes | podes) (@play.inf. | @activate.inf.) mas de) {_ONE_OF_IT} {{limit:per}}",
    _once_by_name,
)
statement("$only (puedes | podes) (@play.inf. | @activate.inf.) {_:own_name} un [sola] vez {limit:per}", _once_by_name)
statement("no (puedes | podes) @play.inf. otr~ {_:own_name} $this_turn", _once_by_name, limit="name_turn")


def _recalls(d: Discourse, needs: Any = None, excludes: Any = None) -> list[Any]:
    """A reminder, which does nothing, as long as the rest of the text bears it out."""
    d.claims.append(
        lambda effects: (not needs or within(effects, needs)) and not (excludes and within(effects, excludes))
    )
    return []


_ITS = "[$that (carta+ | entidad+ | colocacion) | esto | esta colocacion]"
_REMINDERS: dict[tuple[Any, Any], str] = {
    (
        Negate,
        None,
    ): "no (@regain.now. | @give_back.now. -se -le | @give_back.now. -se) (los recursos [que (pago | gasto) | pagados | gastados] | (su | el) costo [pagado]) | los recursos [que (pago | gasto) | pagados | gastados] no (@give_back.now. | @regain.now.) -se [-le] | (el | su) costo [pagado] no (@give_back.now. | @regain.now.) -se [-le]",
    (
        PlaceCards | Revive,
        None,
    ): f"{_ITS} no (@generate.now. recursos | (@count.now. como | @be.now. | @pay.now. | @activate.now. | consume | ocupa) [tu | un | el] bajada [de el turno])",
    (
        Kill | Destroy | Damage,
        Bury,
    ): "[[las] entidades [tangibles] [@destroy.part | @die.part]] (@leave.now. [su] | @remain.now. (como | en posicion de) | @pass.now. a (ser | posicion de)) cadaver+ [en el $tablero]",
    (
        Bury,
        Kill | Destroy,
    ): "no [@die.now. ni] (@leave.now. | @remain.now. [como | su | en posicion de]) cadaver+ | sin (dejar | quedar como | pasar por) cadaver",
}
for (_needs, _excludes), _words in _REMINDERS.items():
    statement(
        f"({_words}) [(ni | y no) (@generate.now. recursos | @count.now. como bajada)]",
        _recalls,
        needs=_needs,
        excludes=_excludes,
    )
    values(
        "reminder",
        {
            call(
                _recalls, needs=_needs, excludes=_excludes
            ): f"({_words}) [(ni | y no) (@generate.now. recursos | @count.now. como bajada)]"
        },
    )
values(
    "reminder",
    {
        call(_recalls): """
            (@need.now. | @must.now. tener) [un] espacio [libre] [en (el | tu) $tablero] | (mientras | si) (@remain.now. [-le | -te] | @have_done.now. | @have.now.) (espacio+ | lugar+) [libre+] [en (el | tu | su) $tablero]
            | (incluid~ | incluyendo | contando) [-se | a] ($this [carta | entidad] | ella misma | si mism~)
            | (incluid~ | incluyendo) [a] el tuy~ | [tanto] [el] (tuy~ | propi~) (y | o | como) [el] (de $opponent | $enemy)
            | @can.now. @attack.inf. como si [ella | =el] no (estuviera | estuviese) | [cada (entidad | carta)] @activate.now. su valor (impreso | original)
            | de ambos (jugadores | $tablero) | [$only] (de | en) cualquier $tablero
            | @go.now. a la $sepultura | (redondead~ | redondeando | redondea) [hacia] abajo
        """
    },
)


def _breaks_ties(d: Discourse) -> list[Any]:
    """Among cards that tie for "la de mayor …", the controller chooses, as for any card."""
    d.claims.append(
        lambda effects: (
            within(effects, Extreme)
            and not within(effects, Act)
            and all(each.which == "chosen" for each in within(effects, Cards) if within(each.filters, Extreme))
        )
    )
    return []


_IN_A_TIE = "(en caso de empate | si (hay [un] empate | empatan | [hay] varias [empatan])) [,] (< [tu] & (eliges | escoges | decides) > | elige | escoge) [un [de ellas] | cual | entre ellas]"
statement(_IN_A_TIE, _breaks_ties)
values("reminder", {call(_breaks_ties): _IN_A_TIE})
rule("asides", "{it:limit}")


def _only_in(d: Discourse, phase: Any, itself: Any = None) -> list[Any]:
    playable(
        not d.said.get("phase") and d.header in ("", "basico", "sepultar", "respuesta", "inmediato") and not d.depth
    )
    playable(d.kind == "milagro" or (d.header and itself is None))
    d.said["phase"] = phase
    return []


_IN_A_PHASE = "(en | durante) (tu | el | la) {phase:middle_phase}"
statement(f"$only {_IN_A_PHASE}", _only_in)
statement(f"$only @can.now. (@play.inf. -se | ser @play.part) {_IN_A_PHASE}", _only_in, itself=THIS)
_IT = "({itself} | $this_ability)"
statement(
    f"(@play.now. | @activate.now.) {_IT} $only {_IN_A_PHASE} | $only (puedes | podes) (@play.inf. | @activate.inf.) {_IT} {_IN_A_PHASE}",
    _only_in,
)


def _only_if(
    d: Discourse,
    condition: Any = None,
    phase: Any = None,
    itself: Any = None,
    negated: bool = False,
    is_played: bool = False,
) -> list[Any]:
    """ "Activa esta habilidad solo si …" is the ability's condition."""
    # After an ability, "úsala" is of that ability.
    sensible(d.kind == "milagro" or itself is None or (d.header and not is_played))
    sensible(itself is None or d.said.get("has_more"))
    playable(not d.depth and not d.said.get("condition") and d.header not in ("pasivo", "ignicion"))
    with d.where(mentions=[], last_effect=None, viewed=None):
        found = d.value(condition)
    d.said["condition"] = opposite(found) if negated else found
    return _only_in(d, phase, itself) if phase else []


_USE = "(@play.inf. !is_played | @activate.inf.)"
statement(
    f"($only (puedes | podes) {_USE} {_IT} | ((puedes | podes) {_USE} | @play.now. !is_played | @activate.now.) {_IT} $only) [{_IN_A_PHASE} y] si {{condition:conditions}}",
    _only_if,
)
statement("no (puedes | podes) @activate.inf. $this_ability si {condition:conditions}", _only_if, negated=True)
