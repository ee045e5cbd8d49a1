"""What follows a kind. A qualifier is a filter, some spots, or who chooses."""

from typing import Any

from engine.script.effects.moving import Bury
from engine.script.phrases import filters as asked
from engine.script.phrases.selectors import Cards
from schemas.cards.prose.grammar.nouns.comparing import measures, shares
from schemas.cards.prose.grammar.nouns.qualities import as_named
from schemas.cards.prose.grammar.players import OPPONENT, THEIRS
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import UNSAID, Call, Spot, call, calling, playable, sensible
from schemas.cards.prose.meaning.phrases.filters import either_of, has_trait, is_not, one_of, status, whose
from schemas.cards.prose.meaning.tidying import inner
from schemas.cards.prose.words.conjugation import SECOND_PERSON, Forms
from schemas.cards.prose.words.patterns import listed, rule, values


def _controlled(form: Forms, who: Any = None) -> Call:
    sensible(who in (None, "you") or not form & SECOND_PERSON)
    return whose(who or ("you" if form & SECOND_PERSON else THEIRS))


def _held(form: Forms, it: tuple[Spot, ...], who: Any = None) -> tuple[Spot, ...]:
    holder = dict(_controlled(form, who).parts)["who"]
    return tuple(Spot(each.zone, holder if each.who in (None, THEIRS) else each.who) for each in it)


rule("relative", "@be.now. {it:beings}", one_of)
listed("states", "state", "o")
rule("relative", "[ya] @be_at.now. {it:states}", either_of)
rule("quality", "{it:several_states}", either_of)
rule("relative", "[ya] (@have.now. | @carry.now.) {it:having}")
rule("relative", "@have.now. (el | su) mism~ {what:shared} [que {cards:definite}]", calling(shares))
rule("relative", "@have.now. $that {named}", calling(as_named))
rule("relative", "@cost.now. {bound} [recurso+]", lambda bound: measures("cost", bound))
rule("relative", "@call.now. -se {it:nombre}", has_trait)
rule("relative", "@be_at.now. [-se] en [el] {area}", calling(asked.InArea))
values("relative", {status("attacked"): "[ya] (@have_done.now. @attack.part | @attack.past.) [$this_turn]"})
values("relative", {status("surviving"): "@survive.now. | @have_done.now. @survive.part"})
values("relative", {status("placed"): "(@have_done.now. sido | @be.past.) colocad~ $this_turn"})
rule("qualifier", "que {it:relative}")
rule("qualifier", "que no {it:relative}", is_not)
rule("qualifier", "{it:quality}")
# What follows "salvo los Brujos" may be said of them, so nothing does.
rule("qualifiers", "$except [a] [el] {it:beings}", lambda it: (is_not(one_of(it)), "except"))
rule("qualifier", "que [{who:player}] @control.now", _controlled)
rule("qualifier", "que @control.now {who:player}", _controlled)
rule("qualifier", "(de | controlad~ por | bajo el control de) {who:other_player}", whose)
rule("qualifier", "bajo {who:possessive} control", whose)
values(
    "qualifier",
    {
        whose("you"): "$yours | controlad~ por ti",
        whose(OPPONENT): "$enemy | que no controles | que no controlas",
        whose(THEIRS): "suy~",
    },
)
values(
    "qualifier",
    {
        whose("any"): (
            "(tuy~ | propi~ | aliad~) (o | y) ($enemy | de $opponent)"
            " | sin importar (quien @control.now. -la | su controlador)"
        )
    },
)


def _of_the_hosts_player(d: Discourse) -> asked.Whose:
    playable(d.is_joined and all(each.which in ("this", "host") for each in d.mentions))
    return asked.Whose("host_controller")


values("qualifier", {call(_of_the_hosts_player): "de el mismo (jugador | controlador)"})
values("qualifier", {status("placed"): "colocad~ $this_turn"})


def _just_done(d: Discourse, how: str) -> Any:
    """As in "Una Herramienta sepultada de esta forma"."""
    sensible(how in ("bury", "discard") and isinstance(inner(d.last_effect), Bury))
    playable(any(each.which == "it" and each.where == "sepultura" for each in d.mentions))
    return asked.Among(Cards("it", are_several=True))


