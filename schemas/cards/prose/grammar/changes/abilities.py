"""Losing and gaining abilities."""

from typing import Any

from engine.script import lasting
from engine.script.restrictions import Forbid
from schemas.cards.prose.grammar.changes.granting import change, grant
from schemas.cards.prose.grammar.clauses import deed, statement
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import UNSAID, Noun, call, playable, required, sensible
from schemas.cards.prose.meaning.phrases.objects import is_a_class
from schemas.cards.prose.words.patterns import values

values("boon", {(call(lasting.Lose),): "[todas] (su+ | las) habilidad+"})


def _silenced(d: Discourse, objects: tuple[Noun, ...]) -> list[Any]:
    # In a response, to negate an ability is to cancel it.
    sensible(not d.events or all(map(is_a_class, objects)))
    playable(d.events or d.header != "respuesta")
    return [grant(d, each, (call(lasting.Lose),), is_an_object=True) for each in objects]


deed("((@negate | @remove) [todas] las habilidades | @remove la habilidad) (de | a) {objects:all_cards}", _silenced)

statement(
    "(sus | las) habilidades [de {cards}] ((@be.now. | @remain.now.) @negate.part | @negate.now. -se)",
    lambda d, cards=UNSAID: grant(d, cards, (call(lasting.Lose),)),
)

statement(
    "(sus | las) habilidades [de {cards}] no @can.now. (@activate.inf. -se | ser @activate.part)",
    lambda d, cards=UNSAID: grant(d, cards, (call(Forbid, deed="activate"),)),
)


def _gained(d: Discourse, quoted: Any) -> lasting.Gain:
    """An ability in quotes is read as that of an Entidad."""
    ability = required(d.read_quoted(quoted))
    playable(ability.header not in ("keyword", "inmediato"))
    return lasting.Gain(ability)


change("(@gain_only.now | @have.now) [{lasts}] [el habilidad | el siguiente habilidad] [:] {quoted:quotation}", _gained)
