"""Dealing, suffering and dividing damage."""

from dataclasses import replace
from typing import Any

from engine.model.abilities import Options
from engine.script.effects import players, standing
from engine.script.effects.granting import Grant
from engine.script.lasting import Add
from engine.script.phrases import amounts
from engine.script.phrases.selectors import Cards
from schemas.cards.prose.grammar.clauses import deed, predicate, statement
from schemas.cards.prose.grammar.effects.players import is_the_doers
from schemas.cards.prose.grammar.nouns.amounts import stands_for
from schemas.cards.prose.grammar.nouns.quantities import ANY_NUMBER
from schemas.cards.prose.grammar.players import THAT_PLAYER
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Noun, call, playable, sensible
from schemas.cards.prose.meaning.phrases.nouns import acted_on, pointed
from schemas.cards.prose.meaning.phrases.objects import is_a_class
from schemas.cards.prose.meaning.tidying import inner
from schemas.cards.prose.words.patterns import listed, rule


def _has_a_demonstrative(part: Any) -> bool:
    if isinstance(part, Noun):
        return part.which in ("that", "the")
    return isinstance(part, tuple) and any(map(_has_a_demonstrative, part))


def _blow(d: Discourse, amount: Any, target: Any) -> Any:
    if not isinstance(target, Noun):
        amount, who = d.value(amount), d.value(target)
        return players.Hit(amount, "actor" if who == d.actor != "you" else who)
    # "Esa Entidad" in the amount is one that was spoken of before these.
    is_of_earlier_cards = _has_a_demonstrative(amount)
    amount = d.value(amount) if is_of_earlier_cards else amount
    with d.where(intent="harm"):
        cards = acted_on(d, target, "living")
    d.notes.x_is_earlier = is_of_earlier_cards
    return standing.Damage(cards, d.value(amount))


def _deal(d: Discourse, blows: tuple[tuple[Any, tuple[Any, ...]], ...]) -> list[Any]:
    effects = []
    for amount, targets in blows:
        for target in targets:
            effects.append(_blow(d, amount, target))
            x, d.x = d.x, None
        d.x = x
    return effects


def _deal_to_either(d: Discourse, amount: Any, targets: tuple[Any, ...]) -> Any:
    # Between kinds of card, "o" only widens one choice (12.4).
    sensible(not all(isinstance(each, Noun) and is_a_class(each) for each in targets))
    playable(isinstance(amount, int))
    options = Options(tuple((_blow(d, amount, each),) for each in targets))
    d.forget("it")
    return options


def _is_its_own_damage(d: Discourse, cards: Noun) -> bool:
    """The damage of "esta carta inflige 2 de daño a …" is its ability's. That of any other card has no script."""
    if cards.which == "subject":
        return True
    source = pointed(d, cards, "any")
    return source is not None and source.which == "this"


def _by_a_card(d: Discourse, cards: Noun, blows: Any) -> list[Any]:
    playable(_is_its_own_damage(d, cards))
    return _deal(d, blows)


def _by_a_card_to_either(d: Discourse, cards: Noun, amount: Any, targets: tuple[Any, ...]) -> Any:
    playable(_is_its_own_damage(d, cards))
    return _deal_to_either(d, amount, targets)


def _deal_to_it(d: Discourse, amount: Any, it: Noun) -> Any:
    cards = [each for each in d.mentions if each.role not in ("implied", "spent", "counted") and each.which != "this"]
    cards = [each for each in cards if each.where in ("living", "board", "")]
    is_a_subject = d.subject not in ("", "card", "you")
    if d.players and (not cards or (is_a_subject and d.either(False, True))):
        return _blow(d, amount, THAT_PLAYER)
    return _blow(d, amount, it)


def _deal_again(d: Discourse, amount: Any, to_it: bool = False) -> Any:
    """As in "Inflige 4 en su lugar": to whom the last damage was."""
    last = inner(d.last_effect)
    sensible(not to_it or isinstance(last, players.Hit | standing.Damage))
    playable(isinstance(last, players.Hit | standing.Damage))
    if isinstance(last, players.Hit):
        return replace(last, amount=d.value(amount))
    d.mentions = [each for each in d.mentions if each.role != "counted"]
    blow = _blow(d, amount, Noun("object"))
    playable(blow.cards.which in ("it", last.cards.which))
    return blow


def _suffer(d: Discourse, amount: Any, of: Any = None) -> Any:
    is_the_doers(d, of)
    return players.Hit(d.value(amount), "you" if d.actor == "you" else "actor")


