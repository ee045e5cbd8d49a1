"""Putting and removing counters."""

from typing import Any

from engine.script.effects import standing
from schemas.cards.prose.grammar.clauses import deed, predicate
from schemas.cards.prose.grammar.effects.living import OF_THE_CARDS
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import THIS, Noun
from schemas.cards.prose.meaning.phrases.objects import each_object, on_cards
from schemas.cards.prose.words.patterns import values

values("here", {(THIS,): "aqui"})
_ON_IT = "((en | sobre | a) {objects:all_cards} | {objects:here} | {objects:to_them} | encima de {objects:all_cards})"
deed(f"@mark [-le] < {{amount:count}} {{kind:counters}} & {_ON_IT} >", each_object(standing.PutCounters, "lasting"))
predicate("(@gain.now) {amount:count} {kind:counters}", on_cards(standing.PutCounters, "lasting"))
_COUNTERS = "({amount:count} | todos (los | sus)) {kind:counters}"
deed(f"(@remove | @pay) [-le] < {_COUNTERS} & {OF_THE_CARDS} >", each_object(standing.TakeCounters, "lasting"))


def _from_its_own(d: Discourse, **parts: Any) -> list[Any]:
    """As in "Quita un contador", which on a joined card may be its own or its host's."""
    is_its_own = d.is_joined and not d.mentions and d.either(True, False)
    cards = Noun("this" if is_its_own else "subject", is_plural=False)
    return each_object(standing.TakeCounters, "lasting")(d, (cards,), **parts)


deed(f"(@remove | @pay) {_COUNTERS}", _from_its_own)
