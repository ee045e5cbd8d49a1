"""A seeded match played from two seats: only legal moves, each by the player whom the game is waiting for."""

from contextlib import suppress
from typing import Final

from engine.lines.checking import check
from engine.model.moves import Move, Verb
from engine.model.rulebook import Violation
from engine.model.state import State
from engine.model.terms import Player
from engine.queries.options import decider
from engine.queries.seats import CONCESSIONS, awaited, forced_announcement, may_enter_effects, may_start, out_of_place
from engine.rules.triggers import due_offers
from recorder.errors import ForbiddenError, IllegalError, RefusedError, UnclearError, in_words
from recorder.live.roles import require_seat
from recorder.log.appending import Appended, Draft, Request, append
from recorder.log.current import LiveMatch
from recorder.store.database import Store
from recorder.visibility.states import counting_cards, is_of, redact_state
from schemas.log.bodies import AutoPass, PreferenceBody, ProposalBody, RejectionBody
from schemas.log.entries import Entry, is_of_kind, of_kind
from schemas.notation.lines.moves import read_move, write_move
from schemas.words.phrases import phrase

# The author of the moves that nobody had to choose.
AUTOMATIC: Final = "automatic"

_ONLY_ON_PAPER: Final = frozenset[Verb]({"pasa_automatico", "sin_preguntar", "olvida", "tiene", "tiene_dano", "hueco"})


def auto_pass_of(log: list[Entry], player: Player) -> AutoPass:
    chosen = (each.body for each in of_kind(reversed(log), PreferenceBody))
    return next((each.auto_pass for each in chosen if each.player == player), "never")


def _last_proposal_or_rejection(live: LiveMatch) -> Entry | None:
    since = live.log[: live.position : -1]
    return next((each for each in since if isinstance(each.body, ProposalBody | RejectionBody)), None)


def pending_proposal(live: LiveMatch) -> Entry[ProposalBody] | None:
    """The proposal that waits for an answer. One lapses when the position moves."""
    last = _last_proposal_or_rejection(live)
    return last if last and is_of_kind(last, ProposalBody) else None


def rejected_line(live: LiveMatch, player: Player) -> str | None:
    """The player's line that the opponent has just rejected, until they propose another or the position moves."""
    last = _last_proposal_or_rejection(live)
    if not last or not is_of_kind(last, RejectionBody) or last.body.player == player:
        return None
    proposal = live.log[last.body.proposal].body
    return proposal.line if isinstance(proposal, ProposalBody) and proposal.player == player else None


def _require_start(state: State, player: Player) -> None:
    if state.under_way or state.partida_winner:
        return
    if player != state.chooser:
        raise IllegalError(Violation("2.6:book", "not_your_turn"), phrase("live.not_the_chooser"))
    if not may_start(state, player):
        raise RefusedError(phrase("live.swaps_pending"))


def _require_legal(state: State, player: Player, move: Move) -> None:
    if move.verb in _ONLY_ON_PAPER or move.off_list:
        raise RefusedError(phrase("live.not_from_a_seat"))
    if move.verb == "empieza":
        _require_start(state, player)
    elif move.player != player:
        raise ForbiddenError(phrase("live.not_your_line"))
    elif violation := out_of_place(state, player, move.verb):
        raise IllegalError(
            violation, phrase(f"live.{awaited(state)}_is_{'yours' if decider(state) == player else 'theirs'}")
        )
    elif state.under_way and move.verb == "aplica" and not may_enter_effects(state, player):
        raise IllegalError(Violation("10.11:ours", "not_your_turn"), phrase("live.no_ability_by_hand"))
    with in_words():
        # Starting an Asalto deals both hands, which a redacted copy could not.
        needs_it_all = move.verb == "empieza" or is_of(move, counting_cards(state, player))
        broken = check(state if needs_it_all else redact_state(state, player), move)
    if broken:
        raise IllegalError(broken[0])


def _forced_move(state: State, log: list[Entry]) -> Move | None:
    """A move that needs no asking: a pass that its player has chosen beforehand, or a trigger with no decision."""
    if (player := state.window) and not state.wait:
        choice, is_attack = auto_pass_of(log, player), state.chain[-1].action == "attack"
        passes = choice == "always" or (choice == "except_agresion" and not is_attack)
        return Move("pasa_automatico", player) if passes and not state.reopened else None
    if (player := decider(state)) and due_offers(state, player) and auto_pass_of(log, player) != "never":
        return Move("pasa_automatico", player)
    return forced_announcement(state)


def play_on(draft: Draft) -> None:
    """Plays the moves that need no asking."""
    log = draft.live.log + draft.log.entries
    # A trigger that can be paid for in several ways is its player's to announce.
    with suppress(UnclearError):
        while move := _forced_move(draft.game.state, log):
            draft.play(move, author=AUTOMATIC)


def play_from_seat(draft: Draft, player: Player, move: Move) -> None:
    if pending_proposal(draft.live) and move.verb not in CONCESSIONS:
        raise RefusedError(phrase("live.proposal_pending"))
    _require_legal(draft.game.state, player, move)
    # Only the opponent can tell whether unread text does or allows what a player says.
    if move.verb == "aplica" or move.because_of:
        draft.log.append(ProposalBody(player, write_move(move)))
    else:
        draft.play(move)
        play_on(draft)


def answer_proposal(store: Store, request: Request, proposal: int, accept: bool) -> Appended:
    """Accepts or rejects a proposal. Its own player can only take it back."""

    def write(draft: Draft) -> None:
        player, pending = require_seat(draft.live, draft.actor), pending_proposal(draft.live)
        if pending is None or pending.seq != proposal:
            raise RefusedError(phrase("live.no_proposal"))
        if not accept:
            draft.log.append(RejectionBody(player, proposal))
            return
        if pending.body.player == player:
            raise ForbiddenError(phrase("live.own_proposal"))
        try:
            draft.play(read_move(pending.body.line, draft.live.cards), proposal=proposal)
        except (IllegalError, UnclearError):
            # The reason could name the proposer's hidden cards.
            raise RefusedError(phrase("live.proposal_impossible")) from None
        play_on(draft)

    return append(store, request, ["answer", proposal, accept], write)


def set_auto_pass(store: Store, request: Request, choice: AutoPass) -> Appended:
    def write(draft: Draft) -> None:
        player = require_seat(draft.live, draft.actor)
        if choice != auto_pass_of(draft.live.log, player):
            draft.log.append(PreferenceBody(player, choice))
            if draft.game.state.window == player or due_offers(draft.game.state, player):
                play_on(draft)

    return append(store, request, ["auto_pass", choice], write)