rule("target", "a {it:victim}")
rule("target", "a {it:cards}")
listed("targets", "target", "y")
listed("either_target", "target", "o")
rule("blow", "< {amount:damage} [$extra] [$directly] & {targets} >", lambda amount, targets: (amount, targets))
rule("blow", "[punto+ de] $damage {targets} {equal}", lambda targets, equal: (call(stands_for, amount=equal), targets))
rule("blows", "{first:blow}", lambda first: (first,))
rule(
    "blows",
    "{first:blow} (, | y) [otros] {amount:n} [$of $damage] {targets}",
    lambda first, amount, targets: (first, (amount, targets)),
)
rule("blows", "-te {amount:damage} [a (ti | tu) [mismo]]", lambda amount: ((amount, ("you",)),))
deed("@deal [-le] [$also] {blows}", _deal)


def _dealt_with_no_verb(d: Discourse, blows: Any) -> list[Any]:
    """As in "IGN AL MORIR: 1 de daño a cada Entidad"."""
    is_after_damage = isinstance(inner(d.last_effect), players.Hit | standing.Damage | standing.Heal)
    sensible(isinstance(blows[0][0], int) and not is_after_damage)
    sensible(d.last_effect is None or d.depth)
    return _deal(d, blows)


statement("{blows}", _dealt_with_no_verb)
predicate("@deal.now [-le] [$also] {blows}", _by_a_card)
deed("@deal {amount:damage} {targets:several_either_target}", _deal_to_either)
predicate("@deal.now {amount:damage} {targets:several_either_target}", _by_a_card_to_either)
deed("@deal {it:to_it} [$also] {amount:damage} [$extra]", _deal_to_it)
deed("@deal [-le !to_it] ({amount:damage} | {amount:n}) [$extra]", _deal_again)
deed("@suffer [$also] {amount:damage} [$extra] [$directly] [(a | en) ({of:possessive} | la) $vida]", _suffer)


def _suffers(d: Discourse, cards: Noun, amount: Any) -> Any:
    sensible(cards.which != "subject" or d.subject in ("", "card", "you"))
    d.subject = "card"
    return _blow(d, amount, cards)


predicate("@suffer.now [$also] {amount:damage} [$extra] [cada un]", _suffers)


def _another_amount(d: Discourse, amount: int) -> Any:
    """As in "+3 en su lugar": the last effect again, with this amount."""
    last = inner(d.last_effect)
    if isinstance(last, Grant):
        playable([type(each) for each in last.changes] == [Add] and last.cards)
        cards = last.cards if last.cards and last.cards.which in ("this", "host") else Cards("it")
        return Grant((replace(last.changes[0], amount=amount),), replace(cards))
    playable(isinstance(last, players.Draw | players.Vida | players.Hit | players.Generate | standing.Damage))
    if isinstance(last, standing.Damage):
        return _deal_again(d, amount)
    return replace(last, **{"count" if isinstance(last, players.Draw) else "amount": amount})


rule("another_amount", "[+] {amount:n}", lambda amount: call(_another_amount, amount=amount))


def _divide(d: Discourse, amount: Any, cards: Noun) -> Any:
    sensible(cards.which in ("each", "bare", "chosen") and cards.is_plural)
    playable(cards.which != "chosen" or isinstance(amount, int))
    says_how_many = cards.which == "chosen" and cards.count != ANY_NUMBER
    count, up_to = (cards.count, cards.up_to) if says_how_many else (amount, True)
    among = cards._replace(which="chosen", count=count, up_to=up_to, is_a_sum=False)
    if not isinstance(amount, int):
        amount = d.value(amount)
        among = among._replace(count=amounts.X())
    return standing.DivideDamage(acted_on(d, among, "living"), amount)


_AS_YOU_LIKE = "[como @want.now. | a tu (eleccion | gusto)]"
rule("divided", "{it:cards}")
rule(
    "divided",
    "un (, (dos | 2) o (tres | 3) !three | o (dos | 2)) {it:class}",
    lambda it, three=False: it._replace(which="chosen", count=2 + three, up_to=True),
)
deed(f"@divide {{amount:damage}} {_AS_YOU_LIKE} entre {{cards:divided}} {_AS_YOU_LIKE}", _divide)
deed(f"@deal {{amount:damage}} [,] @divide.part {_AS_YOU_LIKE} entre {{cards:divided}} {_AS_YOU_LIKE}", _divide)
