"""Words that stand for cards: kinds, what is asked of them, how many, and pronouns."""

from itertools import pairwise
from typing import Any, Final

from engine.script.effects.moving import Bury
from engine.script.phrases import filters as asked
from engine.script.phrases.groups import Extreme, Together
from engine.script.phrases.past import DamagedBy, ThisTurn
from engine.script.phrases.selectors import Cards
from schemas.cards.prose.grammar.players import OPPONENT, THEIRS
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.nouns import about, class_of
from schemas.cards.prose.meaning.parts import Call, Noun, Spot, call, calling, playable, sensible
from schemas.cards.prose.meaning.pronouns import possessor
from schemas.cards.prose.meaning.tidying import inner
from schemas.cards.prose.words.conjugation import SECOND_PERSON, Forms
from schemas.cards.prose.words.names import Trait
from schemas.cards.prose.words.patterns import listed, rule, values

ANY_NUMBER: Final = 99

# Kinds.

_KINDS: Final = {
    "carta": ("f", "carta", "cartas"),
    "entidad": ("f", "entidad", "entidades"),
    "entidad_tangible": ("f", "entidad tangible", "entidades tangibles"),
    "entidad_basica": ("f", "entidad [tangible] basica", "entidades [tangibles] basicas"),
    "intangible": ("f", "entidad intangible", "entidades intangibles"),
    "jefe": ("", "[entidad] jefe", "jefes | entidades (jefe | jefes)"),
    "estructura": ("f", "estructura", "estructuras"),
    "herramienta": ("f", "herramienta", "herramientas"),
    "milagro": ("m", "milagro", "milagros"),
    "maldicion": ("f", "maldicion", "maldiciones"),
    "cadaver": ("m", "cadaver", "cadaveres"),
}
for _noun, (_gender, _one, _several) in _KINDS.items():
    for _is_plural, _words in ((False, _one), (True, _several)):
        values("kind", {Noun(nouns=(_noun,), gender=_gender, is_plural=_is_plural): _words})  # type: ignore[arg-type]
    if _noun != "carta":
        for _is_plural, _words in ((False, "carta"), (True, "cartas")):
            _of_a_kind = Noun(nouns=(_noun,), gender="f", is_plural=_is_plural)
            values("kind", {_of_a_kind: f"{_words} [de] [tipo] ({_one} | {_several})"})


def has_trait(it: Trait) -> Call:
    return call(asked.HasTrait, trait=it.trait, spelling=it.spelling)


# 12.2: an especie as a noun is an Entidad of it.
rule("kind", "{it:especie}", lambda it: Noun(nouns=("entidad",), filters=(has_trait(it),), is_plural=it.is_plural))
_A_PORTADOR = Noun(nouns=("carta",), filters=(call(asked.HasStatus, status="equipped"),), gender="m", is_plural=True)
values("kind", {_A_PORTADOR: "portadores"})
values("cards", {_A_PORTADOR._replace(which="chosen", is_plural=False): "un portador"})
rule("kind", "{it:nombre}", lambda it: Noun(nouns=("carta",), filters=(has_trait(it),), is_own_name=it.is_own))
rule(
    "kind",
    "(entidad+ | carta+ | estructura+ | herramienta+) {it:nombre}",
    lambda it: Noun(nouns=("carta",), filters=(has_trait(it),)),
)
rule("kind", "copia+ de {it:nombre}", lambda it: Noun(nouns=("carta",), filters=(has_trait(it),)))
rule(
    "kind",
    "copia+ de {cards:definite}",
    lambda cards: Noun(nouns=("carta",), filters=(call(asked.Shares, what="nombre", cards=cards),)),
)


def _being(kind: Noun) -> Any:
    """The filter that a card of this kind passes."""
    return kind.filters[0] if kind.filters else call(asked.IsA, nouns=kind.nouns)


def _joined(first: Noun, rest: tuple[Noun, ...], is_a_sum: bool = False) -> Noun:
    kinds = (first, *rest)
    nouns = tuple(dict.fromkeys(noun for each in kinds for noun in each.nouns))
    filters = (call(asked.IsEither, filters=tuple(map(_being, kinds))),) if any(each.filters for each in kinds) else ()
    sensible("carta" not in nouns or filters)
    # In "un Brujo o una Entidad con Vitalidad 4", what follows is of the second alone.
    sensible(
        not any(one.filters and not other.filters and one.nouns == other.nouns for one in kinds for other in kinds)
    )
    genders = {each.gender for each in kinds}
    gender = first.gender if len(genders) == 1 else ""
    nouns, has_its_own_number = ("carta",) if "carta" in nouns else nouns, any(each.has_its_own_number for each in rest)
    sensible(not (has_its_own_number and first.is_plural))
    return Noun(
        "bare",
        nouns,
        filters,
        gender=gender,
        is_plural=first.is_plural,
        is_a_sum=is_a_sum,
        has_its_own_number=has_its_own_number,
    )


