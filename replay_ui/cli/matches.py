"""Commands that put matches into the database and take them out."""

import click

import recorder
from recorder.importing import import_replay
from recorder.matches import as_record, load_match
from recorder.store.database import Store
from replay_ui.cli.common import (
    database_option,
    each_file,
    files_argument,
    json_option,
    language_option,
    lenient_option,
    print_json,
    refusals,
    warn,
)
from replay_ui.phrases import words
from schemas.notation.writer import write_acta
from schemas.phrases import Language


@click.command("import")
@json_option
@lenient_option
@database_option
@language_option
@files_argument
def import_files(files: tuple[str, ...], as_json: bool, lenient: bool, database: str, language: Language) -> None:
    """Store .acta files as matches, each whole or not at all.

    The same file again gives the same match. Exits as replay does.
    """

    def import_one(file: str) -> None:
        result = recorder.replay(file, lenient)
        warn(result.record.warnings, language)
        match = import_replay(store, result)
        if as_json:
            print_json({"match": match})
        else:
            click.echo(words("cli.imported", file=file, match=match, number=len(result.findings)).say(language))

    with refusals(language, as_json), Store(database) as store:
        each_file(files, import_one, as_json, language)


@click.command()
@click.argument("match")
@click.option("--format", "form", type=click.Choice(["acta"]), default="acta", show_default=True, help="What to print.")
@database_option
@language_option
def export(match: str, form: str, database: str, language: Language) -> None:
    """Print a stored match as one file that needs no other."""
    with refusals(language), Store(database) as store:
        click.echo(write_acta(as_record(load_match(store, match))), nl=False)
