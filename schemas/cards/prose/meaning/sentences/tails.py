"""Words that come after a clause and change it: "por cada …", "si …", "a menos que …", a duration."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Final

from engine.model.abilities import Condition
from engine.model.nodes import walk, within
from engine.script.effects.flow import Act, If, Later, Scaled, Unless
from engine.script.effects.granting import Grant, Lasts
from engine.script.effects.on_cards import OnCards
from engine.script.effects.players import Draw, Pay
from engine.script.effects.standing import Pick
from engine.script.lasting import Become, CountAs, Keyword
from engine.script.phrases.amounts import Arithmetic, Noted, X
from engine.script.phrases.conditions import CardIs
from engine.script.phrases.filters import HasStatus
from engine.script.phrases.selectors import Cards
from engine.script.restrictions import Forbid, MustAttack, Permit, Rule, is_of_its_own_play
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Clause, Tail, call, playable, sensible
from schemas.cards.prose.meaning.phrases.conditions import in_the_turn_of, opposite
from schemas.cards.prose.meaning.phrases.durations import has_no_duration, reach_back
from schemas.cards.prose.meaning.sentences.subjects import doer_of
from schemas.cards.prose.meaning.tidying import changed, inner, rewritten, uses_of_it

_IT: Final = ("it", "its_owner", "its_controller")


@dataclass(slots=True)
class Row:
    """Effects as they are gathered. Those of this sentence begin at `first`, and those of its last clause at `last`."""

    effects: list[Any]
    first: int
    last: int


def chosen_first(effects: list[Any]) -> tuple[list[Any], list[Any]]:
    """A choice of the first effect's cards, and the effects on them, for when something must know them beforehand."""
    cards = getattr(inner(effects[0]), "cards", None) if isinstance(inner(effects[0]), OnCards | Grant) else None
    if cards is None or cards.which == "it":
        playable(all(each.which != "chosen" for each in within(tuple(effects), Cards)))
        return [], effects
    if cards.which not in ("chosen", "each", "random", "top"):
        return [Pick(cards)], effects
    playable(cards.which == "chosen" and cards.count == 1)
    return [Pick(cards)], [changed(effects[0], cards=Cards("it")), *effects[1:]]


def scaled(effect: Any, amount: Any, how: Any) -> Any:
    if isinstance(effect, Act):
        return replace(effect, effects=(*effect.effects[:-1], scaled(effect.effects[-1], amount, how)))
    playable(not isinstance(effect, Scaled | If | Later | Unless))
    return Scaled(effect, amount, how)


def has_an_amount(effect: Any) -> bool:
    return bool(within(effect, Draw)) or any(getattr(each, "amount", None) for each in walk(effect))


def scale(row: Row, start: int, amount: Any, how: str, is_of_earlier_cards: bool = False) -> None:
    """Gives an amount to the effects from `start` on."""
    effects = row.effects[start:]
    is_of_their_cards = uses_of_it(amount) and _chooses(effects) and not is_of_earlier_cards
    picks, effects = chosen_first(effects) if is_of_their_cards else ([], effects)
    # An effect on cards, and a draw, change what "por cada una" counts.
    is_spoiled = any(isinstance(each, OnCards | Draw | Grant) for each in walk(tuple(effects[:-1])))
    playable(not (is_spoiled and any(each.what == "affected" for each in within(amount, Noted))))
    wanted = [bool(within(each, X)) or how == "times" for each in effects]
    sensible(any(wanted))
    effects = [
        scaled(each, amount, how) if is_wanted else each for each, is_wanted in zip(effects, wanted, strict=True)
    ]
    row.effects[start:] = [*picks, *effects]
    row.last += len(picks)


def _chooses(effects: list[Any]) -> bool:
    return any(each.is_of_a_class for one in effects if (each := getattr(inner(one), "cards", None)))


def _before_the_clause(d: Discourse, row: Row, part: Any) -> Any:
    """Works out an amount as of before the last clause, whose own cards have not been touched by then."""
    with d.where(last_effect=d.notes.effect_before, clause=d.clause + 1):
        return d.value(part)


def _for_each(d: Discourse, row: Row, part: Any) -> None:
    amount = _before_the_clause(d, row, part)
    d.notes.is_scaled = True
    reaches_further = row.last > row.first and has_an_amount(row.effects[row.last - 1]) and not within(amount, Noted)
    scale(row, row.first if reaches_further and d.either(False, True) else row.last, amount, "times")


