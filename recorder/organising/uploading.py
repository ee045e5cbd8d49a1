"""Storing uploaded records in one tournament. No file of the server's is ever read."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from recorder.errors import RefusedError, StoreError
from recorder.importing import import_replay
from recorder.organising.card_versions import cards_of
from recorder.organising.roster import Names, roster_of
from recorder.organising.tables import Seating, can_be_changed, matches_of_round, withdraw
from recorder.proof.moving import import_log
from recorder.replaying import replay_source
from recorder.store.database import Store
from recorder.summaries import Summary, find_match
from schemas.errors import InputError, UnreadableError, excerpt
from schemas.log_files import is_log, read_log
from schemas.phrases import Phrase, phrase
from schemas.text import decode, fold
from schemas.uploads import Upload, Uploads


@dataclass(slots=True)
class Uploaded:
    """It has a `match` or an `error`, whose line is `quoted`."""

    file: str
    match: Summary | None = None
    error: InputError | None = None
    quoted: str = ""
    warnings: list[Phrase] = field(default_factory=list)


def _take_its_table(store: Store, match: Summary) -> None:
    """A record typed up afterwards stands for the table that was paired and never recorded."""
    players = {fold(match.name_a), fold(match.name_b)}
    for other in matches_of_round(store, match.tournament, match.ronda):
        is_its_table = players == {fold(other.name_a), fold(other.name_b)} and Seating.of(match).clashes_with(
            Seating.of(other)
        )
        if other.id != match.id and is_its_table and not other.moves and can_be_changed(store, other):
            withdraw(store, other)


def _store(store: Store, tournament: str, author: str, upload: Upload, beside: Uploads, lenient: bool) -> Uploaded:
    done, names = Uploaded(upload.name), Names(roster_of(store, tournament), {})
    played = None if is_log(upload.data) else replay_source(decode(upload.data), beside, lenient)
    with store.writing():
        if played:
            match, done.warnings = import_replay(store, played, author, tournament=tournament), played.record.warnings
        else:
            match = import_log(store, read_log(upload.data), tournament).match
        done.match = find_match(store, match)
        if done.match.tournament != tournament:
            raise RefusedError(phrase("setup.in_another_tournament"))
        _take_its_table(store, done.match)
    for stranger in (names.stranger(name) for name in (done.match.name_a, done.match.name_b) if name):
        if stranger and stranger.nearest:
            done.warnings.append(phrase("setup.added_beside", name=stranger.typed, nearest=stranger.nearest))
    return done


def _line_of(upload: Upload, error: InputError) -> str:
    try:
        return excerpt(decode(upload.data).split("\n")[error.line - 1], 200) if error.line else ""
    except (UnreadableError, IndexError):
        return ""


def upload_records(
    store: Store, tournament: str, author: str, uploads: Sequence[Upload], lenient: bool
) -> list[Uploaded]:
    """Each record whole or not at all. Card files and lists that records name may come with them."""
    beside, results = Uploads(uploads, cards_of(store, tournament)), {}
    for at, upload in enumerate(uploads):
        try:
            results[at] = _store(store, tournament, author, upload, beside, lenient)
        except StoreError:
            raise
        except InputError as error:
            results[at] = Uploaded(upload.name, error=error, quoted=_line_of(upload, error))
    return [each for at, each in results.items() if each.match or uploads[at] not in beside.named]