rule("kinds", "{it:kind}")
rule(
    "another_kind",
    "[a | por | de] [(un | algun | alguna) !is_one | las | los] {it:kind}",
    lambda it, is_one=False: it._replace(has_its_own_number=is_one),
)
rule("more_kinds", "(o | y / o | / | ni) {last:another_kind}", lambda last: (last,))
rule("more_kinds", "(, | / | o) {first:another_kind} {rest:more_kinds}", lambda first, rest: (first, *rest))
rule("kinds", "{first:kind} {rest:more_kinds}", _joined)
rule("summed_kinds", "y [a] [las | los] {last:kind}", lambda last: (last,))
rule("summed_kinds", ", {first:kind} {rest:summed_kinds}", lambda first, rest: (first, *rest))
rule("kinds", "{first:kind} {rest:summed_kinds}", lambda first, rest: _joined(first, rest, is_a_sum=True))

# What is asked of them. A qualifier is a filter, some spots, or who chooses.


def whose(who: Any) -> Call:
    return call(asked.Whose, who=who)


def status(it: str) -> Call:
    return call(asked.HasStatus, status=it)


def is_not(it: Any) -> Call:
    return call(_not, filter=it)


def _not(d: Discourse, filter: Any) -> asked.IsNot | tuple[asked.IsNot, ...]:
    found = d.value(filter)
    playable(not isinstance(found, tuple))
    return tuple(map(asked.IsNot, found.filters)) if isinstance(found, asked.IsEither) else asked.IsNot(found)


def _either(it: tuple[Any, ...]) -> Any:
    return it[0] if len(it) == 1 else call(asked.IsEither, filters=it)


values(
    "state",
    {
        status("living"): "viv~ | en posicion de entidad",
        status("infectada"): "infectad~",
        status("encarnada"): "encarnad~",
        status("maldita"): "maldit~ | maldecid~",
        status("equipped"): "equipad~",
        status("damaged"): "danad~ | herid~",
    },
)
rule("adjective", "{it:state}")
values("adjective", {status("equipped"): "portador | portadores | portadoras"})
rule("adjective", "no [-] {it:adjective}", is_not)
rule("adjective", "no [-] jefe+", lambda: is_not(call(asked.IsA, nouns=("jefe",))))
values("adjective", {status("tangible"): "tangible+", status("intangible"): "intangible+"})
rule("one_trait", "{it:especie}", has_trait)
rule("one_trait", "{it:bandera}", has_trait)
listed("traits", "one_trait", "o | y / o")
rule("adjective", "{it:traits}", _either)
for _kind in ("especie", "bandera"):
    rule(f"said_{_kind}", f"{{it:any_{_kind}}}", has_trait)
    listed(f"{_kind}s", f"said_{_kind}", "o | y / o")
    rule("quality", f"(de | con) [el] {_kind} [de] {{it:{_kind}s}}", _either)
    rule("quality", f"sin [el] {_kind} {{it:{_kind}s}}", lambda it: is_not(_either(it)))
rule("a_bandera", "{it:bandera}", has_trait)
listed("some_banderas", "a_bandera", "(o | y / o) [de]")
rule("quality", "de [el] {it:some_banderas}", _either)
rule("an_especie", "{it:especie}", has_trait)
listed("some_especies", "an_especie", "o")
rule("quality", "de [tipo] {it:some_especies}", _either)
rule("quality", "{it:adjective}")
rule("quality", "(llamad~ | de nombre | con [el] nombre [de]) {it:nombre}", has_trait)
rule("name_has", "{it:part_of_a_name}", lambda it: call(asked.NameHas, words=it.trait, spelling=it.spelling))
listed("name_has_any", "name_has", "o")
_IN_ITS_NAME = "[(la | las) palabra+] {it:name_has_any} en (el | su) nombre"
rule(
    "quality",
    f"con {_IN_ITS_NAME} | cuyo nombre (contenga | incluya | contiene | incluye) [la palabra] {{it:name_has_any}}",
    _either,
)
rule("relative", f"(@have.now. | @carry.now. | incluya | incluyan | contenga | contengan) {_IN_ITS_NAME}", _either)
values("named", {"": "nombre | especie | bandera | tipo [de carta]"})
rule(
    "quality",
    "(de | con) ($that [mism~] {named} | el {named} (@name.part | indicad~)) | nombrad~",
    calling(lambda d, **_: named(d)),
)


