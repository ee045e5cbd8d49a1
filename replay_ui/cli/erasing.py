"""Erasing names and notes."""

import click

from recorder.errors import NotFoundError
from recorder.log.summaries import find_match
from recorder.proof.erasing import Note, erase_notes, erase_player, finish_erasing, notes_of, players_called, unfinished
from recorder.store.database import Store
from replay_ui.cli.common import database_option, language_option, refusals
from replay_ui.words.catalogue import words
from schemas.words.errors import excerpt
from schemas.words.phrases import Language


def _list(notes: list[Note]) -> None:
    for note in notes:
        click.echo(f"  {note.match} {note.entry} {note.field}: {excerpt(note.text.strip(), 100)}")


def _say_what_is_left(store: Store, notes: list[Note], language: Language) -> None:
    if notes:
        click.echo(words("erase.still_named").say(language))
        _list(notes)
    if copies := store.upgrade_backups():
        click.echo("\n  ".join([words("erase.older_copies").say(language), *map(str, copies)]))


def _finish(store: Store, language: Language) -> None:
    left = finish_erasing(store)
    click.echo(words("erase.finished").say(language))
    _say_what_is_left(store, left, language)


@click.group()
def erase() -> None:
    """Erase a player's name or a note, for good. The log still verifies."""


@erase.command()
@click.argument("name")
@click.option("--tournament", metavar="NAME", help="Only in this one. By default, in all.")
@database_option
@language_option
def player(name: str, tournament: str | None, database: str, language: Language) -> None:
    """Erase a player's name, and list the notes that still mention it."""
    with refusals(language), Store(database) as store:
        try:
            players = players_called(store, name, tournament)
        except NotFoundError:
            # This may be the same command again, whose name has gone from all but the files.
            if unfinished(store):
                _finish(store, language)
            raise
        left = erase_player(store, *players)
        click.echo(words("erase.player_erased", number=len(players)).say(language))
        _say_what_is_left(store, left, language)


@erase.command()
@click.argument("match")
@click.argument("entry", type=click.IntRange(0, 2**31), required=False)
@database_option
@language_option
def note(match: str, entry: int | None, database: str, language: Language) -> None:
    """Erase the free text of one entry. With no ENTRY, only list the match's notes."""
    with refusals(language), Store(database) as store:
        match = find_match(store, match).id
        notes = notes_of(store, match) if entry is None else erase_notes(store, match, entry)
    click.echo(words("erase.notes" if entry is None else "erase.erased", number=len(notes)).say(language))
    _list(notes)


@erase.command()
@database_option
@language_option
def finish(database: str, language: Language) -> None:
    """Overwrite what the database's file still holds of an erasure, which another program was reading."""
    with refusals(language), Store(database) as store:
        _finish(store, language)
