"""How many cards of a class: "hasta dos", "todas las", "la primera del Mazo"."""

from itertools import pairwise
from typing import Any, Final

from engine.script.phrases import filters as asked
from engine.script.phrases.groups import Extreme
from schemas.cards.prose.grammar.nouns.amounts import same_amount, stands_for
from schemas.cards.prose.grammar.nouns.classes import qualified
from schemas.cards.prose.grammar.nouns.comparing import UNLIKE_IN_NAME
from schemas.cards.prose.grammar.nouns.kinds import joined_kinds
from schemas.cards.prose.grammar.players import THEIRS
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Noun, Spot, call, sensible
from schemas.cards.prose.meaning.phrases.filters import either_of, is_not, negated_filter, whose
from schemas.cards.prose.words.patterns import rule

ANY_NUMBER: Final = 99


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
    sensible(
        not any(one.function is negated_filter and other.function is asked.Whose for one, other in pairwise(it.filters))
    )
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
    lambda first, last: _some(joined_kinds(first, (last,)), who="you", of=True),
)
rule("cards", "(las | los) {it:class} que (quieras | desees)", lambda it: _some(it, ANY_NUMBER, up_to=True))
rule("cards", "cuant~ {it:class} @want.now.", lambda it: _some(it, ANY_NUMBER, up_to=True))
rule(
    "cards",
    "(tod~ (las | los) | tant~) {it:class} (que | como) (quieras | desees)",
    lambda it: _some(it._replace(chooser=""), ANY_NUMBER, up_to=True),
)


def _as_many(d: Discourse) -> Any:
    return stands_for(d, call(same_amount))


rule(
    "cards",
    "((esa [misma] | la misma | igual) cantidad | (ese [mismo] | el mismo) numero) de {it:class}",
    lambda it: _some(it, call(_as_many)),
)

_AS_MANY = (
    f"(cualquier (cantidad | numero) de | el (cantidad | numero) que @want.now. de) [{_THE}] [{_OTHER}] {{it:class}}"
)
rule("cards", _AS_MANY, lambda **parts: _some(count=ANY_NUMBER, up_to=True, **parts))
rule("cards", f"[tod~] (las | los | {{who:possessives}}) [{_OTHER}] {{it:class}}", _all)


def _ones_only(it: Noun, who: Any) -> Noun:
    """ "Tu “Monje”" is one that the player controls."""
    is_a_name = it.is_plural is None and not it.is_own_name
    is_the_extreme = not it.is_plural and any(each.function is Extreme for each in it.filters)
    sensible(is_a_name or is_the_extreme)
    return _some(it, who=who)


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


def _bare(it: Noun, is_other: bool = False) -> Noun:
    is_a_name = it.is_plural is None
    sensible(is_a_name or (it.is_plural and it.which == "bare"))
    # 12.2: a card's own name means this card, unless it is said to be somewhere.
    sensible(not (is_a_name and is_other) and (not it.is_own_name or it.spots))
    return it._replace(which="chosen", is_plural=False) if is_a_name else it._replace(is_other=is_other or it.is_other)


def the_one(it: Noun) -> Noun:
    if it.is_plural is None:
        return _bare(it)
    # "La carta del tope" has a rule of its own.
    sensible(not any(each.zone == "top" for each in it.spots))
    sensible(not it.is_plural and it.which == "bare")
    # "La Entidad objetivo" and "la Entidad que elijas" are any one.
    return it._replace(which="chosen" if it.chooser or any(each.function is Extreme for each in it.filters) else "the")


rule("cards", "[otr~ !is_other] {it:class}", _bare)
rule("cards", "(=el | la) {it:class}", the_one)
# With the noun left out: "pon una en tu Mano", "descarta todas las que tengan ese nombre".
rule(
    "cards",
    f"{_HOW_MANY} [{{qualifiers}}]",
    lambda qualifiers=(), **parts: _some(qualified(Noun(), qualifiers), **parts),
)
rule(
    "cards",
    f"{_HOW_MANY} de (especie {{it:especies}} | bandera {{it:banderas}}) [{{qualifiers}}]",
    lambda it, qualifiers=(), **parts: _some(qualified(Noun(filters=(either_of(it),)), qualifiers), **parts),
)
rule("cards", "otr~ [{qualifiers}]", lambda qualifiers=(): _some(qualified(Noun(), qualifiers)))
rule("cards", "[tod~] (las | los) (de {it:other_player})", lambda it: Noun("each", (), (whose(it),), is_plural=True))
rule("cards", "[tod~] (las | los) de {it:some_banderas}", lambda it: Noun("each", (), (either_of(it),), is_plural=True))
rule(
    "cards",
    "[tod~] (las | los) (de (especie {it:especies} | bandera {it:banderas}))",
    lambda it: Noun("each", (), (either_of(it),), is_plural=True),
)
rule(
    "cards",
    "[tod~] (las | los | aquell~) que [no !negated] {it:relative}",
    lambda it, negated=False: Noun("each", (), (is_not(it) if negated else it,), is_plural=True),
)

_A_MAZO: Final = Spot("tangible")


def _top(source: Spot = _A_MAZO, count: Any = 1, end: str = "top") -> Noun:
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
