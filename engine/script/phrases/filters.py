"""What a ‹clase› can ask of a card."""

import operator
import re
from collections.abc import Callable, Iterable
from typing import Final, Literal

from engine.model.nodes import node
from engine.model.state import Card
from engine.model.terms import Area, Stat, Zone
from engine.script.phrases.selectors import NOUNS, Cards, Filter, is_noun
from engine.script.scope import STATS, TYPE, Number, Scope, Who

Comparison = Literal["=", "<", "<=", ">", ">="]
Measured = Literal["agresor", "defensor", "vitalidad", "cost", "damage"]
COMPARISONS: Final[dict[str, Callable[[int, int], bool]]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def measure(card: Card, what: Measured, scope: Scope) -> int | None:
    if what == "cost":
        return sum(card.spec.costo.values())
    if what == "damage":
        return card.damage
    if card.spec.vitalidad is None:
        return None
    return card.stat(what, by_pasivos=scope.layer > STATS)


@node
class Whose(Filter):
    who: Who

    def passes(self, card: Card, scope: Scope) -> bool:
        return scope.controller(card) in scope.players(self.who)


@node
class HasTrait(Filter):
    """It has this name, especie or bandera, such as "especie:humano". `spelling` is how the text spells it."""

    trait: str
    spelling: str

    def passes(self, card: Card, scope: Scope) -> bool:
        return self.trait in card.traits(scope.layer > TYPE)


@node
class NameHas(Filter):
    """Its name has these whole words, in this order (12.24). `words` are as a trait has them."""

    words: str
    spelling: str

    def passes(self, card: Card, scope: Scope) -> bool:
        return self.is_in(card.traits(scope.layer > TYPE))

    def is_in(self, traits: Iterable[str]) -> bool:
        names = (each.removeprefix("nombre:") for each in traits if each.startswith("nombre:"))
        return any(re.search(rf"(?<!\w){re.escape(self.words)}(?!\w)", each) for each in names)


@node
class IsNamed(Filter):
    """It has the name, especie, bandera or type that the player named. A rule that lasts keeps a type as `named`."""

    named: str = ""

    is_what_was_named = True

    def passes(self, card: Card, scope: Scope) -> bool:
        kind, _, value = (named := self.named or scope.values.get("named", "")).partition(":")
        return card.is_a(NOUNS[value]) if kind == "tipo" else named in card.traits(scope.layer > TYPE)


@node
class Shares(Filter):
    """It has the same name, especie or bandera as one of these cards."""

    what: Literal["nombre", "especie", "bandera"]
    cards: Cards

    def passes(self, card: Card, scope: Scope) -> bool:
        others = self.cards.known(scope) if self.cards.is_of_a_class else self.cards.pointed_at(scope)
        own = {each for each in card.traits(scope.layer > TYPE) if each.startswith(f"{self.what}:")}
        return any((own - {f"{self.what}:"}) & other.traits(scope.layer > TYPE) for other in others)


@node
class Measures(Filter):
    what: Measured
    comparison: Comparison
    number: Number

    def passes(self, card: Card, scope: Scope) -> bool:
        value = measure(card, self.what, scope)
        return value is not None and COMPARISONS[self.comparison](value, scope.number(self.number))


@node
class InArea(Filter):
    area: Area

    def passes(self, card: Card, scope: Scope) -> bool:
        return card.zone == "standing" and card.area == self.area


_STATUSES: Final[dict[str, Callable[[Card, Scope], bool]]] = {
    "living": lambda card, _: card.living,
    # Deaths wait for the whole text, so a card with lethal damage is still living within it.
    "surviving": lambda card, _: card.living and card.damage < card.vitalidad,
    "infectada": lambda card, _: card.infected,
    "encarnada": lambda card, _: card.recipiente is not None,
    "maldita": lambda card, _: any(each.spec.kind == "maldicion" for each in card.joined),
    "equipped": lambda card, _: any(each.spec.kind == "herramienta" for each in card.joined),
    "damaged": lambda card, _: card.damage > 0,
    "tangible": lambda card, _: card.spec.home == "mano",
    "intangible": lambda card, _: card.spec.home == "intangible",
    "attacked": lambda card, scope: card.attacked_on == scope.state.turn,
    "placed": lambda card, scope: card.placed_on == scope.state.turn,
    "picked": lambda card, scope: card in scope.bound.get("picked", ()),
}


@node
class HasStatus(Filter):
    status: str

    def passes(self, card: Card, scope: Scope) -> bool:
        return _STATUSES[self.status](card, scope)

    @property
    def comes_of_an_effect(self) -> bool:
        return self.status == "picked"


@node
class HasKeyword(Filter):
    keyword: Stat

    def passes(self, card: Card, scope: Scope) -> bool:
        return card.has(self.keyword) if scope.layer >= STATS else self.keyword in card.spec.keywords


@node
class IsIn(Filter):
    zone: Zone

    def passes(self, card: Card, scope: Scope) -> bool:
        return card.zone == self.zone


@node
class HasCounters(Filter):
    """It has counters of this kind, or with none of any."""

    kind: str = ""

    def passes(self, card: Card, scope: Scope) -> bool:
        return any(self.kind in ("", kind) for kind, _ in card.counters)


@node
class IsA(Filter):
    nouns: tuple[str, ...]

    def passes(self, card: Card, scope: Scope) -> bool:
        return any(is_noun(card, noun, scope.layer > TYPE) for noun in self.nouns)


@node
class Among(Filter):
    cards: Cards

    def passes(self, card: Card, scope: Scope) -> bool:
        return card in self.cards.known(scope)


@node
class JoinedTo(Filter):
    hosts: Cards
    is_of_joined_cards = True

    def passes(self, card: Card, scope: Scope) -> bool:
        return card.zone == "joined" and card.host is not None and self.hosts.admits(card.host, scope)


@node
class IsNot(Filter):
    filter: Filter

    def passes(self, card: Card, scope: Scope) -> bool:
        return not self.filter.passes(card, scope)


@node
class IsEither(Filter):
    filters: tuple[Filter, ...]

    def passes(self, card: Card, scope: Scope) -> bool:
        return any(each.passes(card, scope) for each in self.filters)
