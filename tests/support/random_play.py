"""Random Partidas, each wholly decided by one number."""

import json
from collections import Counter
from dataclasses import fields, is_dataclass, replace
from functools import cache
from random import Random

from engine import Game, IllegalMoveError, UnclearMoveError, options
from engine.model.moves import Move
from engine.model.rulebook import READINGS, Readings
from engine.model.setup import DeckList, Setup
from engine.model.state import Card, State
from engine.queries.options import decider
from schemas.cards.card_files import read_cards
from schemas.notation.record import Line, Record
from tests.support.paths import CARTAS, CASES, PHRASEBOOK_CARDS
from tests.support.random_cards import random_cards

MOST_MOVES = 700
RARE = {"concede": 0.004, "concede_partida": 0.0005, "termina": 0.25, "avanza": 0.6}


def random_list(cards, chance):
    def pool(home):
        names = [name for name, spec in cards.specs.items() if spec.home == home] * 3
        return chance.sample(names, len(names))

    tangible, intangible = pool("mano"), pool("intangible")
    size = chance.randint(30, 40)
    return DeckList(tuple(tangible[:size]), tuple(intangible[:9]), (*tangible[size : size + 8], *intangible[9:11]))


def random_record(seed):
    """A record with no moves: any of three card files or invented cards, any readings, seeded or on paper."""
    chance = Random(seed)
    files = [CARTAS, CASES / "cartas.csv", PHRASEBOOK_CARDS, None, None]
    file = files[seed % len(files)]
    cards = read_cards(file.read_bytes() if file else json.dumps(random_cards(chance)).encode())
    readings = Readings(**{name: chance.choice(values) for name, values in READINGS.items()})
    lists = {player: random_list(cards, chance) for player in "AB"}
    kind = chance.choice(["seeded", "seeded", "seeded", "paper", "paper without lists"])
    setup = Setup(cards.specs, {} if "without" in kind else lists, readings, f"s{seed}" if kind == "seeded" else None)
    return Record(setup, cards, [("A", "Ana"), ("B", "Beto")])


def random_swap(state, player, chance):
    deck = state.decks[player].cards
    put_in = [name for name in chance.sample(deck.apoyo, 2) if state.setup.cards[name].home == "mano"]
    return Move("apoyo", player, taken_out=tuple(chance.sample(deck.tangible, len(put_in))), put_in=tuple(put_in))


def pick(moves, chance):
    """By verb first, so that an ability with many choices is no likelier than a Bajada."""
    verbs = list(dict.fromkeys(move.verb for move in moves))
    [verb] = chance.choices(verbs, [RARE.get(each, 1) for each in verbs])
    return chance.choice([move for move in moves if move.verb == verb])


def legal_play(record, seed, most=MOST_MOVES):
    """Adds legal moves to the record, and yields the game and the options that there were before each."""
    chance, game = Random(seed), Game(record.setup)
    while not game.state.partida_winner and len(record.lines) < most:
        state = game.state
        player = decider(state) or chance.choice("AB")
        moves = options(state, player, next_phase_too=chance.random() < 0.1)
        yield game, moves
        may_swap = state.asalto and not state.under_way and state.decks and chance.random() < 0.6
        move = random_swap(state, player, chance) if may_swap else pick(moves, chance)
        game.play(move)
        record.lines.append(Line(len(record.lines) + 1, move))


def random_partida(seed, most=MOST_MOVES):
    record = random_record(seed)
    for _ in legal_play(record, seed, most):
        pass
    return record


def unruly_play(record, seed, most=250):
    """Like legal_play, but a third of the moves were offered at some other time, or to the other player.

    Some choose one card twice, or the very card that they play.
    """
    chance, game, offered = Random(seed), Game(record.setup), []
    while not game.state.partida_winner and len(record.lines) < most:
        moves = options(game.state, decider(game.state) or "A", next_phase_too=False)
        offered += [pick(moves, chance) for _ in range(2) if game.state.under_way]
        move = pick(moves, chance)
        if offered and chance.random() < 0.35:
            move = chance.choice(offered[-40:])
            move = replace(move, player=chance.choice("AB")) if chance.random() < 0.3 else move
        if move.chosen and chance.random() < 0.3:
            move = replace(move, chosen=tuple(chance.choice([move.card, *move.chosen]) for _ in move.chosen))
        try:
            outcome = game.play(move, lenient=True)
        except (IllegalMoveError, UnclearMoveError):
            continue
        record.lines.append(Line(len(record.lines) + 1, move, bool(outcome.findings)))
        yield game


@cache
def field_names(kind):
    return [each.name for each in fields(kind)]


def snapshot(value, within_card=False):
    """Everything in a state as plain data, to compare two of them."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, State):
        return {key: snapshot(each) for key, each in vars(value).items() if key not in ("scratch", "setup")}
    if isinstance(value, Card) and within_card:
        return value.id, value.zone
    if is_dataclass(value):
        inner = within_card or isinstance(value, Card)
        parts = {name: getattr(value, name) for name in field_names(type(value))}
        return {key: each.name if key == "spec" else snapshot(each, inner) for key, each in parts.items()}
    if isinstance(value, dict):
        return {key: snapshot(each, within_card) for key, each in value.items()}
    return [snapshot(each, within_card) for each in value] if isinstance(value, list | tuple) else value


def whereabouts(state, player):
    """Every card of a player's by name, with None for each that is unknown."""
    side = state.sides[player]
    shown = (card for each in state.sides.values() for cards in each.shown.values() for card in cards)
    found = Counter(card.spec.name for card in shown if card.owner == player)
    for pile in side.piles.values():
        assert pile.unknown >= 0
        found += Counter(pile.known) + Counter({None: pile.unknown})
    return found
