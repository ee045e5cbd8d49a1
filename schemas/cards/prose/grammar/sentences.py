"""How clauses make sentences, and sentences an ability with its header."""

from typing import Any, Final

from engine.script.effects.standing import Heal
from engine.script.phrases.conditions import AllOf, IsPhase, IsTurnOf
from engine.script.phrases.filters import InArea
from schemas.cards.prose.grammar.amounts import affected
from schemas.cards.prose.grammar.clauses import statement, subject_for
from schemas.cards.prose.grammar.conditions import _card_is, came_up, is_still_there, rolled
from schemas.cards.prose.grammar.players import THAT_PLAYER
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.events import Event, Heard
from schemas.cards.prose.meaning.objects import on_cards, shared_out
from schemas.cards.prose.meaning.parts import Call, Clause, Noun, Opener, Steps, Tail, call, playable, sensible
from schemas.cards.prose.words.conjugation import Forms
from schemas.cards.prose.words.patterns import listed, rule, values

_ALSO: Final = "[$also | $then]"

# Clauses.


def _with_subject(predicate: Clause, subject: Noun | None = None, also: bool = False) -> Clause:
    # "También es Bestia" has a rule of its own.
    changes = dict(predicate.meaning.parts).get("changes", ())
    sensible(not (also and any(each.function.__name__.startswith("_become") for each in changes)))
    return predicate._replace(meaning=predicate.meaning.given(cards=subject_for(predicate.form, subject)))


def _with_a_modal(deed: Clause, form: Forms, who: Any = None, must: bool = False) -> Clause:
    sensible(deed.form == {"inf"})
    return deed._replace(form=form - {"imp"}, subject=who, modal="must" if must else "may")


def _if_you_like(deed: Clause) -> Clause:
    sensible("imp" in deed.form)
    return deed._replace(form=frozenset({"2"}), modal="may")


rule("clause", "[{who:player} [$also]] {deed}", lambda deed, who=None: deed._replace(subject=who))
rule("clause", "[{subject} [$also !also]] {predicate}", _with_subject)
rule(
    "clause",
    "[{who:player}] [$also] (@can.now [elegir | optar por] | (@must.now | @have.now que) !must) [$also] {deed}",
    _with_a_modal,
)
rule("clause", "si [-lo] (quieres | deseas | queres) [-lo] [,] {deed}", _if_you_like)


rule("clause", "@do.now. que [{who:player}] {deed}", lambda deed, who=THAT_PLAYER: _made_to(deed, who))


def _made_to(deed: Clause, who: Any) -> Clause:
    """ "Haz que tu oponente descarte una carta"."""
    sensible(deed.form & {"s3", "s3p"})
    return deed._replace(subject=who)


def _both(first: Noun, second: Noun, predicate: Clause) -> Steps:
    """ "Esta carta y tus Brujos ganan…" is said of each."""
    sensible(predicate.form & {"3p"} and not first.has_an_exception)
    return (Clause("card", predicate.form, call(_of_both, meaning=predicate.meaning, subjects=(first, second))),)


def _of_both(d: Discourse, meaning: Call, subjects: tuple[Noun, ...]) -> list[Any]:
    effects = [d.value(meaning.given(cards=each)) for each in shared_out(d, subjects)]
    sensible(d.mentions)
    d.mentions.append(d.mentions[-1]._replace(noun=Noun("each", is_plural=True), pointer=None, role="topic"))
    return effects


def _averted(d: Discourse) -> list[Any]:
    playable(any(each.what in ("dies", "buried") and not each.cards for each in d.events))
    d.is_replaced = True
    return []


statement("@remain.now. sin $damage", lambda d: on_cards(Heal, "living")(d, Noun("subject", is_plural=False)))
statement(
    "(@remain.now. [-se] | @leave.now. -la) donde @be_at.past.",
    lambda d: playable(d.viewed and d.viewed.which == "top") or [],
)
statement("no (pasa | ocurre | sucede | haces) nada | nada (pasa | ocurre | sucede)", lambda d: [])
statement(
    "@prevent. ($that | su | la) (muerte | destruccion) | [{_:pointer}] no (@die.now. | @be.now. @destroy.part) | @prevent. que muera".replace(
        "[{_:pointer}] ", ""
    ),
    _averted,
)

