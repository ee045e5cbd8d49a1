"""Commands that serve the viewer."""

import logging
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

import click
from flask import Flask
from waitress.server import create_server

from recorder.accounts import account_named
from recorder.staff import invite_owner
from recorder.stamps import new_token
from recorder.store.database import Store
from replay_ui.app import create_app
from replay_ui.cli.common import database_option, language_option, refusals, with_progress
from replay_ui.demo import calls, tournament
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


def _listen(app: Flask, host: str, port: int | None) -> tuple[Callable[[], None], str]:
    """How to run the server, and its URL."""
    # Waitress stops cleanly on SystemExit, and so does whatever is open around it.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    # It warns whenever a page asks for more files at once than there are threads.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = create_server(app, host=host, port=USUAL_PORT if port is None else port, ident="acta")
    except (OSError, ValueError) as error:
        if port is None:
            return _listen(app, host, 0)
        cause = getattr(error, "strerror", None) or error
        raise InputError(words("cli.cannot_listen", host=host, port=port, cause=cause)) from None
    # A name such as localhost gives one server for several addresses.
    port = (getattr(server, "effective_listen", None) or [(host, vars(server)["effective_port"])])[0][1]
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return server.run, f"http://{f'[{shown}]' if ':' in shown else shown}:{port}"


@click.command()
@_host_option
@_port_option
@database_option
@language_option
def serve(host: str, port: int | None, database: str, language: Language) -> None:
    """Serve the viewer, on loopback unless --host says otherwise.

    While there is no account, it prints a one-time link that makes the organiser's.
    """
    with refusals(language):
        run, url = _listen(create_app(database), host, port)
        with Store(database) as store:
            token = invite_owner(store)
    if token:
        click.echo(words("cli.first_run", url=f"{url}/join/{token}").say(language))
    click.echo(words("cli.serving", url=f"{url}/").say(language))
    run()


@click.command()
@_host_option
@_port_option
@language_option
def demo(host: str, port: int | None, language: Language) -> None:
    """Play a small tournament with unofficial cards into a scratch database, and serve it."""
    with refusals(language), TemporaryDirectory(prefix="acta-demo-", ignore_cleanup_errors=True) as folder:
        database, token = str(Path(folder) / "demo.db"), new_token()
        app = create_app(database)
        app.config["DEMO_SIGN_IN"] = (token, tournament.ORGANISER)
        run, url = _listen(app, host, port)
        with Store(database) as store:
            links = tournament.fill(store, with_progress(tournament.PAIRINGS, words("cli.demo_playing").say(language)))
            organiser = account_named(store, tournament.ORGANISER)
            to_play = tournament.open_next_round(store, organiser)
            for called in calls.CALLS:
                calls.record_until_the_call(store, organiser, called)
        click.echo(words("cli.demo_ready", number=len(tournament.PAIRINGS), url=f"{url}/demo/{token}").say(language))
        for view, link in links.items():
            click.echo(words(f"cli.demo_link.{view}", url=f"{url}/s/{link}").say(language))
        for view, link in to_play.items():
            click.echo(words(f"cli.demo_play.{view}", url=f"{url}/s/{link}/play").say(language))
        click.echo(words("cli.demo_stop").say(language))
        run()
