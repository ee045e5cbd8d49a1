"""A live match as its judges see it."""

from typing import Final

from engine.game import foresee
from recorder.live.views import seen_by
from recorder.log.actors import Actor
from recorder.log.current import LiveMatch
from recorder.store.database import Store
from recorder.visibility.matches import Seen

_JUDGE: Final = Actor("", "judge", is_staff=True)


def seen_by_a_judge(store: Store, live: LiveMatch) -> Seen:
    """The judge's view of it. At a paper table, what goes without saying is shown as if it had happened."""
    return seen_by(store, live, _JUDGE, None if live.has_seats else foresee(live.game.state).scratch.facts)