def named(d: Discourse) -> Any:
    """ "De esa especie": the one that was named, or else that of the cards just spoken of."""
    playable(d.said.get("named"))
    return asked.IsNamed()


def _shares(d: Discourse, what: Any, cards: Noun = Noun("possessor")) -> asked.Shares:
    if cards == Noun("possessor"):
        # With no "que …", it is as the cards that were last spoken of.
        if not any(each.role not in ("implied", "counted") and each.which != "this" for each in d.mentions):
            sensible(what == "nombre" and d.kind != "milagro" and not d.is_joined)
            cards = Noun("this")
    if (
        cards.which == "that"
        and what == d.said.get("named")
        and not any(
            each.role != "implied" and each.which not in ("this", "host") and each.where != "viewed"
            for each in d.mentions
        )
    ):
        return asked.IsNamed()  # type: ignore[return-value]
    return asked.Shares(what, about(d, cards, role=None))


UNLIKE_IN_NAME: Final = is_not(call(_shares, what="nombre"))
values("shared", {"nombre": "nombre", "especie": "especie", "bandera": "bandera"})
rule("quality", "(con | de) el mism~ {what:shared} [(que | de) {cards:definite}]", calling(_shares))
rule("quality", "(con | de) igual {what:shared} [(que | a) {cards:definite}]", calling(_shares))
rule("quality", "(con | de) su [mism~] {what:shared}", calling(_shares, cards=Noun("possessor", is_stressed=True)))
rule("relative", "@share.now. {what:shared} con {cards:definite}", calling(_shares))
rule(
    "quality",
    "(con | de) [un] < (distint~ | diferente | otr~) & {what:shared} > [(que | a | de) {cards:definite}]",
    lambda **parts: is_not(call(_shares, **parts)),
)

_DIFFERENT = "(distint~ | diferente+)"
values("quality", {call(Together, what="nombre", differ=True): f"(con | de) < {_DIFFERENT} & nombre+ > [entre si]"})
rule("relative", "@share.now. {what:shared} [entre si]", calling(Together))
rule("quality", "(con | de) el mism~ {what:shared} entre si", calling(Together))
values("stat", {"agresor": "$agresor", "defensor": "$defensor", "vitalidad": "$vitalidad"})
rule("measured", "{it:stat} [actual]")
values("measured", {"cost": "costo [total]", "vitalidad": "vida"})
values("keyword", {"penetrar": "penetrar", "infeccion": "infeccion"})


def _measures(what: str, bound: tuple[str, Any]) -> Call:
    return call(asked.Measures, what=what, comparison=bound[0] or "=", number=bound[1])


def _bounded(what: str, bound: tuple[str, Any]) -> Call:
    # In "una Entidad con Poder Agresor mayor que su Vitalidad", that may be its own.
    sensible(not isinstance(bound[1], Call) or dict(bound[1].parts).get("cards") != Noun("possessor"))
    return _measures(what, bound)


def _than(what: str, comparison: str, cards: Noun) -> Call:
    return _measures(what, (comparison, call(measure_of, what=what, cards=cards)))


def measure_of(d: Discourse, what: Any, cards: Noun) -> Any:
    from engine.script.phrases.amounts import MeasureOf

    mention_or_class = class_of(d, cards)
    # "Su Vitalidad" is of one card.
    playable(cards.which != "possessor" or not mention_or_class.are_several)
    playable(mention_or_class.zone != "viewed" or (d.viewed and d.viewed.count == 1 and d.viewed.which == "top"))
    return MeasureOf(what, mention_or_class)


