"""A seeded match played from two seats: only legal moves, each by the player whom the game is waiting for."""

from contextlib import suppress
from typing import Final

from engine.lines.checking import check
from engine.model.moves import Move, Verb
from engine.model.rulebook import Violation
from engine.model.state import State
from engine.model.terms import PLAYERS, Player
from engine.queries.options import decider
from engine.rules.triggers import ability_of, can_announce, due_triggers, needs_a_line, trigger_move
from recorder.errors import ForbiddenError, IllegalError, RefusedError, UnclearError, in_words
from recorder.live.roles import require_seat
from recorder.log.appending import Appended, Draft, Request, append
from recorder.log.current import LiveMatch
from recorder.store.database import Store
from recorder.visibility.states import counting_cards, is_of, redact_state
from schemas.log.entries import AutoPass, Entry
from schemas.notation.lines.moves import read_move, write_move
from schemas.words.phrases import phrase

# The author of the moves that nobody had to choose.
AUTOMATIC: Final = "automatic"

_ONLY_ON_PAPER: Final = frozenset[Verb]({"pasa_automatico", "sin_preguntar", "olvida", "tiene", "tiene_dano", "hueco"})
# What the game may wait for, with its clause and the moves that answer it.
_WAITS: Final[dict[str, tuple[str, tuple[Verb, ...]]]] = {
    "choice": ("12.4:ours", ("elige", "muestra", "obtiene")),
    "window": ("9.2:ours", ("pasa", "responde")),
    "effects": ("10.11:book", ("sigue", "aplica")),
    "trigger": ("10.10:ours", ("resuelve", "omite")),
}


def auto_pass_of(log: list[Entry], player: Player) -> AutoPass:
    chosen = (each.body for each in reversed(log) if each.kind == "preference" and each.body["player"] == player)
    return next((body["auto_pass"] for body in chosen), "never")


def pending_proposal(live: LiveMatch) -> Entry | None:
    """One lapses when the position moves."""
    last = next((each for each in live.log[: live.position : -1] if each.kind in ("proposal", "rejection")), None)
    return last if last and last.kind == "proposal" else None


def is_ready(state: State, player: Player) -> bool:
    """Whether the player has said what they swap before the next Asalto."""
    return state.decks[player].swapped_after >= state.asalto


def may_enter_effects(state: State, player: Player) -> bool:
    """While their ability resolves, or with nothing pending while a card's unread text may be at work."""
    if decider(state) != player or state.wait or state.window or (state.triggers and not state.paused):
        return False
    return state.paused or any(card.spec.casts_doubt for card in state.in_play)


def _require_start(state: State, player: Player) -> None:
    if state.under_way or state.partida_winner:
        return
    if player != state.chooser:
        raise IllegalError(Violation("2.6:book", "not_your_turn"), phrase("live.not_the_chooser"))
    if not all(is_ready(state, each) for each in PLAYERS):
        raise RefusedError(phrase("live.swaps_pending"))


def _require_decision(state: State, player: Player, verb: Verb) -> None:
    """Nothing goes without saying between two seats: every window and trigger is put to its player."""
    wait = "window" if state.window else "effects" if state.paused else "trigger" if state.triggers else "turn"
    wait = "choice" if state.wait else wait
    clause, answers = _WAITS.get(wait, ("3.2:ours", (verb,)))
    is_theirs = decider(state) != player
    if is_theirs or verb not in answers:
        why = phrase(f"live.{wait}_is_{'theirs' if is_theirs else 'yours'}")
        raise IllegalError(Violation(clause, "not_your_turn"), why)


def _require_legal(state: State, player: Player, move: Move) -> None:
    if move.verb in _ONLY_ON_PAPER or move.off_list:
        raise RefusedError(phrase("live.not_from_a_seat"))
    if move.verb == "empieza":
        _require_start(state, player)
    elif move.player != player:
        raise ForbiddenError(phrase("live.not_your_line"))
    elif state.under_way and move.verb not in ("concede", "concede_partida", "apoyo"):
        _require_decision(state, player, move.verb)
        if move.verb == "aplica" and not may_enter_effects(state, player):
            raise IllegalError(Violation("10.11:ours", "not_your_turn"), phrase("live.no_ability_by_hand"))
    with in_words():
        # Starting an Asalto deals both hands, which a veiled copy could not.
        needs_it_all = move.verb == "empieza" or is_of(move, counting_cards(state, player))
        broken = check(state if needs_it_all else redact_state(state, player), move)
    if broken:
        raise IllegalError(broken[0])


def _forced_move(state: State, log: list[Entry]) -> Move | None:
    """A move that needs no asking. Whether there is one never depends on a hidden card."""
    if state.wait:
        return None
    if player := state.window:
        choice, is_attack = auto_pass_of(log, player), state.chain[-1].action == "attack"
        passes = choice == "always" or (choice == "except_agresion" and not is_attack)
        return Move("pasa_automatico", player) if passes and not state.reopened else None
    if state.paused or len(due := due_triggers(state)) != 1:
        return None
    ability = ability_of(due[0])
    if ability.optional or ability.reads_hidden_cards or needs_a_line(state, due[0]) or not can_announce(state, due[0]):
        return None
    return trigger_move("resuelve", due[0].card, due[0].ability, due[0].player)


def play_on(draft: Draft) -> None:
    log = draft.live.log + draft.log.entries
    # A trigger that can be paid for in several ways is its player's to announce.
    with suppress(UnclearError):
        while move := _forced_move(draft.game.state, log):
            draft.play(move, author=AUTOMATIC)


def play_from_seat(draft: Draft, player: Player, move: Move) -> None:
    if pending_proposal(draft.live) and move.verb not in ("concede", "concede_partida"):
        raise RefusedError(phrase("live.proposal_pending"))
    _require_legal(draft.game.state, player, move)
    # Only the opponent can tell whether unread text does or allows what a player says.
    if move.verb == "aplica" or move.because_of:
        draft.log.append("proposal", {"player": player, "line": write_move(move)}, [])
    else:
        draft.play(move)
        play_on(draft)


def answer_proposal(store: Store, request: Request, proposal: int, accept: bool) -> Appended:
    """The opponent accepts or rejects it. Its own player can only take it back."""

    def write(draft: Draft) -> None:
        player, pending = require_seat(draft.live, draft.actor), pending_proposal(draft.live)
        if pending is None or pending.seq != proposal:
            raise RefusedError(phrase("live.no_proposal"))
        if not accept:
            draft.log.append("rejection", {"player": player, "proposal": proposal}, [])
            return
        if pending.body["player"] == player:
            raise ForbiddenError(phrase("live.own_proposal"))
        try:
            draft.play(read_move(pending.body["line"], draft.live.cards), proposal=proposal)
        except (IllegalError, UnclearError):
            # The reason could name the proposer's hidden cards.
            raise RefusedError(phrase("live.proposal_impossible")) from None
        play_on(draft)

    return append(store, request, ["answer", proposal, accept], write)


def set_auto_pass(store: Store, request: Request, choice: AutoPass) -> Appended:
    def write(draft: Draft) -> None:
        player = require_seat(draft.live, draft.actor)
        if choice != auto_pass_of(draft.live.log, player):
            draft.log.append("preference", {"player": player, "auto_pass": choice}, [])
            if draft.game.state.window == player:
                play_on(draft)

    return append(store, request, ["auto_pass", choice], write)
