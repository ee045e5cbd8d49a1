"""Changing how a tournament's cards are played, without their file: one card's guion, or their edition."""

from recorder.errors import RefusedError
from recorder.organising.card_versions import cards_of, save_cards, versions
from recorder.organising.tables import refresh_tables
from recorder.store.database import Store
from schemas.cards.card_files import CardSet
from schemas.cards.card_rows import row_of
from schemas.words.phrases import phrase


class ChangedSinceError(RefusedError):
    """Somebody else has changed what its author was looking at."""


def _wording(cards: CardSet, name: str) -> tuple[list[str], list[str]] | None:
    row = row_of(cards.specs[found]) if (found := cards.find(name)) else None
    return (row["habilidades"], row["guion"]) if row else None


def _save(store: Store, tournament: str, cards: CardSet, author: str) -> int:
    version = save_cards(store, tournament, cards, "", author)
    refresh_tables(store, tournament, author)
    return version


def save_guion(store: Store, tournament: str, author: str, card: str, guion: list[str], seen: int | None) -> int:
    """Returns the version that has it. `seen` is the one that its author was looking at, if they say."""
    with store.writing():
        cards = cards_of(store, tournament)
        name = cards.name(card)
        was, now = _wording(cards_of(store, tournament, seen), name), _wording(cards, name)
        # The same form sent twice finds its own change there.
        is_there = [each.guion for each in cards.specs[name].abilities] == guion
        if was != now and not is_there:
            raise ChangedSinceError(phrase("setup.card_changed", name=name))
        return _save(store, tournament, cards.with_guion(name, guion), author)


def change_edition(store: Store, tournament: str, author: str, edition: int, seen: int | None) -> int:
    """Returns the version that has it. `seen` is the one whose changes its author was shown, if they say."""
    with store.writing():
        cards = cards_of(store, tournament)
        if not cards.specs:
            raise RefusedError(phrase("setup.no_cards_yet"))
        if cards.edition != edition and seen not in (None, versions(store, tournament)[0].number):
            raise ChangedSinceError(phrase("setup.cards_changed"))
        return _save(store, tournament, cards.in_edition(edition), author)
