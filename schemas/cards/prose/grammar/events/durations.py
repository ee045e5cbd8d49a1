"""Durations: "este turno", "mientras siga en juego"."""

from typing import Any

from engine.model.nodes import within
from engine.script.effects.granting import Lasts
from engine.script.lasting import Control
from schemas.cards.prose.grammar.clauses import subject_for
from schemas.cards.prose.grammar.players import THAT_PLAYER
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import call, calling, playable
from schemas.cards.prose.meaning.phrases.durations import for_good, while_it_stays
from schemas.cards.prose.words.patterns import rule, values


def _lasts(d: Discourse, kind: Any, who: Any = "you") -> Lasts:
    said, who = who, d.value(who)
    if who in ("its_owner", "its_controller"):
        # It is worked out before the cards are, so the text must have said whose they are.
        who = next(each.owner for each in reversed(d.mentions) if each.which == "it") or who
    # "Su próximo turno" is not "tu", and a card that changes control has two players.
    playable(said != THAT_PLAYER or (who != "you" and not within(d.notes.effect_before or (), Control)))
    playable(who not in ("each", "any"))
    return Lasts(kind, who)


_TO_THE_END = "hasta ([el] $end de | que @end.now. | @end.inf.)"
values(
    "lasts", {call(_lasts, kind="turn"): f"$this_turn | {_TO_THE_END} [el | este | ese] turno | hasta la fase final"}
)
values(
    "lasts",
    {
        call(_lasts, kind="agresion"): (
            f"(durante | por | en | para | {_TO_THE_END}) (esta | esa | dicha | la) ($agresion | batalla)"
            f" | (durante | por) (este | ese | el) combate | {_TO_THE_END} (el | la) (asignacion | calculo) de $damage"
        )
    },
)
values("lasts", {call(for_good): "$permanently"})
rule("lasts", "hasta [el $start de | que @start.now.] {who:next_turn}", calling(_lasts, kind="until"))
values("lasts", {call(_lasts, kind="until"): "hasta tu $next inicio de [el] turno"})
rule("lasts", f"{_TO_THE_END} {{who:next_turn}}", calling(_lasts, kind="through"))
rule("lasts", "(durante | en) {who:next_turn}", calling(_lasts, kind="during"))
rule(
    "lasts",
    "mientras [{cards:definite}] @stay.now [-se]"
    " ([viv~] ($in_play | en tu $tablero) [en posicion de entidad | como entidad] | viv~ | en posicion de entidad)",
    lambda form, cards=None: call(while_it_stays, cards=subject_for(form, cards)),
)
rule("lasts", "mientras controles [a] {cards:definite}", calling(while_it_stays))
rule(
    "lasts",
    "hasta que {cards:definite} (@leave.now. el | @exit.now. de el) ($tablero | juego)",
    calling(while_it_stays),
)