# What a card has: "con …", "que tenga …" and "si tiene …" all take these.
rule("having", "[un] {what:measured} [de] {bound}", _bounded)
rule("having", "{bound} $of {what:measured}", _measures)
rule(
    "having",
    "{n} $of {what:measured} o {comparison:or_so}",
    lambda n, what, comparison: _measures(what, (comparison, n)),
)
rule("having", "{comparison:strictly} {what:measured} que {cards:definite}", _than)
rule("having", "{what:measured} {comparison:compared} el de {cards:definite}", _than)
rule("having", "{what:measured} {comparison:compared} el suy~", lambda **parts: _than(cards=Noun("possessor"), **parts))
rule("having", "el mism~ {what:measured} que {cards:definite}", lambda **parts: _than(comparison="=", **parts))
values("extreme", {False: "[el] (mayor | mas)", True: "[el] (menor | menos)"})
rule("quality", "(con | de) {is_least:extreme} {what:measured}", calling(Extreme))
rule("relative", "@have.now. {is_least:extreme} {what:measured}", calling(Extreme))
rule("quality", "(con | de) el {what:measured} mas (alt~ | baj~ !is_least)", calling(Extreme))
rule("quality", "@harm.part por {cards:definite} $this_turn", calling(DamagedBy))
values("relative", {call(ThisTurn, what="died"): "(@have_done.now. @die.part | @die.past.) $this_turn"})
rule("having", "{keyword:penetrar}", calling(asked.HasKeyword))
values("penetrar", {"penetrar": "penetrar"})
rule("having", "[un | algun | ningun | $at_least un | un o mas] {kind:counters}", calling(asked.HasCounters))
values("having", {status("damaged"): "[algun] $damage", status("encarnada"): "[un] recipiente [unido]"})
values("having", {status("equipped"): "[un | alguna | ninguna | $at_least un] herramienta+ unid~"})
values("having", {status("maldita"): "[un | alguna | ninguna | $at_least un] maldicion+ unid~"})
rule("quality", "con {it:having}")
rule("quality", "sin {it:having}", is_not)
rule("quality", "de {what:measured} {bound}", _bounded)
rule("quality", "de {bound} $of {what:measured}", _measures)
rule(
    "quality",
    "de {n} $of {what:measured} o {comparison:or_so}",
    lambda n, what, comparison: _measures(what, (comparison, n)),
)
rule("quality", "cuy~ {what:measured} @be.now. [de] {bound}", _bounded)
rule("quality", "cuy~ {what:measured} @be.now. {comparison:compared} el de {cards:definite}", _than)

values("counters", {"": "$counter", "+1/+1": "$counter [de] + 1 / + 1", "-1/-1": "$counter [de] - 1 / - 1"})
rule("counters", "$counter de {it:counter_word}")

# What a card is: "que sea …" and "si es …" take these.
rule("being", "[un] {kind}", _being)
rule("being", "{it:quality}")
rule("being", "[un] {kind} {quality}", lambda kind, quality: _only_quality(kind, quality))
values(
    "being",
    {
        status("equipped"): "([un] portador+ | portadora+) [de (un | alguna) herramienta]",
        whose("you"): "tuy~",
        whose(OPPONENT): "$enemy | de $opponent",
    },
)
listed("beings", "being", "o | ni")


def _only_quality(kind: Noun, quality: Any) -> Any:
    """ "Una Entidad de especie Brujo" asks no more than "de especie Brujo" does."""
    is_an_especie = quality.function is asked.HasTrait and dict(quality.parts)["trait"].startswith("especie:")
    sensible(not kind.filters and (kind.nouns == ("carta",) or (kind.nouns == ("entidad",) and is_an_especie)))
    return quality


def one_of(it: tuple[Any, ...]) -> Any:
    if all(each.function is asked.IsA for each in it):
        return call(asked.IsA, nouns=tuple(noun for each in it for noun in dict(each.parts)["nouns"]))
    flat = [one for each in it for one in (dict(each.parts)["filters"] if each.function is asked.IsEither else (each,))]
    return _either(tuple(flat))


def _controller(d: Discourse) -> str:
    return possessor(d)


def _controlled(form: Forms, who: Any = None) -> Call:
    sensible(who in (None, "you") or not form & SECOND_PERSON)
    return whose(who or ("you" if form & SECOND_PERSON else THEIRS))


def _held(form: Forms, it: tuple[Spot, ...], who: Any = None) -> tuple[Spot, ...]:
    holder = dict(_controlled(form, who).parts)["who"]
    return tuple(Spot(each.zone, holder if each.who in (None, THEIRS) else each.who) for each in it)


