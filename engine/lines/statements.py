"""Section 11: lines that state how things stand, rather than play. The record follows them."""

from collections.abc import Iterator
from typing import cast

from engine import facts
from engine.model.moves import Move, UnclearMoveError
from engine.model.rulebook import Violation
from engine.model.state import Card, State
from engine.model.terms import OPPONENT, RECURSOS, Measure, Player, Winner, Zone
from engine.rules.announcing import Play
from engine.rules.partida import lay_out, outside_asalto
from engine.script.outcomes import checkpoint, end_asalto

_FOLLOWS_THE_TABLE = "11.1:ours"


def _measure(state: State, player: Player, what: Measure) -> int | None:
    side = state.sides[player]
    if what == "vida":
        return side.vida
    return side.recursos.get(what, 0) if what in RECURSOS else side.size(cast("Zone", what))


def _difference(recorded: int | None, seen: int) -> Iterator[Violation]:
    if recorded is not None and recorded != seen:
        yield Violation(_FOLLOWS_THE_TABLE, "table_differs", details=(str(seen), str(recorded)))


def note_violations(state: State, move: Move) -> Iterator[Violation]:
    assert move.noted is not None
    if not state.asalto:
        return iter([outside_asalto(state)])
    what, seen = move.noted
    return _difference(_measure(state, move.player, what), seen)


def _recount(state: State, player: Player, zone: Zone, size: int, why: str) -> None:
    """Sets a hidden zone's size. If it holds fewer cards than were known, which ones they are is forgotten."""
    side = state.sides[player]
    unshown = size - len(side.shown[zone])
    if unshown < 0:
        raise UnclearMoveError("fewer_than_shown", number=len(side.shown[zone]))
    known: list[str | None] = [name for name, count in sorted(side.piles[zone].known.items()) for _ in range(count)]
    if state.setup.seated and unshown != len(known):
        raise UnclearMoveError("dealt_cards_are_named")
    if zone == "tangible" or len(known) > unshown:
        known = []
    state.emit(facts.PileSet(why, player, zone, known + [None] * (unshown - len(known))))


def forget(state: State, player: Player, zone: Zone) -> Violation:
    """Plays a line's `pese a`: forgets which cards a hidden zone holds, and returns that as a finding."""
    if state.setup.seated:
        raise UnclearMoveError("dealt_cards_are_named")
    pile = state.sides[player].piles[zone]
    cards: list[str | None] = [None] * (pile.unknown + sum(pile.known.values()))
    state.emit(facts.Forgotten(_FOLLOWS_THE_TABLE, player, zone, None if pile.endless else cards))
    return Violation(_FOLLOWS_THE_TABLE, "hidden_cards_differ", details=(player,))


def note(state: State, move: Move) -> None:
    """Plays `tiene`: records the number that the table shows, and makes the state agree."""
    assert move.noted is not None
    if not state.asalto:
        return
    player, (what, seen) = move.player, move.noted
    state.emit(facts.Noted(_FOLLOWS_THE_TABLE, player, what, None, _measure(state, player, what), seen))
    set_value(state, player, what, seen, _FOLLOWS_THE_TABLE)


def set_value(state: State, player: Player, what: Measure, seen: int, why: str) -> None:
    """Sets a player's VIDA, a Recurso or a zone's size. That may end the Asalto, or take its result back."""
    recorded = _measure(state, player, what)
    if recorded == seen:
        return
    if what == "vida":
        state.emit(facts.VidaChanged(why, player, seen - (recorded or 0)))
    elif what in RECURSOS:
        state.emit(facts.RecursoChanged(why, player, what, seen - (recorded or 0)))
    else:
        _recount(state, player, cast("Zone", what), seen, why)
    # In a draw the players may have lost by different causes, so the Asalto's reason does not tell this player's.
    had_lost = state.reason in ("vida", "mazo") and state.winner in ("draw", OPPONENT[player])
    had_run_out = what in ("vida", "tangible") and recorded is not None and recorded <= 0
    if had_lost and had_run_out and state.sides[player].vida > 0:
        state.emit(facts.AsaltoReopened(why, player))
    if state.under_way:
        checkpoint(state)


def damage_violations(_state: State, play: Play) -> Iterator[Violation]:
    assert play.move.noted is not None
    if play.card.cadaver:
        return iter([Violation(_FOLLOWS_THE_TABLE, "table_has_it_living", (play.card.spec.name,))])
    return _difference(play.card.damage, play.move.noted[1])


def note_damage(state: State, play: Play) -> None:
    assert play.move.noted is not None
    card, seen = play.card, play.move.noted[1]
    state.emit(facts.Noted(_FOLLOWS_THE_TABLE, card.controller, "damage", card.id, card.damage, seen))
    set_damage(state, card, seen, _FOLLOWS_THE_TABLE)


def set_damage(state: State, card: Card, damage: int, why: str) -> None:
    """Sets a card's damage. Only a living card has any, so a Cadáver is taken never to have died."""
    if card.cadaver:
        state.scratch.pasivos_stale = True
        state.emit(facts.Revived(why, card.id))
    if damage != card.damage:
        state.emit(facts.DamageChanged(why, card.id, damage - card.damage))
    checkpoint(state)


def gap_violations(state: State, move: Move) -> Iterator[Violation]:
    assert move.asalto is not None
    if move.asalto < max(1, state.asalto):
        raise UnclearMoveError("gap_goes_back", number=max(1, state.asalto))
    return iter(())


def skip_gap(state: State, move: Move) -> None:
    """Plays `hueco`: the match goes on from the position that the line gives."""
    assert move.position is not None and move.asalto is not None
    score = dict(state.score)
    if move.asalto == state.asalto and state.winner in score:
        score[state.winner] -= 1
    if move.asalto > state.asalto:
        for player, deck in state.decks.items():
            if deck.swapped_after < move.asalto - 1 and not deck.unrecorded_swaps:
                state.emit(facts.SwapsUnrecorded("1.7:ours", player))
    state.emit(facts.Gap("11.2:ours", move.asalto, list(move.score or score.values())))
    lay_out(state, move.position)
    checkpoint(state)


def result_violations(state: State, move: Move) -> Iterator[Violation]:
    if move.verb in ("gana", "empate") and not state.under_way:
        yield outside_asalto(state)


def set_result(state: State, move: Move) -> None:
    """Plays a result line. An Asalto that is cut short by the Partida's result scores for nobody."""
    winner: Winner = move.player if move.verb in ("gana", "gana_partida") else "draw"
    of_partida = move.verb in ("gana_partida", "empate_partida")
    if state.under_way:
        end_asalto(state, "draw" if of_partida else winner, "judge", "11.3:ours")
    if move.cause != "decision" or move.score:
        state.emit(facts.ResultReported("11.3:ours", move.cause, list(move.score or state.score.values())))
    if of_partida:
        state.emit(facts.PartidaEnded("11.3:ours", winner))
