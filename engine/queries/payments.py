"""What a move paid, and how else it could have paid."""

from collections.abc import Iterable
from itertools import islice

from engine import facts
from engine.facts import Fact
from engine.lines.implied import catch_up
from engine.lines.verbs import judge
from engine.model.copying import copy_of
from engine.model.moves import Move
from engine.model.state import State
from engine.model.terms import Recursos
from engine.rules.costs import ways_to_pay


def paid_in(happened: Iterable[Fact]) -> Recursos:
    changes = (fact for fact in happened if isinstance(fact, facts.RecursoChanged))
    return {fact.recurso: -fact.amount for fact in changes if fact.amount < 0}


def may_have_had_a_choice(move: Move, paid: Recursos) -> bool:
    """Whether there may be other payments. A move that does not say pays in Incoloro first, without asking."""
    return move.payment is not None or "incoloro" in paid


def other_payments(before: State, move: Move, paid: Recursos, most: int) -> list[Recursos]:
    """Of the first `most` payments that the move could have made, those that are not `paid`."""
    state = copy_of(before)
    catch_up(state, move)
    play = judge(state, move).play
    every = ways_to_pay(state, play, incoloro_first=False) if play else ()
    return [each for each in islice(every, most) if each != paid]