def _x_is(d: Discourse, row: Row, part: Any) -> None:
    waiting = [index for index, each in enumerate(row.effects) if within(each, X) and not within(each, Scaled)]
    sensible(waiting)
    scale(row, waiting[0], _before_the_clause(d, row, part), "x")


def _at_most(d: Discourse, row: Row, most: int) -> None:
    def capped(effect: Any) -> Any:
        if isinstance(effect, Act):
            return replace(effect, effects=(capped(effect.effects[0]),))
        playable(isinstance(effect, Scaled))
        sizes: set[Any] = {each.count for each in within(effect, Draw)} | {
            getattr(each, "amount", 0) for each in walk(effect.effect)
        }
        # The limit is on the total, which is the count only where each one gives 1.
        step = 1 if effect.how == "x" else next(iter(sizes - {0, None}), 1)
        playable(isinstance(step, int))
        playable(effect.how == "x" or (len(sizes - {0, None}) <= 1 and most % step == 0))
        return replace(effect, amount=Arithmetic(effect.amount, "at_most", most // step))

    row.effects[row.last :] = map(capped, row.effects[row.last :])


def _forbids(effect: Any) -> bool:
    return bool(within(effect, Forbid)) or any(each.keyword == "no_agresion" for each in within(effect, Keyword))


def _start(d: Discourse, row: Row) -> int:
    """Where the effects begin that a last "si …" is about: it may reach over an "y"."""
    earlier = row.effects[row.first : row.last]
    is_one_subject = d.notes.same_subject and all(isinstance(inner(each), Grant) for each in row.effects[row.first :])
    # In "gana PENETRAR y no puede agredir si …", the condition may be of the prohibition alone.
    is_one_subject = is_one_subject and len({_forbids(each) for each in row.effects[row.first :]}) == 1
    is_only_chosen = all(isinstance(each, Pick) for each in earlier)
    return row.last if is_only_chosen else row.first if is_one_subject else d.either(row.first, row.last)


def conditioned(d: Discourse, condition: Condition, effects: list[Any]) -> list[Any]:
    """The effects on a condition, which may be about the very cards that they choose."""
    grant = effects[0] if len(effects) == 1 and isinstance(effects[0], Grant) else None
    is_of_this = grant and grant.cards and grant.cards.which == "this"
    if grant and is_of_this and all(isinstance(each, Forbid) and is_of_its_own_play(each) for each in grant.changes):
        return [replace(grant, changes=tuple(replace(each, only_if=opposite(condition)) for each in grant.changes))]
    if isinstance(condition, CardIs) and condition.cards.which == "each":
        # "Tus Entidades ganan 1 mientras estén en Área Defensor" is of each one that is.
        def narrowed(effect: Any) -> Any:
            cards = effect.cards
            playable(cards and cards.which == "each")
            return replace(effect, cards=replace(cards, filters=(condition.filter, *cards.filters)))

        return [rewritten(each, narrowed) for each in effects]
    picks, effects = chosen_first(effects) if uses_of_it(condition) and _chooses(effects) else ([], effects)
    return [*picks, If(condition, tuple(effects))]


def _if(d: Discourse, row: Row, part: Any, is_negated: bool = False) -> None:
    start = _start(d, row)
    # Of what is put off, it may be tested now or then.
    playable(not within(tuple(row.effects[start:]), Later))
    with d.where(actor="you", own="you", clause=d.clause + 1):
        condition = d.value(part)
    playable(condition)
    row.effects[start:] = conditioned(d, opposite(condition) if is_negated else condition, row.effects[start:])
    row.last = len(row.effects) - 1


def _while(d: Discourse, row: Row, part: Any) -> None:
    sensible(d.is_static or part.part("filter") != call(HasStatus, status="living"))
    playable(d.is_static)
    # "Una Bajada adicional en tu turno" could be in no other.
    rules = within(tuple(row.effects[row.last :]), Rule)
    is_needless = rules and all(
        isinstance(each, Permit | MustAttack) and getattr(each, "permission", "") != "guard" for each in rules
    )
    if not (is_needless and part.part("who") == "you" and part.function is in_the_turn_of):
        _if(d, row, part)


def _unless(d: Discourse, row: Row, part: Any) -> None:
    # A prohibition that lasts is tested each time, and an effect once.
    playable(d.is_static or not within(tuple(row.effects[row.last :]), Grant))
    _if(d, row, part, is_negated=True)


def _with_a_toll(effect: Any, pay: Pay) -> Any:
    playable(isinstance(effect, Grant) and isinstance(pay.amount, int) and pay.what != "vida")
    changes: list[Any] = [Forbid("attack") if isinstance(each, Keyword) else each for each in effect.changes]
    playable(all(isinstance(each, Forbid) for each in changes))
    return replace(effect, changes=tuple(replace(each, toll=pay.amount, recurso=pay.what) for each in changes))


def _unless_paid(d: Discourse, row: Row, clause: Clause) -> None:
    effects = row.effects[row.last :]
    changes = [each for grant in within(tuple(effects), Grant) for each in grant.changes]
    is_forbidding = any(
        isinstance(each, Forbid) or (isinstance(each, Keyword) and each.what == "add") for each in changes
    )
    start = row.last if is_forbidding else _start(d, row)
    d.clause += 1
    # "A menos que pague" is of whoever "puede pagar" would be.
    indicative = {each[1:] for each in clause.form if each[0] == "s"}
    with d.where(actor="you", own="you"):
        who = doer_of(d, clause._replace(form=clause.form | indicative, modal="may"), "unless")
    with d.where(actor=who, own="you" if who == "you" else "actor", in_cost=True, mentions=d.mentions.copy()):
        price = d.value(clause.meaning)
    price = price if isinstance(price, list) else [price]
    if is_forbidding:
        playable([type(each) for each in price] == [Pay])
        row.effects[start:] = [_with_a_toll(each, price[0]) for each in effects]
        return
    effects = row.effects[start:]
    picks, effects = chosen_first(effects) if who in _IT and _chooses(effects) else ([], effects)
    row.effects[start:] = [*picks, Unless(tuple(effects), who, tuple(price))]
    row.last = len(row.effects) - 1


def put_off(d: Discourse, moments: tuple[Any, ...], effects: list[Any]) -> list[Any]:
    """The effects, put off to the last of these moments, each of which is waited for after the one before."""
    for when in reversed(moments):
        effects = [Later((when,), tuple(effects))]
    return effects


def _later(d: Discourse, row: Row, part: Any) -> None:
    # "Revívela y sepúltala al final del turno": what comes first is done now.
    row.effects[row.last :] = put_off(d, d.value(part), row.effects[row.last :])


def _lasts(d: Discourse, row: Row, part: Any) -> None:
    with d.where(clause=d.clause + 1):
        lasts = d.value(part)
    takes_no_turn, d.notes.takes_no_turn = d.notes.takes_no_turn, False
    sensible(not (takes_no_turn and d.is_static))
    reach_back(d, row.effects, row.first, row.last, lasts)


def _in_the_fight(d: Discourse, row: Row, _: Any) -> None:
    if has_no_duration(tuple(row.effects[row.last :])) and d.either(True, False):
        reach_back(d, row.effects, row.first, row.last, Lasts("agresion"))


def _also(d: Discourse, row: Row, _: Any) -> None:
    # "Es Bestia también" has a rule of its own.
    sensible(not any(isinstance(each, Become | CountAs) for each in walk(tuple(row.effects[row.last :]))))


def _if_able(d: Discourse, row: Row, _: Any) -> None:
    effects = tuple(row.effects[row.last :])
    playable(within(effects, MustAttack) or all(each.which != "chosen" for each in within(effects, Cards)))


_TAILS: Final[dict[str, Callable[[Discourse, Row, Any], None]]] = {
    "each": _for_each,
    "x": _x_is,
    "at_most": _at_most,
    "if": _if,
    "while": _while,
    "unless": _unless,
    "unless_paid": _unless_paid,
    "later": _later,
    "lasts": _lasts,
    "if_able": _if_able,
    "also": _also,
    "in_the_fight": _in_the_fight,
}


def apply_tail(d: Discourse, row: Row, tail: Tail) -> None:
    sensible(row.effects[row.last :] or tail.kind == "x")
    playable(tail.kind in _TAILS)
    _TAILS[tail.kind](d, row, tail.value)