# What reaches back over a clause.


def _tail(kind: str, pattern: str) -> None:
    rule("tail", pattern, lambda it=None, **_: Tail(kind, it))


def _paying(it: Steps) -> Tail:
    sensible(all(each.form == {"ger"} for each in it if isinstance(each, Clause)))
    return Tail("paying", it)


# "Mientras siga en juego" is a duration.
rule("meanwhile", "{it:conditions}", lambda it: sensible(it.function is not is_still_there) or it)
values("each_one", {call(affected): "un [de (ellas | ellos)]"})
rule("each_one", "un {how:done}", lambda how: call(affected, how=how))
rule("each_one", "{it:counted}")
rule(
    "each_one",
    "un de {who:possessive} [otr~ !is_other] {it:class}",
    lambda who, it, is_other=False: _of_theirs(who, it, is_other),
)
_tail("each", "por cada {it:each_one}")
_tail("x", "{it:equal} | [, | .] (donde | siendo) x [@be.now.] [igual a] {it:amount}")
_tail("at_most", "[,] ((hasta | con) un maximo de | maximo [de] | como maximo) [+] {it:n} [carta+ | punto+ | recurso+]")
_tail("if", "[,] [$only] (si | siempre (que | y cuando)) {it:conditions}")
_tail("while", "[,] mientras {it:meanwhile}")
_tail("unless", "[,] ($unless | (salvo | excepto) si) {it:conditions}")
_tail("unless_paid", "[,] $unless {it:paying}")
_tail("later", "{it:moment}")
_tail("lasts", "[,] {it:lasts}")
_tail("also", "tambien | ademas")
_tail("if_able", "[,] (si | siempre que) (@can.now. [@do.inf. -lo] | [-le] @be.now. [-le] posible)")
_tail("instead", "[,] $instead | $instead_of [+ | -] {_:n} | $instead_of @draw.inf.")
_tail("instead_of", "$instead_of ({_:woulds} | (@bury.inf. | @kill.inf. | @destroy.inf.) -la)")
_tail("once", "[,] $once")
rule("tail", "(en | durante) [(esta+ | esa+) fase+ de] {who:turn}", lambda who: Tail("while", call(_turn_of, who=who)))
rule(
    "tail",
    "(en | durante) (tu !yours | el) {phase:middle_phase}",
    lambda phase, yours=False: Tail("while", call(_phase_is, phase=phase, yours=yours)),
)
rule("tail", "[,] {it:gerunds}", _paying)
rule(
    "gerunds", "{first:deed} [y {second:deed}]", lambda first, second=None: (first, "y", second) if second else (first,)
)
rule("paying", "[{who:player}] [$also] {deed}", lambda deed, who=None: _subjunctive(deed, who))
rule(
    "paying",
    "[{who:player}] @want.now {deed}",
    lambda form, deed, who=None: _subjunctive(_with_a_modal(deed, form), who),
)


def _of_theirs(who: Any, it: Noun, is_other: bool) -> Call:
    from schemas.cards.prose.grammar.amounts import held, how_many

    return call(how_many, cards=held(it._replace(which="each", is_other=is_other or it.is_other), who))


def _turn_of(d: Discourse, who: Any) -> Any:
    return IsTurnOf(d.value(who))


def _phase_is(d: Discourse, phase: Any, yours: bool) -> Any:
    return AllOf((IsTurnOf("you"), IsPhase(phase))) if yours else IsPhase(phase)


def _subjunctive(deed: Clause, who: Any) -> Clause:
    sensible(deed.form & {"s2", "s3", "s3p"})
    return deed._replace(form=deed.form & {"s2", "s3", "s3p"}, subject=who, modal="")


