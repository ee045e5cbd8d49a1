"""What every text has in common: its condition, cost and choices, and how it is announced."""

from collections.abc import Iterator

from engine import facts
from engine.lines.choices import choice_violations, misfits
from engine.lines.naming import Play
from engine.model.abilities import Ability, add_recursos
from engine.model.moves import Move
from engine.model.rulebook import Violation
from engine.model.state import Card, State
from engine.model.terms import Recursos
from engine.rules.payment import pay_recursos, payment_violations
from engine.script import zones
from engine.script.selectors import holds, referred


def is_milagro_play(card: Card, ability: Ability) -> bool:
    """Whether using the ability is playing the Milagro, which pays its card's cost and buries it."""
    return card.spec.kind == "milagro" and card.zone == "intangible" and ability.origin in ("intangible", None)


def recursos_due(play: Play) -> Recursos:
    card, ability = play.card, play.ability
    if ability is None:
        return card.spec.costo if play.move.verb in ("baja", "une", "coloca") else {}
    if play.move.verb == "une" or (not play.trigger and is_milagro_play(card, ability)):
        return add_recursos(card.spec.costo, ability.cost.recursos)
    return ability.cost.recursos


def text_violations(state: State, play: Play) -> Iterator[Violation]:
    """The condition, the costs other than Recursos, and the choices."""
    card, ability, player = play.card, play.ability, play.move.player
    assert ability is not None
    names = (card.spec.name,)
    if ability.phase and ability.phase != state.phase:
        yield Violation("10.1:book", f"only_in_{ability.phase}", names)
    died_by_agresion = (play.trigger or card).died_by_agresion
    for condition in ability.conditions:
        if not holds(state, condition, card, died_by_agresion):
            clause = "10.3:ours" if condition.test.startswith("answers_") else "10.3:book"
            yield Violation(clause, "condition_fails", names, details=(ability.text,))
    if ability.cost.vida and ability.cost.vida >= state.sides[player].vida:
        yield Violation("5.2:ours", "cannot_pay_vida", number=ability.cost.vida)
    host = play.trigger.host if play.trigger else play.target or card.host
    for selector in ability.cost.burials:
        if selector.which not in ("chosen", "each"):
            cards = referred(state, selector, player, card, host)
            if not any(each.owner == player and each.zone != "sepultura" for each in cards):
                yield Violation("5.2:book", "cannot_bury", names)
    yield from choice_violations(play)


def _cost_clause(play: Play) -> str:
    verb = play.move.verb
    return "5.2:ours" if verb == "baja" or (verb == "une" and play.card.spec.kind != "maldicion") else "5.2:book"


def cost_violations(state: State, play: Play) -> Iterator[Violation]:
    due = recursos_due(play)
    if due or play.move.payment:
        yield from payment_violations(state, play.move, due, _cost_clause(play))


def show_picks(state: State, play: Play, shown: dict[Card, Card]) -> None:
    """Gives an id to each chosen card, once, but not to those that `Busca` takes only on resolving."""
    for group in play.picks:
        for card in group:
            if card not in shown:
                shown[card] = card if card.zone == "tangible" else zones.show(state, card)
    play.picks = [[shown[card] for card in group] for group in play.picks]


def show_choices(state: State, play: Play) -> None:
    unshown = play.card
    play.card = zones.show(state, unshown)
    if play.picks:
        show_picks(state, play, {unshown: play.card})


def sought_names(play: Play) -> list[str]:
    return [card.spec.name for group in play.picks for card in group if card.zone == "tangible"]


def record_choices(state: State, play: Play) -> None:
    ability = play.ability
    if ability is None or not ability.needs_choice:
        return
    picks = [[card.id for card in group if card.zone != "tangible"] for group in play.picks]
    wrong = misfits(ability, play.picks, play.move.player)
    state.emit(facts.Chose("10.4:ours", picks, wrong, sought_names(play), play.move.area))


def pay(state: State, play: Play) -> None:
    """Pays for the action that has just been announced."""
    move, card, ability = play.move, play.card, play.ability
    due = recursos_due(play)
    if due or move.payment:
        pay_recursos(state, move, due, _cost_clause(play), card.id)
    if ability is None:
        return
    if vida := min(ability.cost.vida, max(0, state.sides[move.player].vida)):
        state.emit(facts.VidaChanged("5.2:book", move.player, -vida, card.id))
    _pay_burials(state, move, card, ability, play)


def _pay_burials(state: State, move: Move, card: Card, ability: Ability, play: Play) -> None:
    was_there = card.zone != "gone"
    if ability.header in ("sepultar", "inmediato") and card.zone != "sepultura":
        zones.bury(state, card, "10.5:book")
    picked = {choice.selector: cards for choice, cards in zip(ability.choices, play.picks, strict=False)}
    for selector in ability.cost.burials:
        cards = picked.get(selector)
        if cards is None:
            host = state.chain[-1].host or play.target
            cards = [each for each in referred(state, selector, move.player, card, host) if each.owner == move.player]
        for each in cards:
            if each.zone not in ("sepultura", "gone"):
                zones.bury(state, zones.show(state, each), "5.2:book", card.id)
    if was_there and card.zone == "gone":
        state.emit(facts.Followed("10.11:ours"))
