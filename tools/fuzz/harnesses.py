"""What is asked of each parser, whatever the bytes, and the inputs that a run starts from."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from engine.model.nodes import encode
from engine.model.terms import KINDS, Kind
from schemas.cards.card_files import CardSet, read_cards
from schemas.cards.fixed_form.reader import CardContext, read_fixed
from schemas.cards.guiones import stopped_at
from schemas.cards.reader import NEWEST_EDITION, read_ability
from schemas.cards.review import review
from schemas.files.rows import Row
from schemas.files.text import decode
from schemas.notation.reader import parse_acta
from schemas.tournament.deck_lists import check_deck_list
from schemas.tournament.pairings import read_pairings
from schemas.tournament.player_lists import read_player_lists
from schemas.tournament.rosters import read_roster
from schemas.words.phrases import LANGUAGES

TESTS = Path(__file__).parents[2] / "tests"
CARD_FILE = TESTS / "cases" / "cartas.csv"
CARDS = read_cards(CARD_FILE.read_bytes())
PRINTED = read_cards((TESTS / "conformance" / "edicion" / "cartas.csv").read_bytes())


def notation(data: bytes) -> None:
    parse_acta(decode(data), CARD_FILE.parent)


def check_review(text: str, kind: Kind, edition: int) -> None:
    """Checks that a printed text is read, and that what is offered for the unread part of it can be used."""
    cards = CardSet([Row({"nombre": "X", "tipo": kind, "vitalidad": 1, "habilidades": text})], edition)
    for ability in cards.specs["X"].abilities:
        found = review(ability, cards.specs["X"], cards)
        assert bool(ability.unread) == (ability.level != "automatic") == (found is not None)
        if found:
            assert all(0 <= start < end <= len(found.text) for start, end in found.marks)
            for each in found.rewordings:
                reworded = read_ability(1, ability.text, "X", kind, cards.terms, edition, each.guion)
                assert not stopped_at(reworded)
                assert (reworded.level == "automatic") == (each.how != "by_hand")


def card_text(data: bytes) -> None:
    for edition in range(1, NEWEST_EDITION + 1):
        check_review(decode(data), KINDS[len(data) % len(KINDS)], edition)


def guion(data: bytes) -> None:
    """Checks that whatever is understood is written back as a text that is understood in the same way."""
    card = CardContext("X", KINDS[len(data) % len(KINDS)], CARDS.traits)
    ability = read_fixed(decode(data), card)
    assert encode(replace(read_fixed(ability.fixed, card), unread=ability.unread)) == encode(ability)


def deck_lists(data: bytes) -> None:
    for file in [check_deck_list(data, CARDS), *(each.file for each in read_player_lists(data, CARDS, ["Ana"]))]:
        assert file.errors or file.deck.tangible or file.deck.intangible or file.deck.apoyo
        for language in LANGUAGES:
            assert all(each.say(language) for each in file.errors + file.warnings)


def tables(data: bytes) -> None:
    (read_cards, read_pairings, read_roster)[len(data) % 3](data)


HARNESSES: dict[str, Callable[[bytes], None]] = {
    each.__name__: each for each in (notation, card_text, guion, deck_lists, tables)
}
SEEDS: dict[str, list[str]] = {
    "notation": [file.read_text("utf-8") for file in sorted(CARD_FILE.parent.glob("*.acta"))],
    "card_text": [each.text for cards in (CARDS, PRINTED) for spec in cards.specs.values() for each in spec.abilities]
    + ["Al morir, robas dos cartas.", "BÁSICO: [Nucleo] Paga 1 fe: destruye a “X”"],
    "guion": [ability.guion for spec in PRINTED.specs.values() for ability in spec.abilities],
    "deck_lists": [
        "Mi mazo\nTangible (30)\n- 3x Monje # bueno\nLobo (2)\nSB: Rayo x1",
        "Jugador: Eva\n3 Monje\n== Luis ==\nAna\nMazo de Inés\n[12:03, 25/12/2026] Ana: 3 Lobo",
        "sep=;\njugador;cantidad;carta;mazo\nAna;3;Monje;Apoyo\n;1;Rayo;",
        'nombre,lista\nAna,"3 Monje\n1 Rayo"',
        '[{"nombre": "Monje", "cantidad": 3}]',
        "- nombre: Monje\n  cantidad: 3",
    ],
    "tables": [
        text + "\n" * padding
        for padding in range(3)
        for text in (
            'nombre,tipo,vida,costo\nOso,jefe,3,"1 fe, 2 alma"',
            "%YAML 1.2\n---\n- nombre: !!str Rayo\n  tipo: milagro\n  costo: {fe: 1}\n  ? [a]\n  : |\n    b",
            '[{"nombre": "Rayo", "tipo": "milagro", "texto": ["\\u00e1"]}]',
            "Ronda|Mesa|Jugador|Rival\n1|1.0|Ana|Eva\n1||Luis|BYE",
            "Ronda 1\n1 Ana (3 pts) vs Eva\n2\tLuis\tInés\nDescansa: Raúl",
            "Inscritos:\n1. Ana\n2. Eva",
        )
    ],
}
