"""Commands that need only files."""

from dataclasses import asdict

import click

import recorder
from engine.queries.views import judge_view
from replay_ui.cli.common import (
    each_file,
    files_argument,
    json_option,
    language_option,
    lenient_option,
    print_json,
    warn,
)
from replay_ui.story.findings import finding_json
from replay_ui.story.transcript import transcript
from schemas.words.phrases import Language


@click.command()
@json_option
@lenient_option
@language_option
@files_argument
def replay(files: tuple[str, ...], as_json: bool, lenient: bool, language: Language) -> None:
    """Replay .acta files, and tell what happened.

    Exits 0, or 1 if some file has an illegal line, or 2 if some file is unreadable.
    """

    def replay_one(file: str) -> None:
        result = recorder.replay(file, lenient)
        warn(result.record.warnings, language)
        if as_json:
            findings = [
                {"line": each.line} | finding_json(each.violation, each.doubtful, each.dismissal, language)
                for each in result.findings
            ]
            print_json(
                judge_view(result.game.state) | {"findings": findings, "permitted": [*map(asdict, result.permitted)]}
            )
        else:
            click.echo("\n".join([f"# {file}", *transcript(result, language), ""]))

    each_file(files, replay_one, as_json, language)