rule("relative", "@be.now. {it:beings}", one_of)
listed("states", "state", "o")
rule("relative", "[ya] @be_at.now. {it:states}", _either)
rule("quality", "{it:several_states}", _either)
rule("relative", "[ya] (@have.now. | @carry.now.) {it:having}")
rule("relative", "@have.now. (el | su) mism~ {what:shared} [que {cards:definite}]", calling(_shares))
rule("relative", "@have.now. $that {named}", calling(lambda d, **_: named(d)))
rule("relative", "@cost.now. {bound} [recurso+]", lambda bound: _measures("cost", bound))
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
        whose(
            "any"
        ): "(tuy~ | propi~ | aliad~) (o | y) ($enemy | de $opponent) | sin importar (quien @control.now. -la | su controlador)"
    },
)
values("qualifier", {call(lambda d: _of_the_hosts_player(d)): "de el mismo (jugador | controlador)"})
values("qualifier", {status("placed"): "colocad~ $this_turn"})
rule("qualifier", "{how:done}", lambda how: call(_just_done, how=how))


def _of_the_hosts_player(d: Discourse) -> asked.Whose:
    playable(d.is_joined and all(each.which in ("this", "host") for each in d.mentions))
    return asked.Whose("host_controller")


def _just_done(d: Discourse, how: str) -> Any:
    """ "Una Herramienta sepultada de esta forma"."""
    sensible(how in ("bury", "discard") and isinstance(inner(d.last_effect), Bury))
    playable(any(each.which == "it" and each.where == "sepultura" for each in d.mentions))
    return asked.Among(Cards("it", are_several=True))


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
    lambda hosts=Noun("subject"): call(asked.JoinedTo, hosts=hosts),
)
values(
    "qualifier",
    {
        (
            Spot("viewed"),
        ): "de (entre ell~ | ell~ | [entre] (esas | dichas) [cartas] | [entre] las [cartas] (@reveal.part | @look.part)) | [que (@be_at.now. [-se] | @have_done.now.)] entre ellas | @reveal.part [$this_way] | que @have.now. (alli | ahi)"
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
        (
            whose("any"),
        ): ", ((tuy~ | propi~ | aliad~) (o | y) ($enemy | de $opponent) | (incluid~ | incluyendo) [a] el tuy~) [,]"
    },
)


_OF_ENTIDADES: Final = (
    status("infectada"),
    status("encarnada"),
    status("attacked"),
    status("tangible"),
    status("intangible"),
)


def _trait_kind(filter: Call) -> str:
    return dict(filter.parts)["trait"].partition(":")[0] if filter.function is asked.HasTrait else ""


def qualified(noun: Noun, qualifiers: tuple[Any, ...] = ()) -> Noun:
    for each in qualifiers:
        if isinstance(each, Call):
            sensible(each not in noun.filters)
            # What follows "unida a una carta" is said of that card.
            last = noun.filters[-1] if noun.filters else None
            sensible(
                not (
                    last
                    and last.function is asked.JoinedTo
                    and dict(last.parts)["hosts"].which in ("chosen", "each", "bare")
                )
            )
            # "Entidad Tangible" is a kind of its own, and "Mazo Tangible" a zone.
            is_of_a_mazo = each in (status("tangible"), status("intangible"))
            sensible(not (is_of_a_mazo and (noun.spots or (noun.nouns[-1:] == ("entidad",) and not noun.filters))))
            # In "una Herramienta o una Entidad infectada", that may be of the second alone.
            is_of_entidades = (
                _trait_kind(each) == "especie" or each in _OF_ENTIDADES or dict(each.parts).get("what") == "agresor"
            )
            sensible(not (noun.has_its_own_number and len(noun.nouns) > 1 and is_of_entidades))
            # A card has one especie and one bandera, and in "que no sean Brujos Norte" the bandera is of the Brujos.
            sensible(
                not (
                    _trait_kind(each)
                    and last
                    and (last.function is _not or _trait_kind(each) in map(_trait_kind, noun.filters))
                )
            )
            # "Un Brujo" has its noun.
            sensible(noun.nouns or noun.filters or noun.spots or each.function not in (asked.HasTrait, asked.IsEither))
            noun = noun._replace(filters=(*noun.filters, each))
        elif each == "any":
            noun = noun._replace(is_any=True)
        elif each == "except":
            noun = noun._replace(has_an_exception=True)
        elif each == "other":
            noun = noun._replace(is_other=True)
        elif each == "random":
            noun = noun._replace(which="random")
        elif isinstance(each, str):
            noun = noun._replace(chooser=each or noun.chooser)  # type: ignore[arg-type]
        else:
            noun = _in_spots(noun, each)
    return noun


