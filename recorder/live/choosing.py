"""What a seat may do, one choice at a time. All of it is worked out on the redacted state."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Final

from engine.model.copying import copy_of
from engine.model.moves import ANSWER_VERBS, Move
from engine.model.state import Card, State
from engine.model.terms import Player
from engine.queries.asking import MoveDraft, NextChoice, lazy_choice
from engine.queries.finishing import past_forced_choices
from engine.queries.options import WHOLE_VERBS, decider, openings, options, permitted_by
from engine.queries.seats import CONCESSIONS, moves_between_asaltos
from engine.rules.unread import permitting
from engine.script.hidden import known_cards
from recorder.errors import RefusedError
from recorder.live.seats import pending_proposal
from recorder.log.current import LiveMatch
from recorder.visibility.states import counting_cards, is_of, redact_state
from schemas.words.phrases import phrase

MOST_LISTED: Final = 500


@dataclass(frozen=True, slots=True)
class PartialMove:
    """A move as far as some choices take it. `path` numbers them, and `card` or `value` was the last."""

    path: tuple[int, ...]
    state: State
    opening: Move
    draft: MoveDraft
    is_whole: bool
    card: Card | None = None
    value: object = None


def _outside_play(live: LiveMatch, player: Player) -> list[Move] | None:
    """The moves there are while no Asalto goes on, or a proposal waits."""
    state = live.game.state
    if state.partida_winner:
        return []
    if not state.under_way:
        return moves_between_asaltos(state, player)
    return [Move(verb, player) for verb in CONCESSIONS] if pending_proposal(live) else None


def _may_be_named(live: LiveMatch, player: Player) -> Callable[[Move], bool]:
    """Which namings to offer. If a record has only its two lists' cards, offering all would tell the opponent's."""
    setup = live.setup
    listed = {each: {*deck.tangible, *deck.intangible, *deck.apoyo} for each, deck in setup.lists.items()}
    if set(setup.cards).difference(*listed.values()):
        return lambda _: True
    seen = listed[player] | {card.spec.name for card in live.game.state.cards.values()}
    traits = {trait for name in seen for trait in setup.cards[name].traits}
    return lambda move: all(each in traits or each.startswith(("recurso:", "tipo:")) for each in move.naming)


def _positions(state: State, player: Player) -> Iterator[tuple[State, Callable[[Move], bool]]]:
    """The states on which the seat's moves are judged, each with a test for the moves that belong to it."""
    counting = counting_cards(state, player)
    yield redact_state(state, player), lambda move: not is_of(move, counting)
    if counting:
        yield copy_of(state), lambda move: is_of(move, counting)


def legal_moves(live: LiveMatch, player: Player) -> tuple[Sequence[Move], bool]:
    """The seat's whole moves, up to a limit, and whether those are all of them."""
    if (moves := _outside_play(live, player)) is not None:
        return moves, True
    found = (filter(belongs, options(state, player)) for state, belongs in _positions(live.game.state, player))
    every = filter(_may_be_named(live, player), chain.from_iterable(found))
    moves = list(islice(every, MOST_LISTED + 1))
    return moves[:MOST_LISTED], len(moves) <= MOST_LISTED


def _openings(live: LiveMatch, player: Player) -> list[tuple[State, Move]]:
    if (moves := _outside_play(live, player)) is not None:
        return [(redact_state(live.game.state, player), move) for move in moves]
    positions = _positions(live.game.state, player)
    found = ((where, move) for state, belongs in positions for where, move in openings(state, player) if belongs(move))
    return list({repr(move): (where, move) for where, move in found}.values())


def _opened(number: int, state: State, move: Move) -> PartialMove | None:
    way = PartialMove((number,), state, move, MoveDraft(move), move.verb in (*WHOLE_VERBS, "apoyo"))
    # A question is put to its player even when it has one answer.
    return way if way.is_whole or move.verb in ANSWER_VERBS else _onward(way)


def _onward(way: PartialMove) -> PartialMove | None:
    reached = past_forced_choices(way.state, way.draft)
    return reached and replace(way, draft=reached[0], is_whole=reached[1])


def first_ways(live: LiveMatch, player: Player) -> list[PartialMove]:
    return [way for number, each in enumerate(_openings(live, player)) if (way := _opened(number, *each))]


def step_after(
    live: LiveMatch, way: PartialMove, most: int | None = None
) -> tuple[NextChoice, list[PartialMove]] | None:
    """The next choice, without its dead ends. None if there is none, or it has more than `most` answers."""
    step = None if way.is_whole else lazy_choice(way.state, way.draft)
    if step is None:
        return None
    ways = _answers(live, way, step)
    return None if most and len(ways) > most else (step, list(filter(None, map(_onward, ways))))


def _answers(live: LiveMatch, way: PartialMove, step: NextChoice) -> list[PartialMove]:
    may_be_named = _may_be_named(live, way.opening.player) if step.asks == "name" else None
    branches = (each for each in step.branches if may_be_named is None or may_be_named(each.draft.move))
    return [
        replace(way, path=(*way.path, number), draft=each.draft, card=each.card, value=each.value)
        for number, each in enumerate(branches)
    ]


def step_at(live: LiveMatch, player: Player, path: Sequence[int]) -> tuple[PartialMove, NextChoice, list[PartialMove]]:
    first, *rest = path
    found = _openings(live, player)[first : first + 1]
    way = _opened(first, *found[0]) if found else None
    for number in rest:
        step = lazy_choice(way.state, way.draft) if way and not way.is_whole else None
        ways = _answers(live, way, step)[number : number + 1] if way and step else []
        way = _onward(ways[0]) if ways else None
    if not (way and (asked := step_after(live, way))):
        raise RefusedError(phrase("live.no_such_choice"))
    return way, *asked


def permitting_cards(live: LiveMatch, player: Player) -> list[str]:
    """The cards whose unread text the player may say allows a play. That takes their turn, with nothing pending."""
    state = live.game.state
    is_free = decider(state) == player and not (state.chain or state.triggers or state.wait or pending_proposal(live))
    held = (card.spec for zone in ("mano", "intangible") for card in known_cards(state, player, zone))
    return list(dict.fromkeys([*permitting(state), *(spec.name for spec in held if spec.unread)])) if is_free else []


def permitted_ways(live: LiveMatch, player: Player, name: str) -> list[PartialMove]:
    if name not in permitting_cards(live, player):
        raise RefusedError(phrase("live.no_such_choice"))
    state = redact_state(live.game.state, player)
    return [PartialMove((), state, move, MoveDraft(move), True) for move in permitted_by(state, player, name)]
