"""Whoever a seated match waits for is offered a move, and every move that is offered is taken."""

import os
from random import Random

import pytest

from schemas.cards.card_rows import row_of
from tests.support.random_guiones import invented_cards
from tests.support.seated_play import headers_of, random_deals, random_line
from tests.support.seats import edicion, seats_with

SEEDS = int(os.environ.get("ACTA_SEEDS", "2"))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_random_asalto_never_waits_for_nothing(site, tmp_path, seed):
    chance = Random(seed)
    specs = invented_cards(chance).specs if seed % 2 else edicion().specs
    more = [row_of(spec) for name, spec in specs.items() if name not in edicion().specs]
    seats = seats_with(site, tmp_path, *headers_of(random_deals(specs, chance)), more=more)
    seats.B.send("auto-pass", choice="always")
    for _ in range(100):
        if not (move := random_line(seats, chance)):
            break
        getattr(seats, move[0]).play(move[1])
        assert getattr(seats, move[0]).get("scene").status_code == 200
    assert seats.judge.get("state").json["findings"] == []