def _in_spots(noun: Noun, spots: tuple[Any, ...]) -> Noun:
    if spots[0] == "sum":
        noun, spots = noun._replace(is_a_sum=True), spots[1:]
    zones = [each.zone for each in (*noun.spots, *spots)]
    if noun.spots and len(zones) == 2 and "tablero" in zones and {"joined", "agresor", "defensor"} & {*zones}:
        # "Una Herramienta unida en tu Tablero".
        [whole], [part] = (
            [each for each in (*noun.spots, *spots) if (each.zone == "tablero") == is_whole]
            for is_whole in (True, False)
        )
        return noun._replace(spots=(part,), filters=(*noun.filters, *([whose(whole.who)] if whole.who else [])))
    sensible(not noun.spots)
    return noun._replace(spots=spots)


def from_spots(noun: Noun, source: tuple[Spot, ...] | None) -> Noun:
    """The cards, with a "de tu Mano" that stood apart from them."""
    return _in_spots(noun, source) if source else noun


rule("class", "{noun:kinds} [{qualifiers}]", qualified)
rule("class", "{noun:kinds} {qualifiers:set_off}", qualified)

# How many.


def _some(
    it: Noun, count: Any = 1, who: Any = None, is_other: bool = False, up_to: bool = False, of: bool = False
) -> Noun:
    # "La de menor Poder" is the least, and "una con menor Poder" less than some other.
    sensible(who or not any(each.function is Extreme for each in it.filters))
    is_plural = count != 1
    # Several "de distinto nombre" differ from each other.
    sensible(count == 1 or UNLIKE_IN_NAME not in it.filters)
    sensible(count != 0 and (it.is_plural in (None, is_plural or of) or not isinstance(count, int)))
    filters = (*it.filters, *([whose(who)] if who else []))
    which: Any = "random" if it.which == "random" else "chosen"
    return it._replace(
        which=which, count=count, filters=filters, is_other=is_other or it.is_other, up_to=up_to, is_plural=is_plural
    )


def _all(it: Noun, who: Any = None, is_other: bool = False, is_one: bool = False) -> Noun:
    sensible(it.which == "bare" and not it.chooser and it.is_plural in (None, not is_one))
    sensible(UNLIKE_IN_NAME not in it.filters)
    # In "que no sean Brujos que controles", those may be the Brujos.
    sensible(not any(one.function is _not and other.function is asked.Whose for one, other in pairwise(it.filters)))
    filters = (*it.filters, *([whose(who)] if who else []))
    return it._replace(which="each", filters=filters, is_other=is_other or it.is_other, is_plural=not is_one)


_OTHER = "(otr~ | demas) !is_other"
_HOW_MANY = "[(hasta [un maximo de] | $at_most) !up_to] {count}"
_THE = "({who:possessive} | las | los)"
rule("cards", f"{_HOW_MANY} [{_OTHER}] {{it:class}}", _some)
rule("cards", "[hasta !up_to] otr~ !is_other [{count}] {it:class}", _some)
rule("cards", f"({_HOW_MANY} | otr~ !is_other | cualquiera | algun~) de !of {_THE} [{_OTHER}] {{it:class}}", _some)
rule("cards", f"(algun | algun~) [{_OTHER}] {{it:class}}", _some)
rule("cards", f"cualquier [{_OTHER}] {{it:class}}", lambda it, **parts: _some(it._replace(is_any=True), **parts))
rule(
    "cards",
    "un de tus {first:kind} o un de tus {last:kind}",
    lambda first, last: _some(_joined(first, (last,)), who="you", of=True),
)
rule("cards", "(las | los) {it:class} que (quieras | desees)", lambda it: _some(it, ANY_NUMBER, up_to=True))
rule("cards", "cuant~ {it:class} @want.now.", lambda it: _some(it, ANY_NUMBER, up_to=True))
rule(
    "cards",
    "(tod~ (las | los) | tant~) {it:class} (que | como) (quieras | desees)",
    lambda it: _some(it._replace(chooser=""), ANY_NUMBER, up_to=True),
)
rule(
    "cards",
    "((esa [misma] | la misma | igual) cantidad | (ese [mismo] | el mismo) numero) de {it:class}",
    lambda it: _some(it, call(_as_many)),
)


def _as_many(d: Discourse) -> Any:
    from schemas.cards.prose.grammar.amounts import _same_amount, stands_for

    return stands_for(d, call(_same_amount))


