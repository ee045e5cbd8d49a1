"""Properties of random Partidas under random readings. ACTA_SEEDS=500 tries more of them."""

import json
import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from engine import Game, check
from engine.facts import fold
from engine.model.copying import copy_of
from recorder.log.matches import load_match
from recorder.replaying.driver import replay_record
from recorder.replaying.importing import import_replay
from recorder.visibility.matches import redact_match
from replay_ui.story.frames import frames_of, last_turns
from schemas import read_move, write_move
from schemas.log.entries import dump_facts, load_facts
from schemas.notation.reader import parse_acta
from schemas.notation.writer import write_acta
from tests.support.paths import ROOT
from tests.support.random_play import legal_play, random_partida, random_record, snapshot, unruly_play, whereabouts

SEEDS = pytest.mark.parametrize("seed", range(int(os.environ.get("ACTA_SEEDS", "15"))))


def assert_cards_conserved(state, dealt):
    for player, cards in dealt.items():
        found = whereabouts(state, player)
        assert found.total() == len(cards)
        if state.setup.seed:
            assert found == Counter(cards)
    on_tablero = [card for side in state.sides.values() for zone in ("standing", "joined") for card in side.shown[zone]]
    assert sorted(card.id for card in on_tablero) == sorted(card.id for card in state.in_play)
    assert all(
        card.host.zone == "standing" and card in card.host.joined for card in on_tablero if card.zone == "joined"
    )


def assert_conserved_throughout(games):
    checked = 0
    for game in games:
        state = game.state
        if state.under_way:
            dealt = {player: deck.cards.tangible + deck.cards.intangible for player, deck in state.decks.items()}
            assert_cards_conserved(state, dealt)
            checked += 1
    assert checked


@SEEDS
def test_cards_are_conserved(seed):
    assert_conserved_throughout(game for game, _ in legal_play(random_record(seed), seed))


@SEEDS
def test_cards_are_conserved_through_illegal_moves(seed):
    assert_conserved_throughout(unruly_play(random_record(seed), seed))


@SEEDS
def test_folding_the_facts_gives_the_engines_state_at_every_move(seed):
    record = random_record(seed)
    folded, done = fold(record.setup, []), 0
    for game in unruly_play(record, seed):
        for fact in load_facts(json.loads(json.dumps(dump_facts(game.facts[done:])))):
            fact.apply(folded)
        done = len(game.facts)
        assert snapshot(folded) == snapshot(game.state)
    assert done


@SEEDS
def test_folding_the_stored_facts_gives_the_engines_state(store, seed):
    played = replay_record(random_partida(seed))
    match = load_match(store, import_replay(store, played))
    stored = [fact for entry in match.line for fact in entry.facts]
    assert snapshot(fold(match.setup, stored)) == snapshot(played.game.state)
    for view in ("judge", "A", "spectator"):
        bookmarks, whole = {}, redact_match(match, view)
        for length in (*range(1, len(match.line), 37), len(match.line)):
            gradually = redact_match(replace(match, line=match.line[:length]), view, 0, bookmarks)
            told = last_turns(gradually, "es")
        assert (gradually.steps, told) == (whole.steps, last_turns(whole, "es"))
        assert frames_of(whole, "es")["frames"]


@SEEDS
def test_a_copy_of_a_state_is_the_same_and_stays_so_as_the_game_goes_on(seed):
    copy = None
    for game in unruly_play(random_record(seed), seed, 120):
        if copy is None:
            copy = copy_of(game.state)
            was = snapshot(game.state)
        else:
            assert snapshot(copy) == was
            copy = None


@SEEDS
@pytest.mark.parametrize("play", [legal_play, unruly_play])
def test_writing_a_match_and_reading_it_back_changes_nothing(seed, play):
    record = random_record(seed)
    for _ in play(record, seed, 250):
        pass
    text = write_acta(record)
    read = parse_acta(text)
    assert [(line.move, line.forced) for line in read.lines] == [(line.move, line.forced) for line in record.lines]
    assert write_acta(read) == text
    assert replay_record(read).game.facts == replay_record(record).game.facts


@SEEDS
def test_every_listed_option_is_legal_as_it_is_written(seed):
    record, chance = random_record(seed), Random(seed)
    tried = 0
    for game, moves in legal_play(record, seed, 300):
        if chance.random() > 0.06:
            continue
        before = snapshot(game.state)
        for move in moves[:150]:
            trial = Game(record.setup)
            trial.state = copy_of(game.state)
            assert trial.play(read_move(write_move(move), record.cards)).findings == []
            tried += 1
        assert check(game.state, moves[0]) == []
        assert snapshot(game.state) == before
    assert tried or len(record.lines) < 50


def test_results_do_not_depend_on_the_hash_seed():
    script = """
import json
from recorder.replaying.driver import replay_record
from schemas.log.entries import dump_facts
from tests.support.random_play import random_partida
print(json.dumps([dump_facts(replay_record(random_partida(seed, 200)).game.facts) for seed in range(5)]))
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": hash_seed}
        )
        for hash_seed in ("0", "1", "4242")
    }
    assert len(outputs) == 1
    assert b"DamageChanged" in outputs.pop()
