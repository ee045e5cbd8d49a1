"""Effects on two cards at once: an exchange of control, and a fight."""

from typing import Any

from engine.script.effects.pairs import ExchangeControl, Fight
from schemas.cards.prose.grammar.clauses import deed, statement
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Noun
from schemas.cards.prose.meaning.phrases.nouns import acted_on


def _pair(d: Discourse, cls: Any, first: Noun, second: Noun) -> Any:
    pair = cls(acted_on(d, first, "board"), acted_on(d, second, "board"))
    d.forget("it")
    return pair


deed(
    "@swap el control de {first:cards} (y [de | el de] | (por | con) el de) {second:cards}", _pair, cls=ExchangeControl
)


def _fight(d: Discourse, first: Noun, second: Noun) -> Any:
    pair = Fight(acted_on(d, first, "living"), acted_on(d, second, "living"))
    d.forget("it")
    return pair


_AS_THEY_FIGHT = "@deal.now. -se $damage < [entre si | mutuamente] & igual a su+ [respectivo+] $agresor >"
statement(f"{{first:cards}} y {{second:cards}} {_AS_THEY_FIGHT}", _fight)
statement(f"@choose.now. [a] {{first:cards}} y [a] {{second:cards}} (. | ; | :) [ambas] {_AS_THEY_FIGHT}", _fight)