# What reaches over the rest of a sentence.

values("mark", {",": ",", ":": ":"})


def _opener(kind: str, pattern: str) -> None:
    rule("opener", pattern, lambda it=None, mark=",", **_: Opener(kind, it, mark))


_opener("if", "(si | en caso de que) {it:conditions} {mark} [entonces]")
values("opener", {Opener("nothing"): "(empezando | comenzando) por ti ,"})
rule(
    "opener",
    "(en | estando en) [el] {area} ,",
    lambda area: Opener(
        "while", call(_card_is, cards=Noun("subject", is_plural=False), filter=call(InArea, area=area))
    ),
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
_opener("next", "la $next~ vez que {it:heard} {mark}".replace("$next~", "(proxima | siguiente)"))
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
_opener(
    "turn_of",
    "[$only] (en | durante) {it:whose_turn} [{mark}] | cada turno !it [,]".replace(" | cada turno !it [,]", ""),
)
values("opener", {Opener("turn_of", "each"): "cada turno [,]"})
values("opener", {Opener("instead"): "($instead | $instead_of {_:woulds}) [,]"})
values("opener", {Opener("cost"): "como costo [adicional] [para (jugar | activar) {_:itself}] [, | :]"})
values("opener", {Opener("cost", True): "como costo [adicional] para bajar {_:itself} [, | :]"})
rule(
    "steps",
    "para (jugar | bajar !is_bajada) {_:itself} [,] (debes | tienes que | debe | tenes que) {first:deed} [y {second:deed}]",
    lambda _, **deeds: _price(**deeds),
)
rule(
    "steps",
    "para (jugar | bajar !is_bajada) {_:itself} , {first:deed} [y {second:deed}]",
    lambda _, **deeds: _price(**deeds),
)


def _price(first: Clause, second: Clause | None = None, is_bajada: bool = False) -> Steps:
    # A Recipiente has a rule of its own.
    sensible("host" not in dict(first.meaning.parts))
    deeds = [
        each._replace(form=frozenset({"imp"}))
        for each in (first, second)
        if each and not sensible(each.form & {"inf", "imp"})
    ]
    return (Opener("cost", is_bajada or None), deeds[0], *(("y", deeds[1]) if second else ()))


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
rule(
    "opener",
    "[{who:player}] (@choose.now | @decide.now | @activate.now | @trigger.now | @must.now @choose.inf.) {most:so_many_options} (: | - | .) [o | • | - | (a | 1) \\)]",
    lambda form, most, who="you": _choosing(form, who, most),
)
rule(
    "opener",
    "@choose.now. un [opcion] si {conditions} , (puedes | podes) @choose.inf. {most:how_many_options} : [• | -]",
    lambda conditions, most: Opener("options", ("you", most, conditions)),
)
rule(
    "opener",
    "@choose.now. {n} [de (las siguientes | los siguientes | estas | estos)] [opciones | efectos] [distint~ | diferentes] : [• | -]",
    lambda n: sensible(n > 1) or Opener("options", ("you", -n)),
)
rule("opener", "[{who:player}] @choose.now entre", lambda form, who="you": _choosing(form, who, 1))


def _choosing(form: Forms, who: Any, most: int) -> Opener:
    sensible(form & ({"imp", "2", "s3"} if who == "you" else {"3", "3p"}))
    return Opener("options", (who, most))


# Rows of them. `sentences.py` of `meaning` decides how far each reaches.

values("joint", {"y": "[,] y", ",": ",", ";": "; [y]", "o": "[,] o [bien]", "para": "para", "pero": "[,] pero"})
rule("joints", "{it:joint}", lambda it: (it,))
values(
    "joints",
    {(".",): ". [pero]", (":",): ":", ("luego",): "(, | [,] y | ;) $then [,]", (".", "luego"): ". [y] $then [,]"},
)
values(
    "joints",
    {
        ("y",): "y ,",
        ("y", "ademas"): "([,] y | ,) [,] $also [,]",
        (".", "ademas"): ". $also [,]",
        (";",): "; o [bien]",
        (".", "o"): ". o [bien] [,]",
    },
)
values("joints", {("•",): "[. | ; | ,] [o] (• | - | (a | b | c | 1 | 2 | 3) \\))"})
rule("tails", "{first:tail} [{rest:tails}]", lambda first, rest=(): (first, *rest))
rule("step", "{clause} [{tails}]", lambda clause, tails=(): (clause, *tails))
rule(
    "step",
    "{first:subject} y {second:subject} {predicate} [{tails}]",
    lambda tails=(), **parts: (*_both(**parts), *tails),
)
rule(
    "step",
    "{opener} [$also !also [,]] {rest:step}",
    lambda opener, rest, also=False: (*[opener] * (opener.kind != "nothing"), *_unless_it_is_a_trait(rest, also)),
)


def _unless_it_is_a_trait(steps: Steps, is_after_also: bool) -> Steps:
    changes = dict(steps[0].meaning.parts).get("changes", ()) if isinstance(steps[0], Clause) else ()
    sensible(not (is_after_also and any(each.function.__name__.startswith("_become") for each in changes)))
    return steps


rule(
    "step",
    "[@generate.] {amount:another_amount} ($instead | $instead_of [+] {_:n})",
    lambda amount, _=None: (Clause("other", frozenset(), amount), Tail("instead")),
)
rule("step", "x @be.now. [igual a] {it:amount}", lambda it: (Tail("x", it),))
rule("steps", "{it:step}")
rule(
    "steps",
    "{step} [,] ($when {heard} | $after {heard:over} | {heard:at_doing})",
    lambda step, heard: _heard_last(step, heard),
)
rule(
    "steps",
    "{step} {joints} {rest:steps}",
    lambda step, joints, rest: (*step, *joints, *_unless_it_is_a_trait(rest, "ademas" in joints)),
)
# "Inflige 2 de daño a una Entidad, o 4 si está Maldita".
rule(
    "steps",
    "{step} [,] o {amount:another_amount} [$of $damage | carta+ | $of $vida] si {conditions}",
    lambda step, amount, conditions: (
        *step,
        ".",
        Opener("if", conditions),
        Clause("other", frozenset(), amount),
        Tail("instead"),
    ),
)
values("how_many_options", {2: "amb~ | [hasta | las | los] (dos | 2)", 3: "(hasta | las | los) (tres | 3)", 99: "tod~"})
rule(
    "steps",
    "{step} . si {conditions} , [$instead] (puedes | podes) @choose.inf. {most:how_many_options} [opciones | efectos] [$instead]",
    lambda step, conditions, most: (*step, ".", Tail("more_options", (conditions, most))),
)


def _heard_last(step: Steps, heard: Heard) -> Steps:
    """ "Roba una carta cuando esta carta muera"."""
    sensible(isinstance(step[0], Clause))
    # "Gana +2 cuando agrede" may be for that agresión or for good.
    is_of_a_fight = all(each.what in ("attacks", "attacked") for each in heard.events) and step[0].kind == "card"  # type: ignore[union-attr]
    is_said = any(isinstance(each, Tail) and each.kind == "lasts" for each in step)
    return (Opener("when", heard), *step, *[Tail("in_the_fight")] * (is_of_a_fight and not is_said))


# The header.

values(
    "origin",
    {each: each for each in ("entidad", "cadaver", "mano", "sepultura", "intangible")} | {"unida": "unida | unido"},
)
values(
    "clave",
    {
        "basico": "basic~",
        "pasivo": "pasiv~",
        "respuesta": "respuesta",
        "sepultar": "sepultar",
        "inmediato": "inmediat~",
    },
)
values("ignicion", {each: f"[ign [.] | ignicion] a el {each}" for each in ("bajar", "revivir", "morir", "agredir")})
values(
    "ignicion",
    {"colocarse": "[ign [.] | ignicion] a el colocar -se", "sepultarse": "[ign [.] | ignicion] a el sepultar -se"},
)
listed("igniciones", "ignicion", "/ | o | y")
rule("heading", "{events:igniciones}", lambda events: (("header", "ignicion"), ("events", events)))
rule("heading", "[{origin} (/ | -)] {header:clave}", lambda **said: tuple(said.items()))
# An ignición has no origin (10.1), but for a card that is joined.
rule(
    "heading",
    "(entidad | intangible) / {events:igniciones}",
    lambda events: (("header", "ignicion"), ("events", events)),
)
rule("header", "{it:heading} (: | - | . | ,) | \\( {it:heading} \\) [:]")
rule("bracket", "\\[ {phase} \\] [:]", lambda phase: (("phase", phase),))
rule(
    "bracket",
    "\\[ {phase} \\] [o | y | /] \\[ {other:phase} \\] [:] | \\[ {phase} (o | y | /) {other:phase} \\] [:]",
    lambda phase, other: (("phases", (phase, other)),),
)
rule(
    "head",
    "{header} [{bracket}] | {header:heading} {bracket} | {bracket}",
    lambda header=(), bracket=(): (*header, *bracket),
)
rule(
    "ability",
    "[{head}] {steps} [. $once !once] [.]",
    lambda steps, head=(), once=False: (head, (*steps, *[".", Tail("once")] * once)),
)
listed("keywords", "keyword", "y | / | .")
rule("keyword_line", "[(entidad /) pasivo :] {it:keywords} [.] | [entidad /] [pasivo :] {it:keywords} [.]")


def _each_that(it: Noun, undergoes: Any, predicate: Clause, tails: Steps = ()) -> Steps:
    """ "Toda Entidad que agreda a esta carta recibe 2 de daño" is a trigger."""
    form, event = undergoes
    sensible(it.which == "each" and form & {"s3", "s3p", "3", "3p"} and not event.is_turned)
    one = it._replace(which="chosen", is_plural=False)
    # Where an event has two classes of cards, "aquella carta" would be either.
    is_the_attacker = event.what == "attacks" and event.other and event.other.which in ("each", "chosen", "bare")
    that_one = Noun("attacker" if is_the_attacker else "that", it.nouns, is_plural=False)
    said = predicate._replace(meaning=predicate.meaning.given(cards=that_one))
    return (Opener("when", Heard((event._replace(cards=one),))), said, *tails)


rule("step", "{it:cards} que {undergoes} {predicate} [{tails}]", _each_that)


def _those_it_kills(
    it: Noun, to: Any, killer: Noun = Noun("subject", is_plural=False), by_agresion: bool = False
) -> Steps:
    """ "Las Entidades que esta carta mate van a la Sepultura en vez de quedar como Cadáver"."""
    sensible(it.which == "each")
    threat = (it._replace(which="chosen", is_plural=False), (Event("dies", other=killer, by_agresion=by_agresion),))
    return (
        Opener(
            "when", Heard((Event("dies", threat[0], other=killer, by_agresion=by_agresion, is_turned=bool(killer)),))
        ),
        to._replace(meaning=to.meaning.given(cards=Noun("that", is_plural=False))),
    )


rule(
    "step",
    "{it:cards} que @die.now. [$by_agresion !by_agresion] {to:predicate} [,] $instead_of (quedar | permanecer) [como | en posicion de] cadaver+",
    lambda **parts: _those_it_kills(killer=None, **parts),
)
_NO_CADAVER = "($instead_of | sin) (quedar | permanecer) [como | en posicion de] cadaver+"
rule(
    "step",
    f"{{it:cards}} (que < [{{killer:definite}}] & @kill.now. > [$by_agresion !by_agresion] | (que @die.now. | @die.part) $by_agresion !by_agresion (con | contra | de | por) {{killer:definite}}) {{to:predicate}} [,] {_NO_CADAVER}",
    _those_it_kills,
)
