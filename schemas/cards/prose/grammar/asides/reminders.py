"""What a text only recalls of the rules."""

from typing import Any

from engine.model.nodes import within
from engine.script.effects.declaring import Negate
from engine.script.effects.flow import Act
from engine.script.effects.moving import Bury, PlaceCards
from engine.script.effects.standing import Damage, Destroy, Kill, Revive
from engine.script.phrases.groups import Extreme
from engine.script.phrases.selectors import Cards
from schemas.cards.prose.grammar.clauses import statement
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import call
from schemas.cards.prose.words.patterns import values


def _recalls(d: Discourse, needs: Any = None, excludes: Any = None) -> list[Any]:
    """A reminder, which does nothing, as long as the rest of the text bears it out."""
    d.claims.append(
        lambda effects: (not needs or within(effects, needs)) and not (excludes and within(effects, excludes))
    )
    return []


_ITS = "[$that (carta+ | entidad+ | estructura+ | colocacion) | esto | esta colocacion]"
# By the effects that bear a reminder out, and those that belie it.
_REMINDERS: dict[tuple[Any, Any], str] = {
    (Negate, None): (
        "no (@regain.now. | @give_back.now. -se -le"
        " | @give_back.now. -se) (los recursos [que (pago | gasto) | pagados | gastados] | (su | el) costo [pagado])"
        " | los recursos [que (pago | gasto) | pagados | gastados] no (@give_back.now. | @regain.now.) -se [-le]"
        " | (el | su) costo [pagado] no (@give_back.now. | @regain.now.) -se [-le]"
    ),
    (PlaceCards | Revive, None): (
        f"{_ITS} no (@generate.now. recursos | (@count.now. como | @be.now. | @pay.now. | @activate.now."
        " | consume | ocupa) [tu | un | el] bajada [de el turno])"
    ),
    (Kill | Destroy | Damage, Bury): (
        "[[las] entidades [tangibles] [@destroy.part | @die.part]] (@leave.now. [su]"
        " | @remain.now. (como | en posicion de) | @pass.now. a (ser | posicion de)) cadaver+ [en el $tablero]"
    ),
    (Bury, Kill | Destroy): (
        "no [@die.now. ni] (@leave.now. | @remain.now. [como | su | en posicion de]) cadaver+"
        " | sin (dejar | quedar como | pasar por) cadaver"
    ),
}
for (_needs, _excludes), _words in _REMINDERS.items():
    _reminder = f"({_words}) [(ni | y no) (@generate.now. recursos | @count.now. como bajada)]"
    statement(_reminder, _recalls, needs=_needs, excludes=_excludes)
    values("reminder", {call(_recalls, needs=_needs, excludes=_excludes): _reminder})
_TRUE_OF_ANY_TEXT = (
    "(@need.now. | @must.now. tener) [un] espacio [libre] [en (el | tu) $tablero]",
    (
        "(mientras | si) (@remain.now. [-le | -te] | @have_done.now. | @have.now.) (espacio+"
        " | lugar+) [libre+] [en (el | tu | su) $tablero]"
    ),
    "(incluid~ | incluyendo | contando) [-se | a] ($this [carta | entidad] | ella misma | si mism~)",
    "(incluid~ | incluyendo) [a] el tuy~ | [tanto] [el] (tuy~ | propi~) (y | o | como) [el] (de $opponent | $enemy)",
    "@can.now. @attack.inf. como si [ella | =el] no (estuviera | estuviese)",
    "[cada (entidad | carta)] @activate.now. su valor (impreso | original)",
    "de ambos (jugadores | $tablero) | [$only] (de | en) cualquier $tablero",
    "@go.now. a la $sepultura | (redondead~ | redondeando | redondea) [hacia] abajo",
)
values("reminder", {call(_recalls): " | ".join(_TRUE_OF_ANY_TEXT)})


def _breaks_ties(d: Discourse) -> list[Any]:
    """Among cards that tie for "la de mayor …", the controller chooses, as for any card."""

    def is_borne_out(effects: tuple[Any, ...]) -> bool:
        are_chosen = all(each.which == "chosen" for each in within(effects, Cards) if within(each.filters, Extreme))
        return are_chosen and bool(within(effects, Extreme)) and not within(effects, Act)

    d.claims.append(is_borne_out)
    return []


_IN_A_TIE = (
    "(en caso de empate | si (hay [un] empate | empatan | [hay] varias [empatan])) [,]"
    " (< [tu] & (eliges | escoges | decides) > | elige | escoge) [un [de ellas] | cual | entre ellas]"
)
statement(_IN_A_TIE, _breaks_ties)
values("reminder", {call(_breaks_ties): _IN_A_TIE})
