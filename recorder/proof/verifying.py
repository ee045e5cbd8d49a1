"""Whether a log is as it was recorded, and whether today's engine still plays it so."""

from dataclasses import dataclass

from engine.facts import fold
from engine.model.setup import Setup
from engine.model.state import State
from recorder.log.entries import line_of_play
from recorder.log.matches import card_set_of, setup_of, with_added
from recorder.proof.chain import Alteration, first_alteration
from recorder.proof.rechecking import Difference, first_difference
from schemas.cards.card_files import CardSet
from schemas.log.entries import Entry, canonical, load_entry
from schemas.log.log_files import RawLog, checked_entry
from schemas.words.errors import InputError, unreadable


@dataclass(frozen=True, slots=True)
class Sound:
    """A log whose hashes hold. `cards` are those that it pinned, and `state` is where its stored facts lead."""

    entries: list[Entry]
    cards: CardSet
    setup: Setup
    state: State

    @property
    def match(self) -> str:
        return self.entries[0].match

    def difference(self, other_cards: CardSet | None = None) -> Difference | None:
        """`other_cards` are read in the match's own edition."""
        cards = other_cards.in_edition(self.cards.edition) if other_cards else self.cards
        return first_difference(self.entries, cards, struck_too=other_cards is None)


def opened(log: RawLog, is_our_own: bool = False) -> Alteration | Sound:
    """Raises UnreadableError for a log that holds together and is still no match."""
    if alteration := first_alteration(log):
        return alteration
    try:
        entries = [*map(load_entry if is_our_own else checked_entry, log.entries)]
        cards = card_set_of(canonical(log.cards), entries[0].body["language"])
        setup = setup_of(entries, with_added(cards, entries))
        state = fold(setup, (fact for entry in line_of_play(entries) for fact in entry.facts))
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration):
        raise unreadable("log_makes_no_sense") from None
    return Sound(entries, cards, setup, state)
