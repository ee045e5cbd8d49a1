"""What reaches over the rest of a sentence."""

from typing import Any

from engine.script.phrases.filters import InArea
from schemas.cards.prose.meaning.parts import ONE_UNSAID, Clause, Opener, Steps, call, sensible
from schemas.cards.prose.meaning.phrases.conditions import came_up, card_is, rolled
from schemas.cards.prose.words.conjugation import Forms
from schemas.cards.prose.words.patterns import rule, values

values("mark", {",": ",", ":": ":"})


def _opener(kind: str, pattern: str) -> None:
    rule("opener", pattern, lambda it=None, mark=",", **_: Opener(kind, it, mark))


_opener("if", "(si | en caso de que) {it:conditions} {mark} [entonces]")
values("opener", {Opener("nothing"): "(empezando | comenzando) por ti ,"})
rule(
    "opener",
    "(en | estando en) [el] {area} ,",
    lambda area: Opener("while", call(card_is, cards=ONE_UNSAID, filter=call(InArea, area=area))),
)
rule("opener", "[con | en] {side} {mark}", lambda side, mark: Opener("if", call(came_up, side=side)))
rule(
    "opener",
    "(con {faces} {mark} | {faces} : | {faces:range} ,)",
    lambda faces, **_: Opener("if", call(rolled, faces=faces)),
)
_opener("while", "mientras {it:meanwhile} [{mark}]")
_opener("when", "$when {it:heard} {mark} | {it:at_doing} {mark}")
_opener("when", "$after {it:over} {mark}")
# "Si el Portador agrede, …" waits for it as "cuando" does.
_opener("if_it_happens", "si {it:heard} {mark}")
_opener("next", "la (proxima | siguiente) vez que {it:heard} {mark}")
_opener("would", "(si | $when) {it:threat} {mark}")
# "Pon 1 contador en esta carta. Cuando tenga 4, …" is tested then.
rule(
    "opener",
    "($when ({it:conditions}) | a el (llegar a | tener | acumular) {it:so_many_counters}) {mark}",
    lambda it, mark: Opener("counted", it),
)
_opener("otherwise", "$otherwise {mark} | de lo contrario | en caso contrario")
_opener("lasts", "{it:lasts} [,]")
_opener("moment", "{it:moment} [{mark}]")
_opener("each", "por cada {it:each_one} [,]")
_opener("once", "$once [, | : | .]")
_EACH_TURN = "($each_turn | de cada turno | durante cada turno)"
rule(
    "opener",
    f"la primera vez ({_EACH_TURN} que {{heard}} | que {{heard}} {_EACH_TURN}) {{mark}}",
    lambda heard, mark: Opener("first", heard, mark),
)
_opener("turn_of", "[$only] (en | durante) {it:whose_turn} [{mark}]")
values("opener", {Opener("turn_of", "each"): "cada turno [,]"})
values("opener", {Opener("instead"): "($instead | $instead_of {_:woulds}) [,]"})
values("opener", {Opener("cost"): "como costo [adicional] [para (jugar | activar) {_:itself}] [, | :]"})
values("opener", {Opener("cost", True): "como costo [adicional] para bajar {_:itself} [, | :]"})


def _price(first: Clause, second: Clause | None = None, is_bajada: bool = False) -> Steps:
    # A Recipiente has a rule of its own.
    sensible("host" not in dict(first.meaning.parts))
    said = [each for each in (first, second) if each]
    sensible(all(each.form & {"inf", "imp"} for each in said))
    deeds = [each._replace(form=frozenset({"imp"})) for each in said]
    return (Opener("cost", is_bajada or None), deeds[0], *(("y", deeds[1]) if second else ()))


rule(
    "steps",
    "para (jugar | bajar !is_bajada) {_:itself} [,] (debes | tienes que | debe"
    " | tenes que) {first:deed} [y {second:deed}]",
    lambda _, **deeds: _price(**deeds),
)
rule(
    "steps",
    "para (jugar | bajar !is_bajada) {_:itself} , {first:deed} [y {second:deed}]",
    lambda _, **deeds: _price(**deeds),
)
rule(
    "opener",
    "(en | durante) (tu !yours | el) {phase:middle_phase} [{mark}]",
    lambda phase, yours=False, **_: Opener("phase", (phase, "you" if yours else None)),
)
rule(
    "step",
    "si {conditions} : \\[ {phase:middle_phase} \\] [:] {rest:step}",
    lambda conditions, phase, rest: (Opener("phase", (phase, None)), Opener("if", conditions, ":"), *rest),
)
values("middle_phase", {"nucleo_1": "nucleo 1", "nucleo_2": "nucleo 2", "agresion": "fase de agresion"})
values(
    "so_many_options", {1: "[un [de (las siguientes | los siguientes | estas | estos)] [opcion+ | efecto+] | entre]"}
)
values("so_many_options", {2: "(un o (amb~ | [las | los] dos) | hasta (dos | 2)) [opciones | efectos]"})


def _choosing(form: Forms, who: Any, most: int) -> Opener:
    sensible(form & ({"imp", "2", "s3"} if who == "you" else {"3", "3p"}))
    return Opener("options", (who, most))


rule(
    "opener",
    "[{who:player}] (@choose.now | @decide.now | @activate.now | @trigger.now"
    " | @must.now @choose.inf.) {most:so_many_options} (: | - | .) [o | • | - | (a | 1) \\)]",
    lambda form, most, who="you": _choosing(form, who, most),
)
rule(
    "opener",
    "@choose.now. un [opcion] si {conditions} , (puedes | podes) @choose.inf. {most:how_many_options} : [• | -]",
    lambda conditions, most: Opener("options", ("you", most, conditions)),
)


def _choosing_exactly(n: int) -> Opener:
    sensible(n > 1)
    # Fewer than none stands for exactly so many.
    return Opener("options", ("you", -n))


rule(
    "opener",
    "@choose.now. {n} [de (las siguientes | los siguientes | estas | estos)] [opciones"
    " | efectos] [distint~ | diferentes] : [• | -]",
    _choosing_exactly,
)
rule("opener", "[{who:player}] @choose.now entre", lambda form, who="you": _choosing(form, who, 1))
