"""Commands that serve the viewer."""

import logging
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

import click
from waitress.server import create_server

from recorder.importing import import_replay
from recorder.store.database import Store
from replay_ui.app import create_app
from replay_ui.cli.common import database_option, language_option, refusals, with_progress
from replay_ui.demo.tournament import PAIRINGS, play_out
from replay_ui.phrases import words
from schemas.errors import InputError
from schemas.phrases import Language

USUAL_PORT: Final = 8000

_host_option = click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
_port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"0 takes any free port. By default {USUAL_PORT}, or any if that is taken.",
)


def _listen(database: str, host: str, port: int | None) -> tuple[Callable[[], None], str]:
    """How to run the server, and its URL."""
    app = create_app(database)
    try:
        server = create_server(app, host=host, port=USUAL_PORT if port is None else port, ident="acta")
    except (OSError, ValueError) as error:
        if port is None:
            return _listen(database, host, 0)
        cause = getattr(error, "strerror", None) or error
        raise InputError(words("cli.cannot_listen", host=host, port=port, cause=cause)) from None
    # A name such as localhost gives one server for several addresses.
    port = (getattr(server, "effective_listen", None) or [(host, vars(server)["effective_port"])])[0][1]
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return server.run, f"http://{f'[{shown}]' if ':' in shown else shown}:{port}"


def _serve(database: str, host: str, port: int | None, language: Language) -> None:
    # Waitress stops cleanly on SystemExit, and so does whatever is open around it.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    # It warns whenever a page asks for more files at once than there are threads.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    run, url = _listen(database, host, port)
    click.echo(words("cli.serving", url=f"{url}/").say(language))
    run()


@click.command()
@_host_option
@_port_option
@database_option
@language_option
def serve(host: str, port: int | None, database: str, language: Language) -> None:
    """Serve the viewer, on loopback unless --host says otherwise."""
    with refusals(language):
        Store(database).close()
        _serve(database, host, port, language)


@click.command()
@_host_option
@_port_option
@language_option
def demo(host: str, port: int | None, language: Language) -> None:
    """Play a small tournament with unofficial cards into a scratch database, and serve it."""
    with refusals(language), TemporaryDirectory(prefix="acta-demo-", ignore_cleanup_errors=True) as folder:
        database = str(Path(folder) / "demo.db")
        with Store(database) as store:
            for pairing in with_progress(PAIRINGS, words("cli.demo_playing").say(language)):
                import_replay(store, play_out(pairing), author="demo")
        click.echo(words("cli.demo_ready", number=len(PAIRINGS)).say(language))
        _serve(database, host, port, language)
