"""12.7 and 12.8: the changes that a text makes to a card or a player for a time, who receives each, and their end."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Final, Literal, NamedTuple, cast

from engine import facts
from engine.model.abilities import Ability
from engine.model.nodes import Node, encode, node, rewritten, walk, within
from engine.model.state import Alteration, Card, Modifier, State
from engine.model.terms import ON_TABLERO, PLAYERS, Alters, Deed, Duration, Kind, Player, Stat
from engine.script.phrases.filters import HasTrait, IsNamed
from engine.script.phrases.selectors import Cards
from engine.script.restrictions import Forbid, Rule, is_forbidden
from engine.script.scope import ABILITIES, CONTROL, PROTECTION, STATS, TYPE, Number, Scope, Who

_LAYERS: Final[dict[str, int]] = {
    "control": CONTROL,
    **dict.fromkeys(("kind", "especie", "bandera", "also"), TYPE),
    **dict.fromkeys(("lose", "gain"), ABILITIES),
}
# More changes than a text can have, so that the PASIVOs of one line never share a place.
_PLACES_IN_A_PART: Final = 1000


class Change(Node):
    """A lasting change to a card. Its `what` is the kind of alteration that it makes, or "add" for a modifier."""

    what: str = "add"

    def terms(self, scope: Scope) -> tuple[str, int]:
        """Its alteration's value and amount, or its modifier's stat and amount."""
        raise NotImplementedError


@node
class Add(Change):
    """Adds to a stat, or takes from it."""

    stat: Stat
    amount: Number = 1
    is_loss: bool = False

    def terms(self, scope: Scope) -> tuple[str, int]:
        return self.stat, scope.amount(self.amount) * (-1 if self.is_loss else 1)


@node
class Keyword(Change):
    """Gives PENETRAR or INFECCIÓN, or stops the card from attacking."""

    keyword: Stat

    def terms(self, scope: Scope) -> tuple[str, int]:
        return self.keyword, 1


@node
class Rework(Change):
    """Sets a stat to an amount, doubles it, halves it, or keeps it as printed."""

    what: Literal["set", "double", "halve", "freeze"] = "set"
    stat: Stat = "agresor"
    amount: Number = 0

    def terms(self, scope: Scope) -> tuple[str, int]:
        return self.stat, scope.amount(self.amount)


@node
class Swap(Change):
    """Gives each of two stats the other's value, after all else that changes them (12.7)."""

    first: Stat
    second: Stat
    what = "swap"

    def terms(self, scope: Scope) -> tuple[str, int]:
        return f"{self.first}:{self.second}", 0


@node
class Lose(Change):
    """Takes away a keyword, or all abilities."""

    keyword: str = "all"
    what = "lose"

    def terms(self, scope: Scope) -> tuple[str, int]:
        return self.keyword, 0


@node
class Gain(Change):
    """Gives an ability."""

    ability: Ability
    what = "gain"

    def terms(self, scope: Scope) -> tuple[str, int]:
        return encoded(self.ability), 0


@node
class CountAs(Change):
    """Makes the card of this type as well."""

    kind: Kind
    what = "kind"

    def terms(self, scope: Scope) -> tuple[str, int]:
        return self.kind, 0


@node
class Become(Change):
    """Gives the card this especie or bandera instead of its own, or "also". With no trait, it is the one named."""

    what: Literal["especie", "bandera", "also"] = "especie"
    trait: str = ""
    spelling: str = ""

    def terms(self, scope: Scope) -> tuple[str, int]:
        return self.trait or scope.values.get("named", ""), 0


@node
class Control(Change):
    """Gives control of the card to a player."""

    who: Who = "actor"
    what = "control"

    def terms(self, scope: Scope) -> tuple[str, int]:
        return next(iter(scope.players(self.who)), scope.player), 0


class Granting(NamedTuple):
    """Changes, and the cards or else the players that they are for."""

    changes: tuple[Change | Rule, ...]
    cards: Cards | None
    who: Who | None


class Given(NamedTuple):
    """A modifier or an alteration, and the card or else the player that receives it."""

    card: Card | None
    player: Player
    what: Modifier | Alteration


encoded = lru_cache(maxsize=1024)(encode)


def can_receive(card: Card, change: Change | Rule) -> bool:
    if not card.living and isinstance(change, Rule | Lose | Control):
        return card.zone == "standing" if isinstance(change, Control) else card.zone in ON_TABLERO
    return card.living


def resists(scope: Scope, card: Card, change: Change | Rule) -> bool:
    """Whether the card is protected from this change (12.10)."""
    if not card.alterations:
        return False
    doer = scope.doer
    deed: Deed = "lose" if isinstance(change, Lose) else "taken"
    if isinstance(change, Lose | Control) and is_forbidden(scope.state, card, deed, doer):
        return True
    return card is not scope.card and is_forbidden(scope.state, card, "affected", doer)


def _with_what_was_named(scope: Scope, rule: Rule) -> Rule:
    """The rule with the name written into it, since it is asked long after its text has resolved."""
    if not within(rule, IsNamed):
        return rule
    named: str = scope.values["named"]
    kind, _, value = named.partition(":")
    column = "name" if kind == "nombre" else kind
    spellings = (getattr(spec, column) for spec in scope.state.setup.cards.values() if named in spec.traits)
    fixed = IsNamed(named) if kind == "tipo" else HasTrait(named, min(spellings, default=value))
    # A gained ability names for itself.
    return cast("Rule", rewritten(rule, lambda it: {IsNamed: fixed, Gain: it}.get(type(it))))


