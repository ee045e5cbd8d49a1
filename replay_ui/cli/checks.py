"""Commands that show how a card file or a deck list is read."""

import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from engine.rules.decks import list_violations
from replay_ui.cli.common import json_option, language_option, print_json, read_file, refusals, report, warn
from replay_ui.presenting.cards import card_json, levels_in, strangers_in
from replay_ui.words.catalogue import words
from schemas.cards.card_files import read_cards, read_new_cards
from schemas.cards.card_rows import columns_of
from schemas.cards.reader import NEWEST_EDITION
from schemas.cards.suggestions import nearest_phrase
from schemas.notation.explanations import citation, explain_violation
from schemas.tournament.deck_lists import check_deck_list
from schemas.words.errors import UnreadableError
from schemas.words.phrases import Language, phrase


@click.group()
def cards() -> None:
    """Work with card files."""


@cards.command("check")
@json_option
@click.option(
    "--edition",
    type=click.IntRange(1, NEWEST_EDITION),
    default=NEWEST_EDITION,
    help="The edition of the card language. By default, the newest.",
)
@language_option
@click.argument("file")
def check_cards(file: str, edition: int, as_json: bool, language: Language) -> None:
    """Show each card as it is understood, with the level of each ability."""
    with refusals(language, as_json):
        card_set = read_file(file, lambda data: read_cards(data, edition))
    warn([phrase("at.file", file=file, reason=each) for each in card_set.warnings], language)
    specs = card_set.specs.values()
    if as_json:
        print_json({"cards": [card_json(spec, card_set) for spec in specs]})
        return
    for spec in specs:
        columns = ", ".join(f"{key} {value}" for key, value in columns_of(spec).items() if value or value == 0)
        click.echo(f"{spec.name}: {columns}")
        for ability in spec.abilities:
            click.echo(f"  {ability.number}. [{ability.level}] {ability.text}")
            if ability.fixed not in ("", ability.text):
                click.echo(f"     {words('checks.understood', text=ability.fixed).say(language)}")
            if strangers := strangers_in(ability, card_set):
                click.echo(f"     {words('cards.strangers').say(language)} {', '.join(strangers)}")
            if ability.level != "automatic" and not ability.guion:
                click.echo(f"     {words(f'cli.why_{ability.level}', text=ability.unread).say(language)}")
                if ability.level == "manual" and ability.unread != ability.text:
                    click.echo(f"     {words('checks.unread_header', text=ability.unread).say(language)}")
                if nearest := nearest_phrase(ability, spec, card_set):
                    click.echo(f"     {words('checks.nearest', text=nearest).say(language)}")
    click.echo(words("cli.cards", cards=len(specs), **levels_in(card_set)).say(language))


def _refuse_all(errors: Sequence[UnreadableError], file: str, as_json: bool, language: Language) -> NoReturn:
    for error in errors:
        error.locate(file=file)
    if as_json:
        every = [{"line": error.line, "message": error.say(language)} for error in errors]
        print_json({"error": {"kind": errors[0].kind, "file": file, **every[0], "all": every}})
    else:
        for error in errors:
            report(error, as_json, language)
    sys.exit(2)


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
        card_set = read_file(card_file, read_new_cards)
        read = read_file(list_file, lambda data: check_deck_list(data, card_set))
    warn([phrase("at.file", file=list_file, reason=each) for each in read.warnings], language)
    if read.errors:
        _refuse_all(read.errors, list_file, as_json, language)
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
