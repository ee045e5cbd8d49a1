"""The `acta` command."""

import io
import sys
from importlib import import_module
from typing import Final

import click

# Each command is imported only when it is used, so that `acta replay` loads neither Flask nor SQLite.
COMMANDS: Final = {
    "replay": "records:replay",
    "whatif": "whatif:whatif",
    "test": "cases:test",
    "import": "importing:import_files",
    "export": "matches:export",
    "verify": "proof:verify",
    "recheck": "proof:recheck",
    "erase": "erasing:erase",
    "share": "matches:share",
    "cards": "checks:cards",
    "deck": "checks:deck",
    "serve": "server:serve",
    "demo": "server:demo",
    "backup": "upkeep:backup",
    "restore": "upkeep:restore",
    "copy": "upkeep:copy",
    "rebuild": "upkeep:rebuild",
    "password": "accounts:password",
    "token": "accounts:token",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, _, name = COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="acta-tcg", prog_name="acta")
def main() -> None:
    """Record, replay and review matches."""
    for stream in (sys.stdout, sys.stderr):
        # Records and JSON are UTF-8 whatever the locale, and a pipe on Windows would not be.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
