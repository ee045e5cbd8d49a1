"""What a card is or has: "infectada", "de especie Brujo", "con PENETRAR"."""

from typing import Any

from engine.script.phrases import filters as asked
from engine.script.phrases.past import DamagedBy, ThisTurn
from schemas.cards.prose.grammar.nouns.kinds import filter_of
from schemas.cards.prose.grammar.players import OPPONENT
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Noun, call, calling, playable, sensible
from schemas.cards.prose.meaning.phrases.filters import either_of, has_trait, is_not, status, whose
from schemas.cards.prose.words.patterns import listed, rule, values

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
rule("adjective", "{it:traits}", either_of)
for _kind in ("especie", "bandera"):
    rule(f"said_{_kind}", f"{{it:any_{_kind}}}", has_trait)
    listed(f"{_kind}s", f"said_{_kind}", "o | y / o")
    rule("quality", f"(de | con) [el] {_kind} [de] {{it:{_kind}s}}", either_of)
    rule("quality", f"sin [el] {_kind} {{it:{_kind}s}}", lambda it: is_not(either_of(it)))
rule("a_bandera", "{it:bandera}", has_trait)
listed("some_banderas", "a_bandera", "(o | y / o) [de]")
rule("quality", "de [el] {it:some_banderas}", either_of)
rule("an_especie", "{it:especie}", has_trait)
listed("some_especies", "an_especie", "o")
rule("quality", "de [tipo] {it:some_especies}", either_of)
rule("quality", "{it:adjective}")
rule("quality", "(llamad~ | de nombre | con [el] nombre [de]) {it:nombre}", has_trait)
rule("name_has", "{it:part_of_a_name}", lambda it: call(asked.NameHas, words=it.trait, spelling=it.spelling))
listed("name_has_any", "name_has", "o")
_IN_ITS_NAME = "[(la | las) palabra+] {it:name_has_any} en (el | su) nombre"
rule(
    "quality",
    f"con {_IN_ITS_NAME} | cuyo nombre (contenga | incluya | contiene | incluye) [la palabra] {{it:name_has_any}}",
    either_of,
)
rule("relative", f"(@have.now. | @carry.now. | incluya | incluyan | contenga | contengan) {_IN_ITS_NAME}", either_of)
values("named", {"": "nombre | especie | bandera | tipo [de carta]"})


def as_named(d: Discourse, named: str = "") -> asked.IsNamed:
    """As in "De esa especie": the one that was named, or else that of the cards just spoken of."""
    playable(d.notes.named)
    return asked.IsNamed()


rule("quality", "(de | con) ($that [mism~] {named} | el {named} (@name.part | indicad~)) | nombrad~", calling(as_named))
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

values("counters", {"": "$counter", "+1/+1": "$counter [de] + 1 / + 1", "-1/-1": "$counter [de] - 1 / - 1"})
rule("counters", "$counter de {it:counter_word}")

# What a card is: "que sea …" and "si es …" take these.
rule("being", "[un] {kind}", filter_of)
rule("being", "{it:quality}")


def _only_quality(kind: Noun, quality: Any) -> Any:
    """ "Una Entidad de especie Brujo" asks no more than "de especie Brujo" does."""
    is_an_especie = quality.function is asked.HasTrait and dict(quality.parts)["trait"].startswith("especie:")
    sensible(not kind.filters and (kind.nouns == ("carta",) or (kind.nouns == ("entidad",) and is_an_especie)))
    return quality


rule("being", "[un] {kind} {quality}", _only_quality)
values(
    "being",
    {
        status("equipped"): "([un] portador+ | portadora+) [de (un | alguna) herramienta]",
        whose("you"): "tuy~",
        whose(OPPONENT): "$enemy | de $opponent",
    },
)
listed("beings", "being", "o | ni")
