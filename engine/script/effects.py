"""10.11: what each effect of the phrasebook does."""

from collections.abc import Callable

from engine import facts
from engine.model.abilities import Ability, Effect, Operation, Selector
from engine.model.state import Card, State
from engine.model.terms import (
    OPPONENT,
    OTHER_AREA,
    STANDING_KINDS,
    TABLERO_SPACES,
    TANGIBLE_ENTIDADES,
    Area,
    Player,
)
from engine.script import zones
from engine.script.outcomes import check_agresion, kill
from engine.script.selectors import fits, referred, unknown_count

_WHY = "10.11:ours"


class Resolution:
    """One text as it resolves: whose it is, and the cards that its phrases mean."""

    def __init__(self, state: State, player: Player, card: Card | None, host: Card | None, area: Area | None) -> None:
        self.state = state
        self.player = player
        self.card = card
        self.host = host
        self.area: Area = area or "agresor"
        self.source = card.id if card else None
        self.picked: dict[Selector, list[Card]] = {}
        self.sought: dict[Selector, list[str]] = {}
        self.misfits: list[int] = []

    def choose(self, ability: Ability, picks: list[list[Card]], sought: list[str], misfits: list[int]) -> None:
        self.misfits = misfits
        for choice, cards in zip(ability.choices, picks, strict=False):
            self.picked[choice.selector] = cards
            if choice.purpose == "search":
                count = choice.selector.count
                self.sought[choice.selector], sought = sought[:count], sought[count:]

    def cards(self, selector: Selector) -> list[Card]:
        if selector.which not in ("chosen", "named"):
            return referred(self.state, selector, self.player, self.card, self.host)
        kept = []
        for card in self.picked.get(selector, ()):
            as_chosen = selector.which == "named" or card.id in self.misfits or fits(card, selector, self.player)
            if as_chosen and card.zone != "gone":
                kept.append(card)
            else:
                self.skip(card, _WHY)
        return kept

    def skip(self, card: Card, why: str) -> None:
        # A fact about a card that has not been shown would tell that it is there.
        if card.id > 0:
            self.state.emit(facts.Skipped(why, card.id, self.source))

    def apply(self, effect: Effect) -> None:
        state = self.state
        if on_card := _ON_CARDS.get(effect.operation):
            assert effect.cards is not None
            for card in self.cards(effect.cards):
                # An earlier card of the same effect may have taken this one with it.
                if card.zone != "gone" and not on_card(self, effect, card):
                    self.skip(card, _WHY)
        else:
            _ON_THE_MATCH[effect.operation](self, effect)
        zones.queue_fired(state)
        check_agresion(state)


# Each of these says whether it could do anything to the card.


def _damage(text: Resolution, effect: Effect, card: Card) -> bool:
    if card.living:
        text.state.emit(facts.DamageChanged("7.8:ours", card.id, effect.amount, text.source))
    return card.living


def _heal(text: Resolution, effect: Effect, card: Card) -> bool:
    healed = min(effect.amount, card.damage) if card.living else 0
    if healed:
        text.state.emit(facts.DamageChanged(_WHY, card.id, -healed, text.source))
    return healed > 0


def _kill(text: Resolution, _effect: Effect, card: Card) -> bool:
    if not card.living:
        return False
    kill(text.state, card, "8.1:ours", source=text.source)
    return True


def _bury(text: Resolution, _effect: Effect, card: Card) -> bool:
    if card.zone == "sepultura":
        return False
    zones.bury(text.state, zones.show(text.state, card), _WHY, text.source)
    return True


def _revive(text: Resolution, _effect: Effect, card: Card) -> bool:
    if not card.cadaver or (card.infected and card.id not in text.misfits):
        return False
    zones.fire(text.state, card, "revivir")
    text.state.scratch.pasivos_stale = True
    text.state.emit(facts.Revived("8.4:ours", card.id, text.source))
    return True


def _infect(text: Resolution, _effect: Effect, card: Card) -> bool:
    if card.zone != "standing" or card.spec.kind not in TANGIBLE_ENTIDADES or card.infected:
        return False
    text.state.emit(facts.Infected(_WHY, card.id, text.source))
    return True


