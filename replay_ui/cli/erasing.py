"""Erasing names and notes."""

import click

from recorder.log.summaries import find_match
from recorder.proof.erasing import Note, erase_notes, erase_player, notes_of, players_called
from recorder.store.database import Store
from replay_ui.cli.common import database_option, language_option, refusals
from replay_ui.words.catalogue import words
from schemas.words.errors import excerpt
from schemas.words.phrases import Language


def _list(notes: list[Note]) -> None:
    for note in notes:
        click.echo(f"  {note.match} {note.entry} {note.field}: {excerpt(note.text.strip(), 100)}")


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
        players = players_called(store, name, tournament)
        left = [note for each in players for note in erase_player(store, each)]
    click.echo(words("erase.player_erased", number=len(players)).say(language))
    if left:
        click.echo(words("erase.still_named").say(language))
        _list(left)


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
