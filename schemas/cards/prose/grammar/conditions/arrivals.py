"""Conditions on how an ignición's card came there: "si fue descartada"."""

from typing import Any

from engine.script.phrases.events import When
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Call, Noun, call, calling, playable
from schemas.cards.prose.words.patterns import listed, rule, values


def _only_when(d: Discourse, ignicion: str, whens: tuple[Any, ...], _: Any = None) -> None:
    """Makes an ignición fire only if its card came there in this way."""
    playable(d.ability_parts.get("events") == (ignicion,) and not d.last_effect and not d.depth)
    d.ability_parts |= {"header": "pasivo", "events": (), "when": d.value(whens)}


def _of_this(what: str, **how: Any) -> Call:
    return call(When, what=what, cards=Noun("this"), **how)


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
    "[$this (carta | entidad)] (@enter.past. | @have_done.now. @enter.part) (a la $sepultura"
    " | ahi | alli) desde (el | tu) {when:came_from}",
    lambda when: call(_only_when, ignicion="sepultarse", whens=(when,)),
)
rule("condition", f"{_THIS_WAS} {{whens:all_buried_how}}", calling(_only_when, ignicion="sepultarse"))
values(
    "condition",
    {
        call(_only_when, ignicion="sepultarse", whens=(_of_this("buried", from_tablero=True),)): (
            "@be_at.past. en el $tablero"
        )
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
