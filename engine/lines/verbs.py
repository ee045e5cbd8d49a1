"""Each verb's rules, and judging a move by them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from engine import facts
from engine.lines import answers, by_hand, meanings, remedies, statements
from engine.lines.naming import choose_play
from engine.model.moves import ANSWER_VERBS, CLOSINGS, RESULT_VERBS, IllegalMoveError, Move, UnclearMoveError, Verb
from engine.model.rulebook import Violation
from engine.model.state import UNKNOWN, Card, State
from engine.rules import activation, combat, decks, partida, plays, triggers
from engine.rules.announcing import Play
from engine.rules.chain import close_window
from engine.rules.turn import next_phase


def _pass_violations(state: State, move: Move) -> Iterator[Violation]:
    if state.window != move.player and not triggers.due_offers(state, move.player):
        yield Violation("9.2:ours", "no_window")


def _pass(state: State, move: Move) -> None:
    if state.window:
        close_window(state, CLOSINGS[move.verb])
    elif offers := triggers.due_offers(state, move.player):
        state.emit(facts.OffersEnded("12.16:ours", move.player, [each.id for each in offers], False))


def _turn_violations(state: State, move: Move) -> Iterator[Violation]:
    if move.player != state.active:
        yield Violation("3.2:ours", "not_your_turn")
    elif state.setup.seated:
        # A seat could not go back to attack, so it is stopped as it leaves the Fase de agresión.
        if state.phase == "agresion" or (state.phase == "nucleo_1" and move.verb == "termina"):
            yield from combat.owed_attacks(state)
    elif move.verb == "termina" or state.phase == "nucleo_2":
        yield from combat.owed_attacks(state)


def _advance(state: State, move: Move) -> None:
    if move.verb == "termina":
        state.emit(facts.TurnEnding("3.1:book"))
    else:
        next_phase(state)


def _resume_violations(state: State, _move: Move) -> Iterator[Violation]:
    if not state.paused:
        raise UnclearMoveError("no_ability_resolving")
    return iter(())


def _resume(state: State, _move: Move) -> None:
    state.emit(facts.Resumed("10.11:book"))


@dataclass(frozen=True, slots=True)
class _PlainVerb:
    violations: Callable[[State, Move], Iterator[Violation]]
    perform: Callable[[State, Move], None]
    needs_asalto: bool = True


@dataclass(frozen=True, slots=True)
class _CardVerb:
    meanings: Callable[[State, Move], list[Play]]
    own_violations: Callable[[State, Play], Iterator[Violation]]
    perform: Callable[[State, Play], None]

    def violations(self, state: State, play: Play) -> list[Violation]:
        found = list(self.own_violations(state, play))
        # Declining an offer does not say that the card is there.
        if play.picks or (play.card.id == UNKNOWN and play.move.verb not in ("omite", "olvida")):
            found += decks.copy_violations(state, play.named())
        return found


_PLAIN_VERBS: dict[Verb, _PlainVerb] = {
    "empieza": _PlainVerb(partida.start_violations, partida.start_asalto, needs_asalto=False),
    "concede": _PlainVerb(partida.concession_violations, partida.concede, needs_asalto=False),
    "concede_partida": _PlainVerb(partida.concession_violations, partida.concede, needs_asalto=False),
    "apoyo": _PlainVerb(decks.swap_violations, decks.swap, needs_asalto=False),
    "tiene": _PlainVerb(statements.note_violations, statements.note, needs_asalto=False),
    "hueco": _PlainVerb(statements.gap_violations, statements.skip_gap, needs_asalto=False),
    **dict.fromkeys(RESULT_VERBS, _PlainVerb(statements.result_violations, statements.set_result, needs_asalto=False)),
    **dict.fromkeys(CLOSINGS, _PlainVerb(_pass_violations, _pass)),
    "avanza": _PlainVerb(_turn_violations, _advance),
    "termina": _PlainVerb(_turn_violations, _advance),
    "lee": _PlainVerb(remedies.no_violations, remedies.change_reading, needs_asalto=False),
    "fija": _PlainVerb(remedies.setting_violations, remedies.set_value, needs_asalto=False),
    "reabre": _PlainVerb(remedies.reopening_violations, remedies.reopen),
    "baraja": _PlainVerb(remedies.no_violations, remedies.shuffle),
    "devuelve_bajada": _PlainVerb(remedies.no_violations, remedies.return_bajada),
    **dict.fromkeys(ANSWER_VERBS, _PlainVerb(answers.answer_violations, answers.answer)),
    "sigue": _PlainVerb(_resume_violations, _resume),
}
_ACTIVATION = _CardVerb(meanings.activations, activation.activation_violations, activation.play_activation)
_CARD_VERBS: dict[Verb, _CardVerb] = {
    "baja": _CardVerb(meanings.bajadas, plays.bajada_violations, plays.play_bajada),
    "une": _CardVerb(meanings.uniones, plays.union_violations, plays.play_union),
    "coloca": _CardVerb(meanings.placements, plays.placement_violations, plays.play_placement),
    "cambia": _CardVerb(meanings.own_cards, plays.switch_violations, plays.play_switch),
    "sepulta": _CardVerb(meanings.burials, plays.burial_violations, plays.play_burial),
    "agrede": _CardVerb(meanings.attacks, combat.attack_violations, combat.declare),
    "activa": _ACTIVATION,
    "responde": _ACTIVATION,
    "resuelve": _CardVerb(meanings.waiting_plays, triggers.announcement_violations, triggers.announce),
    "omite": _CardVerb(meanings.waiting_plays, triggers.declining_violations, triggers.decline),
    "olvida": _CardVerb(meanings.waiting_plays, triggers.missing_violations, triggers.miss),
    "tiene_dano": _CardVerb(meanings.own_cards, statements.damage_violations, statements.note_damage),
    "fija_dano": _CardVerb(meanings.own_cards, remedies.no_violations, remedies.set_damage),
    "marca": _CardVerb(meanings.own_cards, remedies.no_violations, remedies.mark),
    "mueve": _CardVerb(remedies.cards_anywhere, remedies.no_violations, remedies.move_card),
}


@dataclass(slots=True)
class Judgement:
    """What a move breaks, and how to play it regardless. `perform` is None when playing it changes nothing."""

    violations: list[Violation]
    perform: Callable[[], None] | None = None
    play: Play | None = None
    # For `aplica`, which has no one play: the cards that its names meant, once it is performed.
    named: Sequence[Card] = ()


def judge(state: State, move: Move) -> Judgement:
    """Judges a move in a position where nothing is left to go without saying. Changes nothing."""
    plain = _PLAIN_VERBS.get(move.verb)
    if not state.under_way and (plain is None or plain.needs_asalto):
        return Judgement([partida.outside_asalto(state)])
    if plain:
        return Judgement(list(plain.violations(state, move)), partial(plain.perform, state, move))
    if move.verb == "aplica":
        named: list[Card] = []
        return Judgement(
            by_hand.hand_violations(state, move), partial(by_hand.apply_by_hand, state, move, named), named=named
        )
    verb = _CARD_VERBS[move.verb]
    try:
        meant = verb.meanings(state, move)
    except IllegalMoveError as no_meaning:
        return Judgement(no_meaning.violations)
    play, violations = choose_play(state, meant, verb.violations)
    return Judgement(violations, partial(verb.perform, state, play), play)
