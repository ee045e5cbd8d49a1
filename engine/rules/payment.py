"""5.2 and 5.3: paying in Recursos."""

from collections.abc import Iterator
from dataclasses import replace

from engine import facts
from engine.model.abilities import add_recursos
from engine.model.moves import Move, UnclearMoveError
from engine.model.rulebook import Violation
from engine.model.state import State
from engine.model.terms import RECURSOS, Player, Recurso, Recursos, write_recursos


def _covers(payment: Recursos, cost: Recursos, generic: bool) -> bool:
    typed = all(payment.get(kind, 0) >= amount for kind, amount in cost.items() if kind != "incoloro" or not generic)
    return typed and sum(payment.values()) >= sum(cost.values())


def payment_violations(state: State, move: Move, cost: Recursos, clause: str) -> Iterator[Violation]:
    """A violation if the move's payment, or its player's Recursos, do not meet the cost that `clause` sets."""
    pool, stated = state.sides[move.player].recursos, move.payment
    generic = state.readings.incoloro == "generico"
    if stated is not None and not _covers(pool, stated, generic=False):
        code = "payment_not_held"
    elif not _covers(pool if stated is None else stated, cost, generic=True):
        code = "cannot_pay" if stated is None else "wrong_payment"
    elif not _covers(pool if stated is None else stated, cost, generic):
        code, clause = "incoloro_only", "5.3:incoloro"
    elif stated is not None and sum(stated.values()) != sum(cost.values()):
        code, clause = "wrong_payment", "5.2:ours"
    else:
        return
    yield Violation(clause, code, details=(write_recursos(cost) or "0", write_recursos(pool) or "0"), breaks="5.2")


def ways_to_take(spare: list[tuple[Recurso, int]], amount: int) -> Iterator[Recursos]:
    """Every way to take so many Recursos from these."""
    if amount == 0:
        yield {}
        return
    (kind, held), rest = spare[0], spare[1:]
    least = max(0, amount - sum(count for _, count in rest))
    for taken in range(min(held, amount), least - 1, -1):
        for way in ways_to_take(rest, amount - taken):
            yield {kind: taken} | way if taken else way


def payments(state: State, player: Player, cost: Recursos, incoloro_first: bool = True) -> Iterator[Recursos]:
    """Every way to pay a cost, or as much of it as there is."""
    pool = state.sides[player].recursos
    generic = state.readings.incoloro == "generico"
    fixed = {
        kind: min(amount, pool[kind])
        for kind, amount in cost.items()
        if kind in pool and (kind != "incoloro" or incoloro_first or not generic)
    }
    owed = cost.get("incoloro", 0) - fixed.get("incoloro", 0) if generic else 0
    if not owed:
        yield fixed
        return
    spare = [(kind, pool[kind] - fixed.get(kind, 0)) for kind in RECURSOS if kind in pool]
    for way in ways_to_take(spare, min(owed, sum(count for _, count in spare))):
        yield add_recursos(fixed, way)


def pay_recursos(state: State, move: Move, cost: Recursos, clause: str, source: int) -> None:
    """Pays a cost in Recursos. One that cannot be met takes what there is."""
    pool = state.sides[move.player].recursos
    payment = move.payment
    if payment is None:
        ways = [way for way, _ in zip(payments(state, move.player, cost), range(8), strict=False)]
        if len(ways) > 1:
            raise UnclearMoveError("which_payment", meanings=tuple(replace(move, payment=way) for way in ways))
        payment = ways[0]
    for kind in RECURSOS:
        if kind in payment and (amount := min(payment[kind], pool.get(kind, 0))):
            why = clause if payment[kind] <= cost.get(kind, 0) else "5.3:incoloro"
            state.emit(facts.RecursoChanged(why, move.player, kind, -amount, source))
