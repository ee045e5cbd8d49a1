"""A seat is asked about a trigger in its Mano whether or not it has the card, so nobody learns which it is."""

import re

import pytest

from engine.model.setup import DeckList
from tests.support.seats import card, seats_with

TEXT = "Mano/ RESPUESTA: Cuando 1 Entidad es colocada: Gana 2 de VIDA."
NAMES = {kind: [f"{kind} {number}" for number in range(14)] for kind in ("Peón", "Eco")}
CARDS = [*(card(name) for name in NAMES["Peón"]), *(card(name, TEXT) for name in NAMES["Eco"])]


def deck_of(kind):
    copies = NAMES[kind] * 3
    return DeckList(tuple(copies[:30]), (), tuple(copies[30:40]))


def after_a_bajada(site, folder, kind):
    """B holds only cards of this kind, and A has passed over its own Mano."""
    seats = seats_with(site, folder, "Asalto 1: empieza A", more=CARDS, lists=[deck_of("Peón"), deck_of(kind)])
    seats.play(next(each["line"] for each in options(seats.A) if each["verb"] == "baja"), "B pasa", "A pasa")
    return seats


def options(seat):
    return seat.get("scene").json["options"]


def sent_to_others(site, seats):
    readers = (seats.A, site.program(seats.match, "spectator"))
    texts = (reader.get(path).text for reader in readers for path in ("scene", "state", "story"))
    return [re.sub(f"{seats.match.id}|[0-9a-f]{{64}}", "*", text) for text in texts]


def test_the_others_are_sent_the_same_with_the_card_or_without(site, tmp_path):
    one, other = (after_a_bajada(site, tmp_path / kind, kind) for kind in NAMES)
    assert sent_to_others(site, one) == sent_to_others(site, other)
    one.play("B pasa")
    other.play("B pasa")
    assert sent_to_others(site, one) == sent_to_others(site, other)


@pytest.mark.parametrize(("kind", "verbs"), [("Peón", {"pasa"}), ("Eco", {"pasa", "resuelve"})])
def test_a_seat_is_offered_only_the_cards_that_it_holds(site, tmp_path, kind, verbs):
    seats = after_a_bajada(site, tmp_path, kind)
    assert {each["verb"] for each in options(seats.B)} - {"concede", "concede_partida"} == verbs


def test_a_seat_announces_one_and_then_passes(site, tmp_path):
    seats = after_a_bajada(site, tmp_path, "Eco")
    line = next(each["line"] for each in options(seats.B) if each["verb"] == "resuelve")
    seats.play(line, "A pasa", "B pasa")
    assert line.split('"')[1] in seats.A.get("story").json["frames"][-2]["text"]
    assert seats.A.get("scene").json["decider"] == "A"


def test_a_seat_that_always_passes_is_not_asked(site, tmp_path):
    seats = after_a_bajada(site, tmp_path, "Eco")
    seats.B.send("auto-pass", choice="always")
    assert seats.A.get("scene").json["decider"] == "A"
