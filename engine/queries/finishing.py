"""Where a draft can lead: to any move at all, to just one, or to a list of them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Final

from engine.model.moves import Move
from engine.model.state import State
from engine.queries.asking import MoveDraft, lazy_choice

# A choice gives up early on what cannot be finished, so only those that compete in some intricate way come near this.
MOST_DRAFTS_TRIED: Final = 2000


def _whatever_the_order(draft: MoveDraft) -> object:
    groups = tuple(tuple(sorted((card.id, card.spec.name) for card in group)) for group in draft.groups)
    return repr(replace(draft.move, chosen=())), tuple(sorted(map(repr, draft.move.chosen))), groups, draft.has_options


def can_be_finished(state: State, draft: MoveDraft) -> bool:
    """Whether some answers make it a legal move. When that is too hard to tell, it is taken to be so."""
    tried: set[object] = set()
    ahead: list[Iterator[MoveDraft]] = [iter([draft])]
    while ahead:
        if (each := next(ahead[-1], None)) is None:
            ahead.pop()
        elif (key := _whatever_the_order(each)) not in tried:
            tried.add(key)
            choice = lazy_choice(state, each)
            if choice is None or len(tried) > MOST_DRAFTS_TRIED:
                return True
            ahead.append(branch.draft for branch in choice.branches)
    return False


def past_forced_choices(state: State, draft: MoveDraft) -> tuple[MoveDraft, bool] | None:
    """The draft once the choices with one answer have it, and whether its move is then whole. None is a dead end."""
    for _ in range(MOST_DRAFTS_TRIED):
        choice = lazy_choice(state, draft)
        if choice is None:
            return draft, True
        open_branches = list(islice((each for each in choice.branches if can_be_finished(state, each.draft)), 2))
        if len(open_branches) != 1:
            return (draft, False) if open_branches else None
        draft = open_branches[0].draft
    return None


def completions(state: State, draft: MoveDraft) -> Iterator[Move]:
    """Every legal move that the draft can become. There may be too many ever to finish."""
    choice = lazy_choice(state, draft, by_name=True)
    if choice is None:
        yield draft.move
        return
    for branch in choice.branches:
        yield from completions(state, branch.draft)
