"""11.4 to 11.6: what a judge does to a position. None of it is a play, so nothing is paid and no ignición fires."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final, cast

from engine import facts
from engine.lines import statements
from engine.lines.naming import find, not_there_error
from engine.model.abilities import Ref
from engine.model.moves import Move, UnclearMoveError
from engine.model.rulebook import Violation
from engine.model.state import UNSHOWN, Card, State
from engine.model.terms import AREAS, CARD_ZONES, HIDDEN_ZONES, STANDING_KINDS, TANGIBLE_ENTIDADES, Player, Zone
from engine.rules.announcing import Play
from engine.rules.partida import outside_asalto
from engine.script import zones
from engine.script.outcomes import checkpoint

_ARREGLO: Final = "11.4:ours"


def no_violations(_state: State, _about: object) -> Iterator[Violation]:
    return iter(())


def change_reading(state: State, move: Move) -> None:
    assert move.reading is not None
    state.emit(facts.ReadingChanged("11.5:ours", *move.reading))


def reopening_violations(state: State, move: Move) -> Iterator[Violation]:
    if state.window != move.player:
        yield Violation("9.2:ours", "no_window")


def reopen(state: State, move: Move) -> None:
    if state.window:
        state.emit(facts.WindowReopened("11.6:ours", state.window))


def shuffle(state: State, move: Move) -> None:
    state.emit(facts.Fixed(_ARREGLO, move.player, "tangible"))
    zones.reshuffle(state, move.player, _ARREGLO)


def setting_violations(state: State, _move: Move) -> Iterator[Violation]:
    if not state.asalto:
        yield outside_asalto(state)


def set_value(state: State, move: Move) -> None:
    assert move.noted is not None
    if state.asalto:
        state.emit(facts.Fixed(_ARREGLO, move.player, move.noted[0]))
        statements.set_value(state, move.player, *move.noted, _ARREGLO)


def set_damage(state: State, play: Play) -> None:
    assert play.move.noted is not None
    state.emit(facts.Fixed(_ARREGLO, play.card.owner, "card", play.card.id))
    statements.set_damage(state, play.card, play.move.noted[1], _ARREGLO)


def return_bajada(state: State, move: Move) -> None:
    state.emit(facts.Fixed(_ARREGLO, move.player, "bajada"))
    state.emit(facts.Refreshed(_ARREGLO, move.player, None))


def mark(state: State, play: Play) -> None:
    """Plays `marca`: makes a card a Cadáver, living, infected, cured or unused."""
    card, wanted = play.card, play.move.becomes
    if wanted in ("cadaver", "infectada") and card.spec.kind not in TANGIBLE_ENTIDADES:
        raise UnclearMoveError("only_a_tangible", card.spec.name)
    state.emit(facts.Fixed(_ARREGLO, card.owner, "card", card.id))
    state.scratch.pasivos_stale = True
    if wanted == "cadaver" and card.living:
        state.emit(facts.Died(_ARREGLO, card.id, False, True))
    elif wanted == "viva" and card.cadaver:
        state.emit(facts.Revived(_ARREGLO, card.id))
    elif wanted == "infectada" and not card.infected:
        state.emit(facts.Infected(_ARREGLO, card.id))
    elif wanted == "sin infectar" and card.infected:
        state.emit(facts.Cured(_ARREGLO, card.id))
    elif wanted == "sin usar":
        state.emit(facts.Refreshed(_ARREGLO, card.owner, card.id))
    checkpoint(state)


def cards_anywhere(state: State, move: Move) -> list[Play]:
    """The plays that `mueve` could mean.

    With no zone, a name means the first zone known to hold it, the Tablero before the rest.
    """
    ref = move.card
    assert ref is not None
    for zone in [ref.zone] if ref.zone else CARD_ZONES:
        if cards := find(state, ref, move.player, zone, reveal=ref.zone is not None):
            return [Play(move, card) for card in cards]
    raise not_there_error(replace(ref, zone=None), "record", move.player)


def _hidden(state: State, player: Player, zone: Zone) -> list[str | None] | None:
    """The names of a hidden zone's unshown cards, from the top, or None if its size is unknown."""
    side, pile = state.sides[player], state.sides[player].piles[zone]
    if pile.endless:
        return None
    if zone == "tangible":
        return side.order[::-1]
    return [*(name for name, count in sorted(pile.known.items()) for _ in range(count)), *[None] * pile.unknown]


def _take_unshown(state: State, card: Card) -> None:
    if (held := _hidden(state, card.owner, card.zone)) is not None:
        held.remove(card.spec.name if card.id == UNSHOWN else None)
        state.emit(facts.PileSet(_ARREGLO, card.owner, card.zone, held))


def _put_unshown(state: State, card: Card, zone: Zone) -> None:
    if (held := _hidden(state, card.owner, zone)) is not None:
        state.emit(facts.PileSet(_ARREGLO, card.owner, zone, [card.spec.name, *held]))


def _move_openly(state: State, card: Card, to: str) -> None:
    if card.zone == "tangible":
        # Only a card in the Mano can be shown.
        _take_unshown(state, card)
        _put_unshown(state, card, "mano")
        card = find(state, Ref(card.spec.name), card.owner, "mano")[-1]
    card = zones.show(state, card)
    if to in AREAS and card.zone == "standing":
        if card.area != to:
            state.emit(facts.Switched(_ARREGLO, card.id, to, False))
        return
    for joined in card.joined:
        state.emit(facts.Moved("4.4:book", joined.id, "sepultura", card.id))
    if to in AREAS:
        state.emit(facts.Placed(_ARREGLO, card.id, to, False, 0))
    elif to == "tangible":
        state.emit(facts.PutBack(_ARREGLO, card.id))
        _put_unshown(state, card, "tangible")
    else:
        state.emit(facts.Moved(_ARREGLO, card.id, cast("Zone", to)))


def move_card(state: State, play: Play) -> None:
    """Plays `mueve`. A card that nobody has seen goes from one hidden zone to another without being shown."""
    card, to = play.card, play.move.becomes or ""
    if to in AREAS and card.spec.kind not in STANDING_KINDS:
        raise UnclearMoveError("cannot_stand", card.spec.name)
    state.scratch.pasivos_stale = True
    if card.id <= 0 and to in HIDDEN_ZONES:
        state.emit(facts.Fixed(_ARREGLO, card.owner, to))
        _take_unshown(state, card)
        _put_unshown(state, card, to)
    else:
        state.emit(facts.Fixed(_ARREGLO, card.owner, "card", card.id if card.id > 0 else None))
        _move_openly(state, card, to)
    checkpoint(state)
