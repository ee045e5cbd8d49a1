"""Commands that show how a card file or a deck list is read."""

import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from engine.cards import CardSpec
from engine.decks import list_violations
from replay_ui.cli.common import json_option, language_option, print_json, refusals, warn
from replay_ui.phrases import words
from schemas.card_files import read_cards, row_of
from schemas.deck_lists import read_deck_list
from schemas.errors import UnreadableError
from schemas.explanations import citation, explain_violation
from schemas.phrases import Language, phrase
from schemas.text import read_bytes

T = TypeVar("T")


def _read(file: str, read: Callable[[bytes], T]) -> T:
    try:
        return read(read_bytes(Path(file)))
    except UnreadableError as error:
        error.locate(file=file)
        raise


def _card_json(spec: CardSpec) -> dict[str, Any]:
    columns = {key: value for key, value in row_of(spec).items() if key not in ("nombre", "habilidades")}
    return {
        "name": spec.name,
        **columns,
        "abilities": [{"text": each.text, "level": each.level} for each in spec.abilities],
    }


@click.group()
def cards() -> None:
    """Work with card files."""


@cards.command("check")
@json_option
@language_option
@click.argument("file")
def check_cards(file: str, as_json: bool, language: Language) -> None:
    """Show each card as it is understood, with the level of each ability."""
    with refusals(language, as_json):
        specs = _read(file, read_cards).specs.values()
    if as_json:
        print_json({"cards": [_card_json(spec) for spec in specs]})
        return
    for spec in specs:
        columns = ", ".join(f"{key} {value}" for key, value in list(row_of(spec).items())[1:-1] if value or value == 0)
        click.echo(f"{spec.name}: {columns}")
        for ability in spec.abilities:
            click.echo(f"  {ability.number}. [{ability.level}] {ability.text}")
            if ability.level != "automatic":
                click.echo(f"     {words(f'cli.why_{ability.level}', text=ability.unread).say(language)}")
    levels = Counter(ability.level for spec in specs for ability in spec.abilities)
    counts = {level: levels[level] for level in ("automatic", "framed", "manual")}
    click.echo(words("cli.cards", cards=len(specs), **counts).say(language))


@click.group()
def deck() -> None:
    """Work with deck lists."""


@deck.command("check")
@json_option
@click.option("--cards", "card_file", required=True, metavar="FILE", help="The card file.")
@language_option
@click.argument("list_file", metavar="LIST")
def check_deck(list_file: str, card_file: str, as_json: bool, language: Language) -> None:
    """Report every rule that a list breaks. Exits 1 if there is any."""
    with refusals(language, as_json):
        card_set = _read(card_file, read_cards)
        read = _read(list_file, lambda data: read_deck_list(data, card_set))
    warn([phrase("at.file", file=list_file, reason=each) for each in read.warnings], language)
    sizes = {mazo: len(getattr(read.deck, mazo)) for mazo in ("tangible", "intangible", "apoyo")}
    broken = list(list_violations(read.deck, card_set.specs))
    if as_json:
        problems = [{"rule": each.rule, "message": explain_violation(each).say(language)} for each in broken]
        print_json(sizes | {"problems": problems})
    else:
        click.echo(words("cli.deck_illegal" if broken else "cli.deck_legal", **sizes).say(language))
        for each in broken:
            click.echo(f"  {explain_violation(each).say(language)} ({citation(each).say(language)})")
    sys.exit(1 if broken else 0)