def evaluate_change(scope: Scope, change: Change | Rule, duration: Duration) -> Modifier | Alteration:
    """The modifier or alteration that a change comes to in this scope. An alteration has no number yet."""
    source = scope.card.id if scope.card else None
    if isinstance(change, Rule):
        rule = _with_what_was_named(scope, change) if scope.values.get("named") else change
        return Alteration(0, "rule", encoded(rule), scope.amount(change.amount), duration, source, scope.player)
    value, amount = change.terms(scope)
    if change.what == "add":
        return Modifier(cast("Stat", value), amount, duration, source)
    return Alteration(0, cast("Alters", change.what), value, amount, duration, source, scope.player)


def adds_nothing(change: Change | Rule, what: Modifier | Alteration) -> bool:
    return isinstance(change, Add) and not what.amount and change.amount != 0


@lru_cache(maxsize=4096)
def _places_and_layers(ability: Ability, is_gained: bool) -> dict[Node, tuple[int, int]]:
    """Each change's place in the text, and its step."""
    changes = (each for each in walk(ability.effects) if isinstance(each, Change | Rule))
    first = ability.part * _PLACES_IN_A_PART
    return {each: (index, _layer(each, ability, is_gained)) for index, each in enumerate(changes, first)}


def _layer(change: Change | Rule, ability: Ability, is_gained: bool) -> int:
    if isinstance(change, Forbid) and change.deed in ("affected", "lose", "taken"):
        return PROTECTION
    if isinstance(change, Rule) or is_gained:
        return STATS
    if isinstance(change, Keyword) and change.keyword != "no_agresion" and ability.edition > 1:
        return ABILITIES
    return _LAYERS.get(change.what, STATS)


@lru_cache(maxsize=4096)
def layers_of(ability: Ability) -> frozenset[int]:
    return frozenset(layer for _, layer in _places_and_layers(ability, False).values())


def given_by(scope: Scope, ability: Ability, is_gained: bool) -> list[tuple[int, Given]]:
    """What a continuous PASIVO gives at the scope's step, each with the place of its change in the text."""
    found, steps = [], _places_and_layers(ability, is_gained)
    for effect in ability.effects:
        for changes, cards, who in effect.grants(scope):
            receivers = None
            for change in changes:
                index, layer = steps[change]
                if layer != scope.layer or adds_nothing(change, what := evaluate_change(scope, change, "pasivo")):
                    continue
                if cards is None:
                    found += [(index, Given(None, player, what)) for player in scope.players(who or "you")]
                    continue
                if receivers is None:
                    # They are found as at the sentence's first step, so it reaches a card that it has changed.
                    scope.layer = min(layer, *(steps[each][1] for each in changes))
                    receivers, scope.layer = _receivers(scope, cards), layer
                for card in receivers:
                    if can_receive(card, change) and not (card.alterations and resists(scope, card, change)):
                        found.append((index, Given(card, card.controller, what)))
    return found


def _receivers(scope: Scope, cards: Cards) -> list[Card]:
    if cards.which in ("attacker", "target"):
        scope.state.scratch.pasivos_stale = True
        if scope.state.agresion and scope.state.agresion.fallen:
            return []
    return cards.known(scope)


def alteration_fact(
    kind: type[facts.Altered], why: str, card: Card | None, player: Player, each: Alteration
) -> facts.Altered:
    values = (each.what, each.value, each.amount, each.duration, each.source, each.by, [*each.pasivo])
    return kind(why, each.number, card.id if card else None, player, *values)


def with_its_number(state: State, card: Card | None, alteration: Alteration) -> Alteration:
    """The alteration with its number filled in. A gained ability's amount becomes the line that it has on its card."""
    if card and alteration.what == "gain":
        taken = {each.amount for each in card.altered("gain")}
        taken |= {line for line, turn in (card.used_on or {}).items() if turn == state.turn}
        line = next(each for each in count(len(card.spec.abilities) + 1) if each not in taken)
        alteration = replace(alteration, amount=line)
    return replace(alteration, number=state.last_alteration + 1)


def alterations(state: State) -> list[tuple[Card | None, Player, Alteration]]:
    """Every alteration in force, with its card (None for a player's) and its player."""
    found: list[tuple[Card | None, Player, Alteration]] = [
        (card, card.controller, each) for card in state.in_play for each in card.alterations
    ]
    return found + [(None, player, each) for player in PLAYERS for each in state.sides[player].alterations]


def expire(state: State, is_over: Callable[[Duration], bool]) -> None:
    """Ends whatever has a duration that `is_over`, except the modifiers of one turn, which 3.5 ends."""
    if not state.has_lasting:
        return
    why = "12.8:ours"
    for card in state.in_play:
        for each in card.modifiers:
            if each.duration != "turn" and is_over(each.duration):
                state.emit(facts.ModifierEnded(why, card.id, each.stat, each.amount, each.duration, each.source))
    for holder, player, alteration in alterations(state):
        if is_over(alteration.duration):
            state.emit(alteration_fact(facts.AlterationEnded, why, holder, player, alteration))
    for delayed in state.delayed:
        if is_over(delayed.duration):
            state.emit(facts.DelayEnded(why, delayed.number, delayed.card.id, False))


def has_lost_its_card(state: State, duration: Duration) -> bool:
    """Whether the duration is "while" a card stays, and that card has died or left."""
    kind, _, number = duration.partition(":")
    if kind != "while":
        return False
    card = state.cards[int(number)]
    return not card.living and card.zone != "joined"
