"""Every move that is listed after a scene, for both players. Conceding is left out while an Asalto is under way."""

from engine import options
from engine.queries.options import responses
from schemas import write_move
from tests.engine.scenes import for_each_scene


@for_each_scene("options.txt")
def test_the_moves_that_are_listed(scene):
    state = scene.game_after().state
    listed = [write_move(move) for player in "AB" for move in options(state, player)]
    conceding = ["A concede", "A concede la partida", "B concede", "B concede la partida"] if state.under_way else []
    assert sorted(listed) == sorted(conceding + [line for line in scene.expected if line != "nothing"])


@for_each_scene("responses.txt")
def test_the_cards_that_could_respond(scene):
    found = responses(scene.game_after().state)
    assert sorted(f"{name} {'can' if is_known else 'might'}" for name, is_known in found.items()) == scene.expected