def _give_back(text: Resolution, _effect: Effect, card: Card) -> bool:
    if card.zone == card.spec.home:
        return False
    zones.give_back(text.state, zones.show(text.state, card), _WHY, text.source)
    return True


def _place(text: Resolution, effect: Effect, card: Card) -> bool:
    state = text.state
    if card.zone == "standing" or card.spec.kind not in (TANGIBLE_ENTIDADES if effect.as_cadaver else STANDING_KINDS):
        return False
    if len(state.sides[card.owner].shown["standing"]) >= TABLERO_SPACES:
        text.skip(card, "4.1:ours")
    else:
        zones.place(state, zones.show(state, card), text.area, _WHY, text.source, effect.as_cadaver)
    return True


def _join(text: Resolution, effect: Effect, card: Card) -> bool:
    assert effect.host is not None
    for host in text.cards(effect.host):
        if host is card or host is card.host or host.zone != "standing":
            continue
        if not effect.as_recipiente or (host.living and host.is_bare_intangible):
            why = "6.7:ours" if effect.as_recipiente else _WHY
            zones.join(text.state, zones.show(text.state, card), host, why, text.source, effect.as_recipiente)
            return True
    return False


def _switch(text: Resolution, _effect: Effect, card: Card) -> bool:
    if card.living:
        text.state.emit(facts.Switched("6.8:ours", card.id, OTHER_AREA[card.area], False, text.source))
    return card.living


def _modify(text: Resolution, effect: Effect, card: Card) -> bool:
    if card.living:
        state = text.state
        state.emit(
            facts.Modified(
                _WHY, card.id, effect.stat, effect.amount, "turn" if effect.for_the_turn else "life", text.source
            )
        )
    return card.living


_ON_CARDS: dict[Operation, Callable[[Resolution, Effect, Card], bool]] = {
    "damage": _damage,
    "heal": _heal,
    "kill": _kill,
    "bury": _bury,
    "revive": _revive,
    "infect": _infect,
    "give_back": _give_back,
    "place": _place,
    "join": _join,
    "switch": _switch,
    "modify": _modify,
}


def _draw(text: Resolution, effect: Effect) -> None:
    zones.draw(text.state, text.player, effect.amount, _WHY, text.source)


def _generate(text: Resolution, effect: Effect) -> None:
    for recurso, amount in effect.recursos.items():
        text.state.emit(facts.RecursoChanged(_WHY, text.player, recurso, amount, text.source))


def _vida(text: Resolution, effect: Effect) -> None:
    text.state.emit(facts.VidaChanged(_WHY, text.player, effect.amount, text.source))


def _hit_opponent(text: Resolution, effect: Effect) -> None:
    text.state.emit(facts.VidaChanged(_WHY, OPPONENT[text.player], -effect.amount, text.source))


def _search(text: Resolution, effect: Effect) -> None:
    state, player = text.state, text.player
    side = state.sides[player]
    assert effect.cards is not None
    for name in text.sought.get(effect.cards, ()):
        known = name in side.piles["tangible"].known
        if known or unknown_count(state, player, "tangible", 1):
            state.emit(facts.Searched(_WHY, player, name, not known, text.source))
        else:
            state.emit(facts.Skipped(_WHY, None, text.source))
    zones.shuffle(state, player, None if side.piles["tangible"].endless else side.order, _WHY)


def _negate_agresion(text: Resolution, _effect: Effect) -> None:
    agresion = text.state.agresion
    if agresion and agresion.stage == "waiting" and not agresion.fallen:
        text.state.emit(facts.AgresionFell("9.5:ours", True, text.source))
    else:
        text.state.emit(facts.Skipped("9.5:ours", None, text.source))


def _negate_activation(text: Resolution, _effect: Effect) -> None:
    chain = text.state.chain
    if len(chain) > 1 and chain[-2].ability:
        text.state.emit(facts.Negated("9.5:ours", len(chain) - 2, chain[-2].card.id, text.source))
    else:
        text.state.emit(facts.Skipped("9.5:ours", None, text.source))


_ON_THE_MATCH: dict[Operation, Callable[[Resolution, Effect], None]] = {
    "draw": _draw,
    "generate": _generate,
    "vida": _vida,
    "hit_opponent": _hit_opponent,
    "search": _search,
    "negate_agresion": _negate_agresion,
    "negate_activation": _negate_activation,
}
