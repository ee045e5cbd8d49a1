"""Section 12, for text that the engine cannot read: the moves that it may allow, and the findings it puts in doubt."""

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
