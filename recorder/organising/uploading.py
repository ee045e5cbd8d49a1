"""Storing uploaded records in one tournament. No file of the server's is ever read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from engine.model.terms import PLAYERS
from recorder.errors import RefusedError, StoreError
from recorder.log.summaries import Summary, find_match
from recorder.organising.card_versions import cards_of
from recorder.organising.roster import Names, Stranger, roster_of
from recorder.organising.tables import Seating, can_be_changed, matches_of_round, withdraw
from recorder.proof.importing import import_log
from recorder.replaying.driver import Replay, replay_source
from recorder.replaying.importing import import_replay
from recorder.store.database import Store
from schemas.files.text import decode, normalise, tidy
from schemas.log.log_files import is_log, read_log
from schemas.notation.record import Record
from schemas.notation.uploads import Upload, Uploads
from schemas.notation.writer import as_meant
from schemas.words.errors import InputError, UnreadableError, excerpt
from schemas.words.phrases import Phrase, phrase


@dataclass(slots=True)
class Uploaded:
    """It has a `match` or an `error`, whose line is `quoted`."""

    file: str
    match: Summary | None = None
    error: InputError | None = None
    quoted: str = ""
    warnings: list[Phrase] = field(default_factory=list)
    strangers: list[Stranger] = field(default_factory=list)


def _take_its_table(store: Store, match: Summary) -> Iterator[Phrase]:
    """A record typed up afterwards stands for the table that was paired and never recorded. Any other is told of."""
    players = {normalise(match.name_a), normalise(match.name_b)}
    for other in matches_of_round(store, match.tournament, match.ronda):
        if other.id != match.id and Seating.of(match).clashes_with(Seating.of(other)):
            if (
                players == {normalise(other.name_a), normalise(other.name_b)}
                and not other.moves
                and can_be_changed(store, other)
            ):
                withdraw(store, other)
            elif match.ronda:
                yield phrase("setup.table_taken", mesa=other.mesa or "–", names=list(other.names.values()))


def _with_the_rosters_names(record: Record, names: Names, done: Uploaded) -> list[tuple[str, str]]:
    typed: dict[str, str] = {key: tidy(as_meant(value)) for key, value in record.headers if key in PLAYERS and value}
    done.strangers = [each for each in map(names.stranger, typed.values()) if each and each.nearest]
    if undecided := [each.typed for each in done.strangers if names.resolve(each.typed) is None]:
        raise RefusedError(phrase("setup.who_plays", names=undecided))
    meant = {key: names.resolve(name) for key, name in typed.items() if names.stranger(name)}
    return [(key, meant.get(key) or value) for key, value in record.headers]


@dataclass(frozen=True, slots=True)
class _Uploader:
    store: Store
    tournament: str
    author: str
    names: Names

    def _import_record(self, played: Replay, done: Uploaded) -> str:
        played.record.headers = _with_the_rosters_names(played.record, self.names, done)
        done.warnings += played.record.warnings
        return import_replay(self.store, played, self.author, tournament=self.tournament)

    def _import_log(self, data: bytes, done: Uploaded) -> str:
        """Stores a log. Its names are hashed into it, so they are taken as they are."""
        match = find_match(self.store, import_log(self.store, read_log(data), self.tournament).id)
        for stranger in (self.names.stranger(name) for name in (match.name_a, match.name_b) if name):
            if stranger and stranger.nearest:
                done.warnings.append(phrase("setup.added_beside", name=stranger.typed, nearest=stranger.nearest))
        return match.id

    def keep(self, source: Replay | bytes, done: Uploaded) -> None:
        with self.store.writing():
            stored = self._import_log(source, done) if isinstance(source, bytes) else self._import_record(source, done)
            match = find_match(self.store, stored)
            if match.tournament != self.tournament:
                raise RefusedError(phrase("setup.in_another_tournament"))
            done.warnings += _take_its_table(self.store, match)
        done.match = match


def _line_of(upload: Upload, error: InputError) -> str:
    try:
        return excerpt(decode(upload.data).split("\n")[error.line - 1], 200) if error.line else ""
    except (UnreadableError, IndexError):
        return ""


def upload_records(
    store: Store, tournament: str, author: str, uploads: Sequence[Upload], lenient: bool, chosen: Mapping[str, str]
) -> list[Uploaded]:
    """Stores each record, whole or not at all. Card files and lists that they name may come too."""
    uploader = _Uploader(store, tournament, author, Names(roster_of(store, tournament), chosen))
    beside, results = Uploads(uploads, cards_of(store, tournament)), [Uploaded(each.name) for each in uploads]
    for upload, done in zip(uploads, results, strict=True):
        try:
            data = upload.data
            uploader.keep(data if is_log(data) else replay_source(decode(data), beside, lenient), done)
        except StoreError:
            raise
        except InputError as error:
            done.error, done.quoted, done.warnings = error, _line_of(upload, error), []
    return [done for upload, done in zip(uploads, results, strict=True) if done.match or upload not in beside.named]
