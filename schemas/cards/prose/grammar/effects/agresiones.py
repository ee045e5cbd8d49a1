"""Giving an agresión another target, and ending the phase."""

from typing import Any

from engine.script.effects import declaring, standing
from schemas.cards.prose.grammar.clauses import deed, predicate, statement
from schemas.cards.prose.grammar.effects.negating import THE_OR_THAT
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Noun, playable
from schemas.cards.prose.meaning.phrases.nouns import acted_on


def _redirect(d: Discourse, cards: Noun) -> Any:
    playable(any(each.what in ("attacks", "attacked") for each in d.events))
    return standing.Redirect(acted_on(d, cards, "living"))


_THE_TARGET = f"el [nuev~] (objetivo | blanco) [de {THE_OR_THAT} $agresion]"
deed(
    f"@change {_THE_TARGET} (a | por | hacia) {{cards}}"
    f" | (@redirect [{THE_OR_THAT} $agresion | -la]) (a | hacia | contra) {{cards}}",
    _redirect,
)
deed(f"@do que {{cards}} (sea | pase a ser) {_THE_TARGET}", _redirect)
statement(
    f"{THE_OR_THAT} $agresion (@redirect.now. -se | @pass.now. | @be.now. @redirect.part) [ahora] (a"
    " | hacia | contra) {cards}",
    _redirect,
)
predicate(f"(@pass.now a ser | @become.now -se en | @be.now ahora) {_THE_TARGET}", _redirect)

deed("@stop la fase de agresion", declaring.EndAgresiones)
statement("la fase de agresion @end.now. [-se]", declaring.EndAgresiones)
