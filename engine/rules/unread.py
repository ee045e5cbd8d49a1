"""Section 12, for text that the engine cannot read: the moves that it may allow, and the findings it puts in doubt."""

from dataclasses import replace

from engine.model.moves import Move
from engine.model.state import State

_PLAYS_ITS_CARD = ("baja", "une", "coloca", "activa", "responde", "resuelve")


def permitting(state: State) -> list[str]:
    """The names that a move may end `por`, besides that of the card that it plays."""
    standing = (card.spec.name for card in state.in_play if card.spec.unread)
    return list(dict.fromkeys([*standing, *state.unread_played]))


def may_permit(state: State, move: Move) -> bool:
    name = move.because_of or ""
    is_being_played = move.verb in _PLAYS_ITS_CARD and move.card is not None and move.card.name == name
    return name in permitting(state) or (is_being_played and bool(state.setup.cards[name].unread))


def doubtful(state: State) -> list[str]:
    """The cards that make a finding a question, in the state that its RuleBroken fact leaves."""
    standing = (card.spec.name for card in state.in_play if card.spec.casts_doubt)
    return list(dict.fromkeys([*standing, *state.unread_left, *state.unread_resolved]))


def could_permit(state: State, move: Move) -> list[str]:
    """The cards whose unread text could allow a move, the likeliest first."""
    named = [ref.name for ref in (move.card, move.target, *move.chosen) if ref]
    joined = [card.spec.name for card in state.in_play if card.host and card.host.spec.name in named]
    lasting = [card for card in state.in_play if card.spec.casts_doubt]
    own = [card.spec.name for card in lasting if card.controller == move.player]
    likely = [*named, *joined, *reversed(state.unread_played), *own, *(card.spec.name for card in lasting)]
    names = dict.fromkeys([*likely, *permitting(state)])
    return [name for name in names if may_permit(state, replace(move, because_of=name))]
