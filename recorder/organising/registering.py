"""Registering pasted or uploaded deck lists. One that has a problem does not stop the rest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from engine.model.setup import DeckList
from recorder.errors import RefusedError
from recorder.organising.card_versions import cards_of
from recorder.organising.roster import Names, Stranger, deck_problems, register_list, roster_of
from recorder.organising.tables import refresh_tables
from recorder.store.database import Store
from schemas.cards.card_files import CardSet
from schemas.files.text import normalise, tidy
from schemas.notation.uploads import Upload
from schemas.tournament.deck_lists import ListFile
from schemas.tournament.player_lists import PlayerList, read_player_lists
from schemas.tournament.rosters import LONGEST_PLAYER_NAME
from schemas.words.errors import UnreadableError
from schemas.words.phrases import Phrase, phrase


@dataclass(slots=True)
class Registration:
    """One list that was sent. It is saved, even with `problems`, unless it has `errors` or no clear player."""

    file: str
    player: str
    deck: DeckList
    errors: list[UnreadableError]
    warnings: list[Phrase]
    problems: list[Phrase] = field(default_factory=list)
    stranger: Stranger | None = None
    is_saved: bool = False


def _lists_in(upload: Upload, cards: CardSet, roster: list[str], owner: str) -> Iterator[Registration]:
    try:
        lists = read_player_lists(upload.data, cards, roster)
    except UnreadableError as error:
        lists = [PlayerList("", None, ListFile(DeckList(), errors=(error,)))]
    named_after = tidy(PurePath(upload.name).stem.replace("_", " "))[:LONGEST_PLAYER_NAME]
    for each in lists:
        player = each.player or owner or named_after
        yield Registration(upload.name, player, each.file.deck, [*each.file.errors], [*each.file.warnings])


def register_lists(
    store: Store, tournament: str, author: str, uploads: Sequence[Upload], chosen: Mapping[str, str], owner: str = ""
) -> list[Registration]:
    """Registers lists. One that names nobody is `owner`'s, or else is called as its file is."""
    cards, roster = cards_of(store, tournament), roster_of(store, tournament)
    if not cards.specs:
        raise RefusedError(phrase("setup.cards_first"))
    names, had = Names(roster, chosen), {each.name: each.deck for each in roster}
    found = [each for upload in uploads for each in _lists_in(upload, cards, list(had), owner)]
    players = [normalise(names.resolve(each.player) or each.player) for each in found]
    with store.writing():
        for each, key in zip(found, players, strict=True):
            name, each.stranger = names.resolve(each.player), names.stranger(each.player) if each.player else None
            if not each.player or players.count(key) > 1:
                each.errors.append(UnreadableError(phrase("setup.list_twice" if each.player else "setup.whose_list")))
            if not each.errors:
                each.problems = deck_problems(each.deck, cards)
            if name and not each.errors:
                register_list(store, tournament, name, each.deck)
                each.player, each.is_saved = name, True
                if name not in had or had[name] not in (None, each.deck):
                    each.warnings.append(phrase("setup.list_replaced" if name in had else "setup.player_added"))
        refresh_tables(store, tournament, author)
    return found
