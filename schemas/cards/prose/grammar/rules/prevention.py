"""Damage that is prevented."""

from typing import Any

from engine.model.nodes import within
from engine.script.effects.granting import Grant, Lasts
from engine.script.restrictions import Cause, Prevent
from schemas.cards.prose.grammar.changes.granting import grant, ruling
from schemas.cards.prose.grammar.clauses import deed, statement
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import ONE_UNSAID, Clause, Noun, call, playable, sensible
from schemas.cards.prose.meaning.phrases.nouns import class_of
from schemas.cards.prose.words.patterns import rule, values

_FROM = (
    "[(de | por | en) {cause:any_cause} | (de | por) (esa | esta | dicha) $agresion !of_this_one"
    " | (de | por) {by_cards:plural_class}]"
)


def _prevents(
    d: Discourse, cause: Any = None, by_cards: Noun | None = None, of_this_one: bool = False, **how: Any
) -> tuple[Prevent, ...]:
    """ "Daño de Entidades" is by their agresiones and by their abilities, which a script says apart."""
    if of_this_one:
        d.implied_lasts = Lasts("agresion")
        return (Prevent(cause=Cause("agresion"), **how),)
    if by_cards is None:
        return (Prevent(cause=d.value(cause), **how),)
    sensible("milagro" not in by_cards.nouns and "maldicion" not in by_cards.nouns)
    playable(how.get("limit") != "turn")
    return tuple(Prevent(cause=Cause(each, cards=class_of(d, by_cards)), **how) for each in ("agresion", "ability"))


rule(
    "shield",
    f"no @suffer.now [ningun] $damage {_FROM} | @be.now inmune+ a el $damage {_FROM}",
    lambda form, **parts: (form, call(_prevents, **parts)),
)
rule(
    "shield",
    f"@suffer.now {{amount:n}} [punto+] (menos de $damage | de $damage menos) {_FROM}",
    lambda form, **parts: (form, call(_prevents, limit="blow", **parts)),
)
rule("predicate", "{it:shield}", lambda it: Clause("card", it[0], call(grant, changes=(it[1],))))
rule("deed", "{it:shield}", lambda it: Clause("deed", it[0] - {"imp"}, call(ruling, changes=(it[1],))))


def _grants(effects: Any) -> list[Grant]:
    return [each for each in within(effects, Grant) if within(each, Prevent)]


def _prevent(d: Discourse, shielded: Any, **how: Any) -> Any:
    rules = (call(_prevents, **how),)
    # With no duration it would be for ever, which a response cannot mean.
    d.claims.append(lambda effects: d.is_static or all(each.lasts for each in _grants(effects)))
    if shielded == "all":
        return [ruling(d, rules, "each"), grant(d, Noun("each", ("carta",), is_plural=True), rules)]
    return grant(d, shielded, rules) if isinstance(shielded, Noun) else ruling(d, rules, shielded)


rule("shielded", "{it:cards}")
rule("shielded", "{it:victim}")
rule("shielded", "{it:player}")
_WOULD_GET = "($would recibir | @suffer.now. | recibiria | recibirian)"
values(
    "that_is_dealt",
    {
        "you": "que ((fueras | vayas) a recibir | recibas | recibes | recibirias)",
        ONE_UNSAID: "que ((fuera | vaya) a recibir | reciba | recibe)",
    },
)
values(
    "that_is_dealt",
    {
        Noun("object", is_plural=False): (
            "que (fuera | vaya) -se -le a @deal.inf. | que se le (fuera | vaya) a @deal.inf. | que @deal.now. -se -le"
        )
    },
)
values(
    "that_is_dealt",
    {"all": "que (fuera | vaya) -se a @deal.inf. | que se (fuera | vaya) a @deal.inf. | que @deal.now. -se"},
)
rule(
    "that_is_dealt",
    "que (se (fuera | vaya) a @deal.inf. | (fuera | vaya) -se a @deal.inf. | @deal.now. -se) [-le] a {it:shielded}",
)
rule(
    "that_is_dealt",
    f"que < {{it:shielded}} & {_WOULD_GET} > | a {{it:shielded}} | que $would ser @deal.part a {{it:shielded}}",
)
_THE_DAMAGE = f"$damage < {_FROM} & {{shielded:that_is_dealt}} >"
deed(f"@prevent (todo [el] | el | cualquier) {_THE_DAMAGE}", _prevent)
deed(
    "@prevent (todo [el] | el) $damage que ({cause:any_cause} | {by_cards:plural_class}) ($would @deal.inf."
    " | @deal.now.) [-le] a {shielded}",
    _prevent,
)
deed(f"@prevent el $first [{{amount:n}}] punto+ de {_THE_DAMAGE} $each_turn", _prevent, limit="turn", amount=1)


def _prevent_this_turn(d: Discourse, **parts: Any) -> Any:
    # For several cards, so many points may be in all.
    playable(not d.is_static and parts["shielded"] != "all" and not getattr(parts["shielded"], "is_plural", False))
    d.claims.append(
        lambda effects: all(each.lasts and each.lasts.kind in ("turn", "agresion") for each in _grants(effects))
    )
    return _prevent(d, limit="turn", **parts)


deed(
    f"@prevent el (proxim~ | siguiente+ | $first) [{{amount:n}}] [punto+] de {_THE_DAMAGE}",
    _prevent_this_turn,
    amount=1,
)


def _prevent_that(d: Discourse, amount: int = 0) -> Any:
    """As in "Prevén ese daño", of the agresión that is answered, or of a replacement."""
    if [each.what for each in d.events] == ["damaged"] and not d.events[0].cards and not d.events[0].who and not amount:
        d.is_replaced = True
        return []
    playable(len(d.events) == 1 and d.header in ("respuesta", "inmediato"))
    [when] = d.events
    is_of_a_player = when.is_of_player or when.victim == "you"
    playable(when.what == "attacked" or (when.what == "attacks" and is_of_a_player))
    shielded: Any = "you" if is_of_a_player else Noun("target", is_plural=False)
    return _prevent(d, shielded, of_this_one=True, **{"limit": "blow", "amount": amount} if amount else {})


deed(
    "@prevent (todo | {amount:n} [punto+] de !limit) (el | ese) $damage [de (esa | esta | dicha) $agresion]"
    " | @lower (el | ese) $damage [de (esa | esta | dicha) $agresion] a (0 | cero)"
    " | @prevent (el | ese) $damage [de (esa | esta | dicha) $agresion]",
    lambda d, limit=False, **parts: _prevent_that(d, **parts),
)
deed(f"@lower < (todo [el] | el | cualquier) {_THE_DAMAGE} & en {{amount:n}} [punto+] >", _prevent, limit="blow")
statement(
    f"(todo [el] | el | cualquier) {_THE_DAMAGE} @lower.now. -se en {{amount:n}} [punto+]", _prevent, limit="blow"
)
statement(
    "{who:vida} (no @suffer.now. $damage"
    " | no @can.now. (@suffer.inf. $damage | ser @harm.part)) [(de | por) {cause:any_cause}]",
    lambda d, who, cause=None: ruling(d, (call(Prevent, cause=cause),), who),
)