_AS_MANY = (
    f"(cualquier (cantidad | numero) de | el (cantidad | numero) que @want.now. de) [{_THE}] [{_OTHER}] {{it:class}}"
)
rule("cards", _AS_MANY, lambda **parts: _some(count=ANY_NUMBER, up_to=True, **parts))
rule("cards", f"[tod~] (las | los | {{who:possessives}}) [{_OTHER}] {{it:class}}", _all)
rule("cards", "(tu !yours | su) {it:class}", lambda it, yours=False: _ones_only(it, "you" if yours else THEIRS))
rule("cards", f"(cada | toda | todo) [{_OTHER}] {{it:class}}", lambda **parts: _all(is_one=True, **parts))
rule("cards", f"cada un de {_THE} [{_OTHER}] {{it:class}}", lambda **parts: _all(**parts)._replace(is_plural=False))
rule("cards", f"el resto de {_THE} {{it:class}}", lambda **parts: _all(is_other=True, **parts))
rule(
    "cards",
    f"(ningun | ninguna) [{_OTHER}] {{it:class}}",
    lambda **parts: _all(is_one=True, **parts)._replace(which="none"),
)
rule(
    "cards",
    f"ningun~ de {_THE} [{_OTHER}] {{it:class}}",
    lambda **parts: _all(**parts)._replace(which="none", is_plural=False),
)


def _ones_only(it: Noun, who: Any) -> Noun:
    """ "Tu “Monje”" is one that the player controls."""
    sensible(
        (it.is_plural is None and not it.is_own_name)
        or (not it.is_plural and any(each.function is Extreme for each in it.filters))
    )
    return _some(it, who=who)


def _bare(it: Noun, is_other: bool = False) -> Noun:
    is_a_name = it.is_plural is None
    sensible(is_a_name or (it.is_plural and it.which == "bare"))
    # 12.2: a card's own name means this card, unless it is said to be somewhere.
    sensible(not (is_a_name and is_other) and (not it.is_own_name or it.spots))
    return it._replace(which="chosen", is_plural=False) if is_a_name else it._replace(is_other=is_other or it.is_other)


def _the(it: Noun) -> Noun:
    if it.is_plural is None:
        return _bare(it)
    # "La carta del tope" has a rule of its own.
    sensible(not any(each.zone == "top" for each in it.spots))
    sensible(not it.is_plural and it.which == "bare")
    # "La Entidad objetivo" and "la Entidad que elijas" are any one.
    return it._replace(which="chosen" if it.chooser or any(each.function is Extreme for each in it.filters) else "the")


rule("cards", "[otr~ !is_other] {it:class}", _bare)
rule("cards", "(=el | la) {it:class}", _the)
# With the noun left out: "pon una en tu Mano", "descarta todas las que tengan ese nombre".
rule(
    "cards",
    f"{_HOW_MANY} [{{qualifiers}}]",
    lambda qualifiers=(), **parts: _some(qualified(Noun(), qualifiers), **parts),
)
rule(
    "cards",
    f"{_HOW_MANY} de (especie {{it:especies}} | bandera {{it:banderas}}) [{{qualifiers}}]",
    lambda it, qualifiers=(), **parts: _some(qualified(Noun(filters=(_either(it),)), qualifiers), **parts),
)
rule("cards", "otr~ [{qualifiers}]", lambda qualifiers=(): _some(qualified(Noun(), qualifiers)))
rule("cards", "[tod~] (las | los) (de {it:other_player})", lambda it: Noun("each", (), (whose(it),), is_plural=True))
rule("cards", "[tod~] (las | los) de {it:some_banderas}", lambda it: Noun("each", (), (_either(it),), is_plural=True))
rule(
    "cards",
    "[tod~] (las | los) (de (especie {it:especies} | bandera {it:banderas}))",
    lambda it: Noun("each", (), (_either(it),), is_plural=True),
)
rule(
    "cards",
    "[tod~] (las | los | aquell~) que [no !negated] {it:relative}",
    lambda it, negated=False: Noun("each", (), (is_not(it) if negated else it,), is_plural=True),
)


def _top(source: Spot = Spot("tangible"), count: Any = 1, end: str = "top") -> Noun:
    sensible(source.zone in ("tangible", "top"))
    return Noun("chosen", ("carta",), (), (source._replace(zone=end),), count, gender="f", is_plural=count != 1)


_OF_THE_MAZO = "[(de | en) {source:spot}]"
rule("cards", f"el < [{{count}}] & $first > [carta+] {_OF_THE_MAZO}", _top)
rule("cards", f"[el] [{{count}}] carta+ (superior+ | de (arriba | encima)) {_OF_THE_MAZO}", _top)
rule("cards", "el [{count}] carta+ (de | en) el $top [de {source:spot}]", _top)
rule("cards", "el $top de {source:spot}", lambda source: _top(source)._replace(gender=""))
rule(
    "cards",
    f"el (< [{{count}}] & ultim~ > carta+ | [{{count}}] carta+ inferior+) {_OF_THE_MAZO}",
    lambda **parts: _top(end="bottom", **parts),
)