rule("qualifier", "{how:done}", lambda how: call(_just_done, how=how))
rule("qualifier", "(de | en) {it:spots}")
rule(
    "qualifier",
    "[de] entre las que [{who:player}] @control.now | [de] entre las que @control.now {who:player}",
    _controlled,
)
values("qualifier", {(Spot("tablero", "any"),): "entre (ambos | los dos) $tablero"})
values("qualifier", {(Spot("tablero"),): "[que (@be_at.now. | @have_done.now.)] en juego"})
rule("qualifier", "que [{who:player}] @have.now en juego", lambda **parts: _held(it=(Spot("tablero"),), **parts))
rule("qualifier", "(de | en | entre | que @have_done.now. (en | entre)) {it:summed_spots}", lambda it: ("sum", *it))
rule("qualifier", "que (@be_at.now. [-se] | @have_done.now.) en {it:spots}")
rule("qualifier", "que [{who:player}] @have.now en {it:spots}", _held)
rule("qualifier", "que @have.now {who:player} en {it:spots}", _held)
values("qualifier", {(Spot("joined"),): "[que @be_at.now.] (unid~)"})
rule("qualifier", "[que @be_at.now.] unid~ a {hosts:host}", calling(asked.JoinedTo))
rule(
    "qualifier",
    "que [{hosts:definite}] (@have.now. | @carry.now.) unid~",
    lambda hosts=UNSAID: call(asked.JoinedTo, hosts=hosts),
)
values(
    "qualifier",
    {
        (Spot("viewed"),): (
            "de (entre ell~ | ell~ | [entre] (esas | dichas) [cartas]"
            " | [entre] las [cartas] (@reveal.part | @look.part))"
            " | [que (@be_at.now. [-se] | @have_done.now.)] entre ellas | @reveal.part [$this_way]"
            " | que @have.now. (alli | ahi)"
        )
    },
)
values(
    "qualifier",
    {
        "you": "$your_choice",
        "they": "$their_choice | elegid~ por $opponent | que $opponent (elija | escoja) | a eleccion de $opponent",
    },
)
values(
    "qualifier",
    {
        "random": "$at_random",
        "target": "objetivo+",
        "any": "cualquiera | cualesquiera | de cualquier (tipo | especie | bandera)",
    },
)
values("qualifier", {"other": "(que no sea | distint~ (de | a)) esta [carta | entidad]"})
values("qualifiers", {("other", "except"): "$except [a] esta [carta | entidad]"})
rule("host", "{it:cards}")

rule("qualifiers", "{first:qualifier}", lambda first: (first,))
rule("qualifiers", "{first:qualifier} {rest:more_qualifiers}", lambda first, rest: (first, *rest))
rule("more_qualifiers", "{it:qualifiers}")
rule("more_qualifiers", "y {first:having} [{rest:qualifiers}]", lambda first, rest=(): (first, *rest))
rule(
    "more_qualifiers",
    "(y | pero) (que {first:relative} | {first:quality}) [{rest:qualifiers}]",
    lambda first, rest=(): (first, *rest),
)
rule("more_qualifiers", "y que no {first:relative}", lambda first: (is_not(first),))
rule("more_qualifiers", "{it:set_off}")
# A qualifier between commas.
values("set_off", {("other",): ", (que no sea | $except [a] | distint~ (de | a)) esta [carta | entidad] [,]"})
rule("set_off", ", que {it:relative} [,]", lambda it: (it,))
rule("set_off", ", que no {it:relative} [,]", lambda it: (is_not(it),))
rule(
    "set_off",
    ", $except [a] [el] {it:beings} [, !is_closed]",
    lambda it, is_closed=False: (is_not(one_of(it)), *["except"] * (not is_closed)),
)
values("set_off", {("you",): ", $your_choice [,]", ("they",): ", $their_choice [,]", ("random",): ", $at_random [,]"})
values(
    "set_off",
    {
        (whose("any"),): (
            ", ((tuy~ | propi~ | aliad~) (o | y) ($enemy | de $opponent) | (incluid~ | incluyendo) [a] el tuy~) [,]"
        )
    },
)