# Pointing.

_IT: Final = {"-la": ("f", False), "-lo": ("m", False), "-las": ("f", True), "-los": ("m", True)}
for _word, (_gender, _is_plural) in _IT.items():
    values("it", {Noun("object", gender=_gender, is_plural=_is_plural): f"={_word}"})  # type: ignore[arg-type]
values("to_it", {Noun("object", is_plural=False): "=-le", Noun("object", is_plural=True): "-les"})
rule("pointer", "$this {it:kind}", lambda it: Noun("this", it.nouns, gender=it.gender, is_plural=_is_one(it)))
rule("pointer", "[=el | la | $this] {it:own_name}", lambda it: Noun("this", is_plural=False))
rule("pointer", "$that [mism~] {it:kinds}", lambda it: it._replace(which="that"))
rule("pointer", "(estas | estos) {it:kind}", lambda it: it._replace(which="that", filters=()))
# What was done to a card says where it is.
for _where, _verbs in {
    "": "choose revive place play bajar search",
    "sepultura": "bury discard sacrifice",
    "dead": "kill die destroy",
}.items():
    values("fate", {_where: " | ".join(f"@{verb}.part | que @{verb}.past." for verb in _verbs.split())})
rule("pointer", "(=el | la) {fate}", lambda fate: Noun("that", ("carta",), is_plural=False, fate=fate or "topic"))
rule(
    "pointer",
    "el {it:kind} {fate} [$this_way]",
    lambda it, fate: it._replace(which="that", filters=(), fate=fate or "topic"),
)
values(
    "pointer",
    {
        Noun("host", gender="m", is_plural=False): "(=el | su) portador",
        Noun(
            "host", gender="f", is_plural=False
        ): "(la | su) [entidad | carta] portadora | la (entidad | carta) a la que @be_at.now. unid~",
        Noun("the", ("carta",), (status("maldita"),), gender="f", is_plural=False): "la maldita",
        Noun("possessor", ("cadaver",), gender="m", is_plural=False): "su cadaver",
        Noun(
            "recipiente", gender="m", is_plural=False
        ): "(=el | su) recipiente | =el recipiente de $this (carta | entidad)",
        Noun(
            "attacker", ("entidad",), gender="f", is_plural=False
        ): "(la | esa) [entidad | carta] (agresora | atacante | que (@be_at.now. (agrediendo | atacando) | agrede | agredio | declaro (la | esa) $agresion)) | =el (agresor | atacante)",
        Noun("target", ("carta",), gender="f", is_plural=False): "(la | esa) [entidad | carta] (agredida | atacada)",
        Noun(
            "cause", ("entidad",), gender="f", is_plural=False
        ): "la (entidad | carta) que (@kill.past. | @harm.past. | @destroy.past.) -la | su asesin~",
        Noun(
            "rest", gender="f", is_plural=True
        ): "el resto [de las cartas [@reveal.part]] | (las | los) (demas [@reveal.part] | otr~ [{_:n}] | [cartas] (restantes | sobrantes) | que (@remain.now. | sobren | sobran | resten)) | la (otra | restante)",
        Noun("object", gender="f", is_plural=False, is_stressed=True): "ella",
        Noun("object", gender="m", is_plural=False, is_stressed=True): "=el",
        Noun("that", gender="f", is_plural=False, is_stressed=True): "esta",
        Noun("object", gender="f", is_plural=True): "[todas] ellas",
        Noun("object", gender="m", is_plural=True): "[todos] ellos",
    },
)
rule("cards", "{it:pointer}")
rule("definite", "{it:pointer}")
rule(
    "definite", "(=el | la) {it:kind} [{state}]", lambda it, state=None: _the(qualified(it, (state,) if state else ()))
)
# Whom a verb is done to: "a" may come before, and a pronoun may stand alone.
rule("object", "[$also] [a] {it:cards}")
rule("object", "{it} [tod~ !all]", lambda it, all=False: sensible(it.is_plural or not all) or it)
listed("objects", "object", "y")
rule(
    "subject",
    "{it:cards}",
    lambda it: it._replace(which="that", is_stressed=False) if it.which in ("object", "that") else it,
)


def _is_one(kind: Noun) -> bool:
    sensible(not kind.is_plural and kind.nouns)
    return False
